#include "catalog/merge.h"

#include "base/array.h"
#include "catalog/access/follow.h"
#include "catalog/access/withhold.h"
#include "catalog/apply_notes.h"
#include "catalog/digest.h"
#include "catalog/infer/infer.h"
#include "catalog/joins.h"
#include "catalog/schema_copy.h"
#include "knowledge/phrases.h"
#include "knowledge/record_names.h"

/* Adds what `text` says to a description and its synonyms. */
static void
describe(char **description, GPtrArray *synonyms, const char *text)
{
    g_autofree char *rest = phrases_take_synonyms(text, synonyms);
    phrases_append(description, rest);
}

static void
read_comment(char **description, GPtrArray *synonyms)
{
    g_autofree char *comment = g_steal_pointer(description);
    if (comment != NULL)
        describe(description, synonyms, comment);
}

static void
state_key(Schema *schema, Column *from, const Remark *remark, Diagnostics *diagnostics)
{
    Column *to = table_same_column(schema_same_table(schema, remark->references->table), remark->references);
    if (to == NULL || joins_pair(from, to))
        return;
    const ForeignKey *key = joins_key_from(from);
    if (key != NULL && key->origin == KEY_TAUGHT)
        return;
    if (key != NULL && key->origin == KEY_DECLARED && key->from_columns->len == 1)
        diagnostic_add(diagnostics, remark->line,
                       "the database declares that %s.%s references %s, and that comes first",
                       from->table->display, from->name, key->to->display);
    else
        joins_add(schema, from, to, KEY_STATED);
}

static void
apply_remark(Schema *schema, Table *table, const Remark *remark, Diagnostics *diagnostics)
{
    if (remark->column == NULL)
        describe(&table->description, table->synonyms, remark->text);
    Column *column = remark->column != NULL ? table_same_column(table, remark->column) : NULL;
    if (column == NULL)
        return;
    describe(&column->description, column->synonyms, remark->text);
    column->roles |= remark->roles;
    column->nullable = column->nullable && !remark->is_required;
    if (remark->references != NULL)
        state_key(schema, column, remark, diagnostics);
}

/* The columns of `described`, as a set, that are said to be a primary key or a part of one. */
static GHashTable *
stated_key_columns(const Schema *described, const Notes *notes, const Taught *taught)
{
    GHashTable *columns = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Remark, remark, notes->remarks) {
        if (remark->is_key)
            g_hash_table_add(columns, (gpointer)remark->column);
    }
    FOR_EACH (const TaughtRecord, entry, taught->by_kind[RECORD_COLUMN]) {
        Column *column = json_get_bool(entry->record->fields, "primary_key")
                             ? record_find_column(described, entry->record->subject, NULL, 0)
                             : NULL;
        if (column != NULL)
            g_hash_table_add(columns, column);
    }
    return columns;
}

/* With a part of it hidden, the rest tells no rows apart. `whole` is the table as the database has it. */
static void
state_primary_key(Table *table, const Table *whole, GHashTable *stated)
{
    FOR_EACH (const Column, part, whole->columns) {
        if (!g_hash_table_contains(stated, part))
            continue;
        Column *column = table_same_column(table, part);
        if (column == NULL) {
            g_ptr_array_set_size(table->primary_key, 0);
            return;
        }
        g_ptr_array_add(table->primary_key, column);
    }
    if (table->primary_key->len == 1)
        ((Column *)table->primary_key->pdata[0])->unique = TRUE;
}

/* Only where the database declares none. */
static void
state_primary_keys(Schema *schema, const Schema *described, const Notes *notes, const Taught *taught)
{
    g_autoptr(GHashTable) stated = stated_key_columns(described, notes, taught);
    for (guint i = 0; g_hash_table_size(stated) > 0 && i < described->tables->len; i++) {
        const Table *whole = described->tables->pdata[i];
        Table *table = whole->primary_key->len == 0 ? schema_same_table(schema, whole) : NULL;
        if (table != NULL)
            state_primary_key(table, whole, stated);
    }
}

static void
annotate(Schema *schema, const Notes *notes, const Taught *taught)
{
    taught_add_keys(taught, schema);
    FOR_EACH (Table, table, schema->tables) {
        read_comment(&table->description, table->synonyms);
        FOR_EACH (Column, column, table->columns)
            read_comment(&column->description, column->synonyms);
    }
    const Table *subject = NULL;
    Table *copy = NULL;
    FOR_EACH (const Remark, remark, notes->remarks) {
        if (remark->table != subject)
            copy = schema_same_table(schema, remark->table);
        subject = remark->table;
        if (copy != NULL)
            apply_remark(schema, copy, remark, taught->diagnostics);
    }
    taught_describe_schema(taught, schema);
    infer_keys(schema);
    taught_add_paths(taught, schema);
}

