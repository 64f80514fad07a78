#include "knowledge/record.h"

#include <linkhash.h>

#include "base/error.h"
#include "base/text.h"

const char *const record_kind_names[] = { "source", "table",          "column", "key",     "join_path",
                                          "term",   "default_filter", "code",   "example", NULL };
const char *const record_state_names[] = { "active", "deleted", "suggested", "accepted", "dismissed", NULL };

#define MOST_FIELDS 9

static const struct {
    const char *words;
    RecordField fields[MOST_FIELDS + 1];
} kinds[RECORD_KINDS] = {
    [RECORD_SOURCE] = { "source", { { "title", SHAPE_WORDS }, { "description", SHAPE_WORDS } } },
    [RECORD_TABLE] = { "table", { { "description", SHAPE_WORDS }, { "synonyms", SHAPE_NAMES } } },
    [RECORD_COLUMN] = { "column",
                        { { "description", SHAPE_WORDS },
                          { "synonyms", SHAPE_NAMES },
                          { "format", SHAPE_WORDS },
                          { "label", SHAPE_FLAG },
                          { "timestamp", SHAPE_FLAG },
                          { "searchable", SHAPE_FLAG },
                          { "vector", SHAPE_FLAG },
                          { "primary_key", SHAPE_FLAG },
                          { "required", SHAPE_FLAG } } },
    [RECORD_KEY] = { "key", { { "references", SHAPE_VERBATIM, .required = TRUE } } },
    [RECORD_JOIN_PATH] = { "join path", { { "via", SHAPE_LIST, .required = TRUE } } },
    [RECORD_TERM] = { "term",
                      { { "description", SHAPE_WORDS },
                        { "synonyms", SHAPE_NAMES },
                        { "sql", SHAPE_VERBATIM },
                        { "format", SHAPE_WORDS },
                        { "time", SHAPE_VERBATIM } } },
    [RECORD_DEFAULT_FILTER] = { "default filter", { { "values", SHAPE_LIST }, { "only", SHAPE_FLAG } } },
    [RECORD_CODE] = { "codes of", { { "meanings", SHAPE_MEANINGS, .required = TRUE } } },
    [RECORD_EXAMPLE] = { "example", { { "sql", SHAPE_VERBATIM, .required = TRUE } } },
};

const RecordField *
record_fields(RecordKind kind)
{
    return kinds[kind].fields;
}

const char *
record_kind_in_words(RecordKind kind)
{
    return kind == RECORD_CODE ? "codes" : kinds[kind].words;
}

char *
record_title(const Record *record)
{
    if (record->kind == RECORD_SOURCE)
        return g_strdup("the source's description");
    g_autofree char *subject = text_shorten(record->subject, 80);
    return g_strdup_printf("the %s \"%s\"", kinds[record->kind].words, subject);
}

/* In the database "Users" may be another table than "users", so only people's words are folded. */
char *
record_identity(const Record *record)
{
    gboolean is_worded = record->kind == RECORD_TERM || record->kind == RECORD_EXAMPLE;
    g_autofree char *subject = is_worded ? text_fold(record->subject) : g_strdup(record->subject);
    return g_strconcat(record_kind_names[record->kind], ":", subject, NULL);
}

Record *
record_new(RecordKind kind, const char *subject, const char *origin)
{
    Record *record = g_new(Record, 1);
    *record = (Record){ kind, g_strdup(subject), json_object_new_object(), g_strdup(origin) };
    return record;
}

Record *
record_copy(const Record *record)
{
    Record *copy = g_memdup2(record, sizeof *record);
    copy->fields = NULL;
    json_object_deep_copy(record->fields, &copy->fields, NULL);
    copy->imported = NULL;
    if (record->imported != NULL)
        json_object_deep_copy(record->imported, &copy->imported, NULL);
    copy->subject = g_strdup(record->subject);
    copy->origin = g_strdup(record->origin);
    copy->place = g_strdup(record->place);
    copy->evidence = g_strdup(record->evidence);
    copy->id = g_strdup(record->id);
    copy->author = g_strdup(record->author);
    return copy;
}

void
record_free(Record *record)
{
    json_object_put(record->fields);
    json_object_put(record->imported);
    g_free(record->subject);
    g_free(record->origin);
    g_free(record->place);
    g_free(record->evidence);
    g_free(record->id);
    g_free(record->author);
    g_free(record);
}

GPtrArray *
records_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)record_free);
}

static gboolean
is_blank(const char *text)
{
    return text == NULL || text[strspn(text, " \t\r\n")] == '\0';
}

void
record_set_text(Record *record, const char *field, const char *text)
{
    if (!is_blank(text))
        json_set_string(record->fields, field, text);
}

void
record_set_flag(Record *record, const char *field)
{
    json_set_bool(record->fields, field, TRUE);
}

static void
add_once(json_object *object, const char *key, const char *item)
{
    json_object *list = json_get(object, key);
    for (gsize i = 0; i < json_length(list); i++) {
        if (g_strcmp0(json_object_get_string(json_at(list, i)), item) == 0)
            return;
    }
    json_push_string(list != NULL ? list : json_add_array(object, key), item);
}

void
record_add_item(Record *record, const char *field, const char *item)
{
    if (!is_blank(item))
        add_once(record->fields, field, item);
}

void
record_add_meaning(Record *record, const char *stored, const char *meaning)
{
    if (is_blank(stored) || is_blank(meaning))
        return;
    json_object *meanings = json_get(record->fields, "meanings");
    add_once(meanings != NULL ? meanings : json_add_object(record->fields, "meanings"), stored, meaning);
}

const char *
record_text(const Record *record, const char *field)
{
    return json_get_string(record->fields, field);
}

GPtrArray *
record_items(const Record *record, const char *field)
{
    json_object *list = json_get(record->fields, field);
    GPtrArray *items = g_ptr_array_new();
    for (gsize i = 0; i < json_length(list); i++)
        g_ptr_array_add(items, (gpointer)json_object_get_string(json_at(list, i)));
    return items;
}

GPtrArray *
record_stored_values(const Record *record)
{
    GPtrArray *values = record_items(record, "values");
    if (record->kind != RECORD_CODE)
        return values;
    json_object_object_foreach(json_get(record->fields, "meanings"), stored, words)
    {
        (void)words;
        g_ptr_array_add(values, stored);
    }
    return values;
}

static void
add_all(json_object *object, const char *key, json_object *items)
{
    for (gsize i = 0; i < json_length(items); i++)
        add_once(object, key, json_object_get_string(json_at(items, i)));
}

void
record_merge(Record *record, const Record *other)
{
    /* A filter's values mean nothing apart from its flag. */
    if (record->kind == RECORD_DEFAULT_FILTER) {
        json_object_put(record->fields);
        record->fields = json_object_new_object();
    }
    for (const RecordField *field = record_fields(record->kind); field->name != NULL; field++) {
        json_object *value = json_get(other->fields, field->name);
        json_object *own = json_get(record->fields, field->name);
        if (value == NULL)
            continue;
        if (field->shape == SHAPE_NAMES) {
            add_all(record->fields, field->name, value);
        } else if (field->shape == SHAPE_MEANINGS && own != NULL) {
            json_object_object_foreach(value, stored, words)
            {
                add_all(own, stored, words);
            }
        } else {
            json_object *copy = NULL;
            json_object_deep_copy(value, &copy, NULL);
            json_set(record->fields, field->name, copy);
        }
    }
}
