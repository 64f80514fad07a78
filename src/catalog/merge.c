#include "catalog/merge.h"

#include "base/array.h"
#include "catalog/access/withhold.h"
#include "catalog/digest.h"
#include "catalog/filter.h"
#include "catalog/infer.h"
#include "catalog/joins.h"
#include "catalog/knowledge.h"
#include "catalog/phrases.h"

static gboolean
matches_any(const Table *table, GStrv patterns)
{
    for (; *patterns != NULL; patterns++) {
        if (table_matches(table, *patterns))
            return TRUE;
    }
    return FALSE;
}

static Schema *
visible_part(const SourceSettings *source, const Schema *described, const Notes *notes, GHashTable *removed)
{
    FOR_EACH (Table, table, described->tables) {
        if ((source->include[0] != NULL && !matches_any(table, source->include)) ||
            matches_any(table, source->exclude))
            g_hash_table_add(removed, table);
    }
    FOR_EACH (void, part, notes->hidden)
        g_hash_table_add(removed, part);
    return schema_filter(described, removed);
}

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
state_key(Schema *schema, Column *from, const Remark *remark, Misfits *misfits)
{
    Column *to = table_same_column(schema_same_table(schema, remark->references->table), remark->references);
    if (to == NULL || joins_pair(from, to))
        return;
    const ForeignKey *key = joins_key_from(from);
    if (key != NULL && key->origin == KEY_DECLARED && key->from_columns->len == 1)
        misfit_add(misfits, remark->line,
                   "the database declares that %s.%s references %s, and that comes first",
                   from->table->display, from->name, key->to->display);
    else
        joins_add(schema, from, to, KEY_STATED);
}

static void
apply_remark(Schema *schema, Table *table, const Remark *remark, Misfits *misfits)
{
    if (remark->column == NULL)
        describe(&table->description, table->synonyms, remark->text);
    Column *column = remark->column != NULL ? table_same_column(table, remark->column) : NULL;
    if (column == NULL)
        return;
    describe(&column->description, column->synonyms, remark->text);
    column->roles |= remark->roles;
    if (remark->references != NULL)
        state_key(schema, column, remark, misfits);
}

static void
annotate(Schema *schema, const Notes *notes, Misfits *misfits)
{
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
            apply_remark(schema, copy, remark, misfits);
    }
    infer_keys(schema);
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

/* Of `described`, less what the settings and the notes hide, and less `removed`, which gains those. */
static Registry *
begin_registry(const SourceSettings *source, const Schema *described, const Notes *notes, GHashTable *removed,
               Misfits *misfits)
{
    Registry *registry = registry_new(source, visible_part(source, described, notes, removed));
    registry->title = g_strdup(notes->title);
    registry->description = g_strdup(notes->description);
    annotate(registry->schema, notes, misfits);
    return registry;
}

Registry *
merge_registry(const SourceSettings *source, const Schema *described, const GPtrArray *blocks,
               const GPtrArray *learnt, const char *index_path, Misfits *misfits)
{
    g_autoptr(Notes) notes = notes_read(blocks, described, misfits);
    g_autoptr(GHashTable) removed = g_hash_table_new(NULL, NULL);
    Registry *registry = begin_registry(source, described, notes, removed, misfits);
    add_values(registry, index_path != NULL ? values_open(index_path, registry->schema) : NULL);
    knowledge_add(registry, notes, learnt, described, misfits);
    registry->version = registry_digest(registry);
    return registry;
}

Registry *
merge_for_role(const Registry *whole, const GPtrArray *blocks, const GPtrArray *learnt,
               Restriction *restriction)
{
    const Schema *described = restriction->described;
    g_autoptr(Notes) notes = notes_read(blocks, described, NULL);
    Registry *registry = begin_registry(whole->source, described, notes, restriction->removed, NULL);
    restriction_apply(restriction, registry->schema);
    add_values(registry, whole->values != NULL ? values_narrow(whole->values, registry->schema) : NULL);
    knowledge_add(registry, notes, learnt, described, NULL);
    withhold_knowledge(registry, whole, restriction->hidden);
    registry->version = registry_digest(registry);
    return registry;
}
