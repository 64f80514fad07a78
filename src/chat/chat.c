#include "chat/chat.h"

#include "base/array.h"
#include "chat/clarify.h"
#include "chat/history.h"
#include "chat/talk.h"
#include "chat/topics.h"
#include "chat/turn.h"
#include "pipeline/report.h"
#include "pipeline/telemetry/record.h"
#include "pipeline/valid_question.h"
#include "store/chat/forgetting.h"

static void
turn_clear(Turn *turn)
{
    context_clear(&turn->context);
    attempt_clear(&turn->attempt);
    query_words_clear(&turn->words);
    viewing_clear(&turn->viewing);
    message_clear(&turn->message);
    recollection_clear(&turn->recollection);
    g_string_free(turn->origins, TRUE);
    g_string_free(turn->remarks, TRUE);
    g_ptr_array_unref(turn->suggestions);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Turn, turn_clear)

/* Runs before any fact is stored or forgotten, so that a bad request changes nothing. */
static gboolean
validate(Turn *turn, GError **error)
{
    Question question = turn->question;
    if (question.text == NULL && question.meaning != NULL)
        question.text = "?"; /* until name_query() */
    ValidQuestion question_asked = { 0 };
    gboolean is_valid = valid_question_read(&question_asked, &question, turn->services->settings, error);
    valid_question_clear(&question_asked);
    return is_valid && (question.source == NULL ||
                        catalog_open(turn->services->catalog, question.user, question.source, error) != NULL);
}

static gboolean
load_conversation(Turn *turn, GError **error)
{
    if (!turn->is_first &&
        (!context_load(turn->services->store, turn->memory.user, turn->conversation_id, &turn->context,
                       error) ||
         !context_review(turn->services, &turn->question, &turn->context, &turn->lost_history, error)))
        return FALSE;
    origins_append(turn->origins, turn->conversation_id, REACH_QUESTION);
    const char *source = turn->context.source;
    if (source == NULL)
        return TRUE;
    if (turn->question.source != NULL && !g_str_equal(turn->question.source, source))
        return fail_with(error, ERROR_CONFLICT,
                         "this conversation is about the source %s; start a new one to ask %s", source,
                         turn->question.source);
    turn->question.source = source;
    return TRUE;
}

static gboolean
any_bears_on(const GPtrArray *told, const char *question)
{
    g_autoptr(GPtrArray) topics = topics_of(question != NULL ? question : "");
    FOR_EACH (const char, text, told) {
        g_autoptr(Fact) fact = fact_read(text);
        if (question != NULL && fact_bears_on(fact, question, topics))
            return TRUE;
    }
    return FALSE;
}

/*
 * Stores the facts that the message tells. If they answer what Rowsay just asked back, the unclear question
 * is asked again. If they bear on the last question, that is suggested.
 */
static gboolean
handle_facts(Turn *turn, GError **error)
{
    const GPtrArray *told = turn->message.told;
    const char *unclear = json_get_string(turn->context.clarify, "question");
    const char *last = history_last_question(turn->context.history);
    if (turn->question.text == NULL && any_bears_on(told, unclear))
        turn->question.text = unclear;
    else if (any_bears_on(told, last))
        g_ptr_array_add(turn->suggestions, g_strdup(last));
    return memory_tell(&turn->memory, told, turn->remarks, error);
}

static gboolean
handle_forget(Turn *turn, GError **error)
{
    if (!memory_forget(&turn->memory, turn->message.forget, turn->remarks, turn->suggestions, error))
        return FALSE;
    /* No fact matched, so pass it on as a follow-up: "forget the filter" is about the last query. */
    if (turn->remarks->len == 0 && history_count_answered(turn->context.history) > 0)
        turn->question.text = turn->said;
    else if (turn->remarks->len == 0)
        g_string_append(turn->remarks, "I remember nothing about that.");
    return TRUE;
}

/* A click names an attempt by its id. A reply to a question back may pick one too. */
static gboolean
handle_attempt(Turn *turn, GError **error)
{
    Question *question = &turn->question;
    const char *id = question->attempt;
    if (id == NULL && question->sql == NULL)
        id = json_get_string(json_get(clarify_find_choice(turn->context.clarify, turn->said), "attempt"),
                             "id");
    if (id == NULL)
        return TRUE;
    if (!attempt_load(turn->services, id, &turn->attempt, question, error))
        return FALSE;
    origins_append(turn->origins, json_get_string(turn->attempt.turn, "id"), REACH_QUESTION);
    return turn->context.source == NULL || g_str_equal(turn->context.source, question->source) ||
           fail_with(error, ERROR_CONFLICT, "this conversation is about another source than that attempt");
}

static gboolean
name_query(Turn *turn, GError **error)
{
    if (!query_words_find(turn->services, &turn->question, &turn->words, error))
        return FALSE;
    turn->said = turn->words.in_full;
    turn->question.text = turn->words.without_values;
    return TRUE;
}

