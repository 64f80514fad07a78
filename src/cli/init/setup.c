#include "cli/init/setup.h"

#include <unistd.h>

#include "base/error.h"
#include "base/text.h"
#include "db/url.h"

#define SYSTEM_STATE "/var/lib/rowsay"
#define MAX_NAME_LENGTH 40

/*
 * Whoever can write in the system's folder, which the package makes, sets up the service. Others get the
 * current folder.
 */
static char *
choose_path(const char *config, GError **error)
{
    const char *path = config != NULL ? config : g_getenv("ROWSAY_CONFIG");
    if (path == NULL || *path == '\0')
        path = access(SYSTEM_FOLDER, W_OK) == 0 ? SYSTEM_FOLDER "/" SETTINGS_NAME : SETTINGS_NAME;
    if (g_str_has_suffix(path, "/") || g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail_null(error, ERROR_BAD_REQUEST, "%s is a folder; name a file in it, such as %s", path,
                         SETTINGS_NAME);
    return g_canonicalize_filename(path, NULL);
}

gboolean
setup_is_for_system(const Setup *setup)
{
    return g_str_equal(setup->path, SYSTEM_FOLDER "/" SETTINGS_NAME);
}

static char *
choose_state(const Setup *setup, const char *state)
{
    if (state != NULL && *state != '\0')
        return g_canonicalize_filename(state, NULL);
    gboolean for_system = setup_is_for_system(setup) && geteuid() == 0;
    return for_system ? g_strdup(SYSTEM_STATE) : g_build_filename(setup->folder, "state", NULL);
}

/* "Café Sales.db" gives "cafe_sales". */
static char *
name_after(const char *database)
{
    g_autofree char *base = g_filename_display_basename(database != NULL ? database : "");
    g_autofree char *folded = text_fold(base);
    folded[MIN(strcspn(folded, "."), MAX_NAME_LENGTH)] = '\0';
    g_strcanon(folded, G_CSET_a_2_z G_CSET_DIGITS "-", '_');
    const char *name = folded + strspn(folded, "_-");
    return g_strdup(*name != '\0' ? name : "main");
}

static void
take_file(Setup *setup, const char *path)
{
    setup->file = g_canonicalize_filename(path, NULL);
    g_autofree char *escaped = g_uri_escape_string(setup->file, "/", TRUE);
    setup->url = g_strconcat("sqlite:", escaped, NULL);
    setup->name = name_after(setup->file);
}

static gboolean
take_file_url(Setup *setup, const char *text, GError **error)
{
    g_autoptr(DbUrl) url = db_url_parse_file(text, NULL, error);
    if (url != NULL)
        take_file(setup, url->database);
    return url != NULL;
}

static gboolean
take_server_url(Setup *setup, const char *text, GError **error)
{
    g_autoptr(DbUrl) url = db_url_parse_server(text, setup->folder, error);
    if (url == NULL)
        return FALSE;
    setup->name = name_after(url->database);
    setup->password = g_strdup(url->password);

    GString *kept = g_string_new(text);
    if (url->password != NULL) {
        const char *colon = strchr(strstr(text, "://") + 1, ':');
        g_string_erase(kept, colon - text, strchr(colon, '@') - colon);
    }
    setup->url = g_string_free(kept, FALSE);
    return TRUE;
}

static gboolean
take_database(Setup *setup, const char *database, GError **error)
{
    if (g_file_test(database, G_FILE_TEST_IS_REGULAR)) {
        take_file(setup, database);
        return TRUE;
    }
    if (g_strcmp0(g_uri_peek_scheme(database), "sqlite") == 0)
        return take_file_url(setup, database, error);
    if (strstr(database, "://") != NULL)
        return take_server_url(setup, database, error);
    return fail_with(error, ERROR_BAD_REQUEST,
                     "the database is neither a SQLite file that exists nor a URL, such as "
                     "postgresql://USER@HOST/DATABASE, mysql://USER@HOST/DATABASE or "
                     "trino://USER@HOST/CATALOG/SCHEMA");
}

static gboolean
take_name(Setup *setup, const char *name, GError **error)
{
    if (name == NULL)
        return TRUE;
    g_free(setup->name);
    setup->name = name_after(name);
    return g_str_equal(setup->name, name) ||
           fail_with(error, ERROR_BAD_REQUEST,
                     "--name takes up to %d small letters, digits, - and _, such as %s", MAX_NAME_LENGTH,
                     setup->name);
}

Setup *
setup_new(const char *database, const SetupChoice *choice, GError **error)
{
    g_autoptr(Setup) setup = g_new0(Setup, 1);
    setup->path = choose_path(choice->config, error);
    if (setup->path == NULL)
        return NULL;
    setup->folder = g_path_get_dirname(setup->path);
    setup->existing = choice->adds ? settings_load(setup->path, error) : NULL;
    if (choice->adds && setup->existing == NULL)
        return NULL;
    setup->state = choose_state(setup, choice->adds ? setup->existing->server.state : choice->state);
    setup->service = owner_find(setup->state);
    return take_database(setup, database, error) && take_name(setup, choice->name, error)
               ? g_steal_pointer(&setup)
               : NULL;
}

void
setup_free(Setup *setup)
{
    g_free(setup->path);
    g_free(setup->folder);
    g_free(setup->state);
    g_clear_pointer(&setup->service, owner_free);
    g_free(setup->name);
    g_free(setup->url);
    g_free(setup->file);
    g_free(setup->password);
    g_clear_pointer(&setup->existing, settings_free);
    g_free(setup);
}
