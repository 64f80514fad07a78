/* `rowsay init --add`: one more source at the end of settings that exist. No byte before it changes. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/array.h"
#include "base/error.h"
#include "cli/init/setup.h"

static gboolean
has_roles(const Setup *setup)
{
    return setup->existing->roles->len > 0;
}

gboolean
setup_check_adding(const Setup *setup, GError **error)
{
    const Members *admins = &setup->existing->server.admins;
    FOR_EACH (const SourceSettings, source, setup->existing->sources) {
        if (g_ascii_strcasecmp(source->head.name, setup->name) == 0)
            return fail_with(error, ERROR_CONFLICT,
                             "%s:%u: there is a source \"%s\" already; give another --name", setup->path,
                             source->head.line, source->head.name);
    }
    if (has_roles(setup) && admins->users[0] == NULL && admins->groups[0] == NULL)
        return fail_with(
            error, ERROR_BAD_REQUEST,
            "these settings limit who sees a source, so a new one is for administrators alone at first; "
            "set admins or admin_groups in [server]");
    return access(setup->path, W_OK) == 0 ||
           fail_with(error, ERROR_SETTINGS, "cannot write %s: %s", setup->path, g_strerror(errno));
}

static void
append_names(GString *text, const char *key, GStrv names)
{
    g_autofree char *list = g_strjoinv(", ", names);
    if (*list != '\0')
        g_string_append_printf(text, "%s = %s\n", key, list);
}

/* Where roles limit who sees a source, a new one is for administrators. */
static char *
added_text(const Setup *setup)
{
    GString *text = g_string_new(NULL);
    setup_append_source(setup, text);
    if (has_roles(setup)) {
        g_string_append_printf(
            text, "\n# Nobody else sees this source until you add a role for them.\n[access %s admins]\n",
            setup->name);
        append_names(text, "users", setup->existing->server.admins.users);
        append_names(text, "groups", setup->existing->server.admins.groups);
    }
    return g_string_free(text, FALSE);
}

/* Appending keeps the file's owner, mode and links. What was written is cut off again if the whole does not
 * load. */
gboolean
setup_add_source(const Setup *setup, GError **error)
{
    g_autofree char *text = added_text(setup);
    struct stat before;
    int fd = open(setup->path, O_WRONLY | O_APPEND | O_CLOEXEC);
    gboolean is_open = fd >= 0 && fstat(fd, &before) == 0;
    gboolean is_written =
        (is_open && dprintf(fd, "%s", text) >= 0 && fsync(fd) == 0) ||
        fail_with(error, ERROR_SETTINGS, "cannot write %s: %s", setup->path, g_strerror(errno));
    g_autoptr(Settings) whole = is_written ? settings_load(setup->path, error) : NULL;
    if (whole == NULL && is_open && ftruncate(fd, before.st_size) != 0)
        g_prefix_error(error, "the end of the settings needs mending by hand: ");
    if (fd >= 0)
        close(fd);
    return whole != NULL;
}
