#include "web/mcp/results.h"

#include "catalog/share/assistant.h"
#include "sql/tree/explain.h"

#define LONGEST_ERROR 1500

static const Source *
open_source(const Request *caller, const char *name)
{
    return catalog_open(caller->services->catalog, caller->user, name, NULL);
}

/* An answer's page is its owner's alone, so a run with no owner has one only where nobody signs in. */
static void
add_link(const Request *caller, json_object *content)
{
    gboolean has_page = caller->user.name != NULL || caller->services->settings->server.auth == AUTH_NONE;
    g_autofree char *base = has_page ? request_public_url(caller) : NULL;
    g_autofree char *link =
        base != NULL ? g_strconcat(base, "/answers/", json_get_string(content, "id"), NULL) : NULL;
    json_set_string(content, "link", link);
}

static void
say_withheld(const Source *source, json_object *content)
{
    g_autofree char *section = source_settings(source)->upload_file != NULL
                                   ? g_strdup("uploads")
                                   : g_strconcat("source ", source_name(source), NULL);
    g_autofree char *text = g_strdup_printf(
        "The rows of this source may not go to an assistant, so do not guess the result. %s To let "
        "assistants see rows, an administrator sets mcp_share = rows under [%s] in Rowsay's settings.",
        json_get(content, "link") != NULL ? "Give the user the link, where they can see it."
                                          : "The user can see it by asking Rowsay, or by running the SQL.",
        section);
    json_set_string(content, "withheld", text);
}

/*
 * Only a conversation can run a choice's attempt. Such a choice is worth its label, if the user is to pick.
 */
static void
drop_attempts(json_object *content, gboolean asks_back)
{
    json_object *choices = json_get(content, "choices");
    for (gsize i = json_length(choices); i-- > 0;) {
        json_object *choice = json_at(choices, i);
        if (json_get(choice, "attempt") == NULL)
            continue;
        json_object_object_del(choice, "attempt");
        json_object_object_del(choice, "question");
        if (!asks_back)
            json_object_array_del_idx(choices, i, 1);
    }
}

static const char *
next_step(json_object *content)
{
    const char *status = json_get_string(content, "status");
    if (g_str_equal(status, "answered") || g_str_equal(status, "reply"))
        return NULL;
    if (json_get(content, "text") == NULL)
        return "Rowsay has no answer, and its reason may quote data that an assistant may not see. Ask again "
               "with the names that describe gives, or call query.";
    if (g_str_equal(status, "clarify"))
        return "Settle this, with the user if need be. Then ask a choice's question of its source, or ask in "
               "clearer words.";
    if (g_str_equal(status, "refused"))
        return "Rowsay only reads data. Ask for the rows concerned instead.";
    return "Ask again with the names that search or describe gives, or call query or run_sql.";
}

json_object *
result_of_answer(const Request *caller, json_object *answer)
{
    const char *name = json_get_string(answer, "source");
    const Source *source = name != NULL ? open_source(caller, name) : NULL;
    /* A source that is named and yet not found has gone since it answered: let as little out as can be. */
    static const SourceSettings closed = { 0 };
    if (name != NULL && source == NULL)
        json_object_object_del(answer, "sql");
    json_object *content =
        source != NULL ? share_answer(source_settings(source), db_dialect(source_pool(source)), answer)
                       : share_answer(name != NULL ? &closed : NULL, NULL, answer);
    const char *status = json_get_string(content, "status");
    drop_attempts(content, g_str_equal(status, "clarify"));
    if (!g_str_equal(status, "reply"))
        add_link(caller, content);
    if (json_get(answer, "sql") == NULL)
        json_object_object_del(content, "rows");
    else if (source != NULL && !share_allows(source_settings(source)->mcp_share, CONTENT_ROWS))
        say_withheld(source, content);
    json_set_string(content, "next", next_step(content));
    return content;
}

void
result_complete_sql(const Request *caller, json_object *arguments, json_object *reply)
{
    add_link(caller, reply);
    const char *name = json_get_string(arguments, "source");
    Source *source = (Source *)open_source(caller, g_strcmp0(name, "") != 0 ? name : NULL);
    if (json_get(reply, "rows") != NULL || source == NULL)
        return;
    const char *sql = json_get_string(arguments, "sql");
    g_autoptr(Registry) registry = source_registry(source, caller->deadline, NULL);
    g_autofree char *explanation = registry != NULL ? sql_explain(registry->schema, sql) : NULL;
    json_set_string(reply, "explanation", explanation);
    json_set_string(reply, "sql", sql);
    say_withheld(source, reply);
}

