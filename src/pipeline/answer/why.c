#include "pipeline/answer/why.h"

#include "base/array.h"
#include "catalog/costly.h"
#include "pipeline/answer/why_report.h"
#include "pipeline/evaluate/execute.h"
#include "pipeline/planning.h"
#include "present/display.h"
#include "semantic/baseline.h"

#define MOST_SECONDS 15.0

typedef struct {
    Run *run;
    Deadline deadline;
    GPtrArray *results;   /* Rows */
    json_object *queries; /* {reading, sql} for each that ran */
} WhyQueries;

gboolean
why_is_asked(const Run *run)
{
    const WhyWording *wording = run->retrieval == NULL ? run->question_asked->why : NULL;
    return wording != NULL && wording->names_change;
}

static const Rows *
run_query(const Query *query, gpointer data)
{
    WhyQueries *tried = data;
    Run *run = tried->run;
    g_autoptr(Candidate) compiled = planning_candidate(run, ORIGIN_PLANNER, query, NULL);
    Rows *rows = NULL;
    if (compiled == NULL || deadline_seconds_left(tried->deadline) <= 0 ||
        !source_run_unless_costly(run->source, &run->registry, compiled->written, tried->deadline, &rows,
                                  NULL))
        return NULL;
    g_ptr_array_add(tried->results, rows);
    json_object *entry = json_push_object(tried->queries);
    json_set_string(entry, "reading", compiled->reading);
    json_set_string(entry, "sql", compiled->written);
    return rows;
}

/* The winner keeps its author and its grade, as what it measures stays the same. */
static gboolean
show_instead(Run *run, const Query *query, List assumptions)
{
    g_autoptr(Candidate) shown = planning_candidate(run, ORIGIN_PLANNER, query, NULL);
    const Rows *rows = shown != NULL ? execute_sql(run, shown->written, NULL) : NULL;
    if (rows == NULL)
        return FALSE;

    Candidate *winner = run->winner;
    g_free(winner->sql);
    winner->sql = g_strdup(shown->written);
    winner->rows = rows;
    winner->query = query;
    winner->compiled = shown->compiled;
    winner->with_next.rows = NULL;
    winner->places = NULL;
    winner->reading = shown->reading;
    FOR_EACH (const char, assumption, &assumptions)
        g_ptr_array_add(winner->assumptions, g_strdup(assumption));
    return TRUE;
}

/* Whether `query` differs from `before` only in its period and its filter. */
static gboolean
only_moves(const Query *query, const Query *before)
{
    Query moved = *before;
    moved.filter = query->filter;
    moved.period = query->period;
    moved.baseline = query->baseline;
    return query_equal(&moved, query) && !query_equal(before, query);
}

/* After a why, "What about May?" asks why again. `plan` follows the first `count` earlier turns. */
static gboolean
keeps_asking(Run *run, const Plan *plan, guint count)
{
    if (count == 0 || plan->status != PLAN_READY || !plan->follows_up)
        return FALSE;
    QueryContext *context = planning_context(run);
    EarlierTurn **turns = (EarlierTurn **)run->question_asked->earlier->pdata;
    const EarlierTurn *last = turns[count - 1];
    const Query *before = last->query != NULL ? planning_read_query(context, last->query, NULL) : NULL;
    if (before == NULL || !query_has_baseline(before) || !only_moves(plan->query, before))
        return FALSE;
    const Utterance *words = utterance_read(context->arena, last->question);
    if (why_wording_read(words, &context->clock) != NULL)
        return TRUE;
    const char *first = count > 1 ? turns[count - 2]->query : NULL;
    return first != NULL &&
           keeps_asking(run, planner_plan(context, words, planning_read_query(context, first, NULL)),
                        count - 1);
}

/* A pin or a link of such an answer is analysed afresh. Typed or approved SQL stands as it is. */
static gboolean
wants_analysis(Run *run, const Query *query)
{
    const GPtrArray *earlier = run->question_asked->earlier;
    switch (run->winner->origin) {
    case ORIGIN_PLANNER:
        return run->plan != NULL &&
               (run->plan->asks_why || (earlier != NULL && keeps_asking(run, run->plan, earlier->len)));
    case ORIGIN_MODEL:
        return why_is_asked(run);
    case ORIGIN_USER:
        return query != NULL && run->question_asked->why != NULL && query_has_baseline(query);
    default:
        return FALSE;
    }
}

gboolean
why_answer(Run *run)
{
    const Candidate *planned = planning_winner(run);
    const Query *query = planned != NULL ? planned->query : NULL;
    if (!wants_analysis(run, query))
        return FALSE;

    Deadline deadline = run->question_asked->deadline;
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)rows_free);
    g_autoptr(json_object) queries = json_object_new_array();
    WhyQueries tried = { run,
                         deadline_within(deadline, MIN(MOST_SECONDS, deadline_seconds_left(deadline) / 2)),
                         results, queries };
    static const WhyWording no_words = { DIRECTION_ANY };
    const WhyWording *wording = run->question_asked->why;
    const WhyRequest request = { planning_context(run),
                                 wording != NULL ? wording : &no_words,
                                 query,
                                 run->winner->origin == ORIGIN_USER || wording == NULL,
                                 run_query,
                                 &tried };
    const Why *why = query != NULL ? why_explain(&request) : NULL;
    const WhyBreakdown *leading = why != NULL ? why_leading_breakdown(why) : NULL;
    if (why == NULL ||
        !show_instead(run,
                      leading != NULL ? why_breakdown_query(request.context, why, leading, WHY_MOST_SHOWN)
                                      : &why->totals,
                      why->assumptions)) {
        run->winner = NULL;
        run_conclude(
            run, ANSWER_UNANSWERED, "%s",
            deadline_seconds_left(tried.deadline) <= 0 || run->timeout != NULL
                ? "Comparing that figure with the period before took too long."
                : "I could not compare that with an earlier period. Name one figure that has a date, and "
                  "a period, as in “why did orders fall last month?”");
        return TRUE;
    }
    g_autoptr(Display) display =
        display_of_query(request.context, run->winner->query, run->winner->rows, NULL);
    if (why->untried > 0)
        run_note(run, "%u of the possible breakdowns were not tried, to bound the work.", why->untried);
    run->why = why_report(request.context, why, queries);
    const Outcome shown = { "", run->winner->rows, display, .context = request.context,
                            .query = run->winner->query };
    display->is_uneven = outcome_is_uneven(&shown);
    run->display = display_to_json(display);
    g_autofree char *text = why_text(&shown, why, request.wording);
    run_conclude(run, ANSWER_ANSWERED, "%s", text);
    return TRUE;
}
