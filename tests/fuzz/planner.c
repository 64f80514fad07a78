/* Questions to queries. Each line of an input follows up the lines before it. */
#include "planner/planner.h"
#include "base/array.h"
#include "club.h"
#include "semantic/reading.h"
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
check_plan(QueryContext *context, const Plan *plan)
{
    const Registry *registry = context->registry;
    require((plan->status == PLAN_READY) == (plan->query != NULL), "only a ready plan has a query");
    require(plan->status != PLAN_DECLINED || plan->objection != NULL, "it says why not");
    require_utf8(plan->objection);
    if (plan->query == NULL)
        return;
    g_autoptr(GError) error = NULL;
    CompiledQuery compiled = { 0 };
    gboolean compiles = query_compile(context, plan->query, &compiled, &error);
    require(compiles, "%s", error->message);
    require_utf8(query_reading(context, plan->query, &compiled));
    g_autoptr(CheckedSql) checked = guard_check(&registry->scope, compiled.sql, &error);
    require(checked != NULL, "%s: %s", compiled.sql, error->message);
    if (registry->schema->dialect == &dialect_sqlite)
        check_runs(compiled.sql);
}

/* Whether the last plan is ready. */
static gboolean
check_turns(const Registry *registry, GStrv questions)
{
    g_autoptr(QueryContext) context = query_context_new(registry, (Clock){ day_of(2025, 5, 31) });
    const Query *before = NULL;
    for (; *questions != NULL; questions++) {
        const Plan *plan = planner_plan(context, utterance_read(context->arena, *questions), before);
        check_plan(context, plan);
        FOR_EACH (const PlanChoice, choice, &plan->choices) {
            require_utf8(choice->label);
            const Plan *chosen =
                planner_plan(context, utterance_read(context->arena, choice->question), before);
            /* A question with a corrected name may still need a yes. */
            require(chosen->status == PLAN_READY || chosen->choices.len == 1, "the choice \"%s\" settles it",
                    choice->question);
            check_plan(context, chosen);
        }
        before = plan->query;
    }
    return before != NULL;
}

static void
check(const char *turns, G_GNUC_UNUSED gsize length)
{
    g_auto(GStrv) questions = g_strsplit(turns, "\n", 4);

    /* The same tables stand in for those of the other engines. */
    Registry *registry = club()->registry;
    if (!check_turns(registry, questions))
        return;
    for (const Dialect *const *dialect = dialects; *dialect != NULL; dialect++) {
        if (*dialect == &dialect_sqlite)
            continue;
        registry->schema->dialect = *dialect;
        check_turns(registry, questions);
    }
    registry->schema->dialect = &dialect_sqlite;
}

const Target target_planner = { "planner", seeds, .check = check, .open = club_open, .close = club_close };
