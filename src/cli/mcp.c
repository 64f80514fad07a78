/* The command `rowsay mcp`: MCP on standard input and output, one message on each line. */
#include "web/mcp/mcp.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/array.h"
#include "cli/cli.h"
#include "cli/index.h"
#include "cli/user_input.h"
#include "jobs/work.h"

#define MOST_AT_ONCE 8
#define MOST_WAITING 128

static char *user_name;

static const GOptionEntry options[] = {
    { "user", 'u', 0, G_OPTION_ARG_FILENAME, &user_name, "Act with this user's access rules and limits",
      "NAME" },
    G_OPTION_ENTRY_NULL,
};

/* A tool's call, which runs beside the reading of further messages. */
typedef struct {
    McpMessage message;
    char *id;       /* as JSON text */
    int sockets[2]; /* the first is the deadline's, which takes a shutdown of the second for a cancellation */
} PendingCall;

typedef struct {
    Services *services;
    GThreadPool *threads;
    GPtrArray *calls;     /* PendingCall */
    pthread_mutex_t lock; /* for `calls` */
    pthread_cond_t call_ended;
    pthread_mutex_t indexing;
} StdioServer;

static void
write_line(G_GNUC_UNUSED gpointer context, G_GNUC_UNUSED const char *event, const char *line)
{
    flockfile(stdout);
    puts(line);
    fflush(stdout);
    funlockfile(stdout);
}

static void
write_failure(const McpMessage *message, const GError *failure)
{
    g_autoptr(json_object) response = mcp_error_response(message, failure);
    write_line(NULL, NULL, json_text(response));
}

static void
write_progress(gpointer deadline, const char *event, const char *line)
{
    if (!deadline_cancelled(*(const Deadline *)deadline))
        write_line(NULL, event, line);
}

/* The account is read for each request, so that a change of groups or a removal holds at once. */
static void
respond(Services *services, const McpMessage *message, int cancel_socket)
{
    const Transport transport = { .variables = (char *[]){ NULL }, .client_fd = cancel_socket };
    g_auto(Request) caller;
    request_begin(&caller, services, &transport);
    g_autoptr(GError) failure = NULL;
    json_object *result = NULL;
    caller.account = work_find_owner(services->store, user_name, &failure);
    if (caller.account != NULL) {
        caller.user = account_user(caller.account);
        caller.privilege = USER_READER;
        CatalogUse use;
        catalog_begin_use(services->catalog, &use);
        result = mcp_handle(&caller, message, (Listener){ write_progress, &caller.deadline }, &failure);
        catalog_end_use(services->catalog, &use);
    } else {
        failure->code = MCP_INTERNAL_ERROR;
    }
    g_autoptr(json_object) response =
        result != NULL ? mcp_response(message, result) : mcp_error_response(message, failure);
    if (!deadline_cancelled(caller.deadline))
        write_line(NULL, NULL, json_text(response));
}

/* Not at the start, nor for the list of sources: a client gives up on a server that is slow to greet it. */
static void
index_for(StdioServer *server, json_object *params)
{
    const char *source = json_get_string(json_get(params, "arguments"), "source");
    if (source == NULL && g_strcmp0(json_get_string(params, "name"), "describe") == 0)
        return;
    pthread_mutex_lock(&server->indexing);
    index_missing(server->services->catalog, source);
    pthread_mutex_unlock(&server->indexing);
}

static void
run_call(gpointer data, gpointer context)
{
    PendingCall *call = data;
    StdioServer *server = context;
    index_for(server, call->message.params);
    respond(server->services, &call->message, call->sockets[0]);

    pthread_mutex_lock(&server->lock);
    g_ptr_array_remove(server->calls, call);
    pthread_cond_signal(&server->call_ended);
    pthread_mutex_unlock(&server->lock);
    close(call->sockets[0]);
    close(call->sockets[1]);
    mcp_message_clear(&call->message);
    g_free(call->id);
    g_free(call);
}

/* Takes what `message` holds. */
static gboolean
start_call(StdioServer *server, McpMessage *message, GError **error)
{
    PendingCall call = { *message };
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, call.sockets) != 0)
        return mcp_fail(error, MCP_INTERNAL_ERROR, "cannot start the call: %s", g_strerror(errno));
    call.id = g_strdup(json_text(message->id));
    *message = (McpMessage){ 0 };
    PendingCall *pending = g_memdup2(&call, sizeof call);

    pthread_mutex_lock(&server->lock);
    while (server->calls->len >= MOST_WAITING)
        pthread_cond_wait(&server->call_ended, &server->lock);
    g_ptr_array_add(server->calls, pending);
    pthread_mutex_unlock(&server->lock);
    g_thread_pool_push(server->threads, pending, NULL);
    return TRUE;
}

static void
cancel_call(StdioServer *server, json_object *id)
{
    pthread_mutex_lock(&server->lock);
    FOR_EACH (const PendingCall, call, server->calls) {
        if (g_str_equal(call->id, json_text(id)))
            shutdown(call->sockets[1], SHUT_RDWR);
    }
    pthread_mutex_unlock(&server->lock);
}

static gboolean
take_line(StdioServer *server, const GString *line, McpMessage *message, GError **error)
{
    if (line->len > BODY_MAX_BYTES)
        return mcp_fail(error, MCP_INVALID_REQUEST, "the message is larger than the limit of %d MB",
                        BODY_MAX_BYTES >> 20);
    if (!mcp_message_read(message, line->str, line->len, error))
        return FALSE;
    if (mcp_message_is_request(message) && mcp_is_slow(message))
        return start_call(server, message, error);
    if (mcp_message_is_request(message))
        respond(server->services, message, -1);
    else if (g_strcmp0(message->method, "notifications/cancelled") == 0)
        cancel_call(server, json_get(message->params, "requestId"));
    return TRUE;
}

/* Keeps one byte more than the limit of a longer line. FALSE at the end of the input. */
static gboolean
read_line(GString *line)
{
    int byte = 0;
    g_string_truncate(line, 0);
    while ((byte = getchar_unlocked()) != EOF && byte != '\n') {
        if (line->len <= BODY_MAX_BYTES)
            g_string_append_c(line, (char)byte);
    }
    return byte != EOF || line->len > 0;
}

static ExitStatus
serve_stdio(Invocation *invocation, GError **error)
{
    if (!user_input_check_user(user_name, error))
        return EXIT_MISUSE;
    g_autoptr(Account) account = work_find_owner(invocation->services->store, user_name, error);
    if (account == NULL)
        return EXIT_FAILED;
    catalog_trust_nameless(invocation->services->catalog);

    g_autoptr(GPtrArray) calls = g_ptr_array_new();
    StdioServer server = {
        invocation->services,     NULL, calls, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
        PTHREAD_MUTEX_INITIALIZER
    };
    server.threads = g_thread_pool_new(run_call, &server, MOST_AT_ONCE, FALSE, NULL);
    g_autoptr(GString) line = g_string_new(NULL);
    while (read_line(line)) {
        g_auto(McpMessage) message = { 0 };
        g_autoptr(GError) failure = NULL;
        if (strspn(line->str, " \t\r") < line->len && !take_line(&server, line, &message, &failure))
            write_failure(&message, failure);
    }
    /* The calls under way are finished, so that a script can pipe its requests in. */
    g_thread_pool_free(server.threads, FALSE, TRUE);
    return EXIT_DONE;
}

const Command command_mcp = {
    .name = "mcp",
    .summary = "Serve an assistant over MCP, on standard input and output",
    .options = options,
    .needs = NEEDS_SERVICES,
    .run = serve_stdio,
};