static gboolean
handle_message(Turn *turn, GError **error)
{
    if (turn->question.meaning != NULL && turn->question.sql == NULL) {
        turn->question.strategy = strategy_names[STRATEGY_SQL_ONLY];
        return turn->said != NULL || name_query(turn, error);
    }
    if (!handle_attempt(turn, error))
        return FALSE;
    if (turn->question.sql != NULL)
        return TRUE;
    message_read(&turn->message, turn->said);
    turn->question.text = turn->message.question;
    if (turn->message.recalls)
        return memory_recite(&turn->memory, turn->remarks, error);
    if (turn->message.forget != NULL)
        return handle_forget(turn, error);
    if (turn->message.told->len > 0)
        return handle_facts(turn, error);
    return viewing_begin(&turn->viewing, turn->services, turn->context.history, &turn->question,
                         turn->remarks, turn->suggestions, error);
}

/*
 * Declines a follow-up that has nothing sound to build on, or its answer would pass for another question's.
 */
static void
check_follow_up(Turn *turn)
{
    turn->skips = context_would_skip(&turn->context, &turn->question);
    turn->is_declined = (turn->lost_history || (turn->skips && !turn->memory.has_model)) &&
                        context_is_needed(turn->services, &turn->question, &turn->context);
    if (!turn->is_declined)
        return;
    turn->question.text = NULL;
    g_string_append_printf(
        turn->remarks, "%s%s Ask the whole question.", turn->remarks->len > 0 ? " " : "",
        turn->lost_history ? "I cannot build on the earlier answer: it drew on data that you can no longer "
                             "see, or on something that you had me forget."
                           : "Your last question was not answered, so I cannot build on it.");
}

static Answer *
ask_pipeline(Turn *turn, GError **error)
{
    Question *question = &turn->question;
    const char *chosen = NULL;
    g_autofree char *whole = turn->message.question != NULL && !question_gives_query(question)
                                 ? clarify_continue(turn->context.clarify, question->text, &chosen)
                                 : NULL;
    if (question->source == NULL)
        question->source = chosen;
    Recollection recollection;
    if (!memory_recall(&turn->memory, whole != NULL ? whole : question->text, &recollection, error))
        return NULL;
    turn->recollection = recollection;
    question->text = turn->recollection.question;
    question->facts = turn->recollection.facts;
    g_string_append(turn->origins, turn->recollection.origins->str);
    if (whole != NULL)
        origins_append(turn->origins, json_get_string(turn->context.clarify, "id"), REACH_QUESTION);

    g_autoptr(GPtrArray) earlier = history_turns(turn->context.history);
    if (turn->skips && earlier->len > 0) {
        /* With no query to change, the planner leaves a follow-up to the model. */
        EarlierTurn *last = earlier->pdata[earlier->len - 1];
        *last = (EarlierTurn){ last->question, last->sql, last->id };
    }
    Question with_history = *question;
    with_history.earlier = earlier;
    with_history.kind = "chat";
    with_history.origins = turn->origins->str;
    return pipeline_ask(turn->services, &with_history, error);
}

/* Records the run of a turn that does not reach the pipeline, which records its own runs. */
static void
record_turn(const Turn *turn, const char *id, const GError *failure)
{
    g_autofree char *question = message_without_facts(turn->said != NULL ? turn->said : "");
    const RunRecord record = { .id = id,
                               .owner = turn->question.user.name,
                               .kind = "chat",
                               .source = turn->question.source,
                               .question = question,
                               .origins = turn->origins->str,
                               .sql = turn->question.sql,
                               .status = turn->is_declined ? "unanswered" : "reply" };
    record_add(turn->services, record, failure);
}

static Answer *
reply_from_memory(const Turn *turn)
{
    Answer *answer = talk_answer(turn->services, &turn->question, turn->remarks->str, turn->suggestions);
    if (turn->is_declined)
        answer->status = ANSWER_UNANSWERED;
    record_turn(turn, answer->id, NULL);
    return answer;
}

Answer *
chat_ask(Services *services, const char *conversation_id, const Question *question, GError **error)
{
    char new_id[ID_LENGTH + 1];
    text_new_id(new_id);
    g_auto(Turn) turn = { .services = services,
                          .memory = { services, question->user.name,
                                      services->settings->levels[LEVEL_BASIC].models->len > 0 },
                          .conversation_id = conversation_id != NULL ? conversation_id : new_id,
                          .is_first = conversation_id == NULL,
                          .origins = g_string_new(NULL),
                          .said = question->text,
                          .question = *question,
                          .remarks = g_string_new(NULL),
                          .suggestions = g_ptr_array_new_with_free_func(g_free) };
    GError *failure = NULL;
    if (!validate(&turn, &failure) || !load_conversation(&turn, &failure) ||
        !handle_message(&turn, &failure)) {
        if (error_is(failure, ERROR_NOT_FOUND)) /* perhaps someone else's, so it is worth recording */
            record_turn(&turn, NULL, failure);
        g_propagate_error(error, failure);
        return NULL;
    }
    check_follow_up(&turn);
    g_autoptr(Answer) answer =
        turn.question.text != NULL ? ask_pipeline(&turn, error) : reply_from_memory(&turn);
    return answer != NULL && turn_save(&turn, answer, error) ? g_steal_pointer(&answer) : NULL;
}
