/* How the shared memory is laid out. Private to this folder. Zeroed memory is an empty table. */
#pragma once

#include <pthread.h>
#include <sodium.h>
#include <stdatomic.h>

#include "shm/cache.h"

/*
 * Raise it when a field changes its meaning. A change of size, or of the program's version, is noticed
 * without that.
 */
#define LAYOUT_VERSION 3

#define MAX_SHARDS 16
#define FLIGHT_GROUPS 128
#define FLIGHTS_PER_GROUP 32
#define MAX_COUNTERS 8192
#define MAX_WINDOWS 16384

typedef struct {
    _Atomic guint64 hash; /* of the whole name; 0 while unused */
    _Atomic gint64 value;
    _Atomic gboolean named;
    char name[108];
} Counter;

/* One count of windows.h. A writer that is killed may leave it wrong, but only until the window ends. */
typedef struct {
    guint64 hash; /* of its name */
    gint64 ends_at;
    guint count;
} WindowSlot;

typedef struct {
    pthread_mutex_t leader; /* held throughout the work, so that the kernel reports the leader's death */
    CacheKey key;
    _Atomic guint32 number; /* changes when work starts and when it ends; waiters sleep on it */
    gboolean awaited;
} Flight;

typedef struct {
    pthread_mutex_t lock;
    guint32 last_number;
    Flight flights[FLIGHTS_PER_GROUP];
} FlightGroup;

typedef struct {
    _Alignas(64) pthread_mutex_t lock;
    _Atomic guint64 head; /* how many bytes have ever been written to its ring */
} Shard;

typedef struct {
    char folder[PATH_MAX]; /* first in every version, so that any version can tell if the folder is gone */
    gsize shard_count;
    gsize shard_bytes;
    guchar hash_key[crypto_generichash_KEYBYTES];
    _Atomic gboolean ready;
    Shard shards[MAX_SHARDS];
    FlightGroup flight_groups[FLIGHT_GROUPS];
    Counter counters[MAX_COUNTERS];
    _Atomic gint64 spare_counter;
    pthread_mutex_t windows_lock;
    WindowSlot windows[MAX_WINDOWS];
    _Alignas(64) char shard_data[];
} Segment;

struct Shm {
    Segment *segment;
    gsize size;
    int fd; /* holds a shared flock(), which tells others that the memory is in use */
    char *name;
};

/*
 * Both take over a mutex whose owner died. Nothing needs repair then, because each writer orders its writes
 * so that the data is valid after any one of them.
 */
void segment_lock(pthread_mutex_t *mutex);
gboolean segment_try_lock(pthread_mutex_t *mutex);

/* A keyed hash, which is never 0. */
guint64 segment_hash_name(const Segment *segment, const char *name);

/*
 * The time `seconds` from now, in microseconds, on a clock that all processes share and that runs on while
 * the machine sleeps.
 */
gint64 segment_time_after(double seconds);
#define segment_now() segment_time_after(0)

/*
 * Once the time in `next_turn` has come, returns TRUE to one caller, and moves that time to `seconds` from
 * now.
 */
gboolean segment_take_turn(_Atomic gint64 *next_turn, double seconds);

static inline guint64
cache_key_number(CacheKey key)
{
    guint64 number;
    memcpy(&number, key.bytes, sizeof number);
    return number;
}

static inline gboolean
cache_key_equal(CacheKey a, CacheKey b)
{
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}
