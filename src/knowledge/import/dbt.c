/*
 * Reads dbt's manifest.json and semantic_manifest.json. The first holds all that the second does, and more.
 */
#include "knowledge/import/dbt.h"

#include <linkhash.h>

#include "base/error.h"
#include "english/words.h"
#include "knowledge/record_names.h"

ImportedWords
dbt_words(json_object *thing)
{
    json_object *synonyms = json_get(json_get(json_get(thing, "config"), "meta"), "synonyms");
    return (ImportedWords){ json_get_string(thing, "name"), json_get_string(thing, "label"),
                            json_get_string(thing, "description"),
                            synonyms != NULL ? synonyms : json_get(json_get(thing, "meta"), "synonyms") };
}

static const char *
first_string(json_object *object, const char *const *keys)
{
    while (*keys != NULL && json_get_string(object, *keys) == NULL)
        keys++;
    return *keys != NULL ? json_get_string(object, *keys) : "?";
}

const Table *
dbt_table(Importer *importer, json_object *relation)
{
    const char *schema = first_string(relation, (const char *const[]){ "schema_name", "schema", NULL });
    const char *name = first_string(relation, (const char *const[]){ "identifier", "alias", "name", NULL });
    return importer_table_named(importer, schema, name);
}

/* One file lists things, and the other maps ids to them. Gives a new array. */
static json_object *
as_list(json_object *things)
{
    if (!json_object_is_type(things, json_type_object))
        return json_object_get(things);
    json_object *list = json_object_new_array();
    json_object_iter member;
    json_object_object_foreachC (things, member)
        json_object_array_add(list, json_object_get(member.val));
    return list;
}

static gboolean
string_is(json_object *object, const char *key, const char *choices)
{
    return json_get_string(object, key) != NULL && words_have(choices, json_get_string(object, key));
}

static gboolean
is_relation(json_object *node)
{
    return json_get_string(node, "name") != NULL &&
           string_is(node, "resource_type", "model|seed|snapshot|source") &&
           !string_is(json_get(node, "config"), "materialized", "ephemeral");
}

static void
describe_columns(const DbtProject *project, const Table *table, json_object *node)
{
    Importer *importer = project->importer;
    g_autoptr(json_object) columns = as_list(json_get(node, "columns"));
    FOR_EACH_JSON (entry, columns) {
        ImportedWords words = dbt_words(entry);
        const Column *column = importer_find_column(importer, table, words.name);
        if (column == NULL) {
            importer_leave_out(importer, "column", words.name != NULL ? words.name : "");
            continue;
        }
        importer_describe_column(importer, column, words);
        FOR_EACH_JSON (constraint, json_get(entry, "constraints")) {
            if (string_is(constraint, "type", "primary_key|unique"))
                g_hash_table_add(project->unique, (gpointer)column);
        }
    }
}

/* `tables` leads from a node's id to its Table. A raw table must not describe the model of the same name. */
static void
describe_relations(const DbtProject *project, json_object *nodes, GHashTable *tables, GHashTable *described)
{
    Importer *importer = project->importer;
    FOR_EACH_JSON (node, nodes) {
        if (!is_relation(node))
            continue;
        ImportedWords words = dbt_words(node);
        const Table *table = dbt_table(importer, node);
        if (table != NULL && !g_hash_table_add(described, (gpointer)table))
            table = importer_fail(importer, "another model describes %s", table->display);
        if (table == NULL) {
            importer_leave_out(importer, json_get_string(node, "resource_type"), words.name);
            continue;
        }
        if (json_get_string(node, "unique_id") != NULL)
            g_hash_table_insert(tables, (gpointer)json_get_string(node, "unique_id"), (gpointer)table);
        importer_describe_table(importer, table, words);
        describe_columns(project, table, node);
    }
}

static const Table *
table_of_node(GHashTable *tables, json_object *id)
{
    return json_object_is_type(id, json_type_string) ? g_hash_table_lookup(tables, json_object_get_string(id))
                                                     : NULL;
}

