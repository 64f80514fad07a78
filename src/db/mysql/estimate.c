/*
 * Reads EXPLAIN's table. It has a row for each table of each SELECT, in the order of the nested loops. It
 * knows nothing of LIMIT, and MariaDB's leaves out what conditions filter, so it errs on the high side.
 */
#include "db/mysql/connection.h"

/* NULL if the plan has no such column, or no value in it. */
static const char *
field(const Rows *plan, gsize row, const char *name)
{
    for (guint column = 0; column < plan->column_count; column++) {
        if (g_str_equal(plan->columns[column].name, name))
            return rows_cell(plan, row, column)->text;
    }
    return NULL;
}

static double
number(const Rows *plan, gsize row, const char *name, double otherwise)
{
    const char *text = field(plan, row, name);
    return text != NULL ? g_ascii_strtod(text, NULL) : otherwise;
}

static gboolean
mentions(const Rows *plan, gsize row, const char *name, const char *words)
{
    const char *text = field(plan, row, name);
    return text != NULL && strstr(text, words) != NULL;
}

/*
 * MySQL says "hash join" even for a join with no equality. It assumes that an equality keeps a tenth of the
 * rows, so `filtered` tells the two apart.
 */
static gboolean
joins_by_hash(const Rows *plan, gsize row)
{
    return mentions(plan, row, "type", "hash") ||
           (mentions(plan, row, "Extra", "hash join") && number(plan, row, "filtered", 100) <= 10);
}

Estimate
my_read_plan(const Rows *plan)
{
    Estimate costliest = { 0 };
    double outer_rows = 1; /* of the last SELECT that runs once */
    double loops = 1;
    for (gsize row = 0; row < plan->row_count; row++) {
        gboolean is_dependent = mentions(plan, row, "select_type", "DEPENDENT");
        gboolean is_first = row == 0 || g_strcmp0(field(plan, row, "id"), field(plan, row - 1, "id")) != 0;
        if (is_first)
            loops = is_dependent ? outer_rows : 1;

        double rows = MAX(number(plan, row, "rows", 1), 1);
        /*
         * A hash join reads its table once. The engine's estimate of its output is unreliable, so that is
         * ignored.
         */
        double handled = joins_by_hash(plan, row) ? loops + rows : loops * rows;
        if (handled > costliest.rows)
            costliest = (Estimate){ handled, is_dependent ? COST_OF_SUBQUERY
                                             : is_first   ? COST_OF_SCAN
                                                          : COST_OF_JOIN };
        loops = handled * number(plan, row, "filtered", 100) / 100;
        if (!is_dependent)
            outer_rows = loops;
    }
    return costliest;
}