static void
add_values(Registry *registry, ValueIndex *values)
{
    registry->values = values;
    FOR_EACH (Table, table, registry->schema->tables) {
        infer_roles(table, values);
        if (values == NULL)
            continue;
        FOR_EACH (Column, column, table->columns)
            values_examples(values, column, column->examples);
    }
}

/* A copy of `described` without what is `removed`, and with what the notes say and the names suggest. */
static Schema *
annotated_part(const Schema *described, GHashTable *removed, const Notes *notes, const Taught *taught)
{
    Schema *schema = schema_filter(described, removed);
    state_primary_keys(schema, described, notes, taught);
    annotate(schema, notes, taught);
    return schema;
}

static Registry *
begin_registry(const SourceSettings *source, Schema *schema, const Notes *notes, const Taught *taught)
{
    Registry *registry = registry_new(source, schema);
    registry->title = g_strdup(notes->title);
    registry->description = g_strdup(notes->description);
    taught_describe_source(taught, registry);
    taught_add_lessons(taught, registry, FALSE);
    FOR_EACH (Table, table, schema->tables) {
        FOR_EACH (const Column, column, table->columns)
            table->shows_credentials |= hiding_shows_column(source, column);
    }
    return registry;
}

Registry *
merge_registry(const RegistryInputs *inputs, Diagnostics *diagnostics)
{
    const Schema *described = inputs->described;
    g_autoptr(Notes) notes = notes_read(inputs->blocks, described, diagnostics);
    g_auto(Hiding) hiding = hiding_decide(inputs->source, described, notes, inputs->findings);
    g_auto(Taught) taught = taught_gather(notes, inputs, diagnostics);
    Registry *registry = begin_registry(
        inputs->source, annotated_part(described, hiding.removed, notes, &taught), notes, &taught);
    g_ptr_array_unref(registry->hidden);
    registry->hidden = g_ptr_array_ref(hiding.hidden);
    registry->closed_by = g_strdup(hiding.closed_by);
    taught_add_lessons(&taught, registry, TRUE);
    if (registry->closed_by == NULL) {
        add_values(registry,
                   inputs->index_path != NULL ? values_open(inputs->index_path, registry->schema) : NULL);
        knowledge_add(registry, notes, &taught, inputs->approved, described);
    }
    registry->version = registry_digest(registry);
    return registry;
}

/*
 * Keys are followed in the whole database: a key or a table that is hidden still ties rows together. The
 * store's records have no part in that, or a curator could change which rows a role sees.
 */
static Schema *
role_schema(const Registry *whole, const Notes *notes, const Taught *taught, Restriction *restriction)
{
    g_auto(Taught) stated = taught_gather(notes, &(RegistryInputs){ 0 }, NULL);
    const Schema *described = restriction->described;
    g_autoptr(GHashTable) nothing = g_hash_table_new(NULL, NULL);
    g_autoptr(Schema) filtered = restriction->access->rows->len > 0
                                     ? annotated_part(described, nothing, notes, &stated)
                                     : schema_new(described->dialect);
    infer_possible_keys(filtered);
    g_autoptr(GHashTable) closed = filters_follow_keys(filtered, restriction->access);
    FOR_EACH (const Table, table, filtered->tables) {
        const char *reason = g_hash_table_lookup(closed, table);
        if (reason != NULL && g_hash_table_add(restriction->removed, schema_same_table(described, table)))
            g_ptr_array_add(restriction->unfiltered,
                            g_strdup_printf("%s is hidden, because %s", table->display, reason));
    }
    schema_add_missing_parts(restriction->removed, described, whole->schema);
    Schema *schema = annotated_part(described, restriction->removed, notes, taught);
    restriction_apply(restriction, filtered, schema);
    return schema;
}

Registry *
merge_for_role(const Registry *whole, const RegistryInputs *inputs, Restriction *restriction,
               Diagnostics *diagnostics)
{
    const Schema *described = restriction->described;
    g_autoptr(Notes) notes = notes_read(inputs->blocks, described, NULL);
    g_auto(Taught) taught = taught_gather(notes, inputs, diagnostics);
    Registry *registry =
        begin_registry(whole->source, role_schema(whole, notes, &taught, restriction), notes, &taught);
    add_values(registry, whole->values != NULL ? values_narrow(whole->values, registry->schema) : NULL);
    knowledge_add(registry, notes, &taught, inputs->approved, described);
    /*
     * If a trial withheld what its teacher has just typed, that would tell them that it is a secret. Its
     * other terms are those that they see already.
     */
    withhold_knowledge(registry, whole, restriction->hidden, inputs->seen != NULL);
    taught_add_lessons(&taught, registry, TRUE);
    registry->whole = registry_ref((Registry *)whole);
    registry->version = registry_digest(registry);
    return registry;
}
