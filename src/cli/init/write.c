/* Writes the settings and the password's file for `rowsay init`. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/error.h"
#include "catalog/share/share.h"
#include "cli/init/setup.h"

#define PASSWORD_SUFFIX ".password"
#define SOCKET_NAME "/rowsay.sock"

static void
append_server(GString *text, const Setup *setup)
{
    /* Relative if it can be, so that the folder may move. */
    g_autofree char *parent = g_path_get_dirname(setup->state);
    g_autofree char *base = g_path_get_basename(setup->state);
    g_string_append_printf(text, "[server]\nstate = %s\n",
                           g_str_equal(parent, setup->folder) ? base : setup->state);
    if (setup->service != NULL)
        g_string_append(text,
                        "# local: accounts from \"rowsay user add\". proxy: nginx signs people in.\n"
                        "auth = local\n"
                        "admin_groups = admins\n"
                        "# The socket comes from systemd. Without systemd, set listen and socket_group.\n");
    else
        g_string_append_printf(
            text,
            "# Whoever reaches the socket is an administrator. For colleagues: local or proxy.\n"
            "auth = none\n"
            "listen = unix:%s" SOCKET_NAME "\n",
            setup->state);
}

void
setup_append_source(const Setup *setup, GString *text)
{
    g_string_append_printf(text, "\n[source %s]\nurl = %s\n", setup->name, setup->url);
    if (setup->password != NULL)
        g_string_append_printf(text, "password_file = %s" PASSWORD_SUFFIX "\n", setup->name);
    g_string_append_printf(text,
                           "# What the tables and your terms mean; \"rowsay schema draft\" starts the file.\n"
                           "#schema_file = %s-schema.md\n"
                           "# What a model may see: schema, values or rows.\n"
                           "share = %s\n",
                           setup->existing != NULL ? setup->name : "app",
                           share_names[share_of_new_source(setup->existing)]);
}

static char *
settings_text(const Setup *setup)
{
    GString *text =
        g_string_new("# \"man rowsay.conf\" describes every key, and \"rowsay check\" tries them.\n\n");
    append_server(text, setup);
    setup_append_source(setup, text);
    model_choice_append(&setup->model, g_string_append_c(text, '\n'));
    return g_string_free(text, FALSE);
}

/* NULL if there is no password. */
static char *
password_path(const Setup *setup)
{
    return setup->password == NULL ? NULL
                                   : g_strdup_printf("%s/%s" PASSWORD_SUFFIX, setup->folder, setup->name);
}

static gboolean
fail_to_write(const char *path, GError **error)
{
    if (errno == EEXIST)
        return fail_with(error, ERROR_CONFLICT,
                         "%s exists, and init overwrites nothing: edit it, remove it, or give --config with "
                         "a file in another folder",
                         path);
    return fail_with(error, ERROR_SETTINGS, "cannot write %s: %s", path, g_strerror(errno));
}

static gboolean
check_absent(const char *path, GError **error)
{
    struct stat status;
    if (path == NULL || lstat(path, &status) != 0)
        return TRUE;
    errno = EEXIST;
    return fail_to_write(path, error);
}

static gboolean
check_one_line(const char *what, const char *value, GError **error)
{
    return value == NULL || (g_utf8_validate(value, -1, NULL) && strpbrk(value, "\r\n") == NULL) ||
           fail_with(error, ERROR_BAD_REQUEST, "%s must be one line of UTF-8", what);
}

/* The state folder is made at first use, so its nearest ancestor that exists must be writable. */
static gboolean
check_state(const char *state, GError **error)
{
    g_autofree char *inside = g_build_filename(state, ".", NULL);
    if (access(inside, W_OK) == 0)
        return TRUE;
    if (errno != ENOENT)
        return fail_with(error, ERROR_SETTINGS, "cannot keep the state in %s: %s; give another --state",
                         state, g_strerror(errno));
    g_autofree char *parent = g_path_get_dirname(state);
    return check_state(parent, error);
}

static gboolean
check_socket(const Setup *setup, GError **error)
{
    gsize most = sizeof((struct sockaddr_un){ 0 }).sun_path - sizeof SOCKET_NAME;
    return setup->service != NULL || strlen(setup->state) <= most ||
           fail_with(error, ERROR_BAD_REQUEST,
                     "the state folder holds a socket, so its path may have at most %zu bytes; give a "
                     "shorter --state",
                     most);
}

static gboolean
check_new_settings(const Setup *setup, GError **error)
{
    if (g_file_test(setup->path, G_FILE_TEST_IS_REGULAR))
        return fail_with(
            error, ERROR_CONFLICT,
            "%s exists, and init overwrites nothing: give --add to add this source to it, or --config with "
            "a file in another folder",
            setup->path);
    return check_absent(setup->path, error) && check_state(setup->state, error) && check_socket(setup, error);
}

gboolean
setup_check_writing(const Setup *setup, GError **error)
{
    g_autofree char *password_file = password_path(setup);
    return check_one_line("the URL", setup->url, error) &&
           check_one_line("the password", setup->password, error) &&
           check_one_line("the settings' path", setup->path, error) &&
           check_one_line("the state folder's path", setup->state, error) &&
           check_one_line("--model", setup->model.name, error) &&
           check_one_line("--model-url", setup->model.url, error) &&
           check_one_line("--key-env", setup->model.key_variable, error) &&
           model_choice_check(&setup->model, error) &&
           (setup->existing != NULL ? setup_check_adding(setup, error) : check_new_settings(setup, error)) &&
           check_absent(password_file, error);
}

static gboolean
write_private(const Setup *setup, const char *path, const char *text, GError **error)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd < 0)
        return fail_to_write(path, error);
    gboolean written = (setup->service == NULL ||
                        (fchown(fd, (uid_t)-1, setup->service->group) == 0 && fchmod(fd, 0640) == 0)) &&
                       dprintf(fd, "%s", text) >= 0;
    if (close(fd) == 0 && written)
        return TRUE;
    fail_to_write(path, error);
    unlink(path);
    return FALSE;
}

gboolean
setup_write(const Setup *setup, GError **error)
{
    if (g_mkdir_with_parents(setup->folder, 0755) != 0)
        return fail_to_write(setup->folder, error);
    g_autofree char *password_file = password_path(setup);
    g_autofree char *line = g_strconcat(setup->password != NULL ? setup->password : "", "\n", NULL);
    if (password_file != NULL && !write_private(setup, password_file, line, error))
        return FALSE;
    g_autofree char *text = setup->existing == NULL ? settings_text(setup) : NULL;
    if (text != NULL ? write_private(setup, setup->path, text, error) : setup_add_source(setup, error))
        return TRUE;
    if (password_file != NULL)
        unlink(password_file);
    return FALSE;
}
