#include "base/array.h"
#include "pipeline/evaluate/autofix/autofix.h"
#include "pipeline/evaluate/execute.h"
#include "sql/tree/build.h"
#include "sql/tree/print.h"
#include "sql/tree/rewrite.h"

/* The index may be a sample, or old, and a collation may ignore the difference: only the engine knows. */
static gboolean
matches_no_row(Run *run, const Column *column, const char *value)
{
    g_autoptr(SqlTree) tree = sql_tree_new(run->registry->schema);
    Select *select = select_new(tree, NULL);
    const Relation *table = select_join_table(select, JOIN_COMMA, column->table, NULL);
    select_add_item(select, sql_integer(tree, 1), NULL);
    select_where(select,
                 sql_operator(tree, "=", sql_column(table, column->name), sql_string(tree, value), NULL));
    select_limit(select, 1, 0);
    g_autofree char *probe = select_print(select);
    const Rows *rows = execute_sql(run, probe, NULL);
    return rows != NULL && rows->row_count == 0;
}

/* The stored spellings, as char *, that should stand in for `value`; none if it is fine as it is. */
static GPtrArray *
stored_spellings(Run *run, const Column *column, const char *value)
{
    GPtrArray *spellings = g_ptr_array_new();
    g_autoptr(GString) unescaped = g_string_new(value);
    g_string_replace(unescaped, "\\_", "_", 0);
    g_autoptr(GArray) matches = values_find(run->link->registry->values, unescaped->str, VALUES_SAME);
    for (guint i = 0; i < matches->len; i++) {
        const ValueMatch *match = &g_array_index(matches, ValueMatch, i);
        if (match->column == column)
            g_ptr_array_add(spellings, (gpointer)match->value);
    }
    if (spellings->len > 0 && (array_has_text(spellings, value) || !matches_no_row(run, column, value)))
        g_ptr_array_set_size(spellings, 0);
    return spellings;
}

char *
autofix_values(Run *run, const SqlTree *tree, GPtrArray *repairs)
{
    Rewrite rewrite = rewrite_begin(tree->text);
    FOR_EACH (const Expr, literal, tree->exprs) {
        const Column *column = expr_compared_column(literal);
        g_autoptr(GPtrArray) spellings = column != NULL ? stored_spellings(run, column, literal->text) : NULL;
        if (spellings == NULL || spellings->len == 0)
            continue;
        rewrite_compared_string(&rewrite, literal, spellings);
        g_ptr_array_add(repairs, g_strdup_printf("No %s is “%s”, so the stored “%s” was used.", column->name,
                                                 literal->text, (const char *)spellings->pdata[0]));
    }
    return rewrite_finish(&rewrite);
}
