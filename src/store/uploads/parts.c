#include "store/uploads/parts.h"

#include <errno.h>
#include <stdio.h>

#define PART_BYTES ((gsize)96 << 10)
#define PARTS_AT_ONCE 16                        /* others wait while these are written */
#define ABANDONED_MS ((gint64)2 * 86400 * 1000) /* longer than any load_timeout */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static gboolean
fail_for_file(const char *path, GError **error)
{
    return fail_with(error, ERROR_STORE, "cannot use %s: %s", path, g_strerror(errno));
}

static gboolean
check_time(Deadline deadline, GError **error)
{
    if (deadline_cancelled(deadline))
        return fail_cancelled(error);
    return !deadline_passed(deadline) ||
           fail_with(error, ERROR_BUSY, "the store took too long over the file; try again");
}

static gboolean
write_some(Store *store, const char *file, FILE *in, gint64 *number, GError **error)
{
    g_autofree guchar *bytes = g_malloc(PART_BYTES);
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    if (transaction == NULL)
        return FALSE;
    for (guint i = 0; i < PARTS_AT_ONCE && !feof(in) && !ferror(in); i++, ++*number) {
        g_autofree char *text = g_base64_encode(bytes, fread(bytes, 1, PART_BYTES, in));
        if (!store_execute(store, "INSERT INTO upload_parts VALUES ($1, $2, $3, $4)",
                           STORE_ARGS(file, *number, store_now(), text), error))
            return FALSE;
    }
    return store_commit(transaction, error);
}

gboolean
parts_write(Store *store, const char *file, const char *path, Deadline deadline, GError **error)
{
    g_autoptr(FILE) in = fopen(path, "rbe");
    for (gint64 number = 0; in != NULL && !ferror(in);) {
        if (feof(in))
            return TRUE;
        if (!check_time(deadline, error) || !write_some(store, file, in, &number, error))
            return FALSE;
    }
    return fail_for_file(path, error);
}

gboolean
parts_read(Store *store, const char *file, gint64 bytes, const char *path, Deadline deadline, GError **error)
{
    g_autoptr(FILE) out = fopen(path, "wbe");
    if (out == NULL)
        return fail_for_file(path, error);
    for (gint64 number = 0; bytes > 0; number++) {
        g_autoptr(StoreRows) part =
            check_time(deadline, error)
                ? store_query(store, "SELECT base64 FROM upload_parts WHERE file = $1 AND number = $2",
                              STORE_ARGS(file, number), error)
                : NULL;
        if (part == NULL)
            return FALSE;
        if (!store_next(part))
            return fail_with(error, ERROR_CONFLICT, "the file has just been replaced or deleted; try again");
        gsize count = 0;
        g_autofree guchar *decoded = g_base64_decode(store_text(part, 0), &count);
        if (fwrite(decoded, 1, count, out) != count)
            return fail_for_file(path, error);
        bytes -= (gint64)count;
    }
    return fflush(out) == 0 || fail_for_file(path, error);
}

gboolean
parts_discard(Store *store, const char *file, GError **error)
{
    if (file != NULL)
        return store_execute(
            store, "DELETE FROM upload_parts WHERE file = $1 AND $1 NOT IN (SELECT file FROM uploads)",
            STORE_ARGS(file), error);
    return store_execute(
        store,
        "DELETE FROM upload_parts WHERE file IN (SELECT file FROM upload_parts WHERE number = 0"
        " AND written_at < $1 AND file NOT IN (SELECT file FROM uploads))",
        STORE_ARGS(store_now() - ABANDONED_MS), error);
}
