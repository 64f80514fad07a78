#include "pipeline/retrieve/filtered_rows.h"

#include "base/array.h"
#include "catalog/passages/corpus.h"
#include "sql/scan/text.h"
#include "sql/tree/embed.h"
#include "sql/tree/print.h"
#include "sql/tree/widen.h"

static FilteredRows *
filtered_rows_new(const Table *table, const Schema *schema, char *sql)
{
    FilteredRows *filtered = g_new(FilteredRows, 1);
    *filtered = (FilteredRows){ table, schema, sql, g_ptr_array_new() };
    return filtered;
}

void
filtered_rows_free(FilteredRows *filtered)
{
    g_ptr_array_unref(filtered->columns);
    g_free(filtered->sql);
    g_free(filtered);
}

int
filtered_rows_place(const FilteredRows *filtered, const Column *column)
{
    guint place = 0;
    return g_ptr_array_find(filtered->columns, column, &place) ? (int)place : -1;
}

static guint
count_present(const FilteredRows *filtered, const GPtrArray *columns)
{
    guint count = 0;
    FOR_EACH (const Column, column, columns)
        count += array_has(filtered->columns, column);
    return count;
}

gboolean
filtered_rows_have_key(const FilteredRows *filtered)
{
    const GPtrArray *key = filtered->table->primary_key;
    return key->len > 0 && count_present(filtered, key) == key->len;
}

/* The columns that a filter's rows are matched by: the key, or else the texts that it gives. */
static GPtrArray *
identifying_columns(const FilteredRows *filtered)
{
    if (filtered_rows_have_key(filtered))
        return g_ptr_array_ref(filtered->table->primary_key);
    GPtrArray *texts = corpus_text_columns(filtered->table, filtered->schema->dialect);
    for (guint i = texts->len; i-- > 0;) {
        if (!array_has(filtered->columns, texts->pdata[i]))
            g_ptr_array_remove_index(texts, i);
    }
    return texts;
}

Relation *
filtered_rows_select(SqlTree *tree, const FilteredRows *filtered, const Rows *rows)
{
    g_autoptr(GPtrArray) matched = identifying_columns(filtered);
    if (!filtered_rows_have_key(filtered))
        g_ptr_array_set_size(matched, 1); /* a NULL in another would lose the row */

    Relation *from = corpus_select(tree, filtered->table);
    Select *keys = select_new(tree, from->select);
    const Relation *filter =
        select_join_admitted(keys, JOIN_INNER, filtered->sql, filtered->columns->len, "filtered");
    Expr *own_key = sql_operator(tree, ",", NULL);
    FOR_EACH (const Column, column, matched) {
        int place = filtered_rows_place(filtered, column);
        select_add_item(keys, sql_admitted_column(filter, place, rows->columns[place].name), NULL);
        expr_add_arg(own_key, sql_column(from, column->name));
    }
    select_where(from->select, sql_operator(tree, "in", own_key, sql_subquery(keys), NULL));
    return from;
}

FilteredRows *
filtered_rows_of_select(const Relation *from)
{
    const Schema *schema = from->select->tree->schema;
    FilteredRows *filtered = filtered_rows_new(from->table, schema, select_print(from->select));
    g_ptr_array_extend_and_steal(filtered->columns, corpus_columns(from->table, schema->dialect));
    return filtered;
}

/* Appends the Column that each result column of `root` is, or NULL; FALSE where a star leaves that open. */
static gboolean
trace_items(const Select *root, GPtrArray *origins)
{
    FOR_EACH (const Expr, item, root->items) {
        if (item->kind != EXPR_STAR) {
            g_ptr_array_add(origins, item->kind == EXPR_COLUMN ? (gpointer)item->column : NULL);
            continue;
        }
        FOR_EACH (const Relation, relation, root->relations) {
            if (item->qualifier != NULL &&
                (relation->name == NULL || g_ascii_strcasecmp(item->qualifier, relation->name) != 0))
                continue;
            if (relation->table == NULL)
                return FALSE;
            g_ptr_array_extend(origins, relation->table->columns, NULL, NULL);
        }
    }
    return TRUE;
}

