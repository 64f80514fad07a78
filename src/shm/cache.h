/*
 * A cache of bounded size in shared memory. It also has "single flight": when several callers want the same
 * missing result at once, one of them works it out and the others wait for it.
 */
#pragma once

#include "base/deadline.h"
#include "shm/shm.h"

typedef struct {
    guchar bytes[16];
} CacheKey;

/* A keyed hash of `count` strings. ("ab", "c") differs from ("a", "bc"), and NULL from "". */
CacheKey cache_key(const Shm *shm, const char *const *parts, gsize count);

/* Appends the value to `out` if there is one that has not expired. */
gboolean cache_get(Shm *shm, CacheKey key, GString *out);

/* The largest value that fits: at least 4 MB if the cache has at least 10 MB. */
gsize cache_max_length(const Shm *shm);

/* Evicts others to make room. If `seconds` is 0 or the value is too large, the key is left with no value. */
void cache_put(Shm *shm, CacheKey key, const char *value, gsize length, double seconds);

void cache_drop(Shm *shm, CacheKey key);

typedef enum { FLIGHT_LEAD, FLIGHT_SHARED, FLIGHT_TIMED_OUT, FLIGHT_CANCELLED } FlightResult;

/*
 * Joins the work for `key`. FLIGHT_LEAD means that the caller must do the work, and then call flight_land()
 * from the same thread. FLIGHT_SHARED means that another thread or process did it, and its result has been
 * appended to `out`.
 *
 * If the leader dies or has no result, one waiter becomes the leader. If its result is over
 * cache_max_length(), every waiter is told to lead.
 */
FlightResult flight_join(Shm *shm, CacheKey key, Deadline deadline, GString *out);

/*
 * Ends the work, and hands `result`, which may be NULL, to those who are waiting now. Later callers do not
 * get it.
 */
void flight_land(Shm *shm, CacheKey key, const char *result, gsize length);
