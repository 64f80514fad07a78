#include "pipeline/evaluate/review.h"

#include "base/array.h"
#include "base/regex.h"
#include "pipeline/evaluate/escalation.h"
#include "pipeline/evaluate/execute.h"
#include "pipeline/generate/prompt.h"
#include "pipeline/prompts/prompt_data.h"
#include "sql/scan/constants.h"

/* The second is for a new hint against the query that the first gave. */
#define MOST_REVIEWS 2
#define SAMPLE_ROWS 5
#define SAMPLE_TOKENS 150

gboolean
review_answered(const Run *run, const TestOutcome *hint)
{
    return array_has_text(run->answered_hints, hint->detail);
}

/* The details, borrowed. The planner reads every word, so its agreement answers them all. */
static GPtrArray *
open_hints(const Run *run, const VoteGroup *group)
{
    GPtrArray *hints = g_ptr_array_new();
    FOR_EACH (const TestOutcome, test, group->best->tests) {
        if (!test->passed && !group->has_planner && !review_answered(run, test))
            g_ptr_array_add(hints, test->detail);
    }
    return hints;
}

/* A model that wrote neither reading, if this level or a higher one has any; else the leader's own. */
static const ModelSettings *
choose_reviewer(const Run *run, const Candidate *leader, const Candidate *rival)
{
    for (Level level = run->search.level; rival != NULL && level < LEVEL_COUNT; level++) {
        FOR_EACH (const ModelSettings, model, run->services->settings->levels[level].models) {
            if (model_is_up(run, model) && model != leader->model && model != rival->model)
                return model;
        }
    }
    return model_is_up(run, leader->model) ? leader->model : level_model(run, run->search.level);
}

gboolean
review_is_due(const Run *run)
{
    const VoteGroup *leader = vote_place(run, 0);
    if (leader == NULL || leader->best->origin != ORIGIN_MODEL || run->search.reviews >= MOST_REVIEWS ||
        run->search.left_open || !escalation_may_ask_again(run) || escalation_declined(run))
        return FALSE;
    g_autoptr(GPtrArray) hints = open_hints(run, leader);
    const VoteGroup *rival = vote_rival(run);
    return (hints->len > 0 || rival != NULL) &&
           choose_reviewer(run, leader->best, rival != NULL ? rival->best : NULL) != NULL;
}

static void
add_query(Run *run, const Candidate *candidate, const char *letter, json_object *queries)
{
    json_object *query = json_push_object(queries);
    json_set_string(query, "letter", letter);
    disclose_sql(run, candidate, query);
    json_set_string(query, "reading", candidate->reading);
    json_set(query, "result", disclose_result(run, candidate->rows, SAMPLE_ROWS, SAMPLE_TOKENS));
}

static Call *
ask_for_review(Run *run, const Candidate *leader, const Candidate *rival, const GPtrArray *hints)
{
    const ModelSettings *model = choose_reviewer(run, leader, rival);
    json_object *queries = json_object_new_array();
    add_query(run, leader, "A", queries);
    if (rival != NULL)
        add_query(run, rival, "B", queries);
    guint taken = model_estimate_tokens(json_text(queries));
    FOR_EACH (const char, hint, hints)
        taken += model_estimate_tokens(hint);

    g_autoptr(json_object) data = prompt_knowledge(run, model, taken);
    json_set(data, "queries", queries);
    json_set_strings(data, "hints", hints);
    Call *call = call_new(run, model, "repair", "review.cs", data);
    call_make(run, call);
    return call;
}

/* The letter of the last "Best: A" or "Best: B"; or 0. */
static char
read_verdict(const char *reply)
{
    static Regex verdict = REGEX("(?m)^\\W*best\\W+(?:query\\W+)?((?-i:[AB]))\\b");
    g_autoptr(GPtrArray) letters = regex_capture_all(&verdict, reply != NULL ? reply : "");
    return letters->len > 0 ? *(const char *)letters->pdata[letters->len - 1] : '\0';
}

