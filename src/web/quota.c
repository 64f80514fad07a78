#include "web/quota.h"

#include "chat/message.h"
#include "pipeline/limits/limits.h"
#include "pipeline/telemetry/record.h"
#include "web/fields.h"

#define SOURCE_CHARS 200

static char *
posted_text(json_object *body, const char *name, gsize most_chars)
{
    const char *text = json_get_string(body, name);
    g_autofree char *valid = text != NULL ? g_utf8_make_valid(text, -1) : NULL;
    return valid != NULL ? text_shorten(valid, most_chars) : NULL;
}

void
quota_record_refusal(Request *request, const char *kind, const GError *failure)
{
    if (!error_is(failure, ERROR_RATE_LIMITED) && !error_is(failure, ERROR_FORBIDDEN) &&
        !error_is(failure, ERROR_NOT_FOUND))
        return;
    /* Parsing the body also lets the error page show what was typed. */
    if (request->fields == NULL)
        fields_parse(request, NULL);
    json_object *input = json_get(request->fields, "input");
    json_object *body = input != NULL ? input : request->fields;
    g_autofree char *source = posted_text(body, "source", SOURCE_CHARS);
    g_autofree char *question =
        posted_text(body, g_str_equal(kind, "search") ? "text" : "question", QUESTION_MAX_CHARS);
    g_autofree char *sql = posted_text(body, "sql", SQL_MAX_BYTES);
    gboolean is_chat = g_str_equal(kind, "chat");
    g_autofree char *message = is_chat && question != NULL ? message_without_facts(question) : NULL;
    g_autoptr(GString) origins = g_string_new(NULL);
    const char *conversation =
        request->argument != NULL ? request->argument : json_get_string(body, "conversation_id");
    if (is_chat && conversation != NULL && strlen(conversation) == ID_LENGTH)
        origins_append(origins, conversation, REACH_QUESTION);
    record_add(request->services,
               (RunRecord){ .owner = request->user.name,
                            .kind = kind,
                            .source = source,
                            .question = is_chat ? message : question,
                            .sql = sql,
                            .origins = origins->len > 0 ? origins->str : NULL },
               failure);
}

gboolean
quota_count_request(Request *request, const Route *route, GError **error)
{
    guint most = limits_of(request->services->settings, request->user).questions_per_minute;
    if (most == 0 || route->counts_as == NULL ||
        limits_count_question(request->services->shm, request->user.name, most, store_now() / 1000, error))
        return TRUE;
    quota_record_refusal(request, route->counts_as, *error);
    return FALSE;
}
