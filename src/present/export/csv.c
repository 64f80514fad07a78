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

/* A truncated file says so in its last row, and not only in its name, which is easily lost. */
static gboolean
end(ExportFile *export, const char *cut, G_GNUC_UNUSED GError **error)
{
    if (cut == NULL)
        return TRUE;
    csv_append_field(export->pending, 0, cut, strlen(cut));
    for (guint i = 1; i < export->column_count; i++)
        csv_append_field(export->pending, i, NULL, 0);
    g_string_append(export->pending, CSV_LINE_END);
    return TRUE;
}

const ExportFormat export_format_csv = { "csv", "text/csv; charset=utf-8", G_MAXSIZE, begin, row, end };
