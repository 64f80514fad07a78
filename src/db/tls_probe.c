#include "db/tls_probe.h"

#include "db/driver.h"
#include "net/tls.h"

void
tls_choice_clear(TlsChoice *choice)
{
    g_free(choice->obstacle);
}

static gboolean
try_modes(const DbDriver *driver, DbUrl *url, const TlsMode modes[], gsize count, TlsChoice *choice,
          GError **error)
{
    for (gsize i = 0; i < count; i++) {
        g_autoptr(GError) failure = NULL;
        db_url_set_tls_mode(url, modes[i]);
        if (driver->reach_login(url, DEADLINE_NONE, &failure)) {
            choice->mode = db_tls_mode_name(modes[i]);
            choice->verified = modes[i] == TLS_VERIFY_FULL;
            return TRUE;
        }
        g_free(choice->obstacle);
        choice->obstacle = g_strdup(failure->message);
        /* Try a weaker mode only if TLS itself failed, not if the server is down for a moment. */
        if (!tls_caused(failure))
            break;
    }
    return fail_with(error, ERROR_SOURCE, "cannot reach the database: %s", choice->obstacle);
}

gboolean
tls_probe(const char *url_text, const char *folder, TlsChoice *choice, GError **error)
{
    static const TlsMode with_authority[] = { TLS_VERIFY_FULL, TLS_VERIFY_CA };
    static const TlsMode without[] = { TLS_VERIFY_FULL, TLS_REQUIRE, TLS_DISABLE };
    const DbDriver *driver = db_find_driver(url_text, error);
    g_autoptr(DbUrl) url = driver != NULL ? driver->parse_url(url_text, folder, error) : NULL;
    if (url == NULL || !url->verified_by_default)
        return url != NULL;

    const char *authority = db_url_option(url, "sslrootcert");
    if (authority == NULL)
        return try_modes(driver, url, without, G_N_ELEMENTS(without), choice, error);
    /*
     * Anyone can get a certificate from the system's authorities, so with them only the name proves anything.
     */
    gsize count = g_str_equal(authority, "system") ? 1 : G_N_ELEMENTS(with_authority);
    return try_modes(driver, url, with_authority, count, choice, error);
}
