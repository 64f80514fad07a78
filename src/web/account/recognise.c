#include "web/account/recognise.h"

#include <arpa/inet.h>

#include "store/accounts/known_clients.h"
#include "store/accounts/token.h"
#include "web/account/cookie.h"

/* It holds a token for each of the last users of the browser, newest first. */
#define COOKIE "rowsay_browser"
#define SEPARATOR "."
#define USERS_PER_BROWSER 5

char *
recognise_network(const char *address)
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

void
recognition_clear(Recognition *recognition)
{
    g_free(recognition->address);
    g_free(recognition->browser);
}

/* The tokens go back into a header, so a cookie of any other form is ignored. */
static GStrv
read_tokens(const Request *request)
{
    g_autofree char *value = cookie_get(request, COOKIE);
    gboolean valid = value != NULL && strlen(value) < USERS_PER_BROWSER * (TOKEN_LENGTH + sizeof SEPARATOR) &&
                     value[strspn(value, G_CSET_DIGITS "abcdef" SEPARATOR)] == '\0';
    return g_strsplit(valid ? value : "", SEPARATOR, -1);
}

static const char *
find_known_token(GStrv tokens, GStrv known)
{
    for (char **token = tokens; *token != NULL; token++) {
        g_autofree char *hash = token_hash(*token);
        if (g_strv_contains((const char *const *)known, hash))
            return *token;
    }
    return NULL;
}

gboolean
recognise(const Request *request, const char *user, Recognition *recognition, GError **error)
{
    g_auto(GStrv) known = known_clients_list(request->services->store, user, error);
    if (known == NULL)
        return FALSE;
    recognition->address = recognise_network(request_variable(request, "REMOTE_ADDR"));
    recognition->address_is_known =
        recognition->address != NULL && g_strv_contains((const char *const *)known, recognition->address);

    g_auto(GStrv) tokens = read_tokens(request);
    const char *token = find_known_token(tokens, known);
    /* A session, as when changing the password, also shows that the user has signed in with this browser. */
    g_autofree char *session = request->credential == CREDENTIAL_SESSION ? cookie_token(request) : NULL;
    if (token != NULL || session != NULL)
        recognition->browser = token_hash(token != NULL ? token : session);
    return TRUE;
}

static void
write_tokens(Request *request, const char *first, GStrv others)
{
    g_autoptr(GString) value = g_string_new(first);
    for (guint i = 0, count = 1; others[i] != NULL && count < USERS_PER_BROWSER; i++) {
        if (strlen(others[i]) == TOKEN_LENGTH && !g_str_equal(others[i], first)) {
            g_string_append_printf(value, SEPARATOR "%s", others[i]);
            count++;
        }
    }
    cookie_set(request, COOKIE, value->str, KNOWN_CLIENT_SECONDS);
}

gboolean
recognise_from_now_on(Request *request, const char *user, GError **error)
{
    Store *store = request->services->store;
    g_auto(GStrv) known = known_clients_list(store, user, error);
    if (known == NULL)
        return FALSE;
    /* Only a token that was made for this user is kept: any other may have been planted. */
    g_auto(GStrv) tokens = read_tokens(request);
    const char *kept = find_known_token(tokens, known);
    g_autofree char *token = kept != NULL ? g_strdup(kept) : token_new("");
    g_autofree char *hash = token_hash(token);
    g_autofree char *address = recognise_network(request_variable(request, "REMOTE_ADDR"));
    if (!known_clients_add(store, user, hash, error) ||
        (address != NULL && !known_clients_add(store, user, address, error)))
        return FALSE;
    write_tokens(request, token, tokens);
    return TRUE;
}
