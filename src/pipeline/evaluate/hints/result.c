/* Whether the result is of any use. */

#include "base/array.h"
#include "pipeline/evaluate/hints/subject.h"
#include "pipeline/retrieve/filtered_rows.h"

gboolean
test_not_all_null(const Subject *subject, char **failure)
{
    const Rows *rows = subject->rows;
    /* A sum over no rows is NULL: that is an empty result. */
    FOR_EACH (const Expr, expr, subject->tree->exprs) {
        if (rows->row_count == 1 && expr_is_aggregate(expr) && expr->select->where != NULL)
            return FALSE;
    }
    for (gsize row = 0; row < rows->row_count; row++) {
        for (guint column = 0; column < rows->column_count; column++) {
            if (rows_cell(rows, row, column)->text != NULL)
                return TRUE;
        }
    }
    if (rows->row_count > 0)
        *failure = g_strdup("Every value in the result is NULL.");
    return rows->row_count > 0;
}

gboolean
test_not_empty(const Subject *subject, char **failure)
{
    if (subject->run->settings->empty_is_failure && subject->rows->row_count == 0)
        *failure = g_strdup("No row matches.");
    return subject->run->settings->empty_is_failure;
}

gboolean
test_gives_texts(const Subject *subject, char **failure)
{
    const Retrieval *retrieval = subject->run->retrieval;
    if (retrieval == NULL)
        return FALSE;
    const Schema *schema = subject->link->registry->schema;
    g_autoptr(FilteredRows) filtered =
        filtered_rows_find(schema, retrieval_table(retrieval, schema), subject->sql, subject->rows);
    if (filtered == NULL)
        *failure = g_strdup_printf("The query must give rows of %s, by their primary key or their text.",
                                   retrieval->table);
    return TRUE;
}
