#include "pipeline/planning.h"

#include "base/array.h"
#include "pipeline/evaluate/vote.h"
#include "semantic/json.h"
#include "semantic/reading.h"

/* A query is stored inside an answer, and that inside a result or a hook's body. */
G_STATIC_ASSERT(QUERY_MAX_NESTING + 12 <= JSON_OWN_DEPTH);

QueryContext *
planning_context(Run *run)
{
    if (run->context == NULL) {
        run->planned_registry = registry_ref(run->registry);
        run->context = query_context_new(run->planned_registry, run->question_asked->clock);
    }
    return run->context;
}

void
planning_forget(Run *run)
{
    run->plan = run->lone_plan = NULL;
    g_clear_pointer(&run->context, query_context_free);
    g_clear_pointer(&run->planned_registry, registry_unref);
}

const Plan *
planning_alone(Run *run)
{
    if (run->lone_plan == NULL)
        run->lone_plan = planner_plan(planning_context(run), run->question_asked->utterance, NULL);
    return run->lone_plan;
}

const Plan *
planning_in_conversation(Run *run)
{
    const ValidQuestion *question_asked = run->question_asked;
    if (question_asked->earlier == NULL)
        return planning_alone(run);
    QueryContext *context = planning_context(run);
    const Query *before = planning_earlier_query(context, question_asked->earlier);
    if (before != NULL)
        return planner_plan(context, question_asked->utterance, before);
    static const Plan no_query = {
        PLAN_DECLINED,
        .objection = "Only a model can build on the last answer. Please ask it as a whole question."
    };
    return &no_query;
}

Candidate *
planning_candidate(Run *run, Origin origin, const Query *query, GError **error)
{
    QueryContext *context = planning_context(run);
    CompiledQuery compiled;
    if (!query_compile(context, query, &compiled, error))
        return NULL;
    Candidate *candidate = candidate_new(origin, compiled.sql);
    candidate->query = query;
    candidate->compiled = compiled;
    candidate->reading = query_reading(context, query, &compiled);
    return candidate;
}

const Query *
planning_read_query(QueryContext *context, const char *json, GError **error)
{
    g_autoptr(json_object) tree = json_parse(json, strlen(json), JSON_OWN_DEPTH, error);
    return tree != NULL ? query_from_json(context, tree, error) : NULL;
}

/* For turns that were stored without their queries: plans their questions anew, one after the other. */
static const Query *
plan_again(QueryContext *context, const GPtrArray *earlier)
{
    const Query *query = NULL;
    FOR_EACH (const EarlierTurn, turn, earlier) {
        const Plan *plan = planner_plan(context, utterance_read(context->arena, turn->question), query);
        if (plan->status != PLAN_READY || plan->follows_up != (query != NULL))
            return NULL;
        query = plan->query;
    }
    return query;
}

const Query *
planning_earlier_query(QueryContext *context, const GPtrArray *earlier)
{
    const EarlierTurn *last = earlier != NULL && earlier->len > 0 ? earlier->pdata[earlier->len - 1] : NULL;
    if (last != NULL && last->query != NULL)
        return planning_read_query(context, last->query, NULL);
    return last != NULL && last->predates_queries ? plan_again(context, earlier) : NULL;
}

const Candidate *
planning_winner(const Run *run)
{
    if (run->winner == NULL || run->winner->query != NULL)
        return run->winner;
    const VoteGroup *group = run->groups != NULL ? vote_group_of(run, run->winner) : NULL;
    for (guint i = 0; group != NULL && i < group->members->len; i++) {
        const Candidate *member = group->members->pdata[i];
        if (member->query != NULL)
            return member;
    }
    return NULL;
}