void
result_redact_error(const Request *caller, const char *name, GError *error)
{
    if (!error_is(error, ERROR_SQL) && !error_is(error, ERROR_SQL_UNKNOWN_NAME) &&
        !error_is(error, ERROR_SQL_REFUSED))
        return;
    const Source *source = open_source(caller, name);
    Share level = source != NULL ? source_settings(source)->mcp_share : (Share){ 0 };
    char *shown = share_text(level, CONTENT_DATA_ERROR, NULL, error->message);
    g_free(error->message);
    error->message = shown;
}

static json_object *
new_text_result(const char *text, gboolean is_error)
{
    json_object *result = json_object_new_object();
    json_object *block = json_push_object(json_add_array(result, "content"));
    json_set_string(block, "type", "text");
    json_set_string(block, "text", text);
    json_set_bool(result, "isError", is_error);
    return result;
}

/* Older clients read only the text. */
json_object *
result_new(json_object *content)
{
    const char *status = json_get_string(content, "status");
    json_object *result = new_text_result(json_text(content), g_strcmp0(status, "unanswered") == 0 ||
                                                                  g_strcmp0(status, "refused") == 0);
    json_set(result, "structuredContent", content);
    return result;
}

static const char *
advice_on(const GError *failure)
{
    static const struct {
        ErrorCode code;
        const char *advice;
    } advices[] = {
        { ERROR_BAD_REQUEST,
          "Mend the arguments. For \"source\", describe with no arguments lists the names." },
        { ERROR_NOT_FOUND, "describe with no arguments lists the sources, and with a source its tables." },
        { ERROR_SQL_REFUSED, "Send one SELECT that reads the source's own tables, with built-in functions." },
        { ERROR_SQL, "describe gives the source's engine, tables and columns." },
        { ERROR_SQL_UNKNOWN_NAME, "describe gives the source's tables and columns, and search finds them." },
        { ERROR_SQL_TIMEOUT, "Read fewer rows: filter on a key or a date, or join fewer tables." },
        { ERROR_SQL_COSTLY, "Read fewer rows: filter on a key or a date, or join fewer tables." },
        { ERROR_TOO_LARGE, "Send less, or ask for less." },
        { ERROR_RATE_LIMITED, "Tell the user, or wait before the next call." },
        { ERROR_BUSY, "Call again in a moment." },
        { ERROR_MODEL, "query and run_sql need no model." },
        { ERROR_MODEL_REPLY, "query and run_sql need no model." },
        { ERROR_MODEL_CONTEXT, "query and run_sql need no model." },
        { ERROR_MODEL_TIMEOUT, "query and run_sql need no model." },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(advices); i++) {
        if (error_is(failure, advices[i].code))
            return advices[i].advice;
    }
    return error_kind(failure)->status >= 500 ? "The call was not at fault. Tell the user, or try later."
                                              : NULL;
}

json_object *
result_of_failure(const GError *failure, const char *advice)
{
    const ErrorKind *kind = error_kind(failure);
    g_autofree char *valid = g_utf8_make_valid(failure->message, -1);
    g_autofree char *cause = text_shorten(valid, LONGEST_ERROR);
    g_autoptr(GString) text = g_string_new(kind->title);
    /* The cause of a fault on Rowsay's side may name a host or a login. */
    if (kind->status >= 500 && !error_is(failure, ERROR_BUSY)) {
        log_warning("%s", cause);
        g_string_append(text, ", and Rowsay's log has the cause");
    } else {
        g_string_append_printf(text, ": %s", cause);
    }
    if (!g_str_has_suffix(text->str, "?") && !g_str_has_suffix(text->str, "."))
        g_string_append_c(text, '.');
    if (advice == NULL || !error_is(failure, ERROR_BAD_REQUEST))
        advice = advice_on(failure);
    if (advice != NULL)
        g_string_append_printf(text, "\n%s", advice);
    return new_text_result(text->str, TRUE);
}
