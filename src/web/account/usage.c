#include "web/account/usage.h"

#include "jobs/quota.h"
#include "pipeline/limits/limits.h"
#include "store/runs/token_budget.h"
#include "store/shape.h"
#include "web/reply.h"

/* Adds {limit, used}. Returns FALSE if `used` is -1, which means that counting failed. */
static gboolean
add_limit(json_object *limits, const char *name, gint64 used, guint most)
{
    json_object *entry = json_add_object(limits, name);
    json_set_int(entry, "limit", most);
    json_set_int(entry, "used", used);
    return used >= 0;
}

static gboolean
add_limits(const Request *request, gint64 now, json_object *limits, GError **error)
{
    Services *services = request->services;
    const char *user = request->user.name;
    Limits most = limits_of(services->settings, request->user);
    if (most.questions_per_minute > 0)
        add_limit(limits, "questions_per_minute", limits_questions_asked(services->shm, user, now / 1000),
                  most.questions_per_minute);
    if (most.tokens_per_day > 0 &&
        !add_limit(limits, "tokens_per_day", token_budget_spent(services->store, user, now / DAY_MS, error),
                   most.tokens_per_day))
        return FALSE;
    return most.jobs == 0 || add_limit(limits, "jobs", quota_count(services->store, user, error), most.jobs);
}

json_object *
usage_new(const Request *request, GError **error)
{
    gint64 now = store_now();
    gint64 midnight = now - now % DAY_MS;
    g_autoptr(json_object) usage = json_object_new_object();
    json_set(usage, "day_ends_at", shape_time(midnight + DAY_MS));
    if (json_set(usage, "today",
                 user_totals_of(request->services->store, request->user.name, midnight, error)) == NULL ||
        !add_limits(request, now, json_add_object(usage, "limits"), error))
        return NULL;
    return g_steal_pointer(&usage);
}

gboolean
api_usage(Request *request, GError **error)
{
    return reply_result(request, 200, usage_new(request, error));
}
