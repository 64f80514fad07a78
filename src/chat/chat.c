#include "chat/chat.h"

#include "base/array.h"
#include "chat/clarify.h"
#include "chat/extraction.h"
#include "chat/history.h"
#include "chat/memory.h"
#include "chat/message.h"
#include "chat/talk.h"
#include "chat/topics.h"
#include "pipeline/inquiry.h"
#include "pipeline/record.h"
#include "store/turns.h"

typedef struct {
    Services *services;
    Memory memory;
    const char *conversation_id; /* NULL for a new one */
    const char *said;
    Context context;
    Message message;
    Recollection recollection;
    Question question;      /* as the pipeline gets it; with no text, the memory has the last word */
    GString *remarks;       /* what the memory has to say */
    GPtrArray *suggestions; /* char *, likewise */
} Turn;

static void
turn_clear(Turn *turn)
{
    context_clear(&turn->context);
    message_clear(&turn->message);
    recollection_clear(&turn->recollection);
    g_string_free(turn->remarks, TRUE);
    g_ptr_array_unref(turn->suggestions);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Turn, turn_clear)

/* Before the memory changes, so that a bad request changes nothing. */
static gboolean
validate(Turn *turn, GError **error)
{
    const Question *question = &turn->question;
    Inquiry inquiry = { 0 };
    gboolean is_valid = inquiry_read(&inquiry, question, turn->services->settings, error);
    inquiry_clear(&inquiry);
    return is_valid && (question->source == NULL || catalog_open(turn->services->catalog, question->user,
                                                                 question->source, error) != NULL);
}

