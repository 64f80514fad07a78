/* Exports a result as CSV. */
#include "base/csv.h"

#include "base/text.h"
#include "present/export/format.h"

static gboolean
begin(ExportFile *export, G_GNUC_UNUSED GError **error)
{
    g_string_append(export->pending, BYTE_ORDER_MARK); /* or Excel does not take the file for UTF-8 */
    for (guint i = 0; i < export->column_count; i++)
        csv_append_field(export->pending, i, export->columns[i].name, strlen(export->columns[i].name));
    g_string_append(export->pending, CSV_LINE_END);
    return TRUE;
}

static gboolean
row(ExportFile *export, const Cell *cells, G_GNUC_UNUSED GError **error)
{
    for (guint i = 0; i < export->column_count; i++)
        csv_append_field(export->pending, i, cells[i].text, cells[i].length);
    g_string_append(export->pending, CSV_LINE_END);
    return TRUE;
}

static void
append_notice(ExportFile *export, const char *notice)
{
    if (notice == NULL)
        return;
    csv_append_field(export->pending, 0, notice, strlen(notice));
    for (guint i = 1; i < export->column_count; i++)
        csv_append_field(export->pending, i, NULL, 0);
    g_string_append(export->pending, CSV_LINE_END);
}

/* A doubtful or truncated file says so in its last rows, and not only in its name, which is easily lost. */
static gboolean
end(ExportFile *export, const char *cut, G_GNUC_UNUSED GError **error)
{
    append_notice(export, export->remarks.doubt);
    append_notice(export, cut);
    return TRUE;
}

const ExportFormat export_format_csv = { "csv", "text/csv; charset=utf-8", G_MAXSIZE, begin, row, end };
