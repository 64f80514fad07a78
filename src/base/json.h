/* Short ways to build and read json-c trees. Readers take a NULL object and any missing key. */
#pragma once

#include <glib.h>
#include <json_object.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

/* Deep enough for all that Rowsay itself writes, such as a workflow's result with an answer's query in it. */
#define JSON_OWN_DEPTH 64

/* Parses one whole, strictly valid value, or fails with ERROR_BAD_REQUEST. */
json_object *json_parse(const char *text, gsize length, int max_depth, GError **error);

/* Compact text, which lives until `value` changes or is freed. */
const char *json_text(json_object *value);

/* Appends valid UTF-8 as a quoted JSON string. */
void json_append_string(GString *out, const char *text, gsize length);

/* Appends `before` as it is, and then `text` as a JSON string, or as null. */
void json_append_text(GString *out, const char *before, const char *text);

/* A value that is written out as `text`, which is JSON already. Takes `text`. */
json_object *json_new_raw(char *text);

/* Each sets `key` of `object`. A NULL string is null. json_set() takes `value`, and returns it. */
json_object *json_set(json_object *object, const char *key, json_object *value);
void json_set_string(json_object *object, const char *key, const char *value);
void json_set_int(json_object *object, const char *key, gint64 value);
void json_set_bool(json_object *object, const char *key, gboolean value);
/* Rounded to three decimals: for times and scores, never for users' data. */
void json_set_rounded(json_object *object, const char *key, double value);
/* `strings` holds char *. */
void json_set_strings(json_object *object, const char *key, const GPtrArray *strings);

/* Each adds an empty child and returns it, still owned by its parent. */
json_object *json_add_object(json_object *object, const char *key);
json_object *json_add_array(json_object *object, const char *key);
json_object *json_push_object(json_object *array);

void json_push_string(json_object *array, const char *value);

json_object *json_get(json_object *object, const char *key);
/* NULL unless it is a string. */
const char *json_get_string(json_object *object, const char *key);
gint64 json_get_int(json_object *object, const char *key);
gboolean json_get_bool(json_object *object, const char *key);
/* For a value that is not an array, the length is 0 and every element is NULL. */
gsize json_length(json_object *array);
json_object *json_at(json_object *array, gsize index);
