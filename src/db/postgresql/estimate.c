/* Reads PostgreSQL's plan for a query. The query has its row cap, so the cost allows for every LIMIT. */
#include "base/json.h"
#include "db/postgresql/postgresql.h"

/* The default cpu_tuple_cost. */
#define COST_PER_ROW 0.01
#define MAX_PLAN_DEPTH 500

static double
total_cost(json_object *node)
{
    return json_object_get_double(json_get(node, "Total Cost"));
}

/* Finds the step that adds the most to the cost of the steps under it. */
static void
find_cause(json_object *node, double *most, CostCause *cause)
{
    json_object *children = json_get(node, "Plans");
    double own = total_cost(node);
    gboolean repeats_subquery = FALSE;
    for (gsize i = 0; i < json_length(children); i++) {
        json_object *child = json_at(children, i);
        own -= total_cost(child);
        repeats_subquery |= g_strcmp0(json_get_string(child, "Parent Relationship"), "SubPlan") == 0;
        find_cause(child, most, cause);
    }
    if (own <= *most)
        return;
    *most = own;
    if (repeats_subquery)
        *cause = COST_OF_SUBQUERY;
    else
        *cause = json_get(node, "Join Type") != NULL ? COST_OF_JOIN : COST_OF_SCAN;
}

Estimate
postgresql_read_plan(const Rows *plan)
{
    Estimate estimate = { 0 };
    const Cell *text = plan->row_count > 0 ? rows_cell(plan, 0, 0) : NULL;
    g_autoptr(json_object) tree =
        text != NULL ? json_parse(text->text, text->length, MAX_PLAN_DEPTH, NULL) : NULL;
    json_object *root = json_get(json_at(tree, 0), "Plan");
    double most = 0;
    find_cause(root, &most, &estimate.cause);
    estimate.rows = total_cost(root) / COST_PER_ROW;
    return estimate;
}
