/*
 * Teaches a source: checks Records against the database, and saves them. What is saved is in use at once.
 * All of it holds the teacher's own rights. Whether they may teach at all is for the caller to decide.
 */
#pragma once

#include "knowledge/record.h"
#include "pipeline/services.h"

#define TEACH_MAX_RECORDS 20000 /* of one source, and so in one call */

typedef struct {
    Services *services;
    User user;
    Source *source; /* from catalog_open() for that user; a command may use catalog_find_unrestricted() */
    Deadline deadline;
} Teacher;

typedef enum {
    /*
     * A person's change. Each Record has the `id` and `version` that it was read with, or none if it is new.
     * One whose state is RECORD_DELETED is deleted.
     */
    TEACH_EDIT,
    /* Adds what is missing and updates what the same origin wrote. What people changed or deleted is kept. */
    TEACH_IMPORT,
    /* Nothing is used until a person accepts it. What is known already, or was dismissed, is passed over. */
    TEACH_SUGGEST,
} TeachMode;

typedef struct {
    TeachMode mode;
    gboolean skips_unfit;  /* saves those that fit; otherwise one that does not fails the call */
    gboolean overwrites;   /* an import's word stands against people's edits too */
    gboolean refuses_kept; /* without that, such an edit fails the import with ERROR_CONFLICT */
    gboolean is_trial;     /* checks and reports, but saves nothing */
} TeachOptions;

/* What came of it. Each line, a char *, names its record, and its place if it has one. */
typedef struct {
    guint added;
    guint changed;
    guint unchanged;
    GPtrArray *refused;  /* what does not fit, with the cause */
    GPtrArray *kept;     /* where a person's edit stands against the import */
    GPtrArray *warnings; /* such as a value that no row has; that record is saved all the same */
    GPtrArray *saved;    /* Record: those added and changed, as they are stored */
} Lesson;

void lesson_free(Lesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lesson, lesson_free)

/* A command is one, and so is everyone where nobody signs in. */
gboolean teacher_is_admin(const Teacher *teacher);

/*
 * Checks `records` together, so that one may build on another, and saves them in one transaction. Several
 * about one thing are merged. It fails with ERROR_BAD_REQUEST, which lists what does not fit, or with
 * ERROR_CONFLICT if someone else has changed a record meanwhile; then nothing is saved.
 */
Lesson *teach_save(const Teacher *teacher, const GPtrArray *records, TeachOptions options, GError **error);

/* Makes knowledge of the suggestions with these `ids`, which end with NULL. `options.mode` is ignored. */
Lesson *teach_accept(const Teacher *teacher, const char *const *ids, TeachOptions options, GError **error);

/* They will not be suggested again. */
gboolean teach_dismiss(const Teacher *teacher, const char *const *ids, GError **error);

/* Saves what the record said in `version` as a new version, if `present` is still its last. */
Lesson *teach_restore(const Teacher *teacher, const char *id, gint64 version, gint64 present, GError **error);

/* Sets the ERROR_BAD_REQUEST that lists the first of `problems`, which are char *, and gives FALSE. */
gboolean teach_fail_with_all(const GPtrArray *problems, GError **error);
