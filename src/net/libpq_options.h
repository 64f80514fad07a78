/* The options of a connection to PostgreSQL, as a source and the store both hand them to libpq. */
#pragma once

#include <glib.h>

/* Two lists of strings that end with NULL. Pass them with expand_dbname off. */
typedef struct {
    GPtrArray *keywords;
    GPtrArray *values;
} LibpqOptions;

LibpqOptions *libpq_options_new(void);
void libpq_options_free(LibpqOptions *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LibpqOptions, libpq_options_free)

/*
 * If a keyword is set twice, the later value wins. One that is NULL or empty is ignored, as it is by libpq.
 */
void libpq_options_set(LibpqOptions *options, const char *keyword, const char *value);

/* NULL if it has not been set. */
const char *libpq_options_get(const LibpqOptions *options, const char *keyword);

/* Whether every host that libpq may try, by these options or the environment, is a socket or loopback. */
gboolean libpq_options_are_local(const LibpqOptions *options);

/* Under verify-full, trusts the system's certificate authorities if no others are given. */
void libpq_options_add_authorities(LibpqOptions *options);
