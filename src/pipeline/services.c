#include "pipeline/services.h"

#include "catalog/share/redact.h"

static char *
redact_for_source(gconstpointer catalog, const char *name, const char *sql)
{
    const Source *source = catalog_find_configured(catalog, name, NULL);
    return source != NULL ? redact_sql(db_dialect(source_pool(source)), sql) : NULL;
}

Services *
services_open(const Settings *settings, GError **error)
{
    g_autoptr(Services) services = g_new0(Services, 1);
    services->settings = settings;
    services->max_slow = G_MAXUINT;
    services->shm = shm_attach(settings->server.state, settings->server.cache_mb, error);
    if (services->shm == NULL)
        return NULL;
    services->catalog = catalog_new(settings, services->shm, error);
    if (services->catalog == NULL)
        return NULL;
    services->models = model_client_new(services->shm);

    const ServerSettings *server = &settings->server;
    g_autofree char *password = NULL;
    if (!settings_read_secret(server->store_password_env, server->store_password_file, &password, error))
        return NULL;
    services->store = store_new(server->state, server->store, password);
    catalog_learn_from(services->catalog, services->store, services->shm);
    services->redactor = (SqlRedactor){ redact_for_source, services->catalog };
    services->runs = runs_open(services->store, services->shm, server, &services->redactor, error);
    return services->runs != NULL ? g_steal_pointer(&services) : NULL;
}

void
services_close(Services *services)
{
    g_clear_pointer(&services->runs, runs_close);
    g_clear_pointer(&services->store, store_free);
    g_clear_pointer(&services->models, model_client_free);
    g_clear_pointer(&services->catalog, catalog_free);
    g_clear_pointer(&services->shm, shm_detach);
    g_free(services);
}

gboolean
services_begin_slow(Services *services, GError **error)
{
    if (++services->slow <= services->max_slow)
        return TRUE;
    services->slow--;
    return fail_with(error, ERROR_BUSY, "too many questions are being answered; try again in a moment");
}

void
services_end_slow(Services *services)
{
    services->slow--;
}
