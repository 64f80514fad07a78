#include "jobs/indexer.h"

#include "store/sources/source_events.h"

#define ROUND_SECONDS 1.0
#define CHECK_SECONDS 30.0 /* so that a source that hangs cannot keep the others waiting for long */
#define FIRST_PAUSE_SECONDS 2.0
#define LONGEST_PAUSE_SECONDS 300.0

/* One source's failures in a row, and when to try it again. */
typedef struct {
    guint failures;
    Deadline pause;
} IndexBackoff;

gboolean
indexer_build(Source *source, IndexNeed need, Deadline deadline, GError **error)
{
    gint64 began = g_get_monotonic_time();
    g_autoptr(Registry) known = source_registry(source, deadline, error);
    if (known == NULL)
        return FALSE;
    g_autoptr(Registry) newer = source_recheck(source, known, deadline);
    if (!source_index(source, need, NULL, deadline, error))
        return FALSE;
    log_info("indexed source %s in %.0f ms", source_name(source), elapsed_ms(began));
    return TRUE;
}

/*
 * Whether another machine has reindexed since this one did. A time in the future, by this machine's clock, is
 * ignored until it comes, because an index built now would still check older.
 */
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
    Deadline check = deadline_within(lifetime, CHECK_SECONDS);
    g_autoptr(Registry) registry = source_registry(source, check, error);
    if (registry == NULL)
        return FALSE;
    IndexNeed need =
        is_behind_another_machine(services, source) ? INDEX_NEEDS_ALL : source_needs_index(source, check);
    return need == INDEX_NEEDS_NOTHING || indexer_build(source, need, lifetime, error);
}

static void
index_with_backoff(Services *services, Source *source, IndexBackoff *backoff, Deadline lifetime)
{
    if (!deadline_passed(backoff->pause) || deadline_cancelled(lifetime))
        return;
    g_autoptr(GError) error = NULL;
    if (index_if_needed(services, source, lifetime, &error) || deadline_cancelled(lifetime)) {
        backoff->failures = 0;
        return;
    }
    double seconds = backoff_seconds(++backoff->failures, FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS);
    backoff->pause = deadline_within(lifetime, seconds);
    log_warning("cannot index source %s, and will try again in %.0f s: %s", source_name(source), seconds,
                error->message);
}

void
indexer_run(Services *services, Deadline lifetime)
{
    const GPtrArray *sources = catalog_sources_unrestricted(services->catalog);
    g_autofree IndexBackoff *backoff = g_new0(IndexBackoff, sources->len);
    do {
        for (guint i = 0; i < sources->len; i++)
            index_with_backoff(services, g_ptr_array_index(sources, i), &backoff[i], lifetime);
    } while (deadline_sleep(lifetime, ROUND_SECONDS) == WAIT_READY);
}
