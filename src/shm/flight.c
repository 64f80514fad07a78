/*
 * Single flight. The leader's result is passed through the cache, under a key that only that flight's waiters
 * know.
 */
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "shm/cache.h"
#include "shm/segment.h"

/*
 * Waiters are woken as soon as the work ends. This is how often they check for a dead leader or a client that
 * left.
 */
#define WATCH_MS 100
#define HANDOFF_SECONDS 30

typedef enum { HANDOFF_RESULT, HANDOFF_TOO_LARGE } HandoffKind;

/* The flight that a caller waits for, and its number at the time. */
typedef struct {
    Flight *flight;
    guint32 number;
} Ticket;

static CacheKey
handoff_key(CacheKey key, guint32 flight_number, HandoffKind kind)
{
    guint64 number = cache_key_number(key) + ((guint64)flight_number << 2) + kind + 1;
    memcpy(key.bytes, &number, sizeof number);
    return key;
}

static FlightGroup *
lock_group(Shm *shm, CacheKey key)
{
    FlightGroup *group = &shm->segment->flight_groups[cache_key_number(key) % FLIGHT_GROUPS];
    segment_lock(&group->lock);
    return group;
}

static Flight *
find_flight(FlightGroup *group, CacheKey key)
{
    for (Flight *flight = group->flights; flight < group->flights + FLIGHTS_PER_GROUP; flight++) {
        if (cache_key_equal(flight->key, key))
            return flight;
    }
    return NULL;
}

static void
renumber(FlightGroup *group, Flight *flight)
{
    flight->number = ++group->last_number;
    if (flight->awaited)
        syscall(SYS_futex, &flight->number, FUTEX_WAKE, G_MAXINT, NULL, NULL, 0);
    flight->awaited = FALSE;
}

static gboolean
try_to_lead(FlightGroup *group, Flight *flight, CacheKey key)
{
    if (!segment_try_lock(&flight->leader))
        return FALSE;
    flight->key = key;
    renumber(group, flight);
    return TRUE;
}

/*
 * Leads the flight for `key`, or signs up to wait for it. A ticket with no flight means that the caller
 * leads. If the group is full, the caller does the work without being registered, so nobody waits for it.
 */
static Ticket
lead_or_follow(FlightGroup *group, CacheKey key)
{
    Flight *flight = find_flight(group, key);
    if (flight == NULL) {
        for (gsize i = 0; i < FLIGHTS_PER_GROUP && !try_to_lead(group, &group->flights[i], key); i++)
            continue;
    } else if (!try_to_lead(group, flight, key)) {
        flight->awaited = TRUE;
        return (Ticket){ flight, flight->number };
    }
    return (Ticket){ 0 };
}

FlightResult
flight_join(Shm *shm, CacheKey key, Deadline deadline, GString *out)
{
    Ticket ticket = { 0 };
    for (;;) {
        FlightGroup *group = lock_group(shm, key);
        gboolean ended = ticket.flight != NULL && ticket.flight->number != ticket.number;
        if (!ended)
            ticket = lead_or_follow(group, key);
        pthread_mutex_unlock(&group->lock);

        if (ended) {
            if (cache_get(shm, handoff_key(key, ticket.number, HANDOFF_RESULT), out))
                return FLIGHT_SHARED;
            if (cache_get(shm, handoff_key(key, ticket.number, HANDOFF_TOO_LARGE), out))
                return FLIGHT_LEAD;
            ticket.flight = NULL;
            continue;
        }
        if (ticket.flight == NULL)
            return FLIGHT_LEAD;
        if (deadline_cancelled(deadline))
            return FLIGHT_CANCELLED;
        if (deadline_passed(deadline))
            return FLIGHT_TIMED_OUT;
        struct timespec nap = { .tv_nsec = MIN(deadline_ms_left(deadline), WATCH_MS) * 1000000L };
        syscall(SYS_futex, &ticket.flight->number, FUTEX_WAIT, ticket.number, &nap, NULL, 0);
    }
}

static void
send_to_waiters(Shm *shm, const Flight *flight, const char *result, gsize length)
{
    gboolean fits = length <= cache_max_length(shm);
    cache_put(shm, handoff_key(flight->key, flight->number, fits ? HANDOFF_RESULT : HANDOFF_TOO_LARGE),
              result, fits ? length : 0, HANDOFF_SECONDS);
}

void
flight_land(Shm *shm, CacheKey key, const char *result, gsize length)
{
    FlightGroup *group = lock_group(shm, key);
    Flight *flight = find_flight(group, key);
    /*
     * Only its owner can unlock a robust mutex, so an unregistered leader cannot end someone else's flight.
     */
    if (flight != NULL && pthread_mutex_unlock(&flight->leader) == 0) {
        if (flight->awaited && result != NULL)
            send_to_waiters(shm, flight, result, length);
        renumber(group, flight);
    }
    pthread_mutex_unlock(&group->lock);
}
