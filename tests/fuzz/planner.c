/* Questions to SQL. Each line of an input follows up the lines before it. */
#include "planner/planner.h"
#include "base/array.h"
#include "club.h"
#include "target.h"

static const char *const seeds[] = {
    "How many active members are there in Cork ?",
    "top 3 boats by income last year \n only canoe \n by month",
    "average fee per member for trips between 1 May 2024 and 2025-01-31",
    "members with no trips in the last 90 days",
    "boats whose name contains \"it's 5%\" or price under 2.5k",
    "total income by group and status , highest first",
    "which veteran has the most trips",
    "age of O'Dea \n and Ada \n what about sao paulo",
    "boats with hull length above the average",
    "how many different city of members who joined before March",
    "members with more than 2 trips that are not called off",
    "share of trips that are done in Q2 2025",
    "highest unit cost",
    "latest order #17",
    "income for Cork",
    "members with a missing city sorted by name",
    NULL,
};

static void
check_runs(const char *sql)
{
    g_autoptr(Registry) registry = registry_ref(club()->registry);
    g_autoptr(GError) error = NULL;
    source_run(catalog_find_unrestricted(club()->catalog, NULL, NULL), &registry, sql, DEADLINE_NONE, NULL,
               &error);
    require(error == NULL, "%s: %s", sql, error->message);
}

static void
check_plan(const Registry *registry, const Plan *plan)
{
    require((plan->status == PLAN_READY) == (plan->sql != NULL), "only a ready plan has SQL");
    require(plan->status != PLAN_READY || plan->reading != NULL, "it says how it read the question");
    require(plan->status != PLAN_DECLINED || plan->objection != NULL, "it says why not");
    require_utf8(plan->reading);
    require_utf8(plan->objection);
    if (plan->sql == NULL)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(CheckedSql) checked = guard_check(&registry->scope, plan->sql, &error);
    require(checked != NULL, "%s: %s", plan->sql, error->message);
    if (registry->schema->dialect == &dialect_sqlite)
        check_runs(plan->sql);
}

/* Whether the plan is ready. */
static gboolean
check_question(const Registry *registry, const char *question, const GPtrArray *earlier)
{
    GDate today = { 0 };
    g_date_set_dmy(&today, 31, G_DATE_MAY, 2025);
    g_autoptr(Plan) plan = planner_plan(registry, question, earlier, &today);
    check_plan(registry, plan);
    if (plan->status != PLAN_AMBIGUOUS)
        return plan->status == PLAN_READY;
    FOR_EACH (const PlanChoice, choice, plan->choices) {
        require_utf8(choice->label);
        g_autoptr(Plan) chosen = planner_plan(registry, choice->question, earlier, &today);
        require(chosen->status == PLAN_READY, "the choice \"%s\" settles it", choice->question);
        check_plan(registry, chosen);
    }
    return FALSE;
}

static void
check(const char *turns, G_GNUC_UNUSED gsize length)
{
    g_auto(GStrv) questions = g_strsplit(turns, "\n", 4);
    g_autoptr(GPtrArray) earlier = g_ptr_array_new();
    while (questions[earlier->len] != NULL && questions[earlier->len + 1] != NULL)
        g_ptr_array_add(earlier, questions[earlier->len]);
    const char *question = *turns != '\0' ? questions[earlier->len] : "";

    /* The same tables stand in for those of the other engines. */
    Registry *registry = club()->registry;
    if (!check_question(registry, question, earlier))
        return;
    for (const Dialect *const *dialect = dialects; *dialect != &dialect_sqlite; dialect++) {
        registry->schema->dialect = *dialect;
        check_question(registry, question, earlier);
    }
    registry->schema->dialect = &dialect_sqlite;
}

const Target target_planner = { "planner", seeds, .check = check, .open = club_open, .close = club_close };
