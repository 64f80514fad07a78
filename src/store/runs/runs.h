/*
 * The record of every run: who asked what, and how it went. A background thread writes the records in
 * batches, so a crash loses the last tenth of a second of them.
 */
#pragma once

#include "base/json.h"
#include "base/settings.h"
#include "base/text.h"
#include "shm/shm.h"
#include "store/chat/forgetting.h"

#define RUN_MISSING "there is no such run; it may have expired"

#define RUN_FAILED "failed"
#define RUN_CANCELLED "cancelled"
#define RUN_REFUSED "refused" /* by the guard or the access rules */
#define RUN_LIMITED "limited" /* by one of the user's limits */

typedef struct {
    const char *id;     /* from runs_new_id(), and the same as the answer's */
    const char *owner;  /* NULL where nobody signs in */
    const char *kind;   /* "ask", "sql", … or a workflow's name */
    const char *source; /* this and the next two may be NULL */
    const char *question;
    const char *sql;
    const char *status;    /* an answer's, or one of those above */
    const char *grade;     /* or NULL */
    const char *error;     /* why it failed, or NULL */
    const char *details;   /* JSON, or NULL */
    const char *footprint; /* of its SQL, as pipeline/rights/footprint.h has it; or NULL */
    const char *origins;   /* made with origins_append(), or NULL; they are not read back */
    const char *meaning;   /* as pipeline/saved.h has it, or NULL; never to be shown */
    const char *standing;  /* as pipeline/standing.h has it, or NULL */
    gboolean forgotten;    /* some of it has been erased, and its SQL no longer runs */
    gboolean cached;
    gint64 row_count;
    gint64 model_calls;
    gint64 tokens_in;
    gint64 tokens_out;
    double cost;
    double ms;
} RunRecord;

/* An id that sorts by its time, and ends in 56 random bits. */
void runs_new_id(char id[ID_LENGTH + 1]);

/* The time in an id, as store_now() gives it. */
gint64 runs_id_time(const char *id);

/* A text that sorts after the ids made before `time`, and before the rest. */
void runs_id_bound(gint64 time, char id[ID_LENGTH + 1]);

typedef struct RunLog RunLog;

/* Starts a thread that writes records and expires old ones. All four must outlive it. */
RunLog *runs_open(Store *store, Shm *shm, const ServerSettings *settings, const SqlRedactor *redactor,
                  GError **error);

/* Writes what is waiting first. */
void runs_close(RunLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunLog, runs_close)

/* Queues a copy of `record`, without waiting. FALSE if it was dropped because the store is too far behind. */
gboolean runs_add(RunLog *log, const RunRecord *record);

/*
 * The record, without its details, or ERROR_NOT_FOUND. If the id is recent it waits a few seconds for the
 * record to be written, so never call this in a transaction. Whether the user may see it is for the caller to
 * decide.
 */
RunRecord *runs_find(Store *store, const char *id, GError **error);

/* A copy in one block of memory with its strings, to be freed with g_free(). */
RunRecord *run_record_copy(const RunRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunRecord, g_free)

/* As static/openapi.json describes it. */
json_object *run_record_json(const RunRecord *record);

/* Sets `*details`, to NULL if none were kept or they have expired. */
gboolean runs_details(Store *store, const char *id, json_object **details, GError **error);

/* Each text may be NULL, for any. */
typedef struct {
    const char *owner;
    const char *kind;
    const char *source;
    const char *status;
    const char *search; /* words, each of which is a part of the question or the SQL */
    const char *before; /* an id */
    guint limit;
    gint64 since; /* a time at or after which it began, or 0 */
    gint64 until; /* a time before which it began, or 0 */
} RunFilter;

/* RunRecords, newest first. */
GPtrArray *runs_list(Store *store, const RunFilter *filter, GError **error);

/* Deletes a batch of what has expired or is over the size limit. Returns how many rows it deleted, or -1. */
gint64 runs_expire(Store *store, const ServerSettings *settings, GError **error);
