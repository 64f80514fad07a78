#include "base/json.h"

#include <json_tokener.h>
#include <math.h>

#include "base/array.h"
#include "base/error.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_tokener, json_tokener_free)

static json_object *
parse_with(json_tokener *tokener, int flags, const char *text, gsize length)
{
    json_tokener_reset(tokener);
    json_tokener_set_flags(tokener, flags);
    return json_tokener_parse_ex(tokener, text, (int)length);
}

/*
 * In strict mode, json-c 0.18 takes every byte past ASCII for a control character, and refuses the string. To
 * get round that, this validates a copy without such bytes, and then parses the real text in lenient mode.
 */
static json_object *
parse_strictly(json_tokener *tokener, const char *text, gsize length)
{
    json_object *value = parse_with(tokener, JSON_TOKENER_STRICT, text, length);
    if (json_tokener_get_error(tokener) != json_tokener_error_parse_string)
        return value;
    g_autofree char *ascii = g_memdup2(text, length);
    for (gsize i = 0; i < length; i++)
        ascii[i] = ascii[i] & 0x80 ? '?' : ascii[i];
    g_autoptr(json_object) judged = parse_with(tokener, JSON_TOKENER_STRICT, ascii, length);
    return judged != NULL ? parse_with(tokener, 0, text, length) : NULL;
}

json_object *
json_parse(const char *text, gsize length, int max_depth, GError **error)
{
    if (length > G_MAXINT || !g_utf8_validate_len(text, length, NULL))
        return fail_null(error, ERROR_BAD_REQUEST, "the JSON is not valid UTF-8");

    g_autoptr(json_tokener) tokener = json_tokener_new_ex(max_depth);
    json_object *value = parse_strictly(tokener, text, length);
    if (value != NULL)
        return value;

    switch (json_tokener_get_error(tokener)) {
    case json_tokener_success:
        return fail_null(error, ERROR_BAD_REQUEST, "the JSON holds only null");
    case json_tokener_continue:
        return fail_null(error, ERROR_BAD_REQUEST, "the JSON ends too early");
    case json_tokener_error_depth:
        return fail_null(error, ERROR_BAD_REQUEST, "the JSON nests deeper than %d levels", max_depth);
    default:
        return fail_null(error, ERROR_BAD_REQUEST, "the JSON is not valid at byte %zu: %s",
                         json_tokener_get_parse_end(tokener) + 1,
                         json_tokener_error_desc(json_tokener_get_error(tokener)));
    }
}

const char *
json_text(json_object *value)
{
    return json_object_to_json_string_ext(value, JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
}

void
json_append_string(GString *out, const char *text, gsize length)
{
    gsize plain_from = 0;
    g_string_append_c(out, '"');
    for (gsize i = 0; i < length; i++) {
        guchar c = (guchar)text[i];
        if (c >= ' ' && c != '"' && c != '\\')
            continue;
        g_string_append_len(out, text + plain_from, (gssize)(i - plain_from));
        plain_from = i + 1;
        if (c == '\n')
            g_string_append(out, "\\n");
        else if (c < ' ')
            g_string_append_printf(out, "\\u%04x", c);
        else
            g_string_append_c(g_string_append_c(out, '\\'), (char)c);
    }
    g_string_append_len(out, text + plain_from, (gssize)(length - plain_from));
    g_string_append_c(out, '"');
}

void
json_append_text(GString *out, const char *before, const char *text)
{
    g_string_append(out, before);
    if (text != NULL)
        json_append_string(out, text, strlen(text));
    else
        g_string_append(out, "null");
}

json_object *
json_new_raw(char *text)
{
    json_object *value = json_object_new_array_ext(0);
    json_object_set_serializer(value, json_object_userdata_to_json_string, text, json_object_free_userdata);
    return value;
}

json_object *
json_set(json_object *object, const char *key, json_object *value)
{
    json_object_object_add(object, key, value);
    return value;
}

void
json_set_string(json_object *object, const char *key, const char *value)
{
    json_set(object, key, value == NULL ? NULL : json_object_new_string(value));
}

void
json_set_int(json_object *object, const char *key, gint64 value)
{
    json_set(object, key, json_object_new_int64(value));
}

void
json_set_bool(json_object *object, const char *key, gboolean value)
{
    json_set(object, key, json_object_new_boolean(value));
}

void
json_set_rounded(json_object *object, const char *key, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double rounded = round(value * 1000) / 1000;
    json_set(object, key,
             json_object_new_double_s(rounded, g_ascii_formatd(text, sizeof text, "%.12g", rounded)));
}

void
json_set_strings(json_object *object, const char *key, const GPtrArray *strings)
{
    json_object *array = json_add_array(object, key);
    FOR_EACH (const char, string, strings)
        json_push_string(array, string);
}

json_object *
json_add_object(json_object *object, const char *key)
{
    return json_set(object, key, json_object_new_object());
}

json_object *
json_add_array(json_object *object, const char *key)
{
    return json_set(object, key, json_object_new_array());
}

json_object *
json_push_object(json_object *array)
{
    json_object *child = json_object_new_object();
    json_object_array_add(array, child);
    return child;
}

void
json_push_string(json_object *array, const char *value)
{
    json_object_array_add(array, json_object_new_string(value));
}

json_object *
json_get(json_object *object, const char *key)
{
    return json_object_object_get(object, key);
}

const char *
json_get_string(json_object *object, const char *key)
{
    json_object *value = json_get(object, key);
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;
}

gint64
json_get_int(json_object *object, const char *key)
{
    return json_object_get_int64(json_get(object, key));
}

gboolean
json_get_bool(json_object *object, const char *key)
{
    return json_object_get_boolean(json_get(object, key));
}

gsize
json_length(json_object *array)
{
    return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

json_object *
json_at(json_object *array, gsize index)
{
    return index < json_length(array) ? json_object_array_get_idx(array, index) : NULL;
}
