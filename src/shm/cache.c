/*
 * Each shard is a hash index of small buckets, and a ring buffer of values. A new value overwrites the
 * oldest. A value that is read when it is half way to being overwritten is copied to the front, so what is in
 * use stays.
 */
#include "shm/cache.h"

#include "shm/segment.h"

#define SLOTS_PER_BUCKET 8
#define SHARD_BYTES_PER_BUCKET 4096

typedef struct {
    CacheKey key;
    guint64 position; /* the shard's head when the value was written */
    guint64 length;
    _Atomic gint64 expires; /* cleared first and set last, so that a half-written slot is empty */
} CacheSlot;

/* Where a key belongs. */
typedef struct {
    Shard *shard;
    CacheSlot *bucket;
    char *ring;
    gsize ring_bytes;
} CachePlace;

CacheKey
cache_key(const Shm *shm, const char *const *parts, gsize count)
{
    CacheKey key;
    crypto_generichash_state state;
    crypto_generichash_init(&state, shm->segment->hash_key, sizeof shm->segment->hash_key, sizeof key.bytes);
    for (gsize i = 0; i < count; i++) {
        guchar present = parts[i] != NULL;
        crypto_generichash_update(&state, &present, 1);
        if (present)
            crypto_generichash_update(&state, (const guchar *)parts[i], strlen(parts[i]) + 1);
    }
    crypto_generichash_final(&state, key.bytes, sizeof key.bytes);
    return key;
}

gsize
cache_max_length(const Shm *shm)
{
    return shm->segment->shard_bytes / 5 * 2;
}

static CachePlace
lock_place(Shm *shm, CacheKey key)
{
    Segment *segment = shm->segment;
    guint64 number = cache_key_number(key);
    gsize shard = number % segment->shard_count;
    gsize buckets = segment->shard_bytes / SHARD_BYTES_PER_BUCKET;
    gsize index_bytes = buckets * SLOTS_PER_BUCKET * sizeof(CacheSlot);
    char *data = segment->shard_data + shard * segment->shard_bytes;

    segment_lock(&segment->shards[shard].lock);
    return (CachePlace){ .shard = &segment->shards[shard],
                         .bucket =
                             (CacheSlot *)data + number / segment->shard_count % buckets * SLOTS_PER_BUCKET,
                         .ring = data + index_bytes,
                         .ring_bytes = segment->shard_bytes - index_bytes };
}

/* How many bytes have been written to the ring since this value was. */
static guint64
age(const CachePlace *place, const CacheSlot *slot)
{
    return place->shard->head - slot->position;
}

static gboolean
is_live(const CachePlace *place, const CacheSlot *slot, gint64 now)
{
    return slot->expires > now && age(place, slot) <= place->ring_bytes;
}

static CacheSlot *
find_slot(const CachePlace *place, CacheKey key)
{
    for (CacheSlot *slot = place->bucket; slot < place->bucket + SLOTS_PER_BUCKET; slot++) {
        if (cache_key_equal(slot->key, key))
            return slot;
    }
    return NULL;
}

static CacheSlot *
spare_slot(const CachePlace *place)
{
    gint64 now = segment_now();
    CacheSlot *oldest = place->bucket;
    for (CacheSlot *slot = place->bucket; slot < place->bucket + SLOTS_PER_BUCKET; slot++) {
        if (!is_live(place, slot, now))
            return slot;
        if (slot->position < oldest->position)
            oldest = slot;
    }
    return oldest;
}

static void
write_slot(const CachePlace *place, CacheSlot *slot, CacheKey key, const char *value, gsize length,
           gint64 expires)
{
    guint64 position = place->shard->head;
    gsize room = place->ring_bytes - position % place->ring_bytes;
    if (length > room)
        position += room;

    slot->expires = 0;
    place->shard->head = position + length;
    atomic_signal_fence(memory_order_seq_cst);
    if (length > 0)
        memcpy(place->ring + position % place->ring_bytes, value, length);
    slot->key = key;
    slot->position = position;
    slot->length = length;
    slot->expires = expires;
}

gboolean
cache_get(Shm *shm, CacheKey key, GString *out)
{
    gint64 now = segment_now();
    CachePlace place = lock_place(shm, key);
    CacheSlot *slot = find_slot(&place, key);
    gboolean found = slot != NULL && is_live(&place, slot, now);
    if (found) {
        g_string_append_len(out, place.ring + slot->position % place.ring_bytes, (gssize)slot->length);
        if (age(&place, slot) > place.ring_bytes / 2)
            write_slot(&place, slot, key, out->str + out->len - slot->length, slot->length, slot->expires);
    }
    pthread_mutex_unlock(&place.shard->lock);
    return found;
}

void
cache_put(Shm *shm, CacheKey key, const char *value, gsize length, double seconds)
{
    if (seconds <= 0 || length > cache_max_length(shm)) {
        cache_drop(shm, key);
        return;
    }
    CachePlace place = lock_place(shm, key);
    CacheSlot *slot = find_slot(&place, key);
    write_slot(&place, slot != NULL ? slot : spare_slot(&place), key, value, length,
               segment_time_after(seconds));
    pthread_mutex_unlock(&place.shard->lock);
}

void
cache_drop(Shm *shm, CacheKey key)
{
    CachePlace place = lock_place(shm, key);
    CacheSlot *slot = find_slot(&place, key);
    if (slot != NULL)
        slot->expires = 0;
    pthread_mutex_unlock(&place.shard->lock);
}
