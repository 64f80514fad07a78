/* The commands `rowsay backup`, `rowsay store copy` and `rowsay store new`. */
#include <stdio.h>

#include "cli/cli.h"
#include "store/copy.h"

static ExitStatus
report_rows(gint64 rows)
{
    if (rows < 0)
        return EXIT_FAILED;
    printf("Copied %" G_GINT64_FORMAT " %s.\n", rows, rows == 1 ? "row" : "rows");
    return EXIT_DONE;
}

/* Opening a missing store would make an empty one, and copying that would look like success. */
static gboolean
check_file(const char *state, GError **error)
{
    g_autofree char *path = g_build_filename(state, STORE_FILE, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) ||
           fail_with(error, ERROR_STORE, "there is no store at %s", path);
}

static ExitStatus
back_up(Invocation *invocation, GError **error)
{
    const ServerSettings *server = &invocation->settings->server;
    if (server->store == NULL && !check_file(server->state, error))
        return EXIT_FAILED;
    return report_rows(store_backup(invocation->services->store, invocation->operands[0], error));
}

static ExitStatus
copy(Invocation *invocation, GError **error)
{
    const ServerSettings *server = &invocation->settings->server;
    if (server->store == NULL) {
        g_set_error(error, ROWSAY_ERROR, ERROR_SETTINGS,
                    "%s: first set store = postgresql://… under [server]", invocation->settings->path);
        return EXIT_FAILED;
    }
    if (!check_file(server->state, error))
        return EXIT_FAILED;
    g_autoptr(Store) local = store_new(server->state, NULL, NULL);
    return report_rows(store_copy(local, invocation->services->store, error));
}

static ExitStatus
create(Invocation *invocation, GError **error)
{
    if (!store_create(invocation->services->store, error))
        return EXIT_FAILED;
    puts("Made a new store, with no accounts, conversations or runs.");
    return EXIT_DONE;
}

const Command command_backup = {
    .name = "backup",
    .operands = "FILE",
    .summary = "Copy the store into a new SQLite file",
    .needs = NEEDS_SERVICES,
    .run = back_up,
};

const Command command_store_copy = {
    .name = "store copy",
    .summary = "Copy the state folder's store to PostgreSQL",
    .needs = NEEDS_SERVICES,
    .run = copy,
};

const Command command_store_new = {
    .name = "store new",
    .summary = "Start afresh where the store has been lost",
    .needs = NEEDS_SERVICES,
    .run = create,
};
