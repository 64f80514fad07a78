#include "web/answer/earlier.h"

#include "analysis/offers.h"
#include "chat/message.h"
#include "english/why.h"
#include "pipeline/rights/stored_answer.h"
#include "pipeline/saved.h"
#include "store/chat/conversations.h"
#include "store/chat/turns.h"
#include "web/fields.h"

Rights *
answers_rights(const Request *request)
{
    return rights_new(request->services, request->user, request->deadline);
}

json_object *
answers_in_conversation(const Request *request, guint before, guint limit, GError **error)
{
    json_object *conversation = conversation_get(request->services->store, request->user.name,
                                                 request->argument, before, limit, error);
    g_autoptr(Rights) rights = answers_rights(request);
    json_object *turns = json_get(conversation, "turns");
    /* Check the latest turns first, in case the time for checks runs out. */
    for (gsize i = json_length(turns); i-- > 0;)
        stored_answer_show(rights, json_at(turns, i));
    return conversation;
}

/*
 * Looks among turns first, because they outlive the records of runs, and then among runs, for answers outside
 * a conversation.
 */
RunRecord *
answers_find(const Request *request, const char *id, GError **error)
{
    Store *store = request->services->store;
    g_autoptr(GError) failure = NULL;
    g_autoptr(json_object) turn = conversation_get_turn(store, request->user.name, id, &failure);
    g_autoptr(GString) origins = g_string_new(NULL);
    origins_append(origins, id, REACH_QUESTION);
    g_autoptr(Rights) rights = answers_rights(request);
    g_autofree char *question =
        turn != NULL ? message_without_facts(stored_answer_question(rights, turn)) : NULL;
    g_auto(StoredTurn) stored = { 0 };
    if (turn != NULL && !turn_find(store, request->user.name, id, &stored, error))
        return NULL;
    if (turn != NULL)
        return run_record_copy(&(RunRecord){ .source = json_get_string(turn, "source"),
                                             .question = question,
                                             .footprint = stored_answer_footprint(turn),
                                             .origins = origins->str,
                                             .standing = stored.asked.standing,
                                             .meaning = stored.asked.meaning,
                                             .sql = json_get_string(turn, "sql"),
                                             .status = json_get_string(turn, "status") });
    if (error_is(failure, ERROR_NOT_FOUND)) {
        g_clear_error(&failure);
        g_autoptr(RunRecord) record = runs_find(store, id, &failure);
        if (record != NULL && g_strcmp0(record->owner, request->user.name) == 0 && !record->forgotten) {
            record->origins = origins->str;
            return run_record_copy(record);
        }
    }
    if (failure == NULL || error_is(failure, ERROR_NOT_FOUND))
        return fail_null(error, ERROR_NOT_FOUND, "you have no such answer, or it has expired: ask again");
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
}

/* The meaning to save with an answer, for the caller to free. It is checked that its dates can move. */
static gboolean
find_meaning(const Request *request, const char *id, const RunRecord *answer, char **meaning, GError **error)
{
    Services *services = request->services;
    g_auto(StoredTurn) turn = { 0 };
    if (!turn_find(services->store, request->user.name, id, &turn, error))
        return FALSE;
    *meaning = saved_meaning_trim(turn.row != NULL ? turn.asked.meaning : answer->meaning);
    /* The answer may be older than meanings are. */
    if (*meaning == NULL && answer->question != NULL)
        *meaning =
            saved_meaning_of_words(answer->question, turn.row != NULL ? turn.asked_at : runs_id_time(id));
    const Source *source = catalog_find_unrestricted(services->catalog, answer->source, NULL);
    if (source == NULL)
        return TRUE;
    const Dialect *dialect = db_dialect(source_pool(source));
    /* Otherwise the time of asking would make the same SQL a new pin each time. */
    if (!saved_meaning_matters(&services->settings->server, dialect, *meaning, answer->sql))
        g_clear_pointer(meaning, g_free);
    return saved_check(&services->settings->server, dialect, *meaning, answer->sql, error);
}

gboolean
answers_ask_why(const Request *request, const char *question)
{
    const Clock clock = server_clock(&request->services->settings->server);
    g_autoptr(Arena) arena = arena_new();
    return question != NULL && why_wording_read(utterance_read(arena, question), &clock) != NULL;
}

/* A saved answer is analysed again only if its words ask why, which "what about May?" does not. */
static const char *
words_to_save(const Request *request, const char *id, const char *question)
{
    g_autoptr(json_object) turn =
        conversation_get_turn(request->services->store, request->user.name, id, NULL);
    return json_get(turn, "why") != NULL && !answers_ask_why(request, question) ? WHY_OFFER : question;
}

RunRecord *
answers_find_posted(Request *request, GError **error)
{
    const char *answer_id = NULL;
    const char *title = NULL;
    const Field fields[] = {
        { "answer_id", .text = &answer_id, .required = TRUE },
        { "title", .text = &title },
        { NULL },
    };
    return fields_read(request, fields, error) ? answers_find_to_save(request, answer_id, title, error)
                                               : NULL;
}

RunRecord *
answers_find_to_save(const Request *request, const char *answer_id, const char *title, GError **error)
{
    g_autoptr(RunRecord) answer = answers_find(request, answer_id, error);
    if (answer == NULL)
        return NULL;
    if (answer->sql == NULL || g_strcmp0(answer->status, "answered") != 0)
        return fail_null(error, ERROR_CONFLICT,
                         "this answer has no query to run again, so it cannot be pinned or shared");
    g_autoptr(Rights) rights = answers_rights(request);
    if (!rights_allow_sql(rights, answer->source, answer->footprint, answer->question, answer->sql)) {
        rights_fail_sql(error);
        return NULL;
    }

    g_autofree char *meaning = NULL;
    if (!find_meaning(request, answer_id, answer, &meaning, error))
        return NULL;

    title = title != NULL ? title : words_to_save(request, answer_id, answer->question);
    g_autofree char *question = text_squeeze(title != NULL ? title : "");
    if (*question == '\0' || g_utf8_strlen(question, -1) > QUESTION_MAX_CHARS)
        return fail_null(error, ERROR_BAD_REQUEST, "give it a \"title\" of 1 to %d characters",
                         QUESTION_MAX_CHARS);
    return run_record_copy(&(RunRecord){ .source = answer->source,
                                         .question = question,
                                         .sql = answer->sql,
                                         .footprint = answer->footprint,
                                         .origins = answer->origins,
                                         .meaning = meaning,
                                         .standing = answer->standing });
}
