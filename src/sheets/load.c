#include "sheets/load.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/array.h"
#include "base/text.h"
#include "sheets/naming.h"
#include "sheets/read/read.h"
#include "sheets/report.h"

#define MAX_SHEETS 200

static void
load_clear(SheetLoad *load)
{
    g_ptr_array_unref(load->sheets);
    g_hash_table_unref(load->names);
    g_clear_pointer(&load->spool, row_spool_free);
    json_object_put(load->report);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SheetLoad, load_clear)

void
load_drop_empty(SheetLoad *load)
{
    for (guint i = load->sheets->len; i-- > 0;) {
        const SheetTable *sheet = load->sheets->pdata[i];
        const char *title = json_get_string(sheet->report, "sheet");
        if (sheet->rows > 0)
            continue;
        if (sheet->columns->len > 0 && title != NULL)
            report_note(load->report, "The sheet “%s” was left out, as it has no rows under its first.",
                        title);
        g_hash_table_remove(load->names, sheet->name);
        g_ptr_array_remove_index(load->sheets, i);
    }
}

SheetTable *
load_add_sheet(SheetLoad *load, const char *title, GError **error)
{
    if (load->sheets->len == MAX_SHEETS)
        return fail_null(error, ERROR_TOO_LARGE, "there are more than %d tables", MAX_SHEETS);
    g_autofree char *wanted = naming_of_table(load->file_words, title);
    g_autofree char *name = naming_claim(load->names, wanted);
    SheetTable *sheet = sheet_table_new(name, load->file->name, title, load->spool);
    sheet_table_correct(sheet, load->options->corrections);
    g_ptr_array_add(load->sheets, sheet);
    return sheet;
}

/* Reading and writing each count as half of the bytes. */
static gboolean
tell_progress(SheetLoad *load, double done, GError **error)
{
    const SheetOptions *options = load->options;
    load->reported = CLAMP((guint64)done, load->reported, load->total_bytes);
    return options->progress == NULL ||
           options->progress(load->reported, load->total_bytes, options->progress_data) ||
           fail_with(error, ERROR_CANCELLED, "the load was stopped");
}

gboolean
load_has_read(SheetLoad *load, double share, GError **error)
{
    return tell_progress(load, ((double)load->earlier_bytes + MIN(share, 1) * (double)load->file_bytes) / 2,
                         error);
}

gboolean
load_has_written(SheetLoad *load, double share, GError **error)
{
    return tell_progress(load, (1 + share) * (double)load->total_bytes / 2, error);
}

static gboolean
measure(const SheetFile *file, guint64 max_bytes, guint64 *bytes, GError **error)
{
    struct stat status;
    if (stat(file->path, &status) != 0)
        return fail_with(error, ERROR_BAD_REQUEST, "cannot read %s: %s", file->name, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail_with(error, ERROR_BAD_REQUEST, "cannot read %s: it is a folder, a pipe or a device",
                         file->name);
    *bytes = status.st_size;
    if (max_bytes == 0 || *bytes <= max_bytes)
        return TRUE;
    g_autofree char *limit = g_format_size_full(max_bytes, G_FORMAT_SIZE_IEC_UNITS);
    return fail_with(error, ERROR_TOO_LARGE, "%s is larger than the limit of %s", file->name, limit);
}

static gboolean
read_files(SheetLoad *load, const SheetFile *files, guint count, GError **error)
{
    g_autofree guint64 *sizes = g_new(guint64, count);
    for (guint i = 0; i < count; i++) {
        if (!measure(&files[i], load->options->max_bytes, &sizes[i], error))
            return FALSE;
        load->total_bytes += sizes[i];
    }
    for (guint i = 0; i < count; i++) {
        guint before = load->sheets->len;
        g_autofree char *words = naming_of_file(&files[i], files, count);
        load->file_words = words;
        load->file = &files[i];
        load->file_bytes = sizes[i];
        if (!read_sheets(load, error)) {
            g_prefix_error(error, "%s: ", files[i].name);
            return FALSE;
        }
        load_drop_empty(load);
        if (load->sheets->len == before)
            return fail_with(error, ERROR_BAD_REQUEST, "%s has no rows of data", files[i].name);
        load->earlier_bytes += sizes[i];
    }
    return TRUE;
}

static gboolean
write_sheets(SheetLoad *load, const char *path, GError **error)
{
    g_autoptr(SheetDatabase) database = sheet_database_open(path, error);
    if (database == NULL)
        return FALSE;
    FOR_EACH (SheetTable, sheet, load->sheets) {
        sheet_table_settle(sheet, load->options->corrections);
        sheet_table_yield_name(sheet, load->names);
        report_begin_table(sheet);
        if (!load_write_sheet(load, sheet, database, error))
            return FALSE;
    }
    if (!load_find_keys(load, database, error))
        return FALSE;
    FOR_EACH (SheetTable, sheet, load->sheets) {
        report_end_table(sheet);
        json_object_array_add(json_get(load->report, "tables"), json_object_get(sheet->report));
    }
    return sheet_database_run(database, error, "COMMIT") && load_has_written(load, 1, error);
}

static gboolean
check_day_order(const SheetLoad *load, GError **error)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const SheetTable, sheet, load->sheets) {
        FOR_EACH (const SheetColumn, column, sheet->columns) {
            const char *sample = json_get_string(json_at(json_get(column->report, "samples"), 0), "typed");
            if (column->reading.asks)
                g_ptr_array_add(open, g_strdup_printf("%s.%s (“%s”)", sheet->name, column->name,
                                                      sample != NULL ? sample : ""));
        }
    }
    g_autofree char *list = text_list(open, "and");
    return open->len == 0 ||
           fail_with(error, ERROR_DAY_OR_MONTH, "day and month cannot be told apart in %s", list);
}

gboolean
sheets_load(const SheetFile *files, guint count, const char *path, const SheetOptions *options,
            json_object **report, GError **error)
{
    g_auto(SheetLoad) load = { options,
                               .sheets = g_ptr_array_new_with_free_func((GDestroyNotify)sheet_table_free),
                               .names = naming_new(), .spool = row_spool_new(path, error),
                               .report = json_object_new_object() };
    json_add_array(load.report, "tables");
    json_add_array(load.report, "notes");
    unlink(path);
    gboolean written =
        load.spool != NULL && read_files(&load, files, count, error) && write_sheets(&load, path, error);
    *report = written ? json_object_get(load.report) : NULL;
    if (written && check_day_order(&load, error))
        return TRUE;
    unlink(path);
    return FALSE;
}
