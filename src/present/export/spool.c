#include "present/export/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/text.h"

#define LONGEST_STEM_BYTES 80
#define PENDING_BYTES 65536
/* Each waiting export holds a thread, and one user must not take them all. */
#define MAX_EXPORTS_PER_USER 32

typedef struct {
    const ExportFormat *format;
    const SourceSettings *settings;
    ExportFile export;
    Rows *heading;     /* owns the columns */
    guint64 bytes;     /* of the values so far, plus one for each value */
    const char *limit; /* the one that stopped the query, or NULL */
    GError *failure;
} SpoolWriter;

static void
writer_clear(SpoolWriter *writer)
{
    if (writer->format->clear != NULL)
        writer->format->clear(&writer->export);
    g_string_free(writer->export.pending, TRUE);
    rows_free(writer->heading);
    g_clear_error(&writer->failure);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoolWriter, writer_clear)

static gboolean
fail_to_write(const char *folder, GError **error)
{
    return fail_with(error, ERROR_INTERNAL, "cannot write the export in %s: %s", folder, g_strerror(errno));
}

static gboolean
write_pending(ExportFile *export, GError **error)
{
    gsize length = export->pending->len;
    if (fwrite(export->pending->str, 1, length, export->file) < length || fflush(export->file) != 0)
        return fail_to_write(export->folder, error);
    g_string_truncate(export->pending, 0);
    return TRUE;
}

static void
take_columns(gpointer data, const ResultColumn *columns, guint count)
{
    SpoolWriter *writer = data;
    writer->heading = rows_new(columns, count);
    writer->export.columns = writer->heading->columns;
    writer->export.column_count = count;
    writer->format->begin(&writer->export, &writer->failure);
}

static const char *
limit_reached(const SpoolWriter *writer)
{
    if (writer->export.row_count == writer->settings->export_rows)
        return "the setting export_rows";
    if (writer->export.row_count == writer->format->max_rows)
        return writer->format->row_limit_words != NULL ? writer->format->row_limit_words
                                                       : "the size of a sheet; CSV holds more";
    return writer->bytes >> 20 >= writer->settings->export_mb ? "the setting export_mb" : NULL;
}

static gboolean
take_row(gpointer data, const Cell *cells)
{
    SpoolWriter *writer = data;
    ExportFile *export = &writer->export;
    writer->limit = limit_reached(writer);
    if (writer->failure != NULL || writer->limit != NULL ||
        !writer->format->row(export, cells, &writer->failure))
        return FALSE;
    export->row_count++;
    for (guint i = 0; i < export->column_count; i++)
        writer->bytes += cells[i].length + 1;
    return export->pending->len < PENDING_BYTES || write_pending(export, &writer->failure);
}

static gboolean
write_rows(SpoolWriter *writer, DbPool *pool, const CheckedSql *sql, Deadline deadline, GError **error)
{
    DbLimits limits = db_limits(pool);
    limits.timeout = writer->settings->export_timeout;
    limits.max_in_line = MAX(MAX_EXPORTS_PER_USER, writer->settings->connections);
    g_autoptr(GError) failure = NULL;
    db_stream(pool, sql, limits, deadline_within(deadline, limits.timeout),
              &(RowSink){ take_columns, take_row, writer }, &failure);
    if (error_is(failure, ERROR_SQL_TIMEOUT))
        return fail_with(error, ERROR_SQL_TIMEOUT,
                         "the export took more than %g seconds: ask for fewer rows, or raise export_timeout",
                         limits.timeout);
    if (failure == NULL && writer->failure == NULL)
        return TRUE;
    g_propagate_error(error, failure != NULL ? g_steal_pointer(&failure) : g_steal_pointer(&writer->failure));
    return FALSE;
}

static gboolean
write_end(SpoolWriter *writer, GError **error)
{
    g_autofree char *count = text_of_count((gint64)writer->export.row_count);
    g_autofree char *cut =
        writer->limit == NULL
            ? NULL
            : g_strdup_printf("INCOMPLETE: this export holds only the first %s rows. Its limit is %s.", count,
                              writer->limit);
    return writer->format->end(&writer->export, cut, error) && write_pending(&writer->export, error);
}

static FILE *
open_nameless(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "export-XXXXXX", NULL);
    int fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0)
        return NULL;
    unlink(path);
    return fdopen(fd, "w+");
}

Spool *
spool_query(const Source *source, const CheckedSql *sql, const ExportFormat *format, ExportRemarks remarks,
            const char *folder, Deadline deadline, GError **error)
{
    g_autoptr(Spool) spool = g_new0(Spool, 1);
    spool->file = open_nameless(folder);
    if (spool->file == NULL) {
        fail_to_write(folder, error);
        return NULL;
    }
    ExportFile export = {
        .file = spool->file, .folder = folder, .remarks = remarks, .pending = g_string_new(NULL)
    };
    g_auto(SpoolWriter) writer = { format, source_settings(source), export };
    if (!write_rows(&writer, source_pool(source), sql, deadline, error) || !write_end(&writer, error))
        return NULL;
    spool->row_count = writer.export.row_count;
    spool->truncated = writer.limit != NULL;
    return g_steal_pointer(&spool);
}

char *
spool_file_name(const Spool *spool, const char *question, const ExportFormat *format, gboolean is_doubtful)
{
    GString *name = g_string_new(NULL);
    gboolean new_word = FALSE;
    for (const char *at = question; at != NULL && *at != '\0' && name->len < LONGEST_STEM_BYTES;
         at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        gboolean kept = g_unichar_isalnum(character) || g_unichar_ismark(character);
        if (kept && new_word && name->len > 0)
            g_string_append_c(name, '-');
        if (kept)
            g_string_append_unichar(name, g_unichar_tolower(character));
        new_word = !kept;
    }
    if (name->len == 0)
        g_string_append(name, "result");
    if (is_doubtful)
        g_string_append(name, "-doubtful");
    if (spool->truncated)
        g_string_append_printf(name, "-first-%zu-rows", spool->row_count);
    g_string_append_printf(name, ".%s", format->extension);
    return g_string_free(name, FALSE);
}

char *
spool_doubt(const char *grade, json_object *notes)
{
    if (g_strcmp0(grade, grade_names[GRADE_BRONZE]) != 0)
        return NULL;
    GString *notice = g_string_new("DOUBTFUL: check these rows before you rely on them.");
    for (gsize i = 0; i < json_length(notes); i++)
        g_string_append_printf(notice, " %s", json_object_get_string(json_at(notes, i)));
    return g_string_free(notice, FALSE);
}

void
spool_free(Spool *spool)
{
    if (spool->file != NULL)
        fclose(spool->file);
    g_free(spool);
}
