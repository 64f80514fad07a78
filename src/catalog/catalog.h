/* The sources of one process: each one's connections and its current registry. Thread-safe. */
#pragma once

#include "base/json.h"
#include "catalog/registry.h"
#include "db/db.h"
#include "shm/shm.h"
#include "store/store.h"

#define CATALOG_NOTHING_OPEN "no source is open to you: ask an administrator for a role"

typedef struct Catalog Catalog;
typedef struct Source Source;

/* Touches no database yet. `settings` and `shm` must outlive it. */
Catalog *catalog_new(const Settings *settings, Shm *shm, GError **error);
void catalog_free(Catalog *catalog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalog, catalog_free)

/*
 * Adds the uploads of `store` to the sources, and its records and approved examples to the registries. Call
 * it before any other use.
 */
void catalog_learn_from(Catalog *catalog, Store *store, Shm *shm);

/* A request or a job, while it may hold Sources. Its members are private. */
typedef struct {
    GList link;
    gint64 began;
} CatalogUse;

/*
 * Uploads come and go, so the Source of one lives only until the use in which it was opened ends. In a
 * process that ends no use, such as a command, it lives as long as the catalog, as the others do.
 */
void catalog_begin_use(const Catalog *catalog, CatalogUse *use);
void catalog_end_use(const Catalog *catalog, CatalogUse *use);

/*
 * The source as `user` sees it: its registry and its pool are those of the user's role. A source that has
 * roles, but none for this user, is treated as if it did not exist, and so is an upload that is neither
 * theirs nor shared with them. A NULL `name` means the user's only source of the settings.
 *
 * Fails with ERROR_NOT_FOUND, or with ERROR_BAD_REQUEST if `name` is NULL and there are several. It waits
 * only for the store, and only for an upload.
 */
Source *catalog_open(const Catalog *catalog, User user, const char *name, GError **error);

/* A new array of all the Sources that `user` can open, in the settings' order, and then their uploads. */
GPtrArray *catalog_open_all(const Catalog *catalog, User user);

/*
 * The same without the uploads: those that a question may be about if it names no source. Otherwise anyone
 * could have a colleague's questions answered from a file, just by sharing it.
 */
GPtrArray *catalog_open_configured(const Catalog *catalog, User user);

/* How many those are. */
guint catalog_count(const Catalog *catalog, User user);

/* Whether `user` sees the whole of the source `name`, or of every one in the settings if that is NULL. */
gboolean catalog_shows_all(const Catalog *catalog, User user, const char *name);

/*
 * For cache keys: appends the user's role in the source `name`, or in every source, and their name where a
 * filter uses it; or an upload's version. The strings are borrowed, and may be NULL.
 */
void catalog_list_rights(const Catalog *catalog, User user, const char *name, GPtrArray *parts);

/* For commands, whose user can read the settings anyway: from now on a User with no name sees everything. */
void catalog_trust_nameless(Catalog *catalog);

/*
 * The same lookups, ignoring all access rules: for indexing and commands, never for a user's question.
 * The list has no uploads, and neither has catalog_find_configured(), which is for an administrator's routes.
 */
const GPtrArray *catalog_sources_unrestricted(const Catalog *catalog);
Source *catalog_find_unrestricted(const Catalog *catalog, const char *name, GError **error);
Source *catalog_find_configured(const Catalog *catalog, const char *name, GError **error);

const char *source_name(const Source *source);
const SourceSettings *source_settings(const Source *source);
DbPool *source_pool(const Source *source);

/*
 * A reference to the current registry. As a rule it costs no system call. It reads the source at first use,
 * after `refresh` seconds, and when another process has seen a change or built the index; meanwhile other
 * threads get the previous registry.
 */
Registry *source_registry(Source *source, Deadline deadline, GError **error);

/*
 * Returns once every process, on every machine, will use the store's present records and approved examples.
 */
void source_relearn(Source *source);

/*
 * For when a query named an unknown table or column. Looks at the source again, at a limited rate, and
 * returns a reference to a registry that differs from `stale`, or NULL if nothing has changed.
 */
Registry *source_recheck(Source *source, const Registry *stale, Deadline deadline);

/*
 * Guards SQL whose rows a user will see. Tables that are not indexed yet are first screened for credentials;
 * if that hides a column, it replaces `*registry` with the new one and guards against that.
 */
CheckedSql *source_admit(Source *source, Registry **registry, const char *text, Deadline deadline,
                         GError **error);

/*
 * Admits `sql` and runs it, or with a NULL `rows` only validates it. If it names something unknown and the
 * schema has changed, it replaces `*registry` with the new one and tries once more.
 */
gboolean source_run(Source *source, Registry **registry, const char *sql, Deadline deadline, Rows **rows,
                    GError **error);

/* Notes, for all this machine's processes, that rows which were read before now may be out of date. */
void source_note_change(Source *source);

/* When that was last noted, on g_get_monotonic_time()'s clock; or 0. */
gint64 source_changed_at(const Source *source);

/* The functions below are only for a source from catalog_find_unrestricted() or its like. */

/* Screens every table for credentials now. Adds a char * to `warnings` for each that it cannot read. */
void source_screen_all(Source *source, Deadline deadline, GPtrArray *warnings);

/* When the value index was last built whole, in milliseconds since 1970; or 0. */
gint64 source_indexed_at(const Source *source);

/* Each includes those before it. */
typedef enum {
    INDEX_NEEDS_NOTHING,
    INDEX_NEEDS_RETRY, /* of a table that could not be read */
    INDEX_NEEDS_MORE,  /* it is behind the schema, or lacks passages */
    INDEX_NEEDS_ALL,   /* it is missing, or older than `reindex` */
} IndexNeed;

IndexNeed source_needs_index(Source *source, Deadline deadline);

/* Builds that much of the value index and has every process take it up. One process builds at a time. */
gboolean source_index(Source *source, IndexNeed need, const Progress *progress, Deadline deadline,
                      GError **error);
