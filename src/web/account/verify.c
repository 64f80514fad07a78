#include "web/account/verify.h"

#include <arpa/inet.h>

#include "shm/cache.h"
#include "store/guesses.h"
#include "web/account/password.h"
#include "web/reply.h"

#define NAMES_PER_ADDRESS 10 /* a whole office may share one */
#define LANE_WAIT_SECONDS 20

char *
verify_network(const char *address)
{
    struct in6_addr bytes;
    char text[INET6_ADDRSTRLEN];
    if (inet_pton(AF_INET, address, &bytes) == 1)
        return g_strdup(address);
    if (inet_pton(AF_INET6, address, &bytes) != 1)
        return NULL;
    if (IN6_IS_ADDR_V4MAPPED(&bytes))
        return g_strdup(inet_ntop(AF_INET, bytes.s6_addr + 12, text, sizeof text));
    memset(bytes.s6_addr + 8, 0, 8);
    return g_strdup(inet_ntop(AF_INET6, &bytes, text, sizeof text));
}

static gboolean
check_wait(Request *request, gint64 seconds, GError **error)
{
    if (seconds <= 0)
        return seconds == 0;
    char digits[24];
    g_snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, seconds);
    reply_add_header(request, "Retry-After", digits);
    int minutes = (int)((seconds + 59) / 60);
    return fail_with(error, ERROR_RATE_LIMITED, "too many wrong passwords: try again in %d minute%s", minutes,
                     minutes == 1 ? "" : "s");
}

/*
 * A machine hashes in two lanes, which bounds the memory. A flight that lands nothing is a lock that all
 * processes share, and that a killed one gives up.
 */
static gboolean
enter_lane(const Request *request, CacheKey *lane, GError **error)
{
    Shm *shm = request->services->shm;
    *lane =
        cache_key(shm, (const char *const[]){ "password lane", g_random_boolean() ? "left" : "right" }, 2);
    g_autoptr(GString) nothing = g_string_new(NULL);
    FlightResult result =
        flight_join(shm, *lane, deadline_within(request->deadline, LANE_WAIT_SECONDS), nothing);
    if (result == FLIGHT_CANCELLED)
        return fail_cancelled(error);
    return result == FLIGHT_LEAD ||
           fail_with(error, ERROR_BUSY, "too many people are signing in; try again in a moment");
}

static void
log_wrong_guess(const Guess *guess, const Account *account)
{
    g_autoptr(json_object) fields = json_object_new_object();
    json_set_string(fields, "user", account->known ? account->name : NULL);
    json_set_string(fields, "address", guess->address);
    log_fields(LOG_LEVEL_WARNING, "wrong name or password", fields);
}

static char *
try_guess(Request *request, const Guess *guess, const char *password, const char *replacement, GError **error)
{
    Store *store = request->services->store;
    if (!check_wait(request, guess_count(store, guess, error), error))
        return NULL;
    g_autoptr(Account) account = account_find(store, guess->name, error);
    if (account == NULL)
        return NULL;
    if (!password_matches(password, account->password_hash)) {
        log_wrong_guess(guess, account);
        return fail_null(error, ERROR_UNAUTHORIZED, "%s is wrong",
                         replacement != NULL ? "the current password" : "the name or the password");
    }
    if (!guesses_forgive(store, guess->name, guess->address, error))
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
    g_autofree char *network = verify_network(request_variable(request, "REMOTE_ADDR"));
    Guess guess = { .name = name,
                    .address = network,
                    .per_name = server->sign_in_attempts,
                    .per_address = server->sign_in_attempts * NAMES_PER_ADDRESS,
                    .window = server->sign_in_window };
    /* Whoever must wait takes no place in a lane. */
    CacheKey lane;
    if (!check_wait(request, guess_wait(request->services->store, &guess, error), error) ||
        !enter_lane(request, &lane, error))
        return NULL;
    char *hash = try_guess(request, &guess, password, replacement, error);
    flight_land(request->services->shm, lane, NULL, 0);
    return hash;
}
