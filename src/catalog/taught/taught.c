#include "catalog/taught/taught.h"

#include "base/array.h"
#include "base/text.h"
#include "catalog/taught/column_lessons.h"
#include "knowledge/phrases.h"
#include "knowledge/record_names.h"

static void
add_entry(Taught *taught, TaughtRecord entry)
{
    g_ptr_array_add(taught->by_kind[entry.record->kind], g_memdup2(&entry, sizeof entry));
}

Taught
taught_gather(const Notes *notes, const RegistryInputs *inputs, Diagnostics *diagnostics)
{
    Taught taught = { .seen = inputs->seen, .diagnostics = diagnostics };
    for (RecordKind kind = 0; kind < RECORD_KINDS; kind++)
        taught.by_kind[kind] = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const RecordNote, note, notes->records)
        add_entry(&taught, (TaughtRecord){ note->record, note->line });
    guint count = inputs->records != NULL ? inputs->records->len : 0;
    for (guint i = 0; i < count; i++)
        add_entry(&taught, (TaughtRecord){ inputs->records->pdata[i], FIRST_RECORD_LINE + i,
                                           inputs->seen != NULL && i + inputs->tried >= count });
    return taught;
}

void
taught_clear(Taught *taught)
{
    for (RecordKind kind = 0; kind < RECORD_KINDS; kind++)
        g_ptr_array_unref(taught->by_kind[kind]);
}

guint
taught_add_synonyms(const Record *record, GPtrArray *synonyms)
{
    guint before = synonyms->len;
    g_autoptr(GPtrArray) items = record_items(record, "synonyms");
    FOR_EACH (const char, item, items) {
        if (!array_has_text(synonyms, item))
            g_ptr_array_add(synonyms, g_strdup(item));
    }
    return synonyms->len - before;
}

static gboolean
is_stored(const TaughtRecord *entry)
{
    return entry->line >= FIRST_RECORD_LINE;
}

/* Returns how many synonyms it has taught. */
static guint
describe(const TaughtRecord *entry, char **description, GPtrArray *synonyms)
{
    phrases_join(description, record_text(entry->record, "description"));
    guint added = taught_add_synonyms(entry->record, synonyms);
    return is_stored(entry) ? added : 0;
}

static guint
stated_roles(const Record *record)
{
    guint roles = 0;
    for (guint i = 0; role_names[i] != NULL; i++)
        roles |= json_get_bool(record->fields, role_names[i]) ? 1U << i : 0;
    return roles;
}

/* A table has one time, and one way to name a row: the store's takes the place of the file's. */
static void
take_roles_from_file(const Taught *taught, const Schema *schema)
{
    FOR_EACH (const TaughtRecord, entry, taught->by_kind[RECORD_COLUMN]) {
        guint roles = is_stored(entry) ? stated_roles(entry->record) & (ROLE_LABEL | ROLE_TIMESTAMP) : 0;
        const Column *column =
            roles != 0 ? record_find_column(schema, entry->record->subject, NULL, 0) : NULL;
        for (guint i = 0; column != NULL && i < column->table->columns->len; i++)
            ((Column *)column->table->columns->pdata[i])->roles &= ~roles;
    }
}

static void
describe_columns(const Taught *taught, const Schema *schema, gboolean of_store)
{
    FOR_EACH (const TaughtRecord, entry, taught->by_kind[RECORD_COLUMN]) {
        Column *column = is_stored(entry) == of_store ? record_find_column(schema, entry->record->subject,
                                                                           taught->diagnostics, entry->line)
                                                      : NULL;
        if (column == NULL)
            continue;
        column->taught_synonyms += describe(entry, &column->description, column->synonyms);
        guint roles = stated_roles(entry->record);
        const Column *time =
            roles & ROLE_TIMESTAMP ? table_column_with_role(column->table, ROLE_TIMESTAMP) : NULL;
        if (of_store && time != NULL) {
            diagnostic_add(taught->diagnostics, entry->line, "another record makes %s the time of %s",
                           time->name, column->table->display);
            roles &= ~ROLE_TIMESTAMP;
        }
        column->roles |= roles;
        column->nullable = column->nullable && !json_get_bool(entry->record->fields, "required");
        if (record_text(entry->record, "format") != NULL) {
            g_free(column->format);
            column->format = g_strdup(record_text(entry->record, "format"));
        }
    }
}

void
taught_describe_schema(const Taught *taught, Schema *schema)
{
    FOR_EACH (const TaughtRecord, entry, taught->by_kind[RECORD_TABLE]) {
        Table *table = record_find_table(schema, entry->record->subject, taught->diagnostics, entry->line);
        if (table != NULL)
            table->taught_synonyms += describe(entry, &table->description, table->synonyms);
    }
    describe_columns(taught, schema, FALSE);
    take_roles_from_file(taught, schema);
    describe_columns(taught, schema, TRUE);
}

void
taught_describe_source(const Taught *taught, Registry *registry)
{
    FOR_EACH (const TaughtRecord, entry, taught->by_kind[RECORD_SOURCE]) {
        phrases_join(&registry->description, record_text(entry->record, "description"));
        if (record_text(entry->record, "title") != NULL) {
            g_free(registry->title);
            registry->title = g_strdup(record_text(entry->record, "title"));
        }
    }
}

static gboolean
fits_column(const Taught *taught, const TaughtRecord *entry, const Column *column)
{
    g_autoptr(GPtrArray) values = record_stored_values(entry->record);
    FOR_EACH (const char, value, values) {
        if (value_type_is_number(column->type) && !text_is_number(value)) {
            diagnostic_add(taught->diagnostics, entry->line, "%s holds numbers, and \"%s\" is none",
                           entry->record->subject, value);
            return FALSE;
        }
    }
    return TRUE;
}

void
taught_add_lessons(const Taught *taught, Registry *registry, gboolean are_blind)
{
    for (RecordKind kind = RECORD_DEFAULT_FILTER; kind <= RECORD_CODE; kind++) {
        FOR_EACH (const TaughtRecord, entry, taught->by_kind[kind]) {
            if (entry->is_blind != are_blind)
                continue;
            const Column *column = record_find_column(registry->schema, entry->record->subject,
                                                      taught->diagnostics, entry->line);
            if (column != NULL && fits_column(taught, entry, column))
                column_lesson_add(registry->lessons, column, entry->record);
        }
    }
}

gboolean
example_is_learned(const Example *example)
{
    return example->approved || example->line >= FIRST_RECORD_LINE;
}
