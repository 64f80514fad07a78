#include "store/sources/cache_invalidation.h"

#include "base/text.h"
#include "shm/counters.h"

#define BUCKETS 509
#define OVERLAP_MS 60000 /* feedback may be committed late, or stamped by a slow clock */

/*
 * A generation is the time of the latest such feedback, so that reading the same feedback twice changes
 * nothing.
 */
static _Atomic gint64 *
generation_counter(Shm *shm, const char *question)
{
    char name[sizeof "generation." G_STRINGIFY(BUCKETS)];
    g_snprintf(name, sizeof name, "generation.%u", g_str_hash(question) % BUCKETS);
    return shm_counter(shm, name);
}

void
cache_generation_of(Shm *shm, const char *question, char generation[CACHE_GENERATION_LENGTH + 1])
{
    g_snprintf(generation, CACHE_GENERATION_LENGTH + 1, "%" G_GINT64_MODIFIER "x",
               (guint64)*generation_counter(shm, question));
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
    _Atomic gint64 *followed = shm_counter(shm, "generations-followed");
    gint64 now = store_now();
    /* Listing every state lets the query use the index on state and time. */
    g_autoptr(StoreRows) wrong =
        store_query(store,
                    "SELECT question, created_at FROM feedback WHERE verdict = 'wrong' AND created_at > $1"
                    " AND state IN ('open', 'approved', 'dismissed', 'retired')",
                    STORE_ARGS(*followed - OVERLAP_MS), error);
    if (wrong == NULL)
        return FALSE;
    while (store_next(wrong)) {
        g_autofree char *question = text_squeeze(store_text(wrong, 0));
        raise_to(generation_counter(shm, question), store_int(wrong, 1));
    }
    *followed = now;
    return TRUE;
}
