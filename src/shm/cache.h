/* A bounded cache in shared memory, and single flight for work whose result is not there yet. */
#pragma once

#include "base/deadline.h"
#include "shm/shm.h"

typedef struct {
    guchar bytes[16];
} CacheKey;

/* A keyed hash of `count` strings. Their boundaries count, and NULL differs from "". */
CacheKey cache_key(const Shm *shm, const char *const *parts, gsize count);

/* Appends the value to `out` if there is one that has not expired. */
gboolean cache_get(Shm *shm, CacheKey key, GString *out);

/* 4 MB or more in a cache of 10 MB or more. */
gsize cache_max_length(const Shm *shm);

/* Evicts others to make room. If `seconds` is 0 or the value is too large, the key is left with no value. */
void cache_put(Shm *shm, CacheKey key, const char *value, gsize length, double seconds);

void cache_drop(Shm *shm, CacheKey key);

typedef enum { FLIGHT_LEAD, FLIGHT_SHARED, FLIGHT_TIMED_OUT, FLIGHT_CANCELLED } FlightResult;

/*
 * FLIGHT_LEAD: do the work, then call flight_land() from the same thread. FLIGHT_SHARED: another thread or
 * process was doing it, and its result has been appended to `out`. If a leader dies or lands nothing, one
 * waiter leads. If its result is over cache_max_length(), they all do.
 */
FlightResult flight_join(Shm *shm, CacheKey key, Deadline deadline, GString *out);

/* Hands `result`, which may be NULL, to those who are waiting now. Later callers do not get it. */
void flight_land(Shm *shm, CacheKey key, const char *result, gsize length);
