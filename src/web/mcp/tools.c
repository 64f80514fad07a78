#include "web/mcp/tools.h"

#include "base/fields.h"
#include "web/mcp/fit.h"
#include "web/mcp/relay.h"
#include "web/mcp/results.h"

/* Gives what the assistant gets. `relay` comes with the tool's arguments as its body. */
typedef json_object *Tool(const Request *caller, Relay relay, GError **error);

static json_object *
run_for_answer(const Request *caller, Relay relay, GError **error)
{
    g_autoptr(json_object) answer = relay_to_route(caller, &relay, error);
    if (answer != NULL)
        return result_of_answer(caller, answer);
    result_redact_error(caller, json_get_string(relay.body, "source"), *error);
    return NULL;
}

static json_object *
run_sql(const Request *caller, Relay relay, GError **error)
{
    json_object *reply = relay_to_route(caller, &relay, error);
    if (reply != NULL)
        result_complete_sql(caller, relay.body, reply);
    return reply;
}

static json_object *
search(const Request *caller, Relay relay, GError **error)
{
    json_object *found = relay_to_route(caller, &relay, error);
    if (found != NULL && json_length(json_get(found, "tables")) + json_length(json_get(found, "terms")) == 0)
        json_set_string(found, "next", "Nothing matches. Try other words, or call describe for all tables.");
    return found;
}

static char *
query_for_tables(json_object *names)
{
    GString *query = g_string_new("tables=");
    for (gsize i = 0; i < json_length(names); i++)
        g_string_append_uri_escaped(g_string_append(query, i > 0 ? "," : ""),
                                    json_object_get_string(json_at(names, i)), NULL, FALSE);
    return g_string_free(query, FALSE);
}

/* All of a large source's tables say more than the columns of its first few. */
static void
leave_out_columns(json_object *described)
{
    json_object *tables = json_get(described, "tables");
    if (json_length(tables) < 2 || fit_is_small_enough(described))
        return;
    for (gsize i = 0; i < json_length(tables); i++) {
        static const char *const details[] = { "columns", "primary_key", "kind" };
        for (gsize j = 0; j < G_N_ELEMENTS(details); j++)
            json_object_object_del(json_at(tables, i), details[j]);
    }
    json_object_object_del(described, "keys");
    json_set_string(described, "next",
                    "The columns and keys are too many to list. Call describe with a few \"tables\"; search "
                    "finds the right ones.");
}

static json_object *
describe(const Request *caller, Relay relay, GError **error)
{
    const char *source = NULL;
    json_object *names = NULL;
    const Field fields[] = { { "source", .text = &source }, { "tables", .names = &names }, { NULL } };
    if (!fields_read_object(relay.body, fields, error))
        return NULL;
    if (source == NULL && json_length(names) == 0)
        return relay_to_route(caller, &(Relay){ "GET", "/api/v1/sources" }, error);

    g_autofree char *query = query_for_tables(names);
    json_object *described = relay_to_route(caller, &(Relay){ "GET", relay.path, source, query }, error);
    if (described != NULL) {
        json_object_object_del(described, "version");
        leave_out_columns(described);
    }
    return described;
}

static const struct {
    const char *name;
    const char *path;
    Tool *run;
    const char *advice; /* for a bad request */
} tools[] = {
    { "ask", "/api/v1/ask", run_for_answer },
    { "search", "/api/v1/search", search },
    { "describe", "/api/v1/sources/:name", describe },
    { "query", "/api/v1/query", run_for_answer,
      "describe gives the names of sources, tables, columns and terms, and an answer of ask has a query to "
      "start "
      "from." },
    { "run_sql", "/api/v1/sql/execute", run_sql },
};

static void
log_call(const Request *caller, const char *tool, json_object *content, const GError *failure)
{
    if (!log_enabled(LOG_LEVEL_INFO))
        return;
    g_autoptr(json_object) fields = json_object_new_object();
    json_set_string(fields, "tool", tool);
    json_set_string(fields, "user", caller->user.name);
    json_set_string(fields, "run", json_get_string(content, "id"));
    json_set_int(fields, "rows", (gint64)json_length(json_get(content, "rows")));
    json_set_string(fields, "error", failure != NULL ? error_kind(failure)->code : NULL);
    log_fields(LOG_LEVEL_INFO, "tool", fields);
}

static json_object *
run_tool(const Request *caller, const McpMessage *message, gsize tool, json_object *arguments)
{
    const char *traceparent = json_get_string(message->meta, "traceparent");
    const Relay relay = { "POST", tools[tool].path, .body = arguments,
                          .traceparent = traceparent != NULL ? traceparent
                                                             : request_variable(caller, "HTTP_TRACEPARENT") };
    g_autoptr(GError) failure = NULL;
    json_object *content = tools[tool].run(caller, relay, &failure);
    if (content != NULL)
        fit_for_assistant(content);
    log_call(caller, tools[tool].name, content, failure);
    return content != NULL ? result_new(content) : result_of_failure(failure, tools[tool].advice);
}

json_object *
tools_call(const Request *caller, const McpMessage *message, GError **error)
{
    json_object *given = json_get(message->params, "arguments");
    g_autoptr(json_object) arguments = given != NULL ? json_object_get(given) : json_object_new_object();
    if (!json_object_is_type(arguments, json_type_object)) {
        g_set_error(error, MCP_ERROR, MCP_INVALID_PARAMS, "\"arguments\" must be an object");
        return NULL;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(tools); i++) {
        if (g_strcmp0(tools[i].name, json_get_string(message->params, "name")) == 0)
            return run_tool(caller, message, i, arguments);
        g_ptr_array_add(names, (gpointer)tools[i].name);
    }
    g_autofree char *known = text_list(names, "or");
    g_set_error(error, MCP_ERROR, MCP_INVALID_PARAMS, "there is no such tool; \"name\" must be %s", known);
    return NULL;
}