/* A weak model may answer a hint by just dropping the filter. */
static gboolean
drops_an_asked_value(const Run *run, const Candidate *before, const Candidate *after)
{
    const Dialect *dialect = run->registry->schema->dialect;
    g_autofree char *question = text_fold(run->question_asked->question);
    g_autoptr(GPtrArray) strings = sql_strings(dialect, before->sql);
    g_autoptr(GPtrArray) kept = sql_strings(dialect, after->sql);
    FOR_EACH (const char, value, strings) {
        g_autofree char *folded = text_fold(value);
        if (*folded != '\0' && strstr(question, folded) != NULL)
            return kept->len == 0;
    }
    return FALSE;
}

/* Takes the vote from all who gave other rows than `chosen`. */
static void
decide_for(Run *run, const Candidate *chosen, const GPtrArray *hints)
{
    FOR_EACH (Candidate, candidate, run->candidates) {
        if (vote_group_of(run, candidate) != NULL && !vote_agree(run, chosen, candidate))
            candidate->overruled = TRUE;
    }
    FOR_EACH (const char, hint, hints)
        g_ptr_array_add(run->answered_hints, g_strdup(hint));
}

static gboolean
echoes_its_author(const Run *run, const Candidate *reply)
{
    FOR_EACH (const Candidate, earlier, run->candidates) {
        if (earlier != reply && earlier->model == reply->model && g_strcmp0(earlier->sql, reply->sql) == 0)
            return TRUE;
    }
    return FALSE;
}

/* The candidate that the reply's own SQL decides for; NULL if it decides nothing. */
static const Candidate *
weigh_reply(const Run *run, Candidate *reply, const Candidate *leader, const Candidate *rival, guint hints)
{
    /*
     * A model that only echoes its own query may have weighed nothing. That is too little against two kinds
     * of doubt, and in a tied vote it has been counted already.
     */
    gboolean needs_more = rival != NULL && (hints > 0 || rival->origin == ORIGIN_MODEL);
    gboolean counts = candidate_has_vote(reply) && !(needs_more && echoes_its_author(run, reply)) &&
                      !drops_an_asked_value(run, leader, reply);
    gboolean keeps = counts && g_str_equal(reply->sql, leader->sql);
    reply->withdrawn = !counts || keeps;
    return keeps ? leader : counts ? reply : NULL;
}

gboolean
review_leader(Run *run, GError **error)
{
    const VoteGroup *leader = vote_place(run, 0);
    const Candidate *rival = vote_rival(run) != NULL ? vote_rival(run)->best : NULL;
    g_autoptr(GPtrArray) hints = open_hints(run, leader);
    g_autoptr(Call) call = ask_for_review(run, leader->best, rival, hints);
    run->search.reviews++;
    if (error_is(call->model_call.error, ERROR_CANCELLED))
        return fail_cancelled(error);

    char verdict = read_verdict(call->model_call.error == NULL ? call->model_call.text : NULL);
    const Candidate *chosen = verdict == 'A' ? leader->best : verdict == 'B' ? rival : NULL;
    if (chosen == NULL && model_is_up(run, call->model_call.model)) {
        Candidate *reply = prompt_read_reply(run, call, "review");
        g_ptr_array_add(run->candidates, reply);
        if (!execute_candidate(run, reply, error))
            return FALSE;
        if (rival == NULL && (reply->stance == STANCE_CANNOT || reply->stance == STANCE_CLARIFY)) {
            FOR_EACH (Candidate, member, leader->members)
                member->overruled = TRUE;
            return TRUE;
        }
        chosen = weigh_reply(run, reply, leader->best, rival, hints->len);
    }
    if (chosen != NULL)
        decide_for(run, chosen, hints);
    run->search.left_open = chosen == NULL;
    trace_note(&run->trace, "%s was shown %s, and %s.", call->model_call.model->head.name,
               rival != NULL ? "two readings" : "a hint",
               chosen == NULL           ? "left it open"
               : chosen == leader->best ? "kept the query"
               : chosen == rival        ? "took the second"
                                        : "wrote another query");
    return TRUE;
}
