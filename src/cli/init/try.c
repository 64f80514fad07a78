/* Tries the database for `rowsay init`, as the account that will serve. */
#include "base/error.h"
#include "base/folder.h"
#include "cli/init/setup.h"

#define PASSWORD_VARIABLE "ROWSAY_INIT_PASSWORD"

static guint
count_tables(const Settings *settings, DbFacts *facts, GError **error)
{
    g_autoptr(DbPool) pool = db_pool_new(settings, settings->sources->pdata[0], error);
    if (pool == NULL || !db_probe(pool, DEADLINE_NONE, facts, error))
        return 0;
    g_autoptr(Schema) schema = db_describe(pool, DEADLINE_NONE, error);
    if (schema == NULL)
        return 0;
    if (schema->tables->len == 0)
        return fail_with(error, ERROR_SOURCE,
                         "no table is readable; look at the database's name and the grants");
    return schema->tables->len;
}

/* A pool needs a state folder, and takes a password from a file or the environment. */
static guint
try_with_scratch_state(const Setup *setup, DbFacts *facts, GError **error)
{
    g_autofree char *scratch = g_dir_make_tmp("rowsay-init-XXXXXX", error);
    if (scratch == NULL)
        return 0;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "[server]\nstate = %s\n[source %s]\nurl = %s\n", scratch, setup->name, setup->url);
    if (setup->password != NULL) {
        g_setenv(PASSWORD_VARIABLE, setup->password, TRUE);
        g_string_append(text, "password_env = " PASSWORD_VARIABLE "\n");
    }
    g_autoptr(Settings) settings = settings_parse(text->str, setup->path, error);
    guint tables = settings == NULL ? 0 : count_tables(settings, facts, error);
    folder_remove(scratch);
    return tables;
}

static gboolean
act_as_service(const Setup *setup, GError **error)
{
    return setup->service == NULL || owner_visit(setup->service, error);
}

static void
stop_acting(const Setup *setup, GError **error)
{
    if (setup->service != NULL)
        owner_leave();
    owner_explain(setup->service, error);
}

gboolean
setup_choose_tls(Setup *setup, TlsChoice *choice, GError **error)
{
    if (!act_as_service(setup, error))
        return FALSE;
    gboolean reached = tls_probe(setup->url, setup->folder, choice, error);
    stop_acting(setup, error);
    if (reached && choice->mode != NULL) {
        g_autofree char *url = setup->url;
        const char *separator = strchr(url, '?') == NULL                     ? "?"
                                : strchr("?&", url[strlen(url) - 1]) != NULL ? ""
                                                                             : "&";
        setup->url = g_strconcat(url, separator, "sslmode=", choice->mode, NULL);
    }
    return reached;
}

guint
setup_try(const Setup *setup, DbFacts *facts, GError **error)
{
    if (!act_as_service(setup, error))
        return 0;
    guint tables = try_with_scratch_state(setup, facts, error);
    stop_acting(setup, error);
    return tables;
}
