#include "store/sources/cache_invalidation.h"

#include "base/text.h"
#include "shm/counters.h"

#define DOUBTS 509
#define OVERLAP_MS 60000 /* a verdict may be committed well after its time, or by a slow clock */

/* The time of the latest verdict, so that reading one twice changes nothing. */
static _Atomic gint64 *
latest_verdict(Shm *shm, const char *question)
{
    char name[sizeof "doubt." G_STRINGIFY(DOUBTS)];
    g_snprintf(name, sizeof name, "doubt.%u", g_str_hash(question) % DOUBTS);
    return shm_counter(shm, name);
}

void
cache_generation_of(Shm *shm, const char *question, char generation[CACHE_GENERATION_LENGTH + 1])
{
    g_snprintf(generation, CACHE_GENERATION_LENGTH + 1, "%" G_GINT64_MODIFIER "x",
               (guint64)*latest_verdict(shm, question));
}

static void
raise_to(_Atomic gint64 *counter, gint64 value)
{
    gint64 seen = *counter;
    while (seen < value && !atomic_compare_exchange_weak(counter, &seen, value))
        continue;
}

gboolean
cache_generations_follow(Store *store, Shm *shm, GError **error)
{
    _Atomic gint64 *followed = shm_counter(shm, "doubts-followed");
    gint64 now = store_now();
    /* Naming every state lets the index by state and time serve. */
    g_autoptr(StoreRows) verdicts =
        store_query(store,
                    "SELECT question, created_at FROM feedback WHERE verdict = 'wrong' AND created_at > $1"
                    " AND state IN ('open', 'approved', 'dismissed', 'retired')",
                    STORE_ARGS(*followed - OVERLAP_MS), error);
    if (verdicts == NULL)
        return FALSE;
    while (store_next(verdicts)) {
        g_autofree char *question = text_squeeze(store_text(verdicts, 0));
        raise_to(latest_verdict(shm, question), store_int(verdicts, 1));
    }
    *followed = now;
    return TRUE;
}
