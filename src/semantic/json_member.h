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
} JsonMember;

/* Records the fault, such as "must be a number", and returns NULL. */
G_GNUC_PRINTF(2, 3) gpointer member_reject(JsonMember member, const char *format, ...);

Arena *member_arena(JsonMember member);

/* Their `json` is NULL if there is no such member or item. */
JsonMember member_of(JsonMember parent, const char *key);
JsonMember member_item(JsonMember array, gsize index);

/* The user's `text`, short enough for a message. */
const char *member_shorten(JsonMember member, const char *text);

/* Rejects it unless it is an object with only `known` members, which is a list such as "unit|count". */
gboolean member_is_object(JsonMember member, const char *known);

/* 0 if the array is missing. */
gsize member_length(JsonMember array, gsize most);

/* "" after a fault. */
const char *member_text(JsonMember member);

/* `otherwise` and FALSE if it is missing. */
int member_int(JsonMember member, int least, int most, int otherwise);
gboolean member_flag(JsonMember member);

/* The index of its text among the `choices`, of which those before `first` are not allowed. */
int member_choice(JsonMember member, const char *const *choices, int first);
