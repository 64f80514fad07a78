#include "catalog/catalog.h"

#include "base/array.h"
#include "catalog/source.h"

struct Catalog {
    GPtrArray *sources;
};

Catalog *
catalog_new(const Settings *settings, Shm *shm, GError **error)
{
    g_autoptr(Catalog) catalog = g_new(Catalog, 1);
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
    g_ptr_array_unref(catalog->sources);
    g_free(catalog);
}

void
catalog_learn_from(Catalog *catalog, Store *store, Shm *shm)
{
    FOR_EACH (Source, source, catalog->sources)
        source->learnt = learnt_new(source_name(source), store, shm);
}

const GPtrArray *
catalog_sources(const Catalog *catalog)
{
    return catalog->sources;
}

Source *
catalog_find(const Catalog *catalog, const char *name, GError **error)
{
    if (name == NULL && catalog->sources->len == 1)
        return catalog->sources->pdata[0];
    if (name == NULL)
        return fail_null(error, ERROR_BAD_REQUEST, "there are several sources: name the one that you mean");
    FOR_EACH (Source, source, catalog->sources) {
        if (g_str_equal(source_name(source), name))
            return source;
    }
    return fail_null(error, ERROR_NOT_FOUND, "there is no source \"%s\"", name);
}
