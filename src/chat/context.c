#include "chat/context.h"

#include "chat/clarify.h"
#include "chat/history.h"
#include "pipeline/intent/classify.h"
#include "pipeline/intent/follow.h"
#include "pipeline/planning.h"
#include "pipeline/rights/rights.h"
#include "pipeline/valid_question.h"

void
context_mark(json_object *entry, const Answer *answer)
{
    json_set_string(entry, "id", answer->id);
    json_set_string(entry, "footprint", answer->footprints.result);
}

static const char *
footprint_of(json_object *entry)
{
    return json_get(entry, "id") != NULL ? json_get_string(entry, "footprint") : FOOTPRINT_UNKNOWN;
}

/*
 * Whether a follow-up may build on this entry of the history. It will run under today's row filters, so rows
 * that the user can no longer see matter only if the earlier SQL quotes their values.
 */
static gboolean
may_follow(Rights *rights, const char *source, json_object *entry, const char *questions)
{
    const char *sql = json_get_string(entry, "sql");
    return rights_check_result(rights, source, footprint_of(entry), &(AnswerParts){ sql }) !=
               RIGHTS_LOST_NAMES &&
           rights_allow_sql(rights, source, footprint_of(entry), questions, sql);
}

static gboolean
review_history(Store *store, Rights *rights, ConversationContext *context, gboolean *is_lost, GError **error)
{
    g_autoptr(GString) questions = g_string_new(NULL);
    for (gsize i = 0; !*is_lost && i < json_length(context->history); i++) {
        json_object *entry = json_at(context->history, i);
        g_string_append_printf(questions, "%s\n", json_get_string(entry, "question"));
        if (!forgetting_has_erased(store, json_get_string(entry, "id"), is_lost, error))
            return FALSE;
        *is_lost = *is_lost || (i < history_count_answered(context->history) &&
                                !may_follow(rights, context->source, entry, questions->str));
    }
    if (*is_lost)
        g_clear_pointer(&context->history, json_object_put);
    return TRUE;
}

/*
 * Drops a pending clarification unless all of the user's rights still hold: its choices can quote stored
 * values.
 */
static gboolean
review_clarify(Store *store, Rights *rights, ConversationContext *context, GError **error)
{
    json_object *kept = context->clarify;
    const char *id = json_get_string(kept, "id");
    gboolean is_erased = FALSE;
    if (id != NULL && !forgetting_has_erased(store, id, &is_erased, error))
        return FALSE;
    if (id == NULL || is_erased ||
        rights_check_result(rights, json_get_string(kept, "source"), footprint_of(kept), NULL) != RIGHTS_HOLD)
        g_clear_pointer(&context->clarify, json_object_put);
    return TRUE;
}

gboolean
context_review(Services *services, const Question *question, ConversationContext *context,
               gboolean *lost_history, GError **error)
{
    g_autoptr(Rights) rights = rights_new(services, question->user, question->deadline);
    return review_history(services->store, rights, context, lost_history, error) &&
           review_clarify(services->store, rights, context, error);
}

gboolean
context_is_needed(Services *services, const Question *question, const ConversationContext *context)
{
    if (question->text == NULL || question_gives_query(question) ||
        intent_classify(question->text, TRUE).type != INTENT_DATA)
        return FALSE;
    g_autoptr(GError) error = NULL;
    Source *source = catalog_open(services->catalog, question->user, question->source, &error);
    g_autoptr(Registry) registry =
        source != NULL ? source_registry(source, question->deadline, &error) : NULL;
    if (registry == NULL)
        return FALSE;
    g_autoptr(QueryContext) planning = query_context_new(registry, clock_now(NULL, 0));
    g_autoptr(GPtrArray) earlier = history_turns(context->history);
    return follows_up(planning, utterance_read(planning->arena, question->text),
                      planning_earlier_query(planning, earlier));
}

gboolean
context_would_skip(const ConversationContext *context, const Question *question)
{
    const char *unanswered = history_unanswered(context->history);
    if (unanswered == NULL || question->text == NULL || question_gives_query(question) ||
        g_str_equal(unanswered, question->text))
        return FALSE;
    const char *source = NULL;
    g_autofree char *settled = clarify_continue(context->clarify, question->text, &source);
    return settled == NULL;
}
