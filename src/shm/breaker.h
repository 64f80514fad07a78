/* A circuit breaker that all processes share: it spares callers the wait for something that is down. */
#pragma once

#include <stdatomic.h>

#include "shm/shm.h"

typedef enum {
    BREAKER_CLOSED,
    BREAKER_OPEN,
    BREAKER_HALF_OPEN, /* the pause is over: the next call tests whether it is back */
} BreakerState;

typedef struct {
    _Atomic gint64 *failures; /* in a row */
    _Atomic gint64 *next_probe;
    guint threshold;
    double pause;
} Breaker;

/* It opens after `threshold` failures in a row, then admits one probe every `pause` seconds. */
Breaker breaker_find(Shm *shm, const char *name, guint threshold, double pause);

gboolean breaker_admit(const Breaker *breaker);

/* A call that says nothing about the other side's health, such as a cancelled one, reports neither. */
void breaker_succeed(const Breaker *breaker);
void breaker_fail(const Breaker *breaker);

BreakerState breaker_state(const Breaker *breaker);
