/* Tries one case of a suite. */
#include "cli/eval/suite.h"
#include "pipeline/evaluate/compare.h"
#include "sql/tree/tree.h"

static void
note_answer(Case *tried, json_object *answer)
{
    json_object *trace = json_get(answer, "trace");
    for (gsize i = 0; i < json_length(trace); i++) {
        json_object *stage = json_at(trace, i);
        tried->model_calls += json_get_int(stage, "model_calls");
        tried->tokens += json_get_int(stage, "tokens_in") + json_get_int(stage, "tokens_out");
    }
    tried->sql = g_strdup(json_get_string(answer, "sql"));
    if (json_get_string(answer, "grade") != NULL)
        tried->grade = text_choice(json_get_string(answer, "grade"), grade_names);
}

/* Why the answer's rows are not the right ones, or NULL. */
static char *
compare_with_right(const Case *tried, Source *source, const Trial *trial)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Rows) right = NULL;
    g_autoptr(Rows) given = NULL;
    g_autoptr(Registry) registry = source_registry(source, DEADLINE_NONE, &error);
    if (registry == NULL || !source_run(source, &registry, tried->right_sql, DEADLINE_NONE, &right, &error))
        return g_strdup_printf("the right SQL does not run: %s", error->message);
    if (!source_run(source, &registry, tried->sql, DEADLINE_NONE, &given, &error))
        return g_strdup(error->message);

    CompareFlags flags =
        sql_sorts(registry->schema->dialect, tried->right_sql) ? COMPARE_ROW_ORDER : COMPARE_PLAIN;
    CompareFlags spare = trial->extra_columns && given->column_count > right->column_count
                             ? COMPARE_SPARE_COLUMNS
                             : COMPARE_PLAIN;
    if (rows_agree(right, given, flags | spare))
        return NULL;
    if (right->truncated && given->truncated)
        return g_strdup("both results were cut at max_rows, and their first rows differ");
    if (rows_agree(right, given, spare))
        return g_strdup("the right rows in another order");
    if (right->row_count == given->row_count && right->column_count == given->column_count)
        return g_strdup("other values");
    return g_strdup_printf("%zu × %u cells, where the right SQL gives %zu × %u", given->row_count,
                           given->column_count, right->row_count, right->column_count);
}

void
case_try(Case *tried, Services *services, const Trial *trial)
{
    const Question question = { .text = tried->question,
                                .source = tried->source != NULL ? tried->source : trial->source,
                                .level = trial->level,
                                .hint = tried->hint,
                                .skip_cache = TRUE,
                                .deadline = DEADLINE_NONE };
    g_autoptr(GError) error = NULL;
    gint64 began = g_get_monotonic_time();
    g_autoptr(Answer) answer = pipeline_ask(services, &question, &error);
    tried->ms = elapsed_ms(began);
    if (answer == NULL) {
        tried->miss = g_strdup(error->message);
        return;
    }
    g_autoptr(json_object) tree = answer_parse(answer);
    note_answer(tried, tree);
    if (answer->status != ANSWER_ANSWERED)
        tried->miss =
            g_strdup_printf("%s: %s", json_get_string(tree, "status"), json_get_string(tree, "text"));
    else
        tried->miss = compare_with_right(
            tried, catalog_find_unrestricted(services->catalog, json_get_string(tree, "source"), NULL),
            trial);
}
