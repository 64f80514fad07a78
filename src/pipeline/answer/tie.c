#include "pipeline/answer/tie.h"

#include "base/array.h"
#include "pipeline/evaluate/asked.h"
#include "pipeline/planning.h"
#include "pipeline/standing.h"
#include "semantic/compile.h"
#include "sql/faults/limits.h"

/* The answer is there already, and is not kept waiting for long. */
#define MOST_SECONDS 2.0
#define MOST_TIED 100
#define MOST_INNER_LIMITS 2

static const LeftOut nothing_to_tell = { NULL };

static LeftOut
tie_told_as(char *sentence)
{
    return (LeftOut){ sentence, .ties = TRUE };
}

/* NULL if `sql` is NULL or fails. */
static Rows *
look_beyond(Run *run, const char *sql, Deadline deadline)
{
    Rows *rows = NULL;
    g_autoptr(GError) error = NULL;
    if (sql != NULL && run->timeout == NULL &&
        !source_run(run->source, &run->registry, sql, deadline, &rows, &error))
        trace_note(&run->trace, "The look for ties failed: %s.", error->message);
    return rows;
}

static void
note_unchecked(Run *run)
{
    run_note(run, "I could not check whether rows that are not shown tie with the last one.");
}

static gboolean
ties_with_previous(const Rows *rows, gsize row, guint key_count)
{
    for (guint column = rows->column_count - key_count; column < rows->column_count; column++)
        if (g_strcmp0(rows_cell(rows, row - 1, column)->text, rows_cell(rows, row, column)->text) != 0)
            return FALSE;
    return key_count > 0;
}

/* "3 more that are", for a probe's rows; NULL if none ties. */
static char *
count_tied(const Rows *rows, guint key_count)
{
    gsize tied = 0;
    while (tied + 1 < rows->row_count && ties_with_previous(rows, tied + 1, key_count))
        tied++;
    gboolean may_be_more = tied == MOST_TIED || (rows->truncated && tied + 1 == rows->row_count);
    return tied == 0 ? NULL
                     : g_strdup_printf("%s%zu more that %s", may_be_more ? "at least " : "", tied,
                                       tied == 1 ? "is" : "are");
}

static LeftOut
tell_outer_limit(Run *run, const char *sql, guint key_count, gboolean is_unasked, Deadline deadline)
{
    g_autoptr(Rows) rows = look_beyond(run, sql, deadline);
    if (rows == NULL) {
        note_unchecked(run);
        return nothing_to_tell;
    }
    gsize shown = run->winner->rows->row_count;
    g_autofree char *tied = count_tied(rows, key_count);
    if (tied != NULL)
        return tie_told_as(
            g_strdup_printf("%s ties with %s not shown.", shown == 1 ? "This row" : "The last row", tied));
    if (!is_unasked || rows->row_count < 2)
        return nothing_to_tell;
    return (LeftOut){ shown == 1
                          ? g_strdup("Only the first row is shown; there are more.")
                          : g_strdup_printf("Only the first %zu rows are shown; there are more.", shown),
                      .ties = FALSE };
}

/* A limit in a subquery, as in "the orders of the top customer". One that refers outward cannot run alone. */
static LeftOut
tell_inner_limits(Run *run, const SqlTree *tree, Deadline deadline)
{
    guint looks = 0;
    FOR_EACH (const Select, select, tree->selects) {
        if (select == tree->root || select_row_limit(select) == 0 || looks == MOST_INNER_LIMITS)
            continue;
        TieProbe probe = select_find_ties(select, MOST_TIED);
        g_autofree char *sql = probe.sql;
        looks += probe.key_count > 0;
        g_autoptr(Rows) rows = probe.key_count > 0 ? look_beyond(run, sql, deadline) : NULL;
        g_autofree char *tied = rows != NULL ? count_tied(rows, probe.key_count) : NULL;
        if (tied != NULL)
            return tie_told_as(
                g_strdup_printf("This goes by a ranking whose last row ties with %s left out.", tied));
    }
    return nothing_to_tell;
}

static LeftOut
tell_limits_in_groups(Run *run, const SqlTree *tree, Deadline deadline)
{
    const Rows *shown = run->winner->rows;
    g_autofree char *sql = shown->truncated ? NULL : sql_keep_ties_in_groups(tree);
    g_autoptr(Rows) rows = look_beyond(run, sql, deadline);
    if (sql != NULL && rows == NULL)
        note_unchecked(run);
    if (rows == NULL || rows->row_count <= shown->row_count)
        return nothing_to_tell;
    gsize tied = rows->row_count - shown->row_count;
    return tie_told_as(g_strdup_printf("These rows tie with %s%zu more that %s not shown.",
                                       rows->truncated ? "at least " : "", tied, tied == 1 ? "is" : "are"));
}

static LeftOut
tell_limit_of_sql(Run *run, const Select *root, Deadline deadline)
{
    guint64 limit = select_row_limit(root);
    if (limit == 0 || run->winner->rows->row_count != limit)
        return nothing_to_tell;
    gboolean is_unasked = standing_author(run) == ORIGIN_MODEL && (limit > 1 || root->order_by->len == 0) &&
                          !asked_number(run, limit);
    TieProbe probe = select_find_ties(root, MOST_TIED);
    g_autofree char *sql = probe.sql;
    return probe.key_count > 0 || is_unasked
               ? tell_outer_limit(run, sql, probe.key_count, is_unasked, deadline)
               : nothing_to_tell;
}

/* A Query says which of its sort keys rank the rows. */
static LeftOut
tell_limit_of_query(Run *run, const Query *query, Deadline deadline)
{
    if (query->limit == 0 || run->winner->rows->row_count != query->limit)
        return nothing_to_tell;
    const Rows *known = run->winner->with_next.rows;
    guint key_count = run->winner->with_next.key_count;
    if (known != NULL &&
        (known->row_count > query->limit ? !ties_with_previous(known, query->limit, key_count)
                                         : !known->truncated))
        return nothing_to_tell;
    const char *sql =
        query_compile_ties(planning_context(run), query, query->limit - 1, MOST_TIED, &key_count);
    return sql != NULL ? tell_outer_limit(run, sql, key_count, FALSE, deadline) : nothing_to_tell;
}

LeftOut
tie_find_left_out(Run *run)
{
    const Candidate *winner = run->winner;
    const SqlTree *tree = run_parse(run, run->registry, winner->sql);
    if (tree == NULL)
        return nothing_to_tell;
    Deadline deadline = run->question_asked->deadline;
    deadline = deadline_within(deadline, MIN(MOST_SECONDS, deadline_seconds_left(deadline) / 2));
    LeftOut left_out = winner->query != NULL && standing_author(run) != ORIGIN_MODEL
                           ? tell_limit_of_query(run, winner->query, deadline)
                           : tell_limit_of_sql(run, tree->root, deadline);
    if (left_out.sentence == NULL)
        left_out = tell_inner_limits(run, tree, deadline);
    return left_out.sentence != NULL ? left_out : tell_limits_in_groups(run, tree, deadline);
}
