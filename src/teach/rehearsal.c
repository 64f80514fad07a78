#include "teach/rehearsal.h"

#include "base/array.h"
#include "english/words.h"
#include "pipeline/evaluate/compare.h"
#include "planner/decline.h"
#include "semantic/compile.h"

QueryContext *
rehearsal_context(const Teacher *teacher, const Registry *registry, gint64 at)
{
    Clock clock = server_clock(&teacher->services->settings->server);
    clock.today = clock_day_at(&clock, at / 1000);
    return query_context_new(registry, clock);
}

const Plan *
rehearsal_plan(QueryContext *context, const char *question)
{
    return planner_plan(context, utterance_read(context->arena, question), NULL);
}

List
rehearsal_missing_words(QueryContext *context, const char *question, const Plan *plan)
{
    const Utterance *words = utterance_read(context->arena, question);
    if (plan->status == PLAN_READY || words->count > PLANNER_MAX_WORDS)
        return (List){ 0 };
    g_autoptr(Tagging) tagging = tag_question(context, words, (List){ 0 }, (List){ 0 });
    return list_concat(context->arena, plan->unknown_words, guessed_words(tagging));
}

const char *
rehearsal_sql(QueryContext *context, const Query *query)
{
    CompiledQuery compiled;
    return query != NULL && query_compile(context, query, &compiled, NULL) ? compiled.sql : NULL;
}

const char *
rehearsal_planned_sql(QueryContext *context, const char *question)
{
    const Plan *plan = rehearsal_plan(context, question);
    return plan->status == PLAN_READY ? rehearsal_sql(context, plan->query) : NULL;
}

const Plan *
rehearsal_confirmed_plan(QueryContext *context, const char *question)
{
    const Plan *plan = rehearsal_plan(context, question);
    const PlanChoice *choice =
        plan->status == PLAN_AMBIGUOUS && plan->choices.len == 1 ? plan->choices.pdata[0] : NULL;
    /* A choice that puts a stored value in the place of a word is another question. */
    return choice != NULL && g_str_has_prefix(choice->question, question)
               ? rehearsal_plan(context, choice->question)
               : plan;
}

Rows *
rehearsal_rows(const Teacher *teacher, Registry *registry, const char *sql, guint max_rows, GError **error)
{
    DbPool *pool = source_pool(teacher->source);
    Deadline deadline = deadline_within(teacher->deadline, REHEARSAL_SECONDS);
    DbLimits limits = db_limits(pool);
    limits.max_rows = max_rows > 0 ? MIN(limits.max_rows, max_rows) : limits.max_rows;
    g_autoptr(Registry) admitting = registry_ref(registry);
    g_autoptr(CheckedSql) checked = source_admit(teacher->source, &admitting, sql, deadline, error);
    return checked != NULL ? db_query(pool, checked, limits, deadline, error) : NULL;
}

gboolean
rehearsal_agrees(const Rows *approved, const Rows *found)
{
    return approved != NULL && found != NULL && !approved->truncated && !found->truncated &&
           found->column_count >= approved->column_count &&
           rows_agree(approved, found, COMPARE_SPARE_COLUMNS);
}

const char *
rehearsal_stems(Arena *arena, const char *text)
{
    GString *stems = g_string_new(" ");
    g_autoptr(GPtrArray) words = words_split(text);
    FOR_EACH (const char, word, words) {
        g_autofree char *stem = word_stem(word);
        g_string_append_printf(stems, "%s ", stem);
    }
    return arena_take(arena, g_string_free(stems, FALSE));
}
