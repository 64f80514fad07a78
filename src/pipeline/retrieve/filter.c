#include "pipeline/retrieve/filter.h"

#include "base/array.h"
#include "catalog/passages/corpus.h"
#include "pipeline/retrieve/by_values.h"
#include "sql/tree/explain.h"

/* Takes both texts. */
static Plan *
plan_ready(char *sql, char *reading)
{
    Plan *plan = g_new(Plan, 1);
    *plan = (Plan){ .status = PLAN_READY,
                    .sql = sql,
                    .reading = reading,
                    .assumptions = g_ptr_array_new(),
                    .choices = g_ptr_array_new(),
                    .unknown_words = g_ptr_array_new() };
    return plan;
}

static Plan *
plan_every_row(const Table *table, const Schema *schema)
{
    return plan_ready(corpus_select_text(schema, table), g_strdup_printf("Every row of %s.", table->display));
}

/* Asks for "reviews of Spanish customers of kettle", and then "what about toaster" for each later turn. */
static Plan *
plan_conditions(const Run *run)
{
    g_autoptr(GPtrArray) questions = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const char, words, run->retrieval->conditions) {
        if (questions->len == 0)
            g_ptr_array_add(questions, g_strjoin(" ", run->retrieval->table, words, NULL));
        else
            g_ptr_array_add(questions, g_strconcat("what about ",
                                                   words + (g_str_has_prefix(words, "of ") ? 3 : 0), NULL));
    }
    g_autofree char *last = g_ptr_array_steal_index(questions, questions->len - 1);
    return planner_plan(run->registry, last, questions, &run->today);
}

static Plan *
plan_filter(const Run *run)
{
    const Schema *schema = run->link->registry->schema;
    const Table *table = retrieval_table(run->retrieval, schema);
    const GPtrArray *conditions = run->retrieval->conditions;
    if (table == NULL)
        return planner_plan(run->registry, run->retrieval->table, NULL, &run->today);
    if (conditions->len == 0)
        return plan_every_row(table, schema);

    g_autoptr(Plan) plan = plan_conditions(run);
    char *sql = plan->status == PLAN_DECLINED && conditions->len == 1
                    ? filter_by_values(run->link, table, conditions->pdata[0])
                    : NULL;
    return sql != NULL ? plan_ready(sql, sql_explain(schema, sql)) : g_steal_pointer(&plan);
}

Plan *
filter_plan(const Run *run)
{
    Plan *plan = plan_filter(run);
    plan->follows_up = run->question_asked->earlier != NULL;
    if (plan->status == PLAN_AMBIGUOUS) {
        /* Its choices would list rows, and lose the topic. */
        plan->status = PLAN_DECLINED;
        plan->objection = g_strdup("It is not clear which rows are meant.");
    }
    return plan;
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
