#include "catalog/catalog.h"

#include "base/array.h"
#include "catalog/access/role.h"
#include "catalog/uploads/upload_pool.h"
#include "store/uploads/name.h"

struct Catalog {
    const Settings *settings;
    GPtrArray *sources;
    UploadPool *uploads; /* NULL if they are switched off, or there is no store */
    gboolean trusts_nameless;
};

Catalog *
catalog_new(const Settings *settings, Shm *shm, GError **error)
{
    g_autoptr(Catalog) catalog = g_new0(Catalog, 1);
    catalog->settings = settings;
    catalog->sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_free);
    FOR_EACH (const SourceSettings, section, settings->sources) {
        Source *source = source_new(settings, section, shm, error);
        if (source == NULL)
            return NULL;
        g_ptr_array_add(catalog->sources, source);
    }
    return g_steal_pointer(&catalog);
}

void
catalog_free(Catalog *catalog)
{
    g_clear_pointer(&catalog->uploads, upload_pool_free);
    g_ptr_array_unref(catalog->sources);
    g_free(catalog);
}

void
catalog_learn_from(Catalog *catalog, Store *store, Shm *shm)
{
    FOR_EACH (Source, source, catalog->sources)
        source_learn_from(source, store);
    if (catalog->settings->uploads.enabled)
        catalog->uploads = upload_pool_new(catalog->settings, store, shm);
}

void
catalog_begin_use(const Catalog *catalog, CatalogUse *use)
{
    if (catalog->uploads != NULL)
        upload_pool_begin_use(catalog->uploads, use);
}

void
catalog_end_use(const Catalog *catalog, CatalogUse *use)
{
    if (catalog->uploads != NULL)
        upload_pool_end_use(catalog->uploads, use);
}

const GPtrArray *
catalog_sources_unrestricted(const Catalog *catalog)
{
    return catalog->sources;
}

static Source *
choose(const GPtrArray *sources, const char *name, GError **error)
{
    if (name == NULL && sources->len == 1)
        return sources->pdata[0];
    if (name == NULL && sources->len == 0)
        return fail_null(error, ERROR_NOT_FOUND, CATALOG_NOTHING_OPEN);
    if (name == NULL)
        return fail_null(error, ERROR_BAD_REQUEST, "there are several sources: name the one that you mean");
    FOR_EACH (Source, source, sources) {
        if (g_str_equal(source_name(source), name))
            return source;
    }
    return fail_null(error, ERROR_NOT_FOUND, "there is no source \"%s\"", name);
}

Source *
catalog_find_configured(const Catalog *catalog, const char *name, GError **error)
{
    return choose(catalog->sources, name, error);
}

Source *
catalog_find_unrestricted(const Catalog *catalog, const char *name, GError **error)
{
    return catalog->uploads != NULL && upload_is_name(name)
               ? upload_pool_open(catalog->uploads, NULL, name, error)
               : catalog_find_configured(catalog, name, error);
}

void
catalog_trust_nameless(Catalog *catalog)
{
    catalog->trusts_nameless = TRUE;
}

/* The source as this user's role sees it; NULL if they have no role. */
static Source *
as_seen_by(const Catalog *catalog, Source *source, User user)
{
    if (source->roles->len == 0 || (user.name == NULL && catalog->trusts_nameless))
        return source;
    /*
     * A name in other letter case gets no role. "Ana" may be ana, who must not fall through to a wider role;
     * or someone else, who must not get ana's.
     */
    SectionChoice choice = role_choose(source, user);
    return choice.index >= 0 && choice.misspelt == NULL
               ? role_open(source->roles->pdata[choice.index], user.name)
               : NULL;
}

GPtrArray *
catalog_open_configured(const Catalog *catalog, User user)
{
    GPtrArray *opened = g_ptr_array_sized_new(catalog->sources->len);
    FOR_EACH (Source, source, catalog->sources) {
        Source *seen = as_seen_by(catalog, source, user);
        if (seen != NULL)
            g_ptr_array_add(opened, seen);
    }
    return opened;
}

