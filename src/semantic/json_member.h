/* Reads the members of a query's JSON, and names the place of the first fault. Reading goes on after one. */
#pragma once

#include "base/json.h"
#include "semantic/query.h"

typedef struct {
    QueryContext *context;
    GError *failure;
    guint formulas;
} QueryReader;

/* A JSON value, and its place in the whole. */
typedef struct {
    QueryReader *reader;
    json_object *json;
    const char *place;
} Member;

/* Records the fault, such as "must be a number", and returns NULL. */
G_GNUC_PRINTF(2, 3) gpointer member_reject(Member member, const char *format, ...);

Arena *member_arena(Member member);

/* Their `json` is NULL if there is no such member or item. */
Member member_of(Member parent, const char *key);
Member member_item(Member array, gsize index);

/* The user's `text`, short enough for a message. */
const char *member_shorten(Member member, const char *text);

/* Rejects it unless it is an object with only `known` members, which is a list such as "unit|count". */
gboolean member_is_object(Member member, const char *known);

/* 0 if the array is missing. */
gsize member_length(Member array, gsize most);

/* "" after a fault. */
const char *member_text(Member member);

/* `otherwise` and FALSE if it is missing. */
int member_int(Member member, int least, int most, int otherwise);
gboolean member_flag(Member member);

/* The index of its text among the `choices`, of which those before `first` are not allowed. */
int member_choice(Member member, const char *const *choices, int first);
