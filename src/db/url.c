#include "db/url.h"

#include "base/error.h"
#include "base/text.h"

#define HOW_TO_ENCODE "percent-encode any @ : / ? # % or space in its parts (@ is %40)"

static const char *const tls_modes[] = { "disable",   "allow",       "prefer", "require",
                                         "verify-ca", "verify-full", NULL };
static const char *const file_options[] = { "sslrootcert", "sslcert", "sslkey", "sslcrl", NULL };

static DbUrl *
url_new(void)
{
    DbUrl *url = g_new0(DbUrl, 1);
    url->options = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return url;
}

void
db_url_free(DbUrl *url)
{
    g_free(url->user);
    g_free(url->password);
    g_free(url->host);
    g_free(url->port);
    g_free(url->database);
    g_hash_table_unref(url->options);
    g_free(url);
}

/* Sets `*part` to the text from `start` to `end`, unless that is empty. */
static gboolean
decode(const char *start, const char *end, char **part)
{
    if (start >= end)
        return TRUE;
    *part = g_uri_unescape_segment(start, end, NULL);
    return *part != NULL;
}

static const char *
find_before(const char *start, const char *end, char wanted)
{
    return MIN((const char *)strchrnul(start, wanted), end);
}

static gboolean
read_login(DbUrl *url, const char *start, const char *end)
{
    const char *colon = find_before(start, end, ':');
    return decode(start, colon, &url->user) && decode(colon + 1, end, &url->password);
}

/* GUri is not used, because it does not accept the encoded path of a socket as a host. */
static gboolean
read_address(DbUrl *url, const char *start, const char *end)
{
    gboolean bracketed = *start == '[';
    const char *host_end = find_before(start, end, bracketed ? ']' : ':');
    const char *colon = host_end + bracketed;
    return (colon == end || (colon < end && *colon == ':')) &&
           decode(start + bracketed, host_end, &url->host) && decode(colon + 1, end, &url->port) &&
           (url->port == NULL || g_ascii_string_to_unsigned(url->port, 10, 1, G_MAXUINT16, NULL, NULL));
}

static gboolean
read_options(DbUrl *url, const char *query, const char *folder)
{
    g_autoptr(GError) malformed = NULL;
    GUriParamsIter options;
    char *name = NULL;
    char *value = NULL;
    g_uri_params_iter_init(&options, query, -1, "&", G_URI_PARAMS_NONE);
    while (g_uri_params_iter_next(&options, &name, &value, &malformed)) {
        /* "system" is libpq's word for the machine's own authorities. */
        if (g_strv_contains(file_options, name) && !g_str_equal(value, "system")) {
            g_autofree char *relative = value;
            value = g_canonicalize_filename(relative, folder);
        }
        g_hash_table_replace(url->options, name, value);
    }
    return malformed == NULL;
}

static gboolean
read_server(DbUrl *url, const char *start, const char *folder)
{
    const char *path = start + strcspn(start, "/?");
    const char *query = strchrnul(start, '?');
    const char *at = strchr(start, '@');

    /*
     * Refuse an unencoded @, /, ? or # in a password: its tail would be read as a host or an option, and show
     * in errors.
     */
    if (strchr(start, '#') != NULL || (at != NULL && (at > path || strchr(at + 1, '@') != NULL)))
        return FALSE;
    return (at == NULL || read_login(url, start, at)) &&
           read_address(url, at != NULL ? at + 1 : start, path) && decode(path + 1, query, &url->database) &&
           (*query == '\0' || read_options(url, query + 1, folder));
}

DbUrl *
db_url_parse_server(const char *text, const char *folder, GError **error)
{
    g_autoptr(DbUrl) url = url_new();
    const char *rest = strchrnul(text, ':');
    if (!g_str_has_prefix(rest, "://") || !read_server(url, rest + strlen("://"), folder))
        return fail_null(error, ERROR_SETTINGS,
                         "the URL must read SCHEME://USER:PASSWORD@HOST:PORT/DATABASE?OPTION=VALUE; %s",
                         HOW_TO_ENCODE);
    return g_steal_pointer(&url);
}

DbUrl *
db_url_parse_file(const char *text, const char *folder, GError **error)
{
    const char *start = strchr(text, ':') + 1;
    if (g_str_has_prefix(start, "//"))
        start += strlen("//");
    if (strchr(start, '?') != NULL)
        return fail_null(error, ERROR_SETTINGS,
                         "the URL of a file takes no options; write a ? in its name as %%3F");

    g_autofree char *path = g_uri_unescape_string(start, NULL);
    if (path == NULL || *path == '\0')
        return fail_null(error, ERROR_SETTINGS,
                         "the URL must read sqlite:/PATH/FILE; write a %% in it as %%25");
    DbUrl *url = url_new();
    url->database = g_canonicalize_filename(path, folder);
    return url;
}

const char *
db_url_option(const DbUrl *url, const char *name)
{
    return g_hash_table_lookup(url->options, name);
}

static gboolean
fail_unknown_option(const char *name, const char *const *known, GError **error)
{
    g_autofree char *shown = g_utf8_make_valid(name, -1);
    const char *nearest = text_nearest(shown, known);
    if (nearest != NULL)
        return fail_with(error, ERROR_SETTINGS, "the URL has an unknown option \"%s\"; did you mean \"%s\"?",
                         shown, nearest);
    return fail_with(error, ERROR_SETTINGS, "the URL has an unknown option \"%s\"", shown);
}

gboolean
db_url_check_options(const DbUrl *url, const char *const *known, GError **error)
{
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(url->options, NULL);
    for (const char **name = names; *name != NULL; name++) {
        if (!g_strv_contains(known, *name))
            return fail_unknown_option(*name, known, error);
    }
    const char *mode = db_url_option(url, "sslmode");
    if (mode != NULL && !g_strv_contains(tls_modes, mode))
        return fail_with(error, ERROR_SETTINGS,
                         "sslmode must be disable, allow, prefer, require, verify-ca or verify-full");
    return TRUE;
}

TlsMode
db_url_tls_mode(const DbUrl *url)
{
    const char *mode = db_url_option(url, "sslmode");
    return mode != NULL ? (TlsMode)text_choice(mode, tls_modes) : TLS_PREFER;
}

void
db_url_set_tls_mode(DbUrl *url, TlsMode mode)
{
    g_hash_table_replace(url->options, g_strdup("sslmode"), g_strdup(db_tls_mode_name(mode)));
}

void
db_url_verify_by_default(DbUrl *url)
{
    url->verified_by_default = db_url_option(url, "sslmode") == NULL;
    if (url->verified_by_default)
        db_url_set_tls_mode(url, TLS_VERIFY_FULL);
}

const char *
db_tls_mode_name(TlsMode mode)
{
    return tls_modes[mode];
}
