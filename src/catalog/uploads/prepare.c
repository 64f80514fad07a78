#include "catalog/uploads/prepare.h"

#include "catalog/source.h"
#include "catalog/uploads/reading.h"
#include "store/uploads/parts.h"
#include "store/uploads/uploads.h"

static gboolean
has_database(const Source *source)
{
    g_autofree char *path = g_build_filename(source->folder, UPLOAD_DATABASE, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

gboolean
upload_is_prepared(const Source *source)
{
    return has_database(source) && source_indexed_at(source) != 0;
}

static gboolean
make_database(const Source *source, const UploadFolder *folder, Deadline deadline, GError **error)
{
    g_autoptr(json_object) upload = upload_get(source->store, NULL, source_name(source), error);
    if (upload == NULL)
        return FALSE;
    if (!g_str_equal(json_get_string(upload, "version"), source->settings->upload_version))
        return fail_with(error, ERROR_BUSY, "the file has just been changed; try again");
    if (json_get_int(upload, "question_count") > 0)
        return fail_with(
            error, ERROR_CONFLICT,
            "%s cannot be asked until its owner says whether its dates have the day or the month first",
            source->settings->upload_file);
    if (!parts_read(source->store, json_get_string(upload, "file"), json_get_int(upload, "bytes"),
                    folder->original, deadline, error))
        return FALSE;
    /* It was within the limit when it was uploaded, and stays usable if that is lowered. */
    const UploadReading reading = { folder, json_get(upload, "choices"), .deadline = deadline };
    g_autoptr(json_object) report = NULL;
    return upload_read(&reading, &report, error);
}

gboolean
upload_prepare(Source *source, Deadline deadline, GError **error)
{
    if (!source->is_ready && upload_is_prepared(source))
        source->is_ready = TRUE;
    if (source->is_ready)
        return TRUE;
    g_autoptr(UploadFolder) folder = upload_folder_hold(source->folder, deadline, error);
    if (folder == NULL || (!has_database(source) && !make_database(source, folder, deadline, error)))
        return FALSE;

    /* Without its index a source still answers. If time ran out, the next caller tries again. */
    g_autoptr(GError) failure = NULL;
    if (source_indexed_at(source) == 0 && !source_index(source, INDEX_NEEDS_ALL, NULL, deadline, &failure)) {
        if (deadline_passed(deadline) || deadline_cancelled(deadline))
            return TRUE;
        log_warning("cannot index source %s: %s", source_name(source), failure->message);
    }
    source->is_ready = TRUE;
    return TRUE;
}
