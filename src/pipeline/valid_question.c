#include "pipeline/valid_question.h"

#include "base/zone.h"
#include "present/views.h"

static gboolean
is_given(const char *text)
{
    return text != NULL && *text != '\0';
}

static gboolean
read_text(const char *field, const char *text, char **squeezed, GError **error)
{
    if (text == NULL)
        return TRUE;
    if (!g_utf8_validate(text, -1, NULL))
        return fail_with(error, ERROR_BAD_REQUEST, "the %s is not valid UTF-8", field);
    if (g_utf8_strlen(text, -1) > QUESTION_MAX_CHARS)
        return fail_with(error, ERROR_TOO_LARGE, "the %s is longer than the limit of %d characters", field,
                         QUESTION_MAX_CHARS);
    *squeezed = text_squeeze(text);
    if (**squeezed == '\0')
        g_clear_pointer(squeezed, g_free);
    return TRUE;
}

/* Leaves `*choice` as it is if there is no `text`. */
static gboolean
read_choice(const char *field, const char *text, const char *const *choices, int *choice, GError **error)
{
    if (!is_given(text))
        return TRUE;
    *choice = text_choice(text, choices);
    if (*choice >= 0)
        return TRUE;
    g_autofree char *list = g_strjoinv(", ", (GStrv)choices);
    return fail_with(error, ERROR_BAD_REQUEST, "\"%s\" must be one of %s", field, list);
}

static gboolean
read_clock(const char *time_zone, const ServerSettings *server, Clock *clock, GError **error)
{
    GTimeZone *zone = is_given(time_zone) ? zone_find(time_zone, error) : g_time_zone_ref(server->zone);
    if (zone != NULL)
        *clock = clock_now(zone, (int)server->fiscal_year_start);
    return zone != NULL;
}

gboolean
valid_question_read(ValidQuestion *question_asked, const Question *question, const Settings *settings,
                    GError **error)
{
    int level = (int)settings->pipeline.level;
    int last_stage = STAGE_ANSWER - STAGE_INTENT;
    int strategy = STRATEGY_ANY;
    if (!read_text("question", question->text, &question_asked->question, error) ||
        !read_text("hint", question->hint, &question_asked->hint, error) ||
        !read_choice("level", question->level, level_names, &level, error) ||
        !read_choice("stop_after", question->stop_after, stage_names + STAGE_INTENT, &last_stage, error) ||
        !read_choice("strategy", question->strategy, strategy_names, &strategy, error) ||
        !read_clock(question->time_zone, &settings->server, &question_asked->clock, error))
        return FALSE;
    if (question_asked->question == NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "the question is empty; put one in \"question\"");

    if (question->sql != NULL && !g_utf8_validate(question->sql, -1, NULL))
        return fail_with(error, ERROR_BAD_REQUEST, "the SQL is not valid UTF-8");
    if (question->view != NULL && view_named(question->view) == VIEW_BEST)
        return fail_with(error, ERROR_BAD_REQUEST,
                         "\"view\" must be table, pivot or a kind of chart, such as bar");

    question_asked->asked = question;
    runs_new_id(question_asked->id);
    traceparent_continue(question->traceparent, question_asked->id, question_asked->traceparent);
    question_asked->level = level;
    question_asked->strategy = strategy;
    question_asked->last_stage = STAGE_INTENT + last_stage;
    question_asked->deadline = deadline_within(question->deadline, settings->pipeline.timeout);
    return TRUE;
}

const Utterance *
valid_question_read_words(ValidQuestion *question_asked)
{
    if (question_asked->utterance == NULL) {
        question_asked->utterance = utterance_read(arena_new(), question_asked->question);
        question_asked->why = why_wording_read(question_asked->utterance, &question_asked->clock);
    }
    return question_asked->utterance;
}

void
valid_question_clear(ValidQuestion *question_asked)
{
    if (question_asked->utterance != NULL)
        arena_free(question_asked->utterance->arena);
    g_clear_pointer(&question_asked->clock.zone, g_time_zone_unref);
    g_free(question_asked->question);
    g_free(question_asked->hint);
}
