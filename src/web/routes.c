#include "web/routes.h"

#include "base/text.h"
#include "web/account/handlers.h"
#include "web/account/usage.h"
#include "web/boards/handlers.h"
#include "web/chat/handlers.h"
#include "web/importing/handlers.h"
#include "web/inbox/handlers.h"
#include "web/knowledge/handlers.h"
#include "web/links/handlers.h"
#include "web/operator/handlers.h"
#include "web/quota.h"
#include "web/reply.h"
#include "web/reports/handlers.h"
#include "web/uploads/handlers.h"
#include "web/workflows/handlers.h"

#define PATH_SHOWN_CHARS 200

/*
 * A question is not marked slow: the pipeline admits it, and only if the cache has no answer.
 * Every route but the pages and /static is described in static/openapi.json.
 */
// clang-format off
static const Route routes[] = {
    /* method   path                             privilege    slow   handler              counts as */

    /* Questions, SQL and sources */
    { "POST",   "/api/v1/ask",                   USER_READER, FALSE, api_ask,             "ask" },
    { "POST",   "/api/v1/query",                 USER_READER, FALSE, api_query,           "query" },
    { "POST",   "/api/v1/complete",              USER_READER, TRUE,  api_complete },
    { "POST",   "/api/v1/search",                USER_READER, TRUE,  api_search,          "search" },
    { "POST",   "/api/v1/sql/validate",          USER_READER, TRUE,  api_sql_validate },
    { "POST",   "/api/v1/sql/execute",           USER_READER, TRUE,  api_sql_execute,     "sql" },
    { "GET",    "/api/v1/sources",               USER_READER, FALSE, api_sources },
    { "GET",    "/api/v1/sources/:name",         USER_READER, TRUE,  api_source },
    { "POST",   "/api/v1/sources/:name/changed", USER_ADMIN,  FALSE, api_source_changed },

    /* Assistants. Each tool runs one of the routes above, and counts as that does. */
    { "POST",   "/mcp",                          USER_READER, FALSE, api_mcp },
    { "GET",    "/answers/:id",                  USER_READER, FALSE, page_answer,         "rerun" },
    { "POST",   "/answers/:id/continue",         USER_READER, FALSE, page_answer_continue, "chat" },

    /* Teaching */
    { "POST",   "/api/v1/sources/:name/knowledge",        USER_CURATOR, TRUE,  api_knowledge_add,    "teach" },
    { "GET",    "/api/v1/sources/:name/knowledge",        USER_CURATOR, TRUE,  api_knowledge_export },
    { "GET",    "/knowledge",                             USER_CURATOR, FALSE, page_knowledge_start },
    { "GET",    "/sources/:name/knowledge",               USER_CURATOR, TRUE,  page_knowledge },
    { "GET",    "/sources/:name/knowledge/record",        USER_CURATOR, TRUE,  page_record,          "teach" },
    { "POST",   "/sources/:name/knowledge/record",        USER_CURATOR, TRUE,  page_record_change,   "teach" },
    { "GET",    "/sources/:name/knowledge/suggestion",    USER_CURATOR, TRUE,  page_suggestion,      "teach" },
    { "POST",   "/sources/:name/knowledge/suggestions",   USER_CURATOR, TRUE,  page_suggestions_decide },
    { "GET",    "/sources/:name/term",                    USER_READER,  TRUE,  page_term },

    /* Importing and mining */
    { "GET",    "/sources/:name/import",          USER_CURATOR, FALSE, page_import },
    { "POST",   "/sources/:name/import/model",    USER_CURATOR, TRUE,  page_import_model,    "teach", .takes_file = TRUE },
    { "POST",   "/sources/:name/import/log",      USER_CURATOR, TRUE,  page_import_log,      "teach", .takes_file = TRUE },
    { "POST",   "/sources/:name/import/database", USER_CURATOR, TRUE,  page_import_database, "teach" },

    /* Finding what to teach */
    { "GET",    "/inbox",                      USER_CURATOR, FALSE, page_inbox_first },
    { "GET",    "/sources/:name/inbox",        USER_CURATOR, TRUE,  page_inbox },
    { "POST",   "/sources/:name/inbox",        USER_CURATOR, TRUE,  page_inbox_act,    "teach" },
    { "POST",   "/sources/:name/inbox/offers", USER_CURATOR, TRUE,  page_inbox_offers, "teach" },
    { "GET",    "/sources/:name/checks",       USER_CURATOR, TRUE,  page_checks },
    { "POST",   "/sources/:name/checks",       USER_CURATOR, TRUE,  page_checks_act,   "teach" },
    { "GET",    "/start",                      USER_ADMIN,   FALSE, page_start_first },
    { "GET",    "/sources/:name/start",        USER_ADMIN,   TRUE,  page_start },
    { "POST",   "/sources/:name/start",        USER_ADMIN,   TRUE,  page_start_act,    "teach" },

    /* Uploaded spreadsheets */
    { "POST",   "/api/v1/uploads",               USER_READER, TRUE,  api_upload_add,      "upload", .streams_body = TRUE },
    { "GET",    "/api/v1/uploads",               USER_READER, FALSE, api_uploads },
    { "DELETE", "/api/v1/uploads",               USER_ADMIN,  TRUE,  api_uploads_delete },
    { "GET",    "/api/v1/uploads/:name",         USER_READER, TRUE,  api_upload },
    { "PUT",    "/api/v1/uploads/:name",         USER_READER, TRUE,  api_upload_replace,  "upload", .streams_body = TRUE },
    { "PATCH",  "/api/v1/uploads/:name",         USER_READER, TRUE,  api_upload_change,   "upload" },
    { "DELETE", "/api/v1/uploads/:name",         USER_READER, TRUE,  api_upload_delete },
    { "GET",    "/uploads",                      USER_READER, FALSE, page_uploads },
    { "POST",   "/uploads",                      USER_READER, TRUE,  page_upload_take,    "upload", .streams_body = TRUE },
    { "GET",    "/uploads/:name",                USER_READER, TRUE,  page_upload },
    { "POST",   "/uploads/:name",                USER_READER, TRUE,  page_upload_correct, "upload" },
    { "POST",   "/uploads/:name/replace",        USER_READER, TRUE,  page_upload_take,    "upload", .streams_body = TRUE },
    { "POST",   "/uploads/:name/share",          USER_READER, FALSE, page_upload_share },
    { "POST",   "/uploads/:name/delete",         USER_READER, TRUE,  page_upload_delete },

    /* Exports */
    { "GET",    "/answers/:id/export.csv",       USER_READER, TRUE,  export_csv,          "export" },
    { "GET",    "/answers/:id/export.json",      USER_READER, TRUE,  export_json,         "export" },
    { "GET",    "/answers/:id/export.xlsx",      USER_READER, TRUE,  export_xlsx,         "export" },

    /* Conversations, facts and feedback */
    { "POST",   "/api/v1/reasoning/chat",        USER_READER, FALSE, api_chat,            "chat" },
    { "GET",    "/api/v1/conversations",         USER_READER, FALSE, api_conversations },
    { "GET",    "/api/v1/conversations/:id",     USER_READER, FALSE, api_conversation },
    { "PATCH",  "/api/v1/conversations/:id",     USER_READER, FALSE, api_conversation_rename },
    { "DELETE", "/api/v1/conversations/:id",     USER_READER, FALSE, api_conversation_delete },
    { "GET",    "/api/v1/facts",                 USER_READER, FALSE, api_facts },
    { "DELETE", "/api/v1/facts/:id",             USER_READER, FALSE, api_fact_delete },
    { "POST",   "/api/v1/feedback",              USER_READER, TRUE,  api_feedback_give },
    { "GET",    "/api/v1/feedback",              USER_ADMIN,  FALSE, api_feedback_list },
    { "POST",   "/api/v1/feedback/:id/approve",  USER_ADMIN,  TRUE,  api_feedback_approve },
    { "POST",   "/api/v1/feedback/:id/dismiss",  USER_ADMIN,  FALSE, api_feedback_dismiss },
    { "POST",   "/api/v1/feedback/:id/retire",   USER_ADMIN,  FALSE, api_feedback_retire },

    /* Workflows and schedules */
    { "POST",   "/api/v1/workflows",             USER_READER, FALSE, api_workflow_start,  "workflow" },
    { "GET",    "/api/v1/workflows",             USER_READER, FALSE, api_workflows },
    { "GET",    "/api/v1/workflows/:id",         USER_READER, FALSE, api_workflow },
    { "POST",   "/api/v1/workflows/:id/retry",   USER_READER, FALSE, api_workflow_retry,  "workflow" },
    { "POST",   "/api/v1/workflows/:id/cancel",  USER_READER, FALSE, api_workflow_cancel },
    { "POST",   "/api/v1/schedules",             USER_READER, FALSE, api_schedule_add },
    { "GET",    "/api/v1/schedules",             USER_READER, FALSE, api_schedules },
    { "GET",    "/api/v1/schedules/:id",         USER_READER, FALSE, api_schedule },
    { "DELETE", "/api/v1/schedules/:id",         USER_READER, FALSE, api_schedule_delete },

    /* Boards and pins */
    { "POST",   "/api/v1/boards",                USER_READER, FALSE, api_board_add },
    { "GET",    "/api/v1/boards",                USER_READER, FALSE, api_boards },
    { "GET",    "/api/v1/boards/:id",            USER_READER, FALSE, api_board,           "askPinned" },
    { "PATCH",  "/api/v1/boards/:id",            USER_READER, FALSE, api_board_change },
    { "DELETE", "/api/v1/boards/:id",            USER_READER, FALSE, api_board_delete },
    { "POST",   "/api/v1/pins",                  USER_READER, TRUE,  api_pin_add },
    { "GET",    "/api/v1/pins",                  USER_READER, FALSE, api_pins },
    { "GET",    "/api/v1/pins/:id",              USER_READER, FALSE, api_pin,             "askPinned" },
    { "PATCH",  "/api/v1/pins/:id",              USER_READER, FALSE, api_pin_change },
    { "DELETE", "/api/v1/pins/:id",              USER_READER, FALSE, api_pin_delete },

    /* Reports and alerts */
    { "POST",   "/api/v1/reports",               USER_READER, TRUE,  api_report_add },
    { "GET",    "/api/v1/reports",               USER_READER, FALSE, api_reports },
    { "GET",    "/api/v1/reports/:id",           USER_READER, FALSE, api_report },
    { "PATCH",  "/api/v1/reports/:id",           USER_READER, TRUE,  api_report_change },
    { "DELETE", "/api/v1/reports/:id",           USER_READER, FALSE, api_report_delete },
    { "POST",   "/api/v1/reports/:id/run",       USER_READER, FALSE, api_report_run,      "report" },
    { "POST",   "/api/v1/reports/:id/test",      USER_READER, FALSE, api_report_test,     "report" },
    { "POST",   "/api/v1/reports/:id/stop",      USER_READER, FALSE, api_report_stop },
    { "GET",    "/reports",                      USER_READER, FALSE, page_reports },
    { "POST",   "/reports",                      USER_READER, TRUE,  page_report_add },
    { "GET",    "/reports/new",                  USER_READER, TRUE,  page_report_new,     "report" },
    { "GET",    "/reports/:id",                  USER_READER, FALSE, page_report },
    { "POST",   "/reports/:id",                  USER_READER, FALSE, page_report_act },
    { "POST",   "/reports/:id/send",             USER_READER, FALSE, page_report_send,    "report" },
    { "GET",    "/reports/:id/answer",           USER_READER, TRUE,  page_report_answer,  "report" },
    { "GET",    "/reports/:id/edit",             USER_READER, TRUE,  page_report_edit,    "report" },
    { "POST",   "/reports/:id/edit",             USER_READER, TRUE,  page_report_change },
    { "GET",    "/stop/:token",                  USER_ANYONE, FALSE, page_stop },
    { "POST",   "/stop/:token",                  USER_ANYONE, FALSE, page_stop_confirm },

    /* Shared links */
    { "POST",   "/api/v1/links",                 USER_READER, TRUE,  api_link_add },
    { "GET",    "/api/v1/links",                 USER_READER, FALSE, api_links },
    { "GET",    "/api/v1/links/:id",             USER_READER, TRUE,  api_link,            "link" },
    { "DELETE", "/api/v1/links/:id",             USER_READER, FALSE, api_link_revoke },

    /* Runs, health and metrics */
    { "GET",    "/healthz",                      USER_ANYONE, FALSE, health_alive },
    { "GET",    "/readyz",                       USER_READER, TRUE,  health_ready },
    { "GET",    "/metrics",                      USER_ADMIN,  FALSE, operator_metrics },
    { "GET",    "/api/v1/operator",              USER_ADMIN,  FALSE, api_operator },
    { "GET",    "/api/v1/runs",                  USER_READER, TRUE,  api_runs },
    { "GET",    "/api/v1/runs.csv",              USER_READER, TRUE,  api_runs_csv },
    { "GET",    "/api/v1/runs/:id",              USER_READER, TRUE,  api_run },
    { "POST",   "/api/v1/runs/:id/rerun",        USER_READER, TRUE,  api_run_again,       "rerun" },
    { "GET",    "/api/v1/usage",                 USER_READER, FALSE, api_usage },

    /* Signing in, and the account */
    { "GET",    "/sign-in",                      USER_ANYONE, FALSE, page_sign_in },
    { "POST",   "/sign-in",                      USER_ANYONE, TRUE,  page_sign_in_try },
    { "POST",   "/sign-out",                     USER_ANYONE, FALSE, page_sign_out },
    { "GET",    "/account",                      USER_READER, FALSE, page_account },
    { "POST",   "/account/password",             USER_READER, TRUE,  page_password_change },
    { "POST",   "/account/keys",                 USER_READER, FALSE, page_key_add },
    { "POST",   "/account/keys/:id/revoke",      USER_READER, FALSE, page_key_revoke },
    { "POST",   "/api/v1/keys",                  USER_READER, FALSE, api_key_add },
    { "GET",    "/api/v1/keys",                  USER_READER, FALSE, api_keys },
    { "DELETE", "/api/v1/keys/:id",              USER_READER, FALSE, api_key_revoke },

    /* Pages for asking */
    { "GET",    "/",                             USER_READER, FALSE, page_home },
    { "POST",   "/",                             USER_READER, FALSE, page_ask,            "chat" },
    { "GET",    "/conversations",                USER_READER, FALSE, page_history },
    { "GET",    "/conversations/:id",            USER_READER, FALSE, page_conversation },
    { "POST",   "/conversations/:id",            USER_READER, FALSE, page_ask,            "chat" },
    { "POST",   "/conversations/:id/feedback",   USER_READER, TRUE,  page_feedback },
    { "POST",   "/conversations/:id/rename",     USER_READER, FALSE, page_conversation_rename },
    { "POST",   "/conversations/:id/delete",     USER_READER, FALSE, page_conversation_delete },
    { "GET",    "/memory",                       USER_READER, FALSE, page_memory },
    { "POST",   "/memory/delete",                USER_READER, FALSE, page_memory_delete },
    { "POST",   "/memory/:id/delete",            USER_READER, FALSE, page_memory_delete },
    { "GET",    "/sources",                      USER_READER, FALSE, page_sources },
    { "GET",    "/sources/:name",                USER_READER, TRUE,  page_source },
    { "GET",    "/sources/:name/table",          USER_READER, TRUE,  page_table },
    { "GET",    "/links",                        USER_READER, FALSE, page_links },
    { "POST",   "/links",                        USER_READER, TRUE,  page_link_add },
    { "GET",    "/links/:id",                    USER_READER, TRUE,  page_link,           "link" },
    { "POST",   "/links/:id/revoke",             USER_READER, FALSE, page_link_revoke },
    { "POST",   "/links/:id/continue",           USER_READER, TRUE,  page_link_continue,  "link" },

    /* Pages of boards */
    { "GET",    "/boards",                       USER_READER, FALSE, page_boards },
    { "POST",   "/boards",                       USER_READER, FALSE, page_board_add },
    { "GET",    "/boards/:id",                   USER_READER, FALSE, page_board,          "askPinned" },
    { "POST",   "/boards/:id",                   USER_READER, FALSE, page_board_change },
    { "POST",   "/boards/:id/delete",            USER_READER, FALSE, page_board_delete },
    { "GET",    "/board",                        USER_READER, FALSE, page_default_board,  "askPinned" },
    { "POST",   "/board",                        USER_READER, TRUE,  page_pin_add },
    { "POST",   "/board/:id/unpin",              USER_READER, FALSE, page_pin_delete },
    { "GET",    "/pins/:id",                     USER_READER, FALSE, page_pin,            "askPinned" },
    { "POST",   "/pins/:id",                     USER_READER, FALSE, page_pin_change },
    { "POST",   "/pins/:id/continue",            USER_READER, FALSE, page_pin_continue,   "askPinned" },

    /* Pages for reviewing and operating */
    { "GET",    "/review",                       USER_ADMIN,  TRUE,  page_review },
    { "POST",   "/review/:id",                   USER_ADMIN,  TRUE,  page_review_decide },
    { "POST",   "/workflows/:id/retry",          USER_ADMIN,  FALSE, page_workflow_retry, "workflow" },
    { "GET",    "/operator",                     USER_ADMIN,  FALSE, page_operator },
    { "GET",    "/runs",                         USER_READER, TRUE,  page_runs },
    { "GET",    "/runs/:id",                     USER_READER, TRUE,  page_run },
    { "POST",   "/runs/:id/rerun",               USER_READER, TRUE,  page_run_again,      "rerun" },

    /* Files that are compiled in */
    { "GET",    "/static/:name",                 USER_ANYONE, FALSE, static_file },
    { "GET",    "/openapi.json",                 USER_ANYONE, FALSE, static_openapi },
};
// clang-format on

