/*
 * A board's filters, as JSON:
 *
 *     {"period": "last month", "where": {"customers.country": ["Spain", "France"], "orders.status": []}}
 *
 * The period is in words, so that it moves with the calendar. A column with no values filters nothing, but
 * the board's page offers it.
 */
#pragma once

#include "base/json.h"
#include "semantic/query.h"

#define FILTERS_MAX 8
#define FILTER_VALUES_MAX 50

/* One that filters nothing. The caller frees it. */
json_object *filters_new(void);

/* Checks what a user sent, which may lack either member. An ERROR_BAD_REQUEST names the fault. */
gboolean filters_check(json_object *filters, const ServerSettings *server, GError **error);

/* Whether it can be a filter's value. A `length` of -1 is up to the NUL. */
gboolean filter_takes_text(const char *text, gssize length);

/* Lays `changes`, which may be NULL, over `filters`. A `period` of null or "" takes the period away. */
void filters_merge(json_object *filters, json_object *changes);

/* The column that a key of `where` names; NULL if the registry lacks it, or is NULL itself. */
const Column *filter_column(const Registry *registry, const char *key);

/* The key for a column. It lives in the arena. */
const char *filter_key(Arena *arena, const Column *column);

/* What people call it: "country", but "order status" where other tables have a status too. */
const char *filter_name(QueryContext *context, const Column *column);

/* That the column has one of `values`; NULL if one of them is not of its type. */
const Formula *filter_condition(QueryContext *context, const Column *column, json_object *values);
