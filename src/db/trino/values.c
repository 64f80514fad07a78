/* Makes cells of the JSON in a page. json-c keeps a float's text as it was written, so no digit is lost. */
#include <json.h>

#include "db/trino/trino.h"
#include "sql/wordlist.h"

ValueType
trino_type_of(const char *type_name)
{
    static const char *const names[] = {
        [TYPE_TEXT] = " char varchar ",
        [TYPE_INTEGER] = " bigint integer smallint tinyint ",
        [TYPE_DECIMAL] = " decimal ",
        [TYPE_FLOAT] = " double real ",
        [TYPE_BOOLEAN] = " boolean ",
        [TYPE_DATE] = " date ",
        [TYPE_TIME] = " time ",
        [TYPE_TIMESTAMP] = " timestamp ",
        [TYPE_JSON] = " array json map row ",
        [TYPE_BYTES] = " varbinary ",
    };
    for (ValueType type = TYPE_TEXT; type_name != NULL && type < TYPE_OTHER; type++) {
        if (wordlist_has(names[type], type_name, strcspn(type_name, "( ")))
            return type;
    }
    return TYPE_OTHER;
}

void
trino_output_columns(Output *output, json_object *columns)
{
    output_set_width(output, json_length(columns));
    for (guint i = 0; i < output->column_count; i++) {
        const char *name = json_get_string(json_at(columns, i), "name");
        output_set_column(output, i, name != NULL ? name : "",
                          trino_type_of(json_get_string(json_at(columns, i), "type")));
    }
}

/* The type of a row's field, an array's elements or a map's values is an argument of its own type. */
static json_object *
type_argument(json_object *signature, gsize index)
{
    return json_get(json_at(json_get(signature, "arguments"), index), "value");
}

static const char *
field_name(json_object *signature, gsize index)
{
    return json_get_string(json_get(type_argument(signature, index), "fieldName"), "name");
}

static void append_nested(GString *out, json_object *value, json_object *signature);

static void
append_map(GString *out, json_object *map, json_object *signature)
{
    g_string_append_c(out, '{');
    gsize start = out->len;
    json_object_object_foreach(map, key, value)
    {
        json_append_text(out, out->len > start ? "," : "", key);
        append_nested(g_string_append_c(out, ':'), value, type_argument(signature, 1));
    }
    g_string_append_c(out, '}');
}

/* A row comes as an array. It becomes an object if its fields have names. */
static void
append_nested(GString *out, json_object *value, json_object *signature)
{
    if (json_object_is_type(value, json_type_object)) {
        append_map(out, value, signature);
        return;
    }
    if (!json_object_is_type(value, json_type_array)) {
        g_string_append(out, json_text(value));
        return;
    }
    gboolean is_row = g_strcmp0(json_get_string(signature, "rawType"), "row") == 0;
    gboolean has_names = is_row;
    for (gsize i = 0; has_names && i < json_length(value); i++)
        has_names = field_name(signature, i) != NULL;
    g_string_append_c(out, has_names ? '{' : '[');
    for (gsize i = 0; i < json_length(value); i++) {
        g_string_append(out, i > 0 ? "," : "");
        if (has_names) {
            json_append_text(out, "", field_name(signature, i));
            g_string_append_c(out, ':');
        }
        append_nested(out, json_at(value, i),
                      is_row ? json_get(type_argument(signature, i), "typeSignature")
                             : type_argument(signature, 0));
    }
    g_string_append_c(out, has_names ? '}' : ']');
}

/* The zeros that fill a time up to its type's precision are dropped, as other engines drop them. */
static void
append_time(GString *out, const char *text)
{
    const char *point = strchrnul(text, '.');
    const char *rest = *point != '\0' ? point + 1 + strspn(point + 1, G_CSET_DIGITS) : point;
    const char *end = rest;
    while (end > point && (end[-1] == '0' || end[-1] == '.'))
        end--;
    g_string_append(g_string_append_len(out, text, end - text), rest);
}

static void
output_value(Output *output, guint column, json_object *value, json_object *signature)
{
    ValueType type = output->columns[column].type;
    if (value == NULL) {
        output_set_text(output, column, NULL, 0, type);
        return;
    }
    gboolean is_string = json_object_is_type(value, json_type_string);
    if (is_string && type == TYPE_BYTES) {
        gsize length = 0;
        g_autofree guchar *bytes = g_base64_decode(json_object_get_string(value), &length);
        output_set_bytes(output, column, bytes, length);
        return;
    }
    if (is_string && type != TYPE_TIME && type != TYPE_TIMESTAMP) {
        output_set_text(output, column, json_object_get_string(value), json_object_get_string_len(value),
                        type);
        return;
    }
    GString *text = output_buffer(output, column);
    if (is_string)
        append_time(text, json_object_get_string(value));
    else
        append_nested(text, value, signature);
    output_set_text(output, column, text->str, text->len, type);
}

gboolean
trino_output_row(Output *output, json_object *columns, json_object *row, GError **error)
{
    if (output->column_count == 0 || json_length(row) != output->column_count)
        return fail_with(error, ERROR_SOURCE, "the server sent a row that does not fit its columns");
    for (guint i = 0; i < output->column_count; i++)
        output_value(output, i, json_at(row, i), json_get(json_at(columns, i), "typeSignature"));
    return output_end_row(output, error);
}