static gboolean
take_up_conversation(Turn *turn, GError **error)
{
    if (turn->conversation_id == NULL)
        return TRUE;
    if (!context_load(turn->memory.store, turn->memory.user, turn->conversation_id, &turn->context, error))
        return FALSE;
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

/* A fact may be the reply to what was asked back, or a reason to ask the last question again. */
static gboolean
hear_facts(Turn *turn, GError **error)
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
hear_forget(Turn *turn, GError **error)
{
    if (!memory_forget(&turn->memory, turn->message.forget, turn->remarks, turn->suggestions, error))
        return FALSE;
    /* "Forget the filter" is about the last query. */
    if (turn->remarks->len == 0 && turn->context.history != NULL)
        turn->question.text = turn->said;
    else if (turn->remarks->len == 0)
        g_string_append(turn->remarks, "I remember nothing about that.");
    return TRUE;
}

static gboolean
hear_message(Turn *turn, GError **error)
{
    if (turn->question.sql != NULL)
        return TRUE;
    message_read(&turn->message, turn->said);
    turn->question.text = turn->message.question;
    if (turn->message.recalls)
        return memory_recite(&turn->memory, turn->remarks, error);
    if (turn->message.forget != NULL)
        return hear_forget(turn, error);
    return turn->message.told->len == 0 || hear_facts(turn, error);
}

static Answer *
ask_pipeline(Turn *turn, GError **error)
{
    Question *question = &turn->question;
    const char *chosen = NULL;
    g_autofree char *whole = turn->message.question != NULL
                                 ? clarify_continue(turn->context.clarify, question->text, &chosen)
                                 : NULL;
    if (question->source == NULL)
        question->source = chosen;
    if (!memory_recall(&turn->memory, whole != NULL ? whole : question->text, &turn->recollection, error))
        return NULL;
    question->text = turn->recollection.question;
    question->facts = turn->recollection.facts;

    g_autoptr(GPtrArray) earlier = history_turns(turn->context.history);
    Question with_history = *question;
    with_history.earlier = earlier;
    with_history.kind = "chat";
    return pipeline_ask(turn->services, &with_history, error);
}

/* The answer shows the user's own words, and what was made of them. */
static void
annotate(const Turn *turn, const char *conversation_id, json_object *answer)
{
    const char *asked = turn->question.text;
    json_set_string(answer, "conversation_id", conversation_id);
    json_set_string(answer, "question", turn->said);
    json_set_string(answer, "read_as", g_strcmp0(asked, turn->said) != 0 ? asked : NULL);
    if (asked == NULL)
        return;
    if (turn->remarks->len > 0)
        json_push_string(json_get(answer, "notes"), turn->remarks->str);
    if (turn->question.sql != NULL)
        return;
    FOR_EACH (const char, alias, turn->recollection.applied) {
        g_autofree char *assumption = g_strconcat("You told me: ", alias, NULL);
        json_push_string(json_get(answer, "assumptions"), assumption);
    }
}

/* With its job, or not at all. Gives the turn's number, or 0. */
static gint64
store_turn(const Turn *turn, const NewTurn *record, GError **error)
{
    Store *store = turn->memory.store;
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    gint64 number = transaction != NULL ? turn_add(store, record, error) : 0;
    if (number == 0 || (turn->message.hints && turn->memory.has_model &&
                        !extraction_queue(store, record->user, record->id, error)))
        return 0;
    return store_commit(transaction, error) ? number : 0;
}

static gboolean
keep(const Turn *turn, Answer *answer, GError **error)
{
    char new_id[ID_LENGTH + 1];
    text_new_id(new_id);
    const char *conversation_id = turn->conversation_id != NULL ? turn->conversation_id : new_id;
    g_autoptr(json_object) tree = answer_parse(answer);
    annotate(turn, conversation_id, tree);
    g_string_assign(answer->json, json_text(tree));

    const Question *question = &turn->question;
    json_object *history = turn->context.history;
    const char *source = json_get_string(tree, "source");
    gboolean was_asked = question->text != NULL;
    g_autoptr(json_object) history_next = history_after(history, question, tree);
    g_autoptr(json_object) clarify =
        answer->status == ANSWER_CLARIFY ? clarify_keep(question->text, tree) : NULL;
    const NewTurn record = {
        .id = answer->id,
        .user = question->user.name,
        .conversation_id = conversation_id,
        .is_first = turn->conversation_id == NULL,
        .said = turn->said,
        .asked = { was_asked ? question->text : turn->said,
                   was_asked && history_stands_alone(history, question, tree), source,
                   json_get_string(tree, "sql") },
        .answer = answer->json->str,
        /* A source that was only guessed at binds nothing until it has given an answer. */
        .settled_source = answer->status == ANSWER_ANSWERED ? source : question->source,
        .history = history_next,
        .sets_clarify = answer->status != ANSWER_REPLY,
        .clarify = clarify,
    };

    gint64 number = store_turn(turn, &record, error);
    g_string_append_printf(g_string_truncate(answer->json, answer->json->len - 1),
                           ",\"turn\":%" G_GINT64_FORMAT "}", number);
    return number > 0;
}

/* For what does not reach the pipeline, which keeps its own records. */
static void
record_turn(const Turn *turn, const char *id, const GError *failure)
{
    const RunRecord record = { .id = id,
                               .owner = turn->question.user.name,
                               .kind = "chat",
                               .source = turn->question.source,
                               .question = turn->said,
                               .sql = turn->question.sql,
                               .status = "reply" };
    record_add(turn->services, record, failure);
}

static Answer *
reply_from_memory(const Turn *turn)
{
    Answer *answer = talk_answer(turn->services, &turn->question, turn->remarks->str, turn->suggestions);
    record_turn(turn, answer->id, NULL);
    return answer;
}

Answer *
chat_ask(Services *services, const char *conversation_id, const Question *question, GError **error)
{
    g_auto(Turn) turn = { .services = services,
                          .memory = { services->store, question->user.name,
                                      services->settings->levels[LEVEL_BASIC].models->len > 0 },
                          .conversation_id = conversation_id,
                          .said = question->text,
                          .question = *question,
                          .remarks = g_string_new(NULL),
                          .suggestions = g_ptr_array_new_with_free_func(g_free) };
    GError *failure = NULL;
    if (!validate(&turn, &failure) || !take_up_conversation(&turn, &failure) ||
        !hear_message(&turn, &failure)) {
        if (error_is(failure, ERROR_NOT_FOUND)) /* as is what belongs to others */
            record_turn(&turn, NULL, failure);
        g_propagate_error(error, failure);
        return NULL;
    }
    g_autoptr(Answer) answer =
        turn.question.text != NULL ? ask_pipeline(&turn, error) : reply_from_memory(&turn);
    return answer != NULL && keep(&turn, answer, error) ? g_steal_pointer(&answer) : NULL;
}
