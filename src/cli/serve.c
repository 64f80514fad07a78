/* The command `rowsay serve`. */
#include "cli/cli.h"
#include "server/server.h"

static ExitStatus
serve(Invocation *invocation, G_GNUC_UNUSED GError **error)
{
    return server_run(g_steal_pointer(&invocation->settings));
}

const Command command_serve = {
    .name = "serve",
    .summary = "Serve FastCGI in the foreground; TERM drains and stops, HUP reloads",
    .needs = NEEDS_SETTINGS,
    .run = serve,
};
