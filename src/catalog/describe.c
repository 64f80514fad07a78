#include "catalog/describe.h"

#include "base/array.h"
#include "catalog/share/share.h"

static const char *const kind_names[] = {
    [TABLE_PLAIN] = "table",
    [TABLE_VIEW] = "view",
    [TABLE_MATERIALIZED_VIEW] = "materialized view",
    [TABLE_PARTITIONED] = "partitioned table",
    [TABLE_FOREIGN] = "foreign table",
};

static const char *const origin_names[] = {
    [KEY_DECLARED] = "declared",
    [KEY_STATED] = "stated",
    [KEY_INFERRED] = "inferred",
    [KEY_TAUGHT] = "stated",
};

static Share
assistant_level(const Describing *describing)
{
    return describing->registry->source->mcp_share;
}

gboolean
describing_shows_values(const Describing *describing)
{
    return !describing->for_assistant || share_allows(assistant_level(describing), CONTENT_VALUES);
}

static gboolean
is_chosen(const Describing *describing, const Table *table)
{
    return describing->tables == NULL || array_has(describing->tables, table);
}

/* What needs no table bears on all of them. */
static gboolean
bears_on_chosen(const Describing *describing, const GPtrArray *tables)
{
    FOR_EACH (const Table, table, tables) {
        if (is_chosen(describing, table))
            return TRUE;
    }
    return tables->len == 0;
}

static void
set_column_names(json_object *object, const char *key, const GPtrArray *columns)
{
    json_object *names = json_add_array(object, key);
    FOR_EACH (const Column, column, columns)
        json_push_string(names, column->name);
}

static void
describe_column(json_object *object, const Column *column, const Describing *describing)
{
    json_set_string(object, "name", column->name);
    json_set_string(object, "type", column->type_name);
    json_set_bool(object, "nullable", column->nullable);
    json_set_string(object, "description", column->description);
    json_set_strings(object, "synonyms", column->synonyms);
    json_object *roles = json_add_array(object, "roles");
    for (guint i = 0; role_names[i] != NULL; i++) {
        if (column->roles & 1U << i)
            json_push_string(roles, role_names[i]);
    }
    g_autoptr(GPtrArray) examples = describing->for_assistant ? share_categories(assistant_level(describing),
                                                                                 describing->registry, column)
                                                              : g_ptr_array_ref(column->examples);
    json_set_strings(object, "examples", examples);
}

static void
describe_table(json_object *object, const Table *table, const Describing *describing)
{
    json_set_string(object, "name", table->display);
    json_set_string(object, "kind", kind_names[table->kind]);
    json_set_string(object, "description", table->description);
    json_set_strings(object, "synonyms", table->synonyms);
    gboolean shows_size = table->row_estimate >= 0 && describing_shows_values(describing);
    json_set(object, "row_estimate", shows_size ? json_object_new_int64(table->row_estimate) : NULL);
    set_column_names(object, "primary_key", table->primary_key);
    json_object *columns = json_add_array(object, "columns");
    FOR_EACH (const Column, column, table->columns)
        describe_column(json_push_object(columns), column, describing);
}

static void
describe_key(json_object *object, const ForeignKey *key)
{
    json_set_string(object, "from", key->from->display);
    set_column_names(object, "from_columns", key->from_columns);
    json_set_string(object, "to", key->to->display);
    set_column_names(object, "to_columns", key->to_columns);
    json_set_string(object, "origin", origin_names[key->origin]);
}

void
describe_term(json_object *object, const Term *term)
{
    json_set_string(object, "name", term->name);
    json_set_strings(object, "synonyms", term->synonyms);
    json_set_string(object, "meaning", term->meaning);
    json_set_string(object, "sql", term->sql);
}

void
describe_example(json_object *object, const Example *example, const Describing *describing)
{
    const Registry *registry = describing->registry;
    g_autofree char *question = describing->for_assistant
                                    ? share_example_question(assistant_level(describing), registry, example)
                                    : g_strdup(example->question);
    g_autofree char *sql = describing->for_assistant
                               ? share_example_sql(assistant_level(describing), registry, example)
                               : g_strdup(example->sql);
    json_set_string(object, "question", question);
    json_set_string(object, "sql", sql);
}

json_object *
describe_registry(const Describing *describing)
{
    const Registry *registry = describing->registry;
    json_object *object = json_object_new_object();
    json_set_string(object, "name", registry->source->head.name);
    json_set_string(object, "engine", registry->schema->dialect->name);
    json_set_string(object, "version", registry->version);
    json_set_string(object, "title", registry->title);
    json_set_string(object, "description", registry->description);
    json_set_bool(object, "indexed", registry->values != NULL);

    json_object *tables = json_add_array(object, "tables");
    FOR_EACH (const Table, table, registry->schema->tables) {
        if (is_chosen(describing, table))
            describe_table(json_push_object(tables), table, describing);
    }
    json_object *keys = json_add_array(object, "keys");
    FOR_EACH (const ForeignKey, key, registry->schema->keys) {
        if (is_chosen(describing, key->from) || is_chosen(describing, key->to))
            describe_key(json_push_object(keys), key);
    }
    json_object *terms = json_add_array(object, "terms");
    FOR_EACH (const Term, term, registry->terms) {
        if (bears_on_chosen(describing, term->tables))
            describe_term(json_push_object(terms), term);
    }
    json_object *examples = json_add_array(object, "examples");
    FOR_EACH (const Example, example, registry->examples) {
        if (bears_on_chosen(describing, example->tables))
            describe_example(json_push_object(examples), example, describing);
    }
    return object;
}
