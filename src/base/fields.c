#include "base/fields.h"

#include <linkhash.h>
#include <math.h>

#include "base/error.h"
#include "base/text.h"

#define NAME_SHOWN_CHARS 60

static gboolean
fail_unknown(const char *name, const Field *fields, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(8, NULL, TRUE);
    for (const Field *field = fields; field->name != NULL; field++)
        g_ptr_array_add(names, (gpointer)field->name);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *shown = text_shorten(valid, NAME_SHOWN_CHARS);
    const char *nearest = text_nearest(shown, (const char *const *)names->pdata);
    if (nearest != NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "there is no field \"%s\"; did you mean \"%s\"?", shown,
                         nearest);
    g_autofree char *known = text_list(names, "and");
    return fail_with(error, ERROR_BAD_REQUEST, "there is no field \"%s\"; this route takes %s", shown, known);
}

static gboolean
read_text(const Field *field, json_object *value, GError **error)
{
    if (!json_object_is_type(value, json_type_string))
        return fail_with(error, ERROR_BAD_REQUEST, "\"%s\" must be a string", field->name);
    if (!g_utf8_validate_len(json_object_get_string(value), (gsize)json_object_get_string_len(value), NULL))
        return fail_with(error, ERROR_BAD_REQUEST, "\"%s\" must be UTF-8 with no NUL character", field->name);
    *field->text = json_object_get_string(value);
    return TRUE;
}

/* An HTML form sends every value as text, and a ticked box as "on". */
static gboolean
read_flag(const Field *field, json_object *value, GError **error)
{
    static const char *const no_then_yes[] = { "false", "true", "0", "1", "off", "on", NULL };
    int choice = text_choice(json_object_get_string(value), no_then_yes);
    if (choice < 0)
        return fail_with(error, ERROR_BAD_REQUEST, "\"%s\" must be true or false", field->name);
    *field->flag = choice % 2;
    return TRUE;
}

static void
release_parsed(json_object *text G_GNUC_UNUSED, void *parsed)
{
    json_object_put(parsed);
}

static gboolean
read_object(const Field *field, json_object *value, GError **error)
{
    if (json_object_is_type(value, json_type_string)) {
        json_object *parsed = json_parse(json_object_get_string(value),
                                         (gsize)json_object_get_string_len(value), BODY_MAX_NESTING, NULL);
        /* Tie the parsed object to the string that it came from, so that they are freed together. */
        json_object_set_userdata(value, parsed, release_parsed);
        value = parsed;
    }
    if (!json_object_is_type(value, json_type_object))
        return fail_with(error, ERROR_BAD_REQUEST, "\"%s\" must be a JSON object, in { }", field->name);
    *field->object = value;
    return TRUE;
}

static json_object *
split_names(json_object *text)
{
    json_object *names = json_object_new_array();
    g_auto(GStrv) parts = g_strsplit_set(json_object_get_string(text), ",\n", -1);
    for (GStrv part = parts; *part != NULL; part++) {
        if (*g_strstrip(*part) != '\0')
            json_push_string(names, *part);
    }
    json_object_set_userdata(text, names, release_parsed);
    return names;
}

static gboolean
read_names(const Field *field, json_object *value, GError **error)
{
    const char *text = NULL;
    const Field one = { field->name, .text = &text };
    json_object *names = read_text(&one, value, NULL) ? split_names(value) : value;
    gboolean fits = json_object_is_type(names, json_type_array);
    for (gsize i = 0; fits && i < json_length(names); i++)
        fits = read_text(&one, json_at(names, i), NULL);
    *field->names = names;
    return fits ||
           fail_with(error, ERROR_BAD_REQUEST, "\"%s\" must be a list of strings, in [ ]", field->name);
}

static gboolean
read_position(const Field *field, json_object *value, GError **error)
{
    return g_ascii_string_to_signed(json_object_get_string(value), 10, 1, G_MAXINT, field->position, NULL) ||
           fail_with(error, ERROR_BAD_REQUEST, "\"%s\" must be a whole number from 1", field->name);
}

static gboolean
read_number(const Field *field, json_object *value, GError **error)
{
    const char *text = json_object_get_string(value);
    *field->number = g_ascii_strtod(text, NULL);
    return (text_is_number(text) && isfinite(*field->number)) ||
           fail_with(error, ERROR_BAD_REQUEST, "\"%s\" must be a number, such as 1250.5", field->name);
}

static gboolean
read_value(const Field *field, json_object *value, GError **error)
{
    if (field->number != NULL)
        return read_number(field, value, error);
    if (field->names != NULL)
        return read_names(field, value, error);
    if (field->position != NULL)
        return read_position(field, value, error);
    if (field->text != NULL)
        return read_text(field, value, error);
    return field->flag != NULL ? read_flag(field, value, error) : read_object(field, value, error);
}

static gboolean
is_unset(json_object *value)
{
    return value == NULL ||
           (json_object_is_type(value, json_type_string) && json_object_get_string_len(value) == 0);
}

static gboolean
read_member(const Field *fields, const char *name, json_object *value, GError **error)
{
    for (const Field *field = fields; field->name != NULL; field++) {
        if (g_str_equal(field->name, name))
            return is_unset(value) || read_value(field, value, error);
    }
    return fail_unknown(name, fields, error);
}

gboolean
fields_read_object(json_object *object, const Field *fields, GError **error)
{
    struct json_object_iter member;
    json_object_object_foreachC (object, member) {
        if (!read_member(fields, member.key, member.val, error))
            return FALSE;
    }
    for (const Field *field = fields; field->name != NULL; field++) {
        if (field->required && is_unset(json_get(object, field->name)))
            return fail_with(error, ERROR_BAD_REQUEST, "\"%s\" is missing or empty", field->name);
    }
    return TRUE;
}