static gboolean
path_matches(const char *pattern, const char *path, char **argument)
{
    gsize fixed = strcspn(pattern, ":");
    if (pattern[fixed] == '\0' || strncmp(pattern, path, fixed) != 0)
        return pattern[fixed] == '\0' && g_str_equal(pattern, path);

    gsize length = strcspn(path + fixed, "/");
    if (length == 0 || !g_str_equal(strchrnul(pattern + fixed, '/'), path + fixed + length))
        return FALSE;
    g_free(*argument);
    *argument = g_utf8_make_valid(path + fixed, (gssize)length);
    return TRUE;
}

static void
fail_to_route(Request *request, GError **error)
{
    g_autoptr(GString) allowed = g_string_new(NULL);
    for (const Route *route = routes; route < routes + G_N_ELEMENTS(routes); route++) {
        if (path_matches(route->path, request->path, &request->argument))
            g_string_append_printf(allowed, "%s%s", allowed->len > 0 ? ", " : "",
                                   g_str_equal(route->method, "GET") ? "GET, HEAD" : route->method);
    }
    g_autofree char *valid = g_utf8_make_valid(request->path, -1);
    g_autofree char *path = text_shorten(valid, PATH_SHOWN_CHARS);
    if (allowed->len == 0) {
        g_set_error(error, ROWSAY_ERROR, ERROR_NOT_FOUND, "there is nothing at %s", path);
        return;
    }
    reply_add_header(request, "Allow", allowed->str);
    g_set_error(error, ROWSAY_ERROR, ERROR_METHOD, "%s takes only %s", path, allowed->str);
}

const Route *
route_find(Request *request, GError **error)
{
    const char *method = g_str_equal(request->method, "HEAD") ? "GET" : request->method;
    for (const Route *route = routes; route < routes + G_N_ELEMENTS(routes); route++) {
        if (g_str_equal(route->method, method) &&
            path_matches(route->path, request->path, &request->argument))
            return route;
    }
    fail_to_route(request, error);
    return NULL;
}

gboolean
route_run(Request *request, const Route *route, GError **error)
{
    request->takes_file = route->takes_file;
    if ((!route->streams_body && !request_read_body(request, error)) ||
        !quota_count_request(request, route, error))
        return FALSE;
    if (!route->slow)
        return route->handler(request, error);

    if (!services_begin_slow(request->services, error))
        return FALSE;
    gboolean replied = route->handler(request, error);
    services_end_slow(request->services);
    return replied;
}
