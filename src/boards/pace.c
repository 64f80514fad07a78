#include "boards/pace.h"

Pace
pace_of(const Services *services, User user, const char *source, const char *subject, json_object *filters)
{
    const char *name = catalog_shows_all(services->catalog, user, source) ? NULL : user.name;
    const char *const parts[] = { "pace", source, subject, name, json_text(filters) };
    Shm *shm = services->shm;
    return (Pace){ shm, cache_key(shm, parts, G_N_ELEMENTS(parts) - 1),
                   cache_key(shm, parts, G_N_ELEMENTS(parts)), json_length(filters) > 0 };
}

static gboolean
is_marked(Shm *shm, CacheKey key)
{
    g_autoptr(GString) mark = g_string_new(NULL);
    return cache_get(shm, key, mark);
}

gboolean
pace_was_slow(const Pace *pace)
{
    return is_marked(pace->shm, pace->slow);
}

gboolean
pace_was_quick(const Pace *pace)
{
    return is_marked(pace->shm, pace->quick);
}

void
pace_note_slow(const Pace *pace, double kept_seconds)
{
    cache_drop(pace->shm, pace->quick);
    cache_put(pace->shm, pace->slow, "x", 1, kept_seconds);
}

void
pace_note_quick(const Pace *pace, double kept_seconds)
{
    if (!pace->is_filtered)
        cache_drop(pace->shm, pace->slow);
    cache_put(pace->shm, pace->quick, "x", 1, kept_seconds);
}