GPtrArray *
catalog_open_all(const Catalog *catalog, User user)
{
    GPtrArray *opened = catalog_open_configured(catalog, user);
    if (catalog->uploads != NULL)
        upload_pool_open_all(catalog->uploads, user, opened);
    return opened;
}

static gboolean
has_only_uploads(const Catalog *catalog, User user)
{
    if (catalog_count(catalog, user) > 0)
        return FALSE;
    g_autoptr(GPtrArray) opened = catalog_open_all(catalog, user);
    return opened->len > 0;
}

/* The user's name or group, if an access rule has it only in other letter case; or NULL. */
static const char *
misspelt_name(const Catalog *catalog, User user)
{
    FOR_EACH (const Source, source, catalog->sources) {
        const char *misspelt = source->roles->len > 0 ? role_choose(source, user).misspelt : NULL;
        if (misspelt != NULL)
            return misspelt;
    }
    return NULL;
}

Source *
catalog_open(const Catalog *catalog, User user, const char *name, GError **error)
{
    if (catalog->uploads != NULL && upload_is_name(name))
        return upload_pool_open(catalog->uploads,
                                user.name == NULL && catalog->trusts_nameless ? NULL : &user, name, error);
    if (name == NULL && has_only_uploads(catalog, user))
        return fail_null(error, ERROR_BAD_REQUEST, "name the uploaded file that you mean as the source");
    FOR_EACH (Source, source, catalog->sources) {
        Source *seen = g_strcmp0(source_name(source), name) == 0 ? as_seen_by(catalog, source, user) : NULL;
        if (seen != NULL)
            return seen;
    }
    g_autoptr(GPtrArray) opened = catalog_open_configured(catalog, user);
    g_autoptr(GError) failure = NULL;
    Source *source = choose(opened, name, &failure);
    const char *misspelt =
        failure != NULL && error_is(failure, ERROR_NOT_FOUND) ? misspelt_name(catalog, user) : NULL;
    if (misspelt != NULL)
        return fail_null(
            error, ERROR_NOT_FOUND,
            "%s. An access rule has \"%s\" in other letter case, so it gives you no role: sign in "
            "as the rule spells it, or have it changed",
            failure->message, misspelt);
    if (failure != NULL)
        g_propagate_error(error, g_steal_pointer(&failure));
    return source;
}

guint
catalog_count(const Catalog *catalog, User user)
{
    g_autoptr(GPtrArray) opened = catalog_open_configured(catalog, user);
    return opened->len;
}

static gboolean
is_meant(const Source *source, const char *name)
{
    return name == NULL || g_str_equal(source_name(source), name);
}

gboolean
catalog_shows_all(const Catalog *catalog, User user, const char *name)
{
    if (upload_is_name(name))
        return catalog_open(catalog, user, name, NULL) != NULL;
    FOR_EACH (Source, source, catalog->sources) {
        if (is_meant(source, name) && as_seen_by(catalog, source, user) != source)
            return FALSE;
    }
    return TRUE;
}

void
catalog_list_rights(const Catalog *catalog, User user, const char *name, GPtrArray *parts)
{
    const Source *upload = upload_is_name(name) ? catalog_open(catalog, user, name, NULL) : NULL;
    if (upload != NULL)
        g_ptr_array_add(parts, upload->settings->upload_version);
    FOR_EACH (Source, source, catalog->sources) {
        if (!is_meant(source, name))
            continue;
        const Source *seen = as_seen_by(catalog, source, user);
        const char *role = seen == NULL ? NULL : seen->role != NULL ? seen->role->access->role : "";
        g_ptr_array_add(parts, (gpointer)role);
        g_ptr_array_add(parts, seen != NULL ? seen->user : NULL);
    }
}
