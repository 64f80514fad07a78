#include "catalog/uploads/reading.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "sheets/sheets.h"

static gboolean
go_on(guint64 done, guint64 total, gpointer data)
{
    const UploadReading *reading = data;
    if (reading->progress != NULL)
        reading->progress->report(reading->progress->data, "reading", done, total);
    return !deadline_passed(reading->deadline) && !deadline_cancelled(reading->deadline);
}

static gboolean
load(const UploadReading *reading, const char *path, json_object **report, GError **error)
{
    g_autoptr(GPtrArray) corrections =
        sheet_corrections_from_json(json_get(reading->choices, "corrections"), error);
    if (corrections == NULL)
        return FALSE;
    const SheetFile file = { reading->folder->original, json_get_string(reading->choices, "name") };
    const SheetOptions options = { .encoding = json_get_string(reading->choices, "encoding"),
                                   .corrections = corrections,
                                   .max_unpacked_bytes = (guint64)reading->unpacked_mb << 20,
                                   .progress = go_on,
                                   .progress_data = (gpointer)reading };
    GError *failure = NULL;
    if (sheets_load(&file, 1, path, &options, report, &failure))
        return TRUE;
    if (error_is(failure, ERROR_CANCELLED) && deadline_passed(reading->deadline)) {
        g_error_free(failure);
        return fail_with(error, ERROR_BUSY, "reading the file took too long; try again, or split it");
    }
    g_propagate_error(error, failure);
    return FALSE;
}

/* It is on the disk before it has its name, so that no crash leaves half a database to answer from. */
static gboolean
publish(const char *made, const char *path, GError **error)
{
    int fd = open(made, O_RDONLY | O_CLOEXEC);
    gboolean is_done = fd >= 0 && fsync(fd) == 0 && g_rename(made, path) == 0;
    if (!is_done)
        g_set_error(error, ROWSAY_ERROR, ERROR_STORE, "cannot write %s: %s", path, g_strerror(errno));
    if (fd >= 0)
        close(fd);
    return is_done;
}

gboolean
upload_read(const UploadReading *reading, json_object **report, GError **error)
{
    g_autofree char *database = g_build_filename(reading->folder->path, UPLOAD_DATABASE, NULL);
    g_autofree char *knowledge = g_build_filename(reading->folder->path, UPLOAD_KNOWLEDGE, NULL);
    g_autofree char *made = g_strconcat(database, ".new", NULL);
    g_unlink(made);
    if (!load(reading, made, report, error))
        return FALSE;
    g_autofree char *text = sheets_knowledge(*report);
    return g_file_set_contents_full(knowledge, text, -1,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600,
                                    error) &&
           publish(made, database, error);
}
