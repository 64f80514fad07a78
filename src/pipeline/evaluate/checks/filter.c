/* Whether a filter gives what the retrieve stage needs. */

#include "pipeline/evaluate/checks/subject.h"
#include "pipeline/retrieve/filtered_rows.h"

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
