#include "pipeline/retrieve/filtered_rows.h"

#include "base/array.h"
#include "catalog/passages/corpus.h"
#include "sql/tree/tree.h"

static FilteredRows *
filtered_rows_new(const Table *table, const Dialect *dialect, char *sql)
{
    FilteredRows *filtered = g_new(FilteredRows, 1);
    *filtered = (FilteredRows){ table, dialect, sql, g_ptr_array_new() };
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
    GPtrArray *texts = corpus_text_columns(filtered->table, filtered->dialect);
    for (guint i = texts->len; i-- > 0;) {
        if (!array_has(filtered->columns, texts->pdata[i]))
            g_ptr_array_remove_index(texts, i);
    }
    return texts;
}

FilteredRows *
filtered_rows_from_table(const FilteredRows *filtered, const Rows *rows)
{
    const Dialect *dialect = filtered->dialect;
    const Table *table = filtered->table;
    g_autoptr(GPtrArray) matched = identifying_columns(filtered);
    if (!filtered_rows_have_key(filtered))
        g_ptr_array_set_size(matched, 1); /* a NULL in another would lose the row */

    /* PostgreSQL can rename a subquery's columns by place, which tells apart two of the same name. */
    gboolean by_place = dialect == &dialect_postgresql;
    GString *sql = g_string_new(NULL);
    corpus_append_select(sql, dialect, table);
    corpus_append_columns(g_string_append(sql, "\nWHERE ("), dialect, matched);
    g_string_append(sql, ") IN (SELECT ");
    for (guint i = 0; i < matched->len; i++) {
        int place = filtered_rows_place(filtered, matched->pdata[i]);
        g_string_append(sql, i > 0 ? ", survivors." : "survivors.");
        if (by_place)
            g_string_append_printf(sql, "c%d", place);
        else
            sql_append_identifier(sql, dialect, rows->columns[place].name);
    }
    g_string_append_printf(sql, " FROM (\n%s\n) AS survivors", filtered->sql);
    for (guint i = 0; by_place && i < filtered->columns->len; i++)
        g_string_append_printf(sql, "%sc%u", i > 0 ? ", " : " (", i);
    g_string_append(sql, by_place ? "))" : ")");

    FilteredRows *direct = filtered_rows_new(table, dialect, g_string_free(sql, FALSE));
    g_ptr_array_unref(direct->columns);
    direct->columns = corpus_columns(table, dialect);
    return direct;
}

static char *
without_closing_marks(const Dialect *dialect, const char *sql)
{
    g_autoptr(GArray) tokens = sql_lex(dialect, sql);
    const Token *last = &g_array_index(tokens, Token, tokens->len - 2);
    while (token_is(last, ";"))
        last--;
    return g_strndup(sql, last->start + last->length - sql);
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

static gboolean
mentions_table(const FilteredRows *filtered)
{
    g_autoptr(GArray) tokens = sql_lex(filtered->dialect, filtered->sql);
    for (const Token *token = (Token *)tokens->data; token->kind != TOKEN_END; token++) {
        g_autofree char *name = token_is_name(token) ? token_value(token, filtered->dialect) : NULL;
        if (name != NULL && g_ascii_strcasecmp(name, filtered->table->name) == 0)
            return TRUE;
    }
    return FALSE;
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
        gboolean only_named = !traced && is_name_unique(rows, i) && mentions_table(filtered);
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

/* The relation's name as the query spells it: PostgreSQL folds one that is not in quotes. */
static const Token *
spelling_of(const Relation *relation, const Select *root, const Dialect *dialect)
{
    for (const Token *token = root->from_first; token <= root->from_last; token++) {
        g_autofree char *name = token_is_name(token) ? token_value(token, dialect) : NULL;
        if (name != NULL && g_ascii_strcasecmp(name, relation->name) == 0)
            return token;
    }
    return NULL;
}

/* Adds the `wanted` columns that it lacks to the select list of `root`, which points into `sql`. */
static void
select_more(FilteredRows *filtered, const char *sql, const Select *root, const Token *qualifier,
            const GPtrArray *wanted)
{
    gssize before_from = root->from_first->start - sql;
    GString *wider = g_string_new_len(sql, before_from);
    FOR_EACH (const Column, column, wanted) {
        if (array_has(filtered->columns, column))
            continue;
        g_string_append_printf(wider, ", %.*s.", (int)qualifier->length, qualifier->start);
        sql_append_identifier(wider, filtered->dialect, column->name);
        g_string_append_printf(wider, " AS passage_%u ", filtered->columns->len);
        g_ptr_array_add(filtered->columns, (gpointer)column);
    }
    g_string_append(wider, filtered->sql + before_from);
    g_free(filtered->sql);
    filtered->sql = g_string_free(wider, FALSE);
}

static FilteredRows *
find_in(const Table *table, const Dialect *dialect, const char *sql, const SqlTree *tree, const Rows *rows)
{
    g_autoptr(FilteredRows) filtered = filtered_rows_new(table, dialect, without_closing_marks(dialect, sql));
    identify_columns(filtered, tree, rows);
    g_autoptr(GPtrArray) wanted = corpus_columns(table, dialect);
    const Relation *relation = plain_relation(tree, table);
    const Token *qualifier = relation != NULL ? spelling_of(relation, tree->root, dialect) : NULL;
    if (qualifier != NULL)
        select_more(filtered, sql, tree->root, qualifier, wanted);
    if (count_present(filtered, wanted) < wanted->len && filtered_rows_have_key(filtered))
        return filtered_rows_from_table(filtered, rows);
    g_autoptr(GPtrArray) identifying = identifying_columns(filtered);
    return identifying->len > 0 ? g_steal_pointer(&filtered) : NULL;
}

FilteredRows *
filtered_rows_find(const Schema *schema, const Table *likely, const char *sql, const Rows *rows)
{
    g_autoptr(SqlTree) tree = sql_tree_parse(schema, sql);
    FilteredRows *filtered = likely != NULL ? find_in(likely, schema->dialect, sql, tree, rows) : NULL;
    FOR_EACH (const Table, table, schema->tables) {
        if (filtered == NULL && table != likely && corpus_has_texts(table, schema->dialect))
            filtered = find_in(table, schema->dialect, sql, tree, rows);
    }
    return filtered;
}
