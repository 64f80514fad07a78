#include "chat/turn.h"

#include "base/array.h"
#include "chat/clarify.h"
#include "chat/extraction.h"
#include "chat/history.h"
#include "pipeline/report.h"
#include "pipeline/rights/stored_answer.h"
#include "pipeline/valid_question.h"
#include "store/chat/turns.h"

/* Adds to the answer the user's own words, how they were read, and the facts that were applied. */
static void
annotate(const Turn *turn, json_object *answer)
{
    const char *asked = turn->question.text;
    const char *meant = turn->words.in_full != NULL           ? turn->words.without_values
                        : turn->viewing.wish.question != NULL ? turn->viewing.wish.question
                                                              : turn->said;
    attempts_name(answer);
    viewing_end(&turn->viewing, answer);
    json_set_string(answer, "conversation_id", turn->conversation_id);
    json_set_string(answer, "question", turn->said);
    json_set_string(answer, "read_as", g_strcmp0(asked, meant) != 0 ? asked : NULL);
    if (turn->is_declined)
        json_set_string(answer, "status", "unanswered");
    if (asked == NULL)
        return;
    if (turn->remarks->len > 0)
        json_push_string(json_get(answer, "notes"), turn->remarks->str);
    if (turn->skips && answer_follows_up(answer))
        json_push_string(
            json_get(answer, "notes"),
            "Your last question was not answered, so this leaves it out and builds on the answer before it.");
    if (question_gives_query(&turn->question))
        return;
    FOR_EACH (const char, alias, turn->recollection.applied) {
        g_autofree char *assumption = g_strconcat(FACT_LEAD_IN, alias, NULL);
        json_push_string(json_get(answer, "assumptions"), assumption);
    }
}

/* Stores the turn, in one transaction with the job that extracts facts from it. Returns its number, or 0. */
static gint64
store_turn(const Turn *turn, const NewTurn *record, GError **error)
{
    Store *store = turn->services->store;
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    gint64 number = transaction != NULL ? turn_add(store, record, error) : 0;
    if (number == 0 || (turn->message.hints && turn->memory.has_model &&
                        !extraction_queue(store, record->user, record->id, error)))
        return 0;
    return store_commit(transaction, error) ? number : 0;
}

gboolean
turn_save(const Turn *turn, Answer *answer, GError **error)
{
    g_autoptr(json_object) tree = answer_parse(answer);
    annotate(turn, tree);
    g_string_assign(answer->json, json_text(tree));

    const Question *question = &turn->question;
    json_object *history = turn->context.history;
    const char *source = json_get_string(tree, "source");
    gboolean was_asked = question->text != NULL;
    g_autoptr(json_object) history_next =
        turn->viewing.repeats ? NULL : history_after(history, question, tree);
    g_autoptr(json_object) clarify =
        answer->status == ANSWER_CLARIFY ? clarify_keep(question->text, tree) : NULL;
    if (history_next != NULL)
        context_mark(json_at(history_next, json_length(history_next) - 1), answer);
    if (clarify != NULL)
        context_mark(clarify, answer);
    g_autofree char *stored = stored_answer_text(answer, turn->words.without_values);
    const NewTurn record = {
        .id = answer->id,
        .user = question->user.name,
        .conversation_id = turn->conversation_id,
        .is_first = turn->is_first,
        .said = turn->said,
        .asked = { was_asked ? question->text : turn->said,
                   was_asked && !turn->viewing.repeats && history_stands_alone(history, question, tree),
                   source, json_get_string(tree, "sql"), answer->meaning, answer->standing },
        .answer = stored,
        /* A source that Rowsay chose by itself binds the conversation only once it has given an answer. */
        .bound_source = answer->status == ANSWER_ANSWERED ? source : question->source,
        .history = history_next,
        .sets_clarify = answer->status != ANSWER_REPLY,
        .clarify = clarify,
    };

    gint64 number = store_turn(turn, &record, error);
    /* The number is known only once the JSON is stored, so it goes in before the closing brace. */
    g_string_append_printf(g_string_truncate(answer->json, answer->json->len - 1),
                           ",\"turn\":%" G_GINT64_FORMAT "}", number);
    return number > 0;
}
