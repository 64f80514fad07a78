#include "chat/forget.h"

#include "base/array.h"
#include "pipeline/report.h"
#include "pipeline/rights/stored_answer.h"
#include "pipeline/saved.h"
#include "store/chat/conversations.h"
#include "store/chat/facts.h"

gboolean
forget_conversation(Services *services, const char *user, const char *id, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(services->store, error);
    if (transaction == NULL || !conversation_delete(services->store, user, id, error))
        return FALSE;
    g_autoptr(GPtrArray) erased = forgetting_erase(services->store, &services->redactor, id, error);
    return erased != NULL && forgetting_trim_meanings(services->store, user, saved_meaning_trim, error) &&
           store_commit(transaction, error);
}

static gboolean
is_remembered(json_object *facts, const char *text)
{
    gboolean found = FALSE;
    for (gsize i = 0; i < json_length(facts); i++)
        found = found || g_str_equal(json_get_string(json_at(facts, i), "text"), text);
    return found;
}

/*
 * Keeps the stored answer, but removes its prompts and its quotes of facts that are not among those `left`.
 */
static gboolean
erase_from_turn(Store *store, const char *user, const char *answer_id, json_object *left, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(json_object) turn = conversation_get_turn(store, user, answer_id, &failure);
    if (error_is(failure, ERROR_NOT_FOUND))
        return TRUE;
    if (turn == NULL) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    stored_answer_drop_prompts(turn);
    json_object *assumptions = json_get(turn, "assumptions");
    for (gsize i = 0; i < json_length(assumptions); i++) {
        const char *text = json_object_get_string(json_at(assumptions, i));
        if (g_str_has_prefix(text, FACT_LEAD_IN) && !is_remembered(left, text + strlen(FACT_LEAD_IN)))
            json_object_set_string(json_at(assumptions, i), "Something that you have since had me forget.");
    }
    return conversation_replace_turn(store, answer_id, json_text(turn), error);
}

/* Deletes a fact, erases it from the runs that used it, and adds their ids to the set `erased`. */
static gboolean
delete_fact(Services *services, const char *user, const char *id, GHashTable *erased, GError **error)
{
    if (!fact_delete(services->store, user, id, error))
        return FALSE;
    g_autoptr(GPtrArray) runs = forgetting_erase(services->store, &services->redactor, id, error);
    if (runs == NULL)
        return FALSE;
    FOR_EACH (const char, run, runs)
        g_hash_table_add(erased, g_strdup(run));
    return TRUE;
}

static gboolean
delete_all_facts(Services *services, const char *user, GHashTable *erased, GError **error)
{
    g_autoptr(json_object) list = facts_list(services->store, user, error);
    json_object *facts = json_get(list, "facts");
    for (gsize i = 0; i < json_length(facts); i++) {
        if (!delete_fact(services, user, json_get_string(json_at(facts, i), "id"), erased, error))
            return FALSE;
    }
    return list != NULL;
}

gboolean
forget_facts(Services *services, const char *user, const char *id, GError **error)
{
    g_autoptr(GHashTable) erased = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(StoreTransaction) transaction = store_begin(services->store, error);
    if (transaction == NULL || !(id != NULL ? delete_fact(services, user, id, erased, error)
                                            : delete_all_facts(services, user, erased, error)))
        return FALSE;
    g_autoptr(json_object) left = facts_list(services->store, user, error);
    if (left == NULL || !forgetting_trim_meanings(services->store, user, saved_meaning_trim, error))
        return FALSE;
    g_autoptr(GList) runs = g_hash_table_get_keys(erased);
    for (const GList *run = runs; run != NULL; run = run->next) {
        if (!erase_from_turn(services->store, user, run->data, json_get(left, "facts"), error))
            return FALSE;
    }
    return store_commit(transaction, error);
}
