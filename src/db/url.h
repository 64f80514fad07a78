/* A source's URL, taken apart and decoded. Errors never quote it, for it may hold a password. */
#pragma once

#include <glib.h>

typedef struct {
    /* Each is NULL if the URL leaves it out. */
    char *user;
    char *password;
    char *host; /* a name, an address, or the path of a socket */
    char *port;
    char *database;               /* or the absolute path of a file */
    GHashTable *options;          /* of the query string: char * to char * */
    gboolean verified_by_default; /* it named no sslmode, and db_url_verify_by_default() chose one */
} DbUrl;

/*
 * Reads "scheme://user:password@host:port/database?option=value". The options that name a certificate or a
 * key are made absolute from `folder`.
 */
DbUrl *db_url_parse_server(const char *text, const char *folder, GError **error);

/* Reads "scheme:path", where a relative path starts in `folder`. */
DbUrl *db_url_parse_file(const char *text, const char *folder, GError **error);

/* NULL if it is not given. */
const char *db_url_option(const DbUrl *url, const char *name);

/* Fails for any option that is not in `known`, which ends with NULL, and for an unknown sslmode. */
gboolean db_url_check_options(const DbUrl *url, const char *const *known, GError **error);

typedef enum { TLS_DISABLE, TLS_ALLOW, TLS_PREFER, TLS_REQUIRE, TLS_VERIFY_CA, TLS_VERIFY_FULL } TlsMode;

TlsMode db_url_tls_mode(const DbUrl *url);
void db_url_set_tls_mode(DbUrl *url, TlsMode mode);

/* For a server on another machine: sets verify-full, unless the URL names a mode. */
void db_url_verify_by_default(DbUrl *url);

/* As sslmode spells it. */
const char *db_tls_mode_name(TlsMode mode);

void db_url_free(DbUrl *url);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DbUrl, db_url_free)
