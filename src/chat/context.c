#include "chat/context.h"

#include "pipeline/rights/rights.h"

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
        *is_lost = *is_lost || !may_follow(rights, context->source, entry, questions->str);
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
