#include "pipeline/retrieve/filter.h"

#include "base/array.h"
#include "catalog/passages/corpus.h"
#include "pipeline/planning.h"
#include "pipeline/retrieve/by_values.h"
#include "semantic/paths.h"
#include "semantic/tables.h"

/* The plan that is being made for a table's rows, one phrase after another. */
typedef struct {
    QueryContext *context;
    const Query *every_row;
    Plan plan;
} FilterPlanner;

static const Query *
query_every_row(QueryContext *context, const Table *table)
{
    Query query = { table };
    g_autoptr(GPtrArray) columns = corpus_columns(table, context->registry->schema->dialect);
    FOR_EACH (const Column, column, columns)
        query.dimensions =
            list_append(context->arena, query.dimensions, formula_column(context->arena, column));
    return arena_copy(context->arena, &query);
}

/* What `query` asks of its rows, as a test of the rows of `table` that belong to them; or NULL. */
static const Formula *
condition_of(QueryContext *context, const Query *query, const Table *table)
{
    if (query->table == NULL || query->limit > 0 || !path_leads_to_one(context, table, query->table))
        return NULL;
    if (query->period.kind == PERIOD_NONE)
        return query->filter;
    const Formula *time = query->time != NULL ? query->time : time_of_table(context, query->table);
    return time != NULL ? formula_and(context->arena, query->filter,
                                      formula_during(context->arena, time, query->period))
                        : NULL;
}

/* Returns NULL, and declines the plan, if the phrase is not understood. */
static const Formula *
read_phrase(FilterPlanner *planner, const char *phrase)
{
    QueryContext *context = planner->context;
    const Table *table = planner->every_row->table;
    const Utterance *words = utterance_read(context->arena, phrase);
    const Plan *plan = planner_plan(context, words, planner->every_row);
    const Formula *condition = plan->status == PLAN_READY ? condition_of(context, plan->query, table) : NULL;
    if (condition != NULL)
        planner->plan.assumptions = list_concat(context->arena, planner->plan.assumptions, plan->assumptions);
    else
        condition = filter_by_values(context, table, words);
    /* The choices of an ambiguous plan would list rows, and lose the topic. */
    if (condition == NULL)
        planner->plan = plan->status == PLAN_DECLINED
                            ? *plan
                            : (Plan){ PLAN_DECLINED, .objection = "It is not clear which rows are meant." };
    return condition;
}

static gboolean
tests_same_column(const Formula *a, const Formula *b)
{
    const Formula *column = formula_find(a, OP_COLUMN);
    return column != NULL && formula_equal(column, formula_find(b, OP_COLUMN));
}

/* "What about the toaster?" replaces the test of the product, and keeps that of the country. */
static List
merge_turn(Arena *arena, List earlier, List later)
{
    List kept = { 0 };
    FOR_EACH (const Formula, old, &earlier) {
        gboolean is_replaced = FALSE;
        FOR_EACH (const Formula, condition, &later)
            is_replaced = is_replaced || tests_same_column(old, condition);
        kept = is_replaced ? kept : list_append(arena, kept, old);
    }
    return list_concat(arena, kept, later);
}

/* A rating that the question itself gives comes first. */
static List
add_tone(FilterPlanner *planner, List conditions, Tone tone)
{
    QueryContext *context = planner->context;
    const Column *rating =
        tone != TONE_ANY ? tone_rating(context->registry, planner->every_row->table) : NULL;
    if (rating == NULL)
        return conditions;
    const char *assumption = NULL;
    const Formula *test = tone_condition(context, rating, tone, &assumption);
    FOR_EACH (const Formula, condition, &conditions) {
        if (tests_same_column(test, condition))
            return conditions;
    }
    planner->plan.assumptions = list_append(context->arena, planner->plan.assumptions, assumption);
    return list_append(context->arena, conditions, test);
}

static void
plan_turns(FilterPlanner *planner, const Retrieval *retrieval)
{
    Arena *arena = planner->context->arena;
    List conditions = { 0 };
    FOR_EACH (const GPtrArray, phrases, retrieval->conditions) {
        const Formula *of_turn = NULL;
        FOR_EACH (const char, phrase, phrases) {
            const Formula *condition = read_phrase(planner, phrase);
            if (condition == NULL)
                return;
            of_turn = formula_and(arena, of_turn, condition);
        }
        conditions = merge_turn(arena, conditions, formula_conjuncts(arena, of_turn));
    }
    if (retrieval->strategy != STRATEGY_VECTOR_ONLY)
        conditions = add_tone(planner, conditions, retrieval->tone);
    Query query = *planner->every_row;
    query.filter = formula_all(arena, conditions);
    planner->plan.query = arena_copy(arena, &query);
}

const Plan *
filter_plan(Run *run)
{
    static const Plan no_texts = { PLAN_DECLINED, .objection = "The table with those texts is gone." };
    QueryContext *context = planning_context(run);
    const Table *table = retrieval_table(run->retrieval, context->registry->schema);
    if (table == NULL)
        return &no_texts;
    FilterPlanner planner = { context,
                              query_every_row(context, table),
                              { PLAN_READY, .follows_up = run->question_asked->earlier != NULL } };
    plan_turns(&planner, run->retrieval);
    return arena_copy(context->arena, &planner.plan);
}

void
filter_describe(const Run *run, json_object *data)
{
    const Schema *schema = run->registry->schema;
    const Table *table = run->retrieval != NULL ? retrieval_table(run->retrieval, schema) : NULL;
    if (table == NULL)
        return;
    g_autofree char *start = corpus_select_text(schema, table);
    json_object *filter = json_add_object(data, "filter");
    json_set_string(filter, "start", g_strdelimit(start, "\n", ' '));
    json_set_string(filter, "topic", run->retrieval->topic);
}
