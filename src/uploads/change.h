/*
 * Adds, replaces and corrects uploads. Each change makes a new version, which takes the old one's
 * place only once it has been read and stored whole.
 */
#pragma once

#include "pipeline/services.h"

/* Whether the settings let `user` add files. */
gboolean uploads_allow(const Settings *settings, User user);

/* A version in the making. Freeing it before it is finished leaves nothing behind. */
typedef struct UploadChange UploadChange;

/* `name` is that of one of the user's uploads, or NULL for a new one. The arguments must outlive it. */
UploadChange *upload_change_begin(Services *services, User user, const char *name, Deadline deadline,
                                  GError **error);
void upload_change_free(UploadChange *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(UploadChange, upload_change_free)

/* The upload as it stands, from upload_get(); NULL for a new one. The change owns it. */
json_object *upload_change_old(const UploadChange *change);

/*
 * Starts the new file, whose name may be NULL if it replaces another. If its size is known, a file that is
 * too large is refused before it is read. Without this call, which a new upload needs, the present file is
 * read again.
 */
gboolean upload_change_open(UploadChange *change, const char *file_name, guint64 bytes, GError **error);
gboolean upload_change_write(UploadChange *change, const char *bytes, gsize count, GError **error);
gboolean upload_change_has_file(const UploadChange *change);

typedef struct {
    const char *encoding;     /* NULL is UTF-8 for a new file, and otherwise as before */
    json_object *corrections; /* a list as in sheets/sheets.h, in place of the earlier ones; or NULL */
    const char *dates;        /* "day-first" or "month-first", for the columns that fit both; or NULL */
    /* If such dates are left, the upload is kept and waits for its owner. Otherwise that is an error. */
    gboolean may_wait;
    const Progress *progress; /* of "reading", "saving" and "indexing"; or NULL */
} UploadChoices;

/* Gives the upload as upload_get() does. */
json_object *upload_change_finish(UploadChange *change, const UploadChoices *choices, GError **error);
