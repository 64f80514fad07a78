#include "jobs/indexer.h"

#include "store/sources/source_events.h"

#define ROUND_SECONDS 1.0
#define LOOK_SECONDS 30.0 /* so that a source that hangs cannot keep the others waiting for long */
#define FIRST_PAUSE_SECONDS 2.0
#define LONGEST_PAUSE_SECONDS 300.0

/* How one source has fared. */
typedef struct {
    guint failures;
    Deadline pause;
} Upkeep;

gboolean
indexer_build(Source *source, Deadline deadline, GError **error)
{
    gint64 began = g_get_monotonic_time();
    g_autoptr(Registry) known = source_registry(source, deadline, error);
    if (known == NULL)
        return FALSE;
    g_autoptr(Registry) newer = source_recheck(source, known, deadline);
    if (!source_index(source, NULL, deadline, error))
        return FALSE;
    log_info("indexed source %s in %.0f ms", source_name(source), elapsed_ms(began));
    return TRUE;
}

/* A time that is still ahead, by this machine's clock, waits: no index built before it would count. */
static gboolean
is_behind_another_machine(const Services *services, const Source *source)
{
    SourceEvents events;
    return source_events_read(services->store, source_name(source), &events, NULL) &&
           events.reindexed_at > source_indexed_at(source) && events.reindexed_at < store_now();
}

static gboolean
index_if_needed(Services *services, Source *source, Deadline lifetime, GError **error)
{
    Deadline look = deadline_within(lifetime, LOOK_SECONDS);
    g_autoptr(Registry) registry = source_registry(source, look, error);
    if (registry == NULL)
        return FALSE;
    gboolean needed = source_needs_index(source, look) || is_behind_another_machine(services, source);
    return !needed || indexer_build(source, lifetime, error);
}

static void
tend(Services *services, Source *source, Upkeep *upkeep, Deadline lifetime)
{
    if (!deadline_passed(upkeep->pause) || deadline_cancelled(lifetime))
        return;
    g_autoptr(GError) error = NULL;
    if (index_if_needed(services, source, lifetime, &error) || deadline_cancelled(lifetime)) {
        upkeep->failures = 0;
        return;
    }
    double seconds = backoff_seconds(++upkeep->failures, FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS);
    upkeep->pause = deadline_within(lifetime, seconds);
    log_warning("cannot index source %s, and will try again in %.0f s: %s", source_name(source), seconds,
                error->message);
}

void
indexer_run(Services *services, Deadline lifetime)
{
    const GPtrArray *sources = catalog_sources_unrestricted(services->catalog);
    g_autofree Upkeep *upkeep = g_new0(Upkeep, sources->len);
    do {
        for (guint i = 0; i < sources->len; i++)
            tend(services, g_ptr_array_index(sources, i), &upkeep[i], lifetime);
    } while (deadline_sleep(lifetime, ROUND_SECONDS) == WAIT_READY);
}
