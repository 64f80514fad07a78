/* The inside of a Source, for this folder alone. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "catalog/catalog.h"
#include "catalog/learned.h"
#include "catalog/merge.h"
#include "catalog/watch.h"

/* Differs whenever a file has been written or replaced. All zero for one that is missing. */
typedef struct {
    guint64 inode;
    gint64 size;
    gint64 changed_ns;
} FileStamp;

typedef struct Role Role;

/*
 * Either the whole source, or a role's view: the source as a role, or one of its users, sees it. A view
 * borrows from the whole source. Of the members below `lock` it uses only `registry`, which its role's lock
 * guards.
 */
struct Source {
    const Settings *all_settings;
    const SourceSettings *settings;
    Shm *shm;
    DbPool *pool;
    Watch *watch;
    Store *store;     /* or NULL */
    Learned *learned; /* NULL where there is no store */
    char *folder;     /* its own, in the state folder */
    char *index_path;
    char *findings_path;
    _Atomic gint64 *index_builds; /* by all processes */
    _Atomic gint64 *changed_at;
    _Atomic gint64 own_counters[2]; /* those two, for an upload: see watch_counter() */
    atomic_bool is_ready;           /* an upload's database and index are on this machine */
    GPtrArray *roles;               /* Role, in the settings' order */
    Role *role;                     /* of a role's view; else NULL */
    char *user;                     /* of a view whose role's filters name the user */

    pthread_mutex_t lock; /* over all below; never held while waiting for the database */
    Registry *registry;
    SchemaSnapshot *snapshot; /* what `registry` was made of */
    GPtrArray *examples;      /* ExampleNote: the approved ones in `registry`, or NULL */
    GPtrArray *records;       /* Record: the active ones in `registry`, or NULL */
    Registry *untaught;       /* the same without them */
    GPtrArray *blocks;        /* Block: app-schema.md as it was last read well */
    GError *file_error;       /* why it cannot be read now */
    FileStamp file_stamp;
    FileStamp index_stamp;
    FileStamp findings_stamp;
    gint64 index_builds_seen;
    gint64 files_due;
    GHashTable *screened; /* the names of the tables that this process has screened for credentials */
    json_object *unsaved_findings; /* what it found in them; see hiding/findings.h */
    gboolean has_new_findings;     /* that `registry` does not hide yet */
};

Source *source_new(const Settings *all_settings, const SourceSettings *settings, Shm *shm, GError **error);
void source_free(Source *source);
void source_learn_from(Source *source, Store *store);

/* References to a whole source's registry, and to what it was made of. */
typedef struct {
    Registry *registry;
    SchemaSnapshot *snapshot;
    GPtrArray *blocks;
    GPtrArray *examples; /* or NULL */
    GPtrArray *records;  /* or NULL */
    Registry *untaught; /* without the records: what is a credential must not depend on what anyone teaches */
} RegistryParts;

gboolean source_registry_parts(Source *source, Deadline deadline, RegistryParts *parts, GError **error);
void registry_parts_clear(RegistryParts *parts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RegistryParts, registry_parts_clear)

/* What `parts` were merged from, but for the findings. It borrows from both arguments. */
RegistryInputs source_inputs(const Source *source, const RegistryParts *parts);

/* All that has been found to be a credential, for the caller to free. */
json_object *source_findings(Source *source);

/* A screen over all that `parts` shows. It borrows from both arguments. */
Screen source_screen_for(const Source *source, const RegistryParts *parts);
