/* The answer stage: words the winner's rows, in Rowsay's own sentence or in a model's checked prose. */
#include "base/array.h"
#include "catalog/dated_sql.h"
#include "pipeline/answer/figures.h"
#include "pipeline/answer/meaning.h"
#include "pipeline/answer/sentence.h"
#include "pipeline/answer/tie.h"
#include "pipeline/answer/why.h"
#include "pipeline/planning.h"
#include "pipeline/prompts/calls.h"
#include "pipeline/prompts/prompt_data.h"
#include "pipeline/report.h"
#include "pipeline/retrieve/compose.h"
#include "pipeline/stages.h"
#include "present/display.h"

#define SAMPLE_ROWS 30
#define SAMPLE_TOKENS 2000
#define LONGEST_PROSE 1000

static Display *
display_of_winner(Run *run)
{
    const Candidate *winner = run->winner;
    QueryContext *context = planning_context(run);
    Display *display = winner->query != NULL
                           ? display_of_query(context, winner->query, winner->rows, winner->places)
                           : display_of_sql(context, winner->sql, winner->rows);
    display->is_uneven = outcome_is_uneven(
        &(Outcome){ "", winner->rows, display, .context = context, .query = winner->query });
    return display;
}

static void
show_rows_early(Run *run)
{
    if (run->question_asked->asked->listener.notify == NULL)
        return;
    g_autoptr(json_object) event = json_object_new_object();
    report_result(run->winner, event);
    g_autoptr(Display) display = display_of_winner(run);
    json_set(event, "display", display_to_json(display));
    run_tell(run, "rows", event);
}

/* A model's summary, or NULL. None is asked for if there are no rows, since the model would invent some. */
static char *
write_prose(Run *run)
{
    const Rows *rows = run->winner->rows;
    const ModelSettings *model = level_model(run, run->search.level);
    if (!run->question_asked->asked->summary || model == NULL ||
        !share_allows(run_share(run), CONTENT_ROWS) || rows->row_count == 0 ||
        run->winner->origin == ORIGIN_USER)
        return NULL;

    guint room = prompt_room(run, model, model_estimate_tokens(run->winner->sql));
    g_autoptr(json_object) data = json_object_new_object();
    json_set_string(data, "sql", run->winner->sql);
    json_set(data, "result", disclose_result(run, rows, SAMPLE_ROWS, MIN(room, SAMPLE_TOKENS)));
    g_autofree char *prose = call_optional(run, model, "answer", "answer.cs", data);
    if (prose == NULL)
        return NULL;

    g_autofree char *invented = figures_find_invented(prose, run->question_asked->question, rows);
    if (invented != NULL) {
        trace_note(&run->trace, "Dropped the model's summary: it gave a figure that is not in the rows.");
        return NULL;
    }
    return text_brief(prose, LONGEST_PROSE);
}

static gboolean
has_typed_dates_that_go_stale(const Run *run)
{
    const ValidQuestion *question_asked = run->question_asked;
    return run->winner->origin == ORIGIN_USER && question_asked->asked->meaning == NULL &&
           dated_sql_goes_stale(&(DatedSql){ run->registry->schema->dialect,
                                             run->winner->sql,
                                             question_asked->question,
                                             { .fiscal_start = question_asked->clock.fiscal_start } });
}

static void
offer_other_readings(Run *run)
{
    if (run->winner->origin != ORIGIN_PLANNER || run->plan == NULL)
        return;
    FOR_EACH (const PlanChoice, choice, &run->plan->choices)
        run_add_choice(run, choice->label, choice->question, run->source);
}

static char *
word_result(Run *run, const Display *display, gboolean is_tied)
{
    const Candidate *winner = run->winner;
    return sentence_for(
        &(Outcome){ .question = winner->origin == ORIGIN_USER ? "" : run->question_asked->question,
                    .rows = winner->rows,
                    .display = display,
                    .phrases = run->phrases,
                    .context = planning_context(run),
                    .query = winner->query,
                    .has_other_sql = winner->query == NULL || winner->places != NULL,
                    .tree = run_parse(run, run->registry, winner->sql),
                    .is_tied = is_tied });
}

gboolean
stage_answer(Run *run, G_GNUC_UNUSED GError **error)
{
    if (run->retrieval != NULL) {
        compose_answer(run);
        return TRUE;
    }
    const Rows *rows = run->winner->rows;
    if (has_typed_dates_that_go_stale(run))
        run_note(run, "The dates in this query are fixed: they do not move with today's.");
    offer_other_readings(run);
    if (!why_is_asked(run))
        show_rows_early(run);
    meaning_find(run);
    if (why_answer(run))
        return TRUE;
    g_autoptr(Display) display = display_of_winner(run);
    run->display = display_to_json(display);
    LeftOut left_out = tie_find_left_out(run);
    g_autofree char *on_left_out = left_out.sentence;
    g_autofree char *sentence = word_result(run, display, left_out.ties);
    g_autofree char *prose = write_prose(run);
    g_autoptr(GString) text = g_string_new(prose != NULL ? prose : sentence);
    if (prose != NULL && rows->truncated)
        g_string_append_printf(text, " %s", sentence);
    if (on_left_out != NULL)
        g_string_append_printf(text, " %s", on_left_out);
    run_conclude(run, ANSWER_ANSWERED, "%s", text->str);
    return TRUE;
}
