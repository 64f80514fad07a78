#include "pipeline/answer/tie.h"

#include "pipeline/planning.h"
#include "semantic/compile.h"

/* The answer is there already, and is not kept waiting for long. */
#define MOST_SECONDS 2.0
#define MOST_TIED 100

static gboolean
ties_with_first(const Rows *rows, gsize row, guint key_count)
{
    for (guint column = rows->column_count - key_count; column < rows->column_count; column++)
        if (g_strcmp0(rows_cell(rows, 0, column)->text, rows_cell(rows, row, column)->text) != 0)
            return FALSE;
    return TRUE;
}

char *
tie_sentence(Run *run)
{
    const Rows *shown = run->winner->rows;
    const Candidate *planned = planning_winner(run);
    if (planned == NULL || shown->row_count != planned->query->limit)
        return NULL;
    guint key_count = 0;
    const char *sql = query_compile_ties(planning_context(run), planned->query, MOST_TIED, &key_count);
    if (sql == NULL)
        return NULL;

    Deadline deadline = run->question_asked->deadline;
    deadline = deadline_within(deadline, MIN(MOST_SECONDS, deadline_seconds_left(deadline) / 2));
    g_autoptr(Rows) rows = NULL;
    g_autoptr(GError) error = NULL;
    if (run->timeout != NULL || !source_run(run->source, &run->registry, sql, deadline, &rows, &error)) {
        trace_note(&run->trace, "The look for ties failed: %s.",
                   (error != NULL ? error : run->timeout)->message);
        run_note(run, "I could not check whether rows that are not shown tie with the last one.");
        return NULL;
    }
    gsize tied = 0;
    while (tied + 1 < rows->row_count && ties_with_first(rows, tied + 1, key_count))
        tied++;
    if (tied == 0)
        return NULL;
    gboolean may_be_more = tied == MOST_TIED || (rows->truncated && tied + 1 == rows->row_count);
    return g_strdup_printf("%s ties with %s%zu more that %s not shown.",
                           shown->row_count == 1 ? "This row" : "The last row",
                           may_be_more ? "at least " : "", tied, tied == 1 ? "is" : "are");
}
