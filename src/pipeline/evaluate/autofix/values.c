#include "base/array.h"
#include "pipeline/evaluate/autofix/autofix.h"
#include "pipeline/evaluate/execute.h"
#include "sql/tree/rewrite.h"

/* The index may be a sample, or old, and a collation may ignore the difference: only the engine knows. */
static gboolean
matches_no_row(Run *run, const Column *column, const char *value)
{
    const Dialect *dialect = run->registry->schema->dialect;
    g_autoptr(GString) probe = g_string_new("SELECT 1 FROM ");
    sql_append_table(probe, dialect, column->table);
    sql_append_identifier(g_string_append(probe, " WHERE "), dialect, column->name);
    sql_append_string(g_string_append(probe, " = "), dialect, value);
    const Rows *rows = execute_sql(run, g_string_append(probe, " LIMIT 1")->str, NULL);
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
    if (spellings->len > 0 && (g_ptr_array_find_with_equal_func(spellings, value, g_str_equal, NULL) ||
                               !matches_no_row(run, column, value)))
        g_ptr_array_set_size(spellings, 0);
    return spellings;
}

static void
put_spellings(Rewrite *rewrite, const Dialect *dialect, const Expr *literal, const GPtrArray *spellings)
{
    const Expr *comparison = literal->parent;
    gboolean needs_list = spellings->len > 1 && (expr_is(comparison, "=") || expr_is(comparison, "<>")) &&
                          expr_arg(comparison, 1) == literal;
    GString *out = rewrite_replace(rewrite, literal->first - needs_list, literal->last);
    if (needs_list)
        g_string_append(out, expr_is(comparison, "=") ? " IN (" : " NOT IN (");
    guint count =
        needs_list || (expr_is(comparison, "in") && expr_arg(comparison, 0) != literal) ? spellings->len : 1;
    for (guint i = 0; i < count; i++)
        sql_append_string(g_string_append(out, i > 0 ? ", " : ""), dialect, spellings->pdata[i]);
    g_string_append(out, needs_list ? ")" : "");
}

char *
autofix_values(Run *run, const char *sql, const SqlTree *tree, GPtrArray *repairs)
{
    Rewrite rewrite = rewrite_begin(sql);
    FOR_EACH (const Expr, literal, tree->exprs) {
        const Column *column = expr_compared_column(literal);
        g_autoptr(GPtrArray) spellings = column != NULL ? stored_spellings(run, column, literal->text) : NULL;
        if (spellings == NULL || spellings->len == 0)
            continue;
        put_spellings(&rewrite, run->registry->schema->dialect, literal, spellings);
        g_ptr_array_add(repairs, g_strdup_printf("No %s is “%s”, so the stored “%s” was used.", column->name,
                                                 literal->text, (const char *)spellings->pdata[0]));
    }
    return rewrite_finish(&rewrite);
}