/* A test of a source's column is attached to nothing, but depends on that source last. */
static json_object *
tested_node(json_object *test)
{
    json_object *nodes = json_get(json_get(test, "depends_on"), "nodes");
    json_object *attached = json_get(test, "attached_node");
    return attached != NULL || json_length(nodes) == 0 ? attached : json_at(nodes, json_length(nodes) - 1);
}

static const Column *
tested_column(Importer *importer, json_object *test, const char *kind, GHashTable *tables)
{
    const Table *table = table_of_node(tables, tested_node(test));
    const char *name = json_get_string(test, "column_name");
    return table != NULL && name != NULL && string_is(json_get(test, "test_metadata"), "name", kind)
               ? importer_plain_column(importer, table, name)
               : NULL;
}

static gboolean
add_relationship(const DbtProject *project, json_object *test, const Column *from, GHashTable *tables)
{
    Importer *importer = project->importer;
    const Table *table = from->table;
    FOR_EACH_JSON (id, json_get(json_get(test, "depends_on"), "nodes"))
        table = json_object_equal(id, tested_node(test)) ? table : table_of_node(tables, id);
    const char *field = json_get_string(json_get(json_get(test, "test_metadata"), "kwargs"), "field");
    const Column *to = table != NULL ? importer_find_column(importer, table, field)
                                     : importer_fail(importer, "the source lacks the table that it leads to");
    if (to != NULL && !to->unique && !g_hash_table_contains(project->unique, to))
        to = importer_fail(importer, "nothing says that %s.%s is unique", to->table->display, to->name);
    return to != NULL && importer_add_key(importer, list_append(importer->arena, (List){ 0 }, from),
                                          list_append(importer->arena, (List){ 0 }, to));
}

static void
read_tests(const DbtProject *project, json_object *nodes, GHashTable *tables)
{
    Importer *importer = project->importer;
    FOR_EACH_JSON (test, nodes) {
        const Column *column = tested_column(importer, test, "unique", tables);
        if (column != NULL && json_get(json_get(test, "config"), "where") == NULL)
            g_hash_table_add(project->unique, (gpointer)column);
    }
    FOR_EACH_JSON (test, nodes) {
        const Column *from = tested_column(importer, test, "relationships", tables);
        if (from != NULL && !add_relationship(project, test, from, tables))
            importer_leave_out(importer, "relationship of",
                               arena_take(importer->arena, column_full_name(from)));
    }
}

static gboolean
check_lists(json_object *lists, GError **error)
{
    if (!importer_check_list(lists, "semantic_models", "the file", error) ||
        !importer_check_list(lists, "metrics", "the file", error))
        return FALSE;
    FOR_EACH_JSON (model, json_get(lists, "semantic_models")) {
        g_autofree char *place = g_strdup_printf("the semantic model \"%s\"", json_get_string(model, "name"));
        if (!importer_check_list(model, "entities", place, error) ||
            !importer_check_list(model, "dimensions", place, error) ||
            !importer_check_list(model, "measures", place, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
dbt_read(Importer *importer, json_object *document, GError **error)
{
    g_autoptr(json_object) lists = json_object_new_object();
    json_object *models = json_set(lists, "semantic_models", as_list(json_get(document, "semantic_models")));
    json_object *metrics = json_set(lists, "metrics", as_list(json_get(document, "metrics")));
    json_object *nodes = json_set(lists, "nodes", as_list(json_get(document, "nodes")));
    json_object *sources = json_set(lists, "sources", as_list(json_get(document, "sources")));
    if (!check_lists(lists, error))
        return FALSE;
    importer->harvest->origin = "dbt";
    g_autoptr(GHashTable) unique = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) described = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) tables = g_hash_table_new(g_str_hash, g_str_equal);
    DbtProject project = { importer, .metrics = metrics, .unique = unique };
    describe_relations(&project, nodes, tables, described);
    describe_relations(&project, sources, tables, described);
    dbt_read_models(&project, models);
    read_tests(&project, nodes, tables);
    dbt_read_metrics(&project);
    return TRUE;
}
