#include "pipeline/rights/footprint.h"

#include "base/array.h"
#include "base/text.h"
#include "catalog/passages/corpus.h"
#include "pipeline/rights/visible_rows.h"
#include "sql/scan/columns_read.h"

typedef struct {
    const Table *table;
    GPtrArray *columns; /* Column, borrowed */
    gboolean rows_were_read;
} TableUse;

typedef struct {
    const SourceView *view;
    const SqlScope *scope;
    gboolean is_assumed;
    GPtrArray *uses;      /* TableUse */
    GHashTable *key_sets; /* Table to its JSON array, so that the source is asked only once */
} Builder;

static void
table_use_free(gpointer data)
{
    TableUse *use = data;
    g_ptr_array_unref(use->columns);
    g_free(use);
}

static void
key_sets_free(gpointer sets)
{
    json_object_put(sets);
}

static void
add_use(Builder *builder, const Table *table, const GPtrArray *columns, gboolean rows_were_read)
{
    TableUse *use = NULL;
    FOR_EACH (TableUse, known, builder->uses)
        use = known->table == table ? known : use;
    if (use == NULL) {
        use = g_memdup2(&(TableUse){ table, g_ptr_array_new() }, sizeof *use);
        g_ptr_array_add(builder->uses, use);
    }
    use->rows_were_read |= rows_were_read;
    FOR_EACH (const Column, column, columns)
        array_add_once(use->columns, column);
}

/*
 * Adds the tables and columns that `sql` reads; FALSE if the guard does not admit it. `with_passages` also
 * adds the searched columns, which the SQL need not name.
 */
static gboolean
add_query(Builder *builder, const char *sql, gboolean with_passages)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CheckedSql) checked = sql != NULL ? guard_check(builder->scope, sql, &error) : NULL;
    if (checked == NULL)
        return FALSE;
    const Dialect *dialect = builder->scope->schema->dialect;
    FOR_EACH (const Table, table, checked_sql_tables(checked)) {
        g_autoptr(GPtrArray) columns = columns_read_by_query(dialect, sql, table);
        add_use(builder, table, columns, TRUE);
        if (!with_passages)
            continue;
        g_autoptr(GPtrArray) searched = corpus_columns(table, dialect);
        add_use(builder, table, builder->is_assumed ? table->columns : searched, TRUE);
    }
    return TRUE;
}

/*
 * Adds the tables that `text` names. Replies about the schema and suggested questions have no query to go by.
 */
static void
add_named_tables(Builder *builder, const char *text)
{
    g_autofree char *folded = text != NULL ? g_strdelimit(text_fold(text), "_", ' ') : NULL;
    for (guint i = 0; folded != NULL && i < builder->scope->schema->tables->len; i++) {
        const Table *table = builder->scope->schema->tables->pdata[i];
        g_autofree char *name = g_strdelimit(text_fold(table->name), "_", ' ');
        if (strstr(folded, name) != NULL)
            add_use(builder, table, table->columns, FALSE);
    }
}

/* `linked` has the names of columns, by their table. */
static void
add_linked_schema(Builder *builder, json_object *linked, gboolean rows_were_read)
{
    FOR_EACH (const Table, table, builder->scope->schema->tables) {
        json_object *names = json_get(linked, table->display);
        if (names == NULL)
            continue;
        g_autoptr(GPtrArray) columns = g_ptr_array_new();
        for (gsize i = 0; i < json_length(names); i++) {
            Column *column = table_find_column(table, json_object_get_string(json_at(names, i)));
            if (column != NULL)
                g_ptr_array_add(columns, column);
        }
        add_use(builder, table, columns, rows_were_read);
    }
}

static void
add_provenance(Builder *builder, const AnswerParts *parts)
{
    json_object *provenance = parts->provenance;
    gboolean offers_values = json_length(json_get(provenance, "choices")) > 0;
    for (guint i = 0; parts->linked != NULL && i < parts->linked->len; i++) {
        const Table *table = parts->linked->pdata[i];
        add_use(builder, table, table->columns, offers_values);
    }
    if (json_object_is_type(json_get(provenance, "schema"), json_type_object))
        add_linked_schema(builder, json_get(provenance, "schema"), offers_values);
    json_object *candidates = json_get(provenance, "candidates");
    for (gsize i = 0; i < json_length(candidates); i++) {
        const char *sql = json_get_string(json_at(candidates, i), "sql");
        if (g_strcmp0(sql, parts->sql) != 0)
            add_query(builder, sql, FALSE);
    }
    json_object *suggestions = json_get(provenance, "suggestions");
    for (gsize i = 0; i < json_length(suggestions); i++)
        add_named_tables(builder, json_object_get_string(json_at(suggestions, i)));
}

