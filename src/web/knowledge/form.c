#include "web/knowledge/form.h"

#include "base/array.h"
#include "base/error.h"
#include "base/regex.h"
#include "knowledge/record_names.h"

#define MOST_OFFERED 2000 /* names */
#define MOST_WAYS 6
#define MOST_HOPS 4

static void
append_items(GString *text, json_object *items, const char *joint)
{
    for (gsize i = 0; i < json_length(items); i++)
        g_string_append_printf(text, "%s%s", i > 0 ? joint : "", json_object_get_string(json_at(items, i)));
}

char *
form_field_text(const Record *record, const RecordField *field, const char *joint)
{
    json_object *value = json_get(record->fields, field->name);
    GString *text =
        g_string_new(field->shape == SHAPE_FLAG && value != NULL ? "on" : record_text(record, field->name));
    append_items(text, value, joint);
    g_autoptr(GPtrArray) codes =
        field->shape == SHAPE_MEANINGS && value != NULL ? record_stored_values(record) : g_ptr_array_new();
    FOR_EACH (const char, code, codes) {
        g_string_append_printf(text, "%s%s = ", text->len > 0 ? joint : "", code);
        append_items(text, json_get(value, code), "; ");
    }
    return g_string_free(text, FALSE);
}

static gboolean
read_meaning(Record *record, const char *line, guint number, GError **error)
{
    static Regex pair = REGEX("^(?|(.+?)\\s+=\\s+|([^=]+?)\\s*=\\s*)(\\S.*)$");
    g_auto(GStrv) parts = regex_groups(&pair, line);
    if (parts == NULL)
        return fail_with(error, ERROR_BAD_REQUEST,
                         "line %u of the codes must be a code, = and its meaning, as in 1 = open", number);
    g_auto(GStrv) words = g_strsplit(parts[2], ";", -1);
    for (GStrv word = words; *word != NULL; word++)
        record_add_meaning(record, parts[1], g_strstrip(*word));
    return TRUE;
}

static gboolean
read_field(Record *record, const RecordField *field, const char *text, GError **error)
{
    if (field->shape == SHAPE_FLAG && *text != '\0')
        record_set_flag(record, field->name);
    if (field->shape == SHAPE_WORDS || field->shape == SHAPE_VERBATIM)
        record_set_text(record, field->name, text);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (guint i = 0; field->shape >= SHAPE_NAMES && lines[i] != NULL; i++) {
        if (*g_strstrip(lines[i]) != '\0' && field->shape != SHAPE_MEANINGS)
            record_add_item(record, field->name, lines[i]);
        else if (*lines[i] != '\0' && !read_meaning(record, lines[i], i + 1, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
form_read(Record *record, json_object *values, gboolean is_whole, GError **error)
{
    const char *from = json_get_string(values, "from");
    const char *to = json_get_string(values, "to");
    char *subject = from != NULL && to != NULL ? g_strconcat(from, PATH_ARROW, to, NULL)
                                               : g_strdup(json_get_string(values, "subject"));
    if (subject != NULL) {
        g_free(record->subject);
        record->subject = subject;
    }
    for (const RecordField *field = record_fields(record->kind); field->name != NULL; field++) {
        const char *posted = json_get_string(values, field->name);
        g_autoptr(GString) text = g_string_new(posted);
        g_string_replace(text, "\r\n", "\n", 0);
        /* A list that was not touched stays exact, whatever spaces or signs its items hold. */
        g_autofree char *present = form_field_text(record, field, "\n");
        if ((posted == NULL && !is_whole) || g_str_equal(present, text->str))
            continue;
        if (is_whole || (field->shape != SHAPE_NAMES && field->shape != SHAPE_MEANINGS))
            json_object_object_del(record->fields, field->name);
        if (!read_field(record, field, text->str, error))
            return FALSE;
    }
    return TRUE;
}

/* Adds each way of exactly `hops` more keys that leads from `at` to one row of `goal`. */
static void
add_ways(json_object *ways, GPtrArray *keys, const Table *at, const Table *goal, guint hops)
{
    if (hops == 0 || at == goal) {
        if (hops > 0 || at != goal)
            return;
        json_object *names = json_add_array(json_push_object(ways), "keys");
        FOR_EACH (const ForeignKey, key, keys) {
            g_autofree char *name = columns_full_name(key->from_columns);
            json_push_string(names, name);
        }
        return;
    }
    FOR_EACH (ForeignKey, key, at->keys) {
        gboolean is_onward = key->from == at && key->to != at && json_length(ways) < MOST_WAYS;
        FOR_EACH (const ForeignKey, earlier, keys)
            is_onward = is_onward && earlier->from != key->to;
        if (!is_onward)
            continue;
        g_ptr_array_add(keys, key);
        add_ways(ways, keys, key->to, goal, hops - 1);
        g_ptr_array_set_size(keys, (int)keys->len - 1);
    }
}

static void
write_path(json_object *view, const Record *record, const Schema *schema)
{
    g_auto(GStrv) names = g_strsplit(record->subject, PATH_ARROW, 2);
    json_set_string(view, "from", names[0]);
    json_set_string(view, "to", names[0] != NULL ? names[1] : NULL);
    Table *ends[2];
    if (!record_find_ends(schema, record->subject, ends, NULL, 0))
        return;
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    json_object *ways = json_add_array(view, "ways");
    for (guint hops = 1; hops <= MOST_HOPS; hops++)
        add_ways(ways, keys, ends[0], ends[1], hops);
}

void
form_write(json_object *view, const Record *record, const Schema *schema)
{
    json_set_string(view, "kind", record_kind_names[record->kind]);
    json_set_string(view, "subject", record->subject);
    json_set_string(view, "id", record->id);
    json_set_int(view, "version", record->version);
    for (const RecordField *field = record_fields(record->kind); field->name != NULL; field++) {
        g_autofree char *text = form_field_text(record, field, "\n");
        json_set_string(view, field->name, text);
    }
    if (record->kind == RECORD_JOIN_PATH)
        write_path(view, record, schema);
    gboolean offers_tables = record->kind == RECORD_TABLE || record->kind == RECORD_JOIN_PATH;
    json_object *names = json_add_array(view, "names");
    FOR_EACH (const Table, table, schema->tables) {
        for (guint i = 0; i < (offers_tables ? 1 : table->columns->len) && json_length(names) < MOST_OFFERED;
             i++) {
            const Column *column = table->columns->pdata[i];
            g_autofree char *name = offers_tables ? g_strdup(table->display) : column_full_name(column);
            if (record->kind != RECORD_TERM || column->type == TYPE_DATE || column->type == TYPE_TIMESTAMP)
                json_push_string(names, name);
        }
    }
}