static gboolean
is_name_unique(const Rows *rows, guint place)
{
    guint count = 0;
    for (guint i = 0; i < rows->column_count; i++)
        count += g_ascii_strcasecmp(rows->columns[i].name, rows->columns[place].name) == 0;
    return count == 1;
}

/*
 * Another table's `id` is no key, and a string that the query made up is no passage. Names decide only where
 * the query's text cannot, and for the text that a view passes on.
 */
static void
identify_columns(FilteredRows *filtered, const SqlTree *tree, const Rows *rows)
{
    g_autoptr(GPtrArray) origins = g_ptr_array_new();
    gboolean traced = tree != NULL && trace_items(tree->root, origins) && origins->len == rows->column_count;
    for (guint i = 0; i < rows->column_count; i++) {
        const Column *origin = traced ? origins->pdata[i] : NULL;
        const Column *named = table_find_column(filtered->table, rows->columns[i].name);
        gboolean only_named = !traced && is_name_unique(rows, i) &&
                              sql_mentions(filtered->schema->dialect, filtered->sql, filtered->table->name);
        gboolean text_of_a_view = origin != NULL && origin->table->kind == TABLE_VIEW && named != NULL &&
                                  (named->roles & ROLE_SEARCHABLE);
        if (only_named || text_of_a_view)
            origin = named;
        g_ptr_array_add(filtered->columns,
                        origin != NULL && origin->table == filtered->table ? (gpointer)origin : NULL);
    }
}

/* The one place where the table stands in a query whose result rows are rows of its FROM clause; or NULL. */
static const Relation *
plain_relation(const SqlTree *tree, const Table *table)
{
    if (tree == NULL || tree->root->next != NULL || tree->root->group_by->len > 0)
        return NULL;
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (expr->select == tree->root && expr_is_aggregate(expr))
            return NULL;
    }
    const Relation *found = NULL;
    FOR_EACH (const Relation, relation, tree->root->relations) {
        if (relation->table == table && found != NULL)
            return NULL;
        found = relation->table == table ? relation : found;
    }
    return found;
}

/* Has the filter `sql` also select those of the `wanted` columns that it lacks. */
static void
select_more(FilteredRows *filtered, const char *sql, const Relation *relation, const GPtrArray *wanted)
{
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    FOR_EACH (Column, column, wanted) {
        if (!array_has(filtered->columns, column))
            g_ptr_array_add(missing, column);
    }
    g_autofree char *wider = sql_select_more(sql, relation, missing, "passage_");
    if (wider == NULL)
        return;
    g_ptr_array_extend(filtered->columns, missing, NULL, NULL);
    g_free(filtered->sql);
    filtered->sql = sql_trim_end(filtered->schema->dialect, wider);
}

static FilteredRows *
find_in(const Table *table, const Schema *schema, const char *sql, const SqlTree *tree, const Rows *rows)
{
    g_autoptr(FilteredRows) filtered = filtered_rows_new(table, schema, sql_trim_end(schema->dialect, sql));
    identify_columns(filtered, tree, rows);
    g_autoptr(GPtrArray) wanted = corpus_columns(table, schema->dialect);
    const Relation *relation = plain_relation(tree, table);
    if (relation != NULL)
        select_more(filtered, sql, relation, wanted);
    if (count_present(filtered, wanted) < wanted->len && filtered_rows_have_key(filtered)) {
        g_autoptr(SqlTree) built = sql_tree_new(schema);
        return filtered_rows_of_select(filtered_rows_select(built, filtered, rows));
    }
    g_autoptr(GPtrArray) identifying = identifying_columns(filtered);
    return identifying->len > 0 ? g_steal_pointer(&filtered) : NULL;
}

FilteredRows *
filtered_rows_find(const Schema *schema, const Table *likely, const char *sql, const Rows *rows)
{
    g_autoptr(SqlTree) tree = sql_tree_parse(schema, sql);
    FilteredRows *filtered = likely != NULL ? find_in(likely, schema, sql, tree, rows) : NULL;
    FOR_EACH (const Table, table, schema->tables) {
        if (filtered == NULL && table != likely && corpus_has_texts(table, schema->dialect))
            filtered = find_in(table, schema, sql, tree, rows);
    }
    return filtered;
}
