#include "net/libpq_options.h"

#include "net/tls.h"

LibpqOptions *
libpq_options_new(void)
{
    LibpqOptions *options = g_new(LibpqOptions, 1);
    options->keywords = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    options->values = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    return options;
}

void
libpq_options_free(LibpqOptions *options)
{
    g_ptr_array_unref(options->keywords);
    g_ptr_array_unref(options->values);
    g_free(options);
}

void
libpq_options_set(LibpqOptions *options, const char *keyword, const char *value)
{
    if (value == NULL || *value == '\0')
        return;
    g_ptr_array_add(options->keywords, g_strdup(keyword));
    g_ptr_array_add(options->values, g_strdup(value));
}

const char *
libpq_options_get(const LibpqOptions *options, const char *keyword)
{
    for (guint i = options->keywords->len; i-- > 0;) {
        if (g_str_equal(options->keywords->pdata[i], keyword))
            return options->values->pdata[i];
    }
    return NULL;
}

/* The option, else the variable that libpq falls back on, else "". */
static const char *
effective(const LibpqOptions *options, const char *keyword, const char *variable)
{
    const char *value = libpq_options_get(options, keyword);
    if (value == NULL)
        value = g_getenv(variable);
    return value != NULL ? value : "";
}

/* No host at all stands for the usual socket, and "@" starts an abstract one. */
static gboolean
is_local(const char *host, const char *address)
{
    if (*address != '\0')
        return tls_host_is_loopback(address);
    return *host == '\0' || *host == '/' || *host == '@' || tls_host_is_loopback(host);
}

gboolean
libpq_options_are_local(const LibpqOptions *options)
{
    /* A service's file may give any host, or an address that overrides the host. */
    if (*effective(options, "service", "PGSERVICE") != '\0')
        return FALSE;
    g_auto(GStrv) hosts = g_strsplit(effective(options, "host", "PGHOST"), ",", -1);
    g_auto(GStrv) addresses = g_strsplit(effective(options, "hostaddr", "PGHOSTADDR"), ",", -1);
    guint host_count = g_strv_length(hosts), address_count = g_strv_length(addresses);
    for (guint i = 0; i < MAX(host_count, address_count); i++) {
        if (!is_local(i < host_count ? hosts[i] : "", i < address_count ? addresses[i] : ""))
            return FALSE;
    }
    return TRUE;
}

/* By itself libpq looks only in the home folder, and before version 16 it does not know the word "system". */
void
libpq_options_add_authorities(LibpqOptions *options)
{
    if (g_strcmp0(libpq_options_get(options, "sslmode"), "verify-full") != 0)
        return;
    const char *given = effective(options, "sslrootcert", "PGSSLROOTCERT");
    const char *home = g_getenv("HOME");
    g_autofree char *own =
        g_build_filename(home != NULL ? home : g_get_home_dir(), ".postgresql", "root.crt", NULL);
    if (g_str_equal(given, "system") || (*given == '\0' && !g_file_test(own, G_FILE_TEST_EXISTS)))
        libpq_options_set(options, "sslrootcert", tls_system_authorities());
}