static json_object *
key_sets_of(const Builder *builder, const Table *table)
{
    json_object *sets = g_hash_table_lookup(builder->key_sets, table);
    if (sets == NULL) {
        sets = json_object_new_array();
        visible_rows_note(builder->view, table, sets);
        g_hash_table_insert(builder->key_sets, (gpointer)table, sets);
    }
    return sets;
}

static void
write_use(const Builder *builder, const TableUse *use, GString *out)
{
    const Table *table = use->table;
    json_append_text(out, "{\"name\":", table->name);
    if (table->needs_schema)
        json_append_text(out, ",\"schema\":", table->schema);
    g_string_append(out, ",\"columns\":[");
    for (guint i = 0; i < use->columns->len; i++)
        json_append_text(out, i > 0 ? "," : "", ((const Column *)use->columns->pdata[i])->name);
    g_string_append_c(out, ']');
    if (table->row_filter != NULL)
        json_append_text(out, ",\"filter\":", table->row_filter);
    json_object *sets = use->rows_were_read && table_hides_rows(table) ? key_sets_of(builder, table) : NULL;
    if (json_length(sets) > 0)
        g_string_append(g_string_append(out, ",\"key_sets\":"), json_text(sets));
    g_string_append_c(out, '}');
}

/* As text, not a tree: it may name thousands of columns, and is only stored. */
static char *
write_footprint(const Builder *builder)
{
    if (builder->uses->len == 0)
        return NULL;
    GString *out = g_string_new(NULL);
    g_autofree char *default_login = source_view_default_login(builder->view);
    g_autofree char *login = source_view_login(builder->view);
    json_append_text(out, "{\"login\":", builder->is_assumed ? default_login : login);
    json_append_text(out, ",\"default_login\":", default_login);
    g_string_append(out, ",\"tables\":[");
    for (guint i = 0; i < builder->uses->len; i++)
        write_use(builder, builder->uses->pdata[i], g_string_append(out, i > 0 ? "," : ""));
    return g_string_free(g_string_append(out, "]}"), FALSE);
}

static Footprints
build(const SourceView *view, const SqlScope *scope, gboolean is_assumed, const AnswerParts *parts)
{
    g_autoptr(GPtrArray) uses = g_ptr_array_new_with_free_func(table_use_free);
    g_autoptr(GHashTable) key_sets = g_hash_table_new_full(NULL, NULL, NULL, key_sets_free);
    Builder builder = { view, scope, is_assumed, uses, key_sets };
    const char *strategy = json_get_string(parts->provenance, "strategy");
    gboolean has_query =
        add_query(&builder, parts->sql, strategy != NULL && !g_str_equal(strategy, "sql_only"));
    if (is_assumed && parts->sql != NULL && !has_query)
        return (Footprints){ g_strdup(FOOTPRINT_UNKNOWN), g_strdup(FOOTPRINT_UNKNOWN) };

    json_object *further = json_get(parts->why, "queries");
    for (gsize i = 0; i < json_length(further); i++)
        add_query(&builder, json_get_string(json_at(further, i), "sql"), FALSE);
    char *result = has_query ? write_footprint(&builder) : NULL;
    if (!has_query)
        add_named_tables(&builder, parts->text);
    if (parts->provenance != NULL)
        add_provenance(&builder, parts);
    char *provenance = write_footprint(&builder);
    /*
     * With no query, the answer's text may mention anything that was looked at, so both footprints are the
     * same.
     */
    return (Footprints){ has_query ? result : g_strdup(provenance), provenance };
}

Footprints
footprints_take(const SourceView *view, const AnswerParts *parts)
{
    return build(view, &view->registry->scope, FALSE, parts);
}

char *
footprint_take(const SourceView *view, const char *sql)
{
    g_auto(Footprints) footprints = footprints_take(view, &(AnswerParts){ sql });
    return g_steal_pointer(&footprints.result);
}

Footprints
footprints_assume(const SourceView *view, const SqlScope *unrestricted, const AnswerParts *parts)
{
    return build(view, unrestricted, TRUE, parts);
}

void
footprints_clear(Footprints *footprints)
{
    g_free(footprints->result);
    g_free(footprints->provenance);
}

gboolean
footprint_has_key_sets(const char *footprint)
{
    return footprint != NULL && strstr(footprint, "\"key_sets\":") != NULL;
}
