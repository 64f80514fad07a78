#include "shm/breaker.h"

#include "shm/counters.h"
#include "shm/segment.h"

Breaker
breaker_find(Shm *shm, const char *name, guint threshold, double pause)
{
    g_autofree char *failures = g_strconcat("breaker failures ", name, NULL);
    g_autofree char *next_probe = g_strconcat("breaker probe ", name, NULL);
    return (Breaker){ shm_counter(shm, failures), shm_counter(shm, next_probe), threshold, pause };
}

gboolean
breaker_admit(const Breaker *breaker)
{
    return *breaker->failures < breaker->threshold || segment_take_turn(breaker->next_probe, breaker->pause);
}

void
breaker_succeed(const Breaker *breaker)
{
    *breaker->failures = 0;
}

void
breaker_fail(const Breaker *breaker)
{
    *breaker->next_probe = segment_time_after(breaker->pause);
    (*breaker->failures)++;
}

BreakerState
breaker_state(const Breaker *breaker)
{
    if (*breaker->failures < breaker->threshold)
        return BREAKER_CLOSED;
    return segment_now() < *breaker->next_probe ? BREAKER_OPEN : BREAKER_HALF_OPEN;
}
