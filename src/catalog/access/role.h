/*
 * The state of one [access] section. Its users share one registry, which is made once for each of the
 * source's own. Thread-safe; for the catalog alone.
 */
#pragma once

#include "catalog/access/restriction.h"
#include "catalog/source.h"

struct Role {
    const AccessSettings *access;
    Source *whole;
    gboolean is_personal; /* a filter names the user */
    SourceSettings login; /* the source's settings, with the role's own URL if it has one */
    DbPool *pool;         /* the source's, unless there is a `watch` */
    Watch *watch;         /* on its own login, or NULL */

    pthread_mutex_t lock;  /* over all below; never held while waiting for the database */
    GHashTable *views;     /* a user's name, or "" for all → the Source that they open */
    SchemaSnapshot *tried; /* the snapshots that the rules were last tried on */
    SchemaSnapshot *tried_own;
    gboolean fits;
    gint64 retry_at;   /* when to try them again, if they did not fit */
    Registry *made_of; /* the whole source's registry that `registry` was made from */
    Registry *registry;
};

/* Touches no database yet. */
Role *role_new(Source *whole, const AccessSettings *access, GError **error);
void role_free(Role *role);

/* Which role is this user's, for a source that has some. */
SectionChoice role_choose(const Source *whole, User user);

/* The source as this member of the role sees it. It lives as long as the role. */
Source *role_open(Role *role, const char *user);

/* source_registry() for what role_open() gave. Fails with ERROR_SOURCE while a rule does not fit. */
Registry *role_registry(Source *view, Deadline deadline, GError **error);

/* After role_registry(): what it would give for other `inputs`. NULL if a rule has just ceased to fit. */
Registry *role_merge(Source *view, const Registry *whole, const RegistryInputs *inputs,
                     Diagnostics *diagnostics);

/* Reads the rules against `described`, and has the engine try them. NULL if it cannot be asked. */
Restriction *role_try_rules(const Role *role, const Schema *described, const Schema *own, Deadline deadline,
                            Diagnostics *diagnostics, GError **error);
