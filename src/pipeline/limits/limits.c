#include "pipeline/limits/limits.h"

#include "base/error.h"
#include "shm/windows.h"

#define MINUTE 60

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
    int chosen = user_choose_section(user, settings->own_limits, offsetof(LimitSettings, members)).index;
    const LimitSettings *own = chosen >= 0 ? settings->own_limits->pdata[chosen] : common;
    return (Limits){ own_or(own->questions_per_minute, common->questions_per_minute),
                     own_or(own->tokens_per_day, common->tokens_per_day), own_or(own->jobs, common->jobs) };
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
    CountWindow minute = window_count(shm, user != NULL ? user : "", most, MINUTE, now);
    return minute.count < most || refuse(most, minute.seconds_left, error);
}

guint
limits_questions_asked(Shm *shm, const char *user, gint64 now)
{
    return window_count(shm, user != NULL ? user : "", 0, MINUTE, now).count;
}
