#include "web/account/verify.h"

#include "shm/cache.h"
#include "store/accounts/login_throttle.h"
#include "web/account/password.h"
#include "web/account/recognise.h"
#include "web/reply.h"

#define LANE_WAIT_SECONDS 20

static gboolean
check_wait(Request *request, gint64 seconds, GError **error)
{
    if (seconds <= 0)
        return seconds == 0;
    char digits[24];
    g_snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, seconds);
    reply_add_header(request, "Retry-After", digits);
    gboolean is_short = seconds < 60;
    gint64 count = is_short ? seconds : (seconds + 59) / 60;
    return fail_with(error, ERROR_RATE_LIMITED,
                     "too many wrong passwords: try again in %" G_GINT64_FORMAT " %s%s", count,
                     is_short ? "second" : "minute", count == 1 ? "" : "s");
}

/*
 * A machine hashes at most three passwords at once, one in each "lane", which bounds the memory. One lane is
 * kept for known browsers, so that strangers cannot crowd them out. A lane is a flight of shm/cache.h with no
 * result: that makes a lock which all processes share, and which a killed one releases.
 */
static gboolean
enter_lane(const Request *request, const LoginAttempt *attempt, CacheKey *lane, GError **error)
{
    Shm *shm = request->services->shm;
    const char *shared = g_random_boolean() ? "left" : "right";
    *lane = cache_key(
        shm, (const char *const[]){ "password lane", attempt->browser != NULL ? "known" : shared }, 2);
    g_autoptr(GString) nothing = g_string_new(NULL);
    FlightResult result =
        flight_join(shm, *lane, deadline_within(request->deadline, LANE_WAIT_SECONDS), nothing);
    if (result == FLIGHT_CANCELLED)
        return fail_cancelled(error);
    return result == FLIGHT_LEAD ||
           fail_with(error, ERROR_BUSY, "too many people are signing in; try again in a moment");
}

static void
log_wrong_password(const LoginAttempt *attempt, const Account *account)
{
    g_autoptr(json_object) fields = json_object_new_object();
    json_set_string(fields, "user", account->known ? account->name : NULL);
    json_set_string(fields, "address", attempt->address);
    log_fields(LOG_LEVEL_WARNING, "wrong name or password", fields);
}

static char *
try_password(Request *request, LoginAttempt *attempt, const char *password, const char *replacement,
             GError **error)
{
    Store *store = request->services->store;
    if (!check_wait(request, login_throttle_count(store, attempt, error), error))
        return NULL;
    g_autoptr(Account) account = account_find(store, attempt->name, error);
    if (account == NULL)
        return NULL;
    if (!password_matches(password, account->password_hash)) {
        log_wrong_password(attempt, account);
        return fail_null(error, ERROR_UNAUTHORIZED, "%s is wrong",
                         replacement != NULL ? "the current password" : "the name or the password");
    }
    if (!login_throttle_uncount(store, attempt, error))
        return NULL;
    if (replacement == NULL)
        return g_steal_pointer(&account->password_hash);

    g_autofree char *hash = password_hash(replacement, error);
    if (hash == NULL || !account_replace_password(store, account, hash, error))
        return NULL;
    return g_steal_pointer(&hash);
}

char *
verify_password(Request *request, const char *name, const char *password, const char *replacement,
                GError **error)
{
    const ServerSettings *server = &request->services->settings->server;
    g_auto(Recognition) from = { 0 };
    if (!recognise(request, name, &from, error))
        return NULL;
    LoginAttempt attempt = { .name = name,
                             .address = from.address,
                             .address_is_known = from.address_is_known,
                             .browser = from.browser,
                             .attempts = server->sign_in_attempts,
                             .window = server->sign_in_window };
    /* Check the throttle first, so that an attempt which must wait does not occupy a lane. */
    CacheKey lane;
    if (!check_wait(request, login_throttle_wait(request->services->store, &attempt, error), error) ||
        !enter_lane(request, &attempt, &lane, error))
        return NULL;
    char *hash = try_password(request, &attempt, password, replacement, error);
    flight_land(request->services->shm, lane, NULL, 0);
    return hash;
}
