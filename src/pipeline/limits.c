#include "pipeline/limits.h"

#include "base/array.h"
#include "base/retry_after.h"
#include "shm/counters.h"

#define MINUTE 60

/* A minute is one number, so that it changes in one step: when it ends, above a count of this many bits. */
#define COUNT_BITS 30

static guint
own_or(guint own, guint common)
{
    return own > 0 ? own : common;
}

Limits
limits_of(const Settings *settings, User user)
{
    if (user.name == NULL && settings->server.auth != AUTH_NONE)
        return (Limits){ 0 };
    const LimitSettings *common = &settings->limits;
    const LimitSettings *own = common;
    FOR_EACH (const LimitSettings, named, settings->own_limits) {
        if (own == common && user_is_among(user, &named->members))
            own = named;
    }
    return (Limits){ own_or(own->questions_per_minute, common->questions_per_minute),
                     own_or(own->tokens_per_day, common->tokens_per_day), own_or(own->jobs, common->jobs) };
}

static _Atomic gint64 *
minute_of(Shm *shm, const char *user)
{
    g_autofree char *name = g_strconcat("questions of ", user, NULL);
    return shm_counter(shm, name);
}

/*
 * One that ends far ahead is from before the clock was set back. One that ends a little too late is not: its
 * thread read the clock after this one did.
 */
static guint
count_in(gint64 minute, gint64 now)
{
    gint64 left = (minute >> COUNT_BITS) - now;
    return left > 0 && left < 2L * MINUTE ? minute & ((1 << COUNT_BITS) - 1) : 0;
}

static gboolean
refuse(guint most, guint seconds, GError **error)
{
    g_set_error(error, ROWSAY_ERROR, ERROR_RATE_LIMITED,
                "you have reached your limit of %u question%s a minute (questions_per_minute); "
                "try again in %u second%s",
                most, most == 1 ? "" : "s", seconds, seconds == 1 ? "" : "s");
    return fail_for_seconds(error, seconds);
}

gboolean
limits_count_question(Shm *shm, const char *user, guint most, gint64 now, GError **error)
{
    _Atomic gint64 *shared = minute_of(shm, user);
    for (gint64 minute = *shared;;) {
        guint count = count_in(minute, now);
        if (count >= most)
            return refuse(most, (guint)MIN((minute >> COUNT_BITS) - now, MINUTE), error);
        gint64 next = 1 + (count > 0 ? minute : (now + MINUTE) << COUNT_BITS);
        if (atomic_compare_exchange_weak(shared, &minute, next))
            return TRUE;
    }
}

guint
limits_questions_asked(Shm *shm, const char *user, gint64 now)
{
    return count_in(*minute_of(shm, user), now);
}
