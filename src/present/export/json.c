/* Exports a result as JSON, in the form that /api/v1/sql/execute gives, with a row on each line, and then its
 * grade and notes. */
#include "present/export/format.h"

static gboolean
begin(ExportFile *export, G_GNUC_UNUSED GError **error)
{
    g_autoptr(Rows) heading = rows_new(export->columns, export->column_count);
    g_string_append(export->pending, "{\"columns\":");
    rows_append_columns_json(heading, export->pending);
    g_string_append(export->pending, ",\"rows\":[");
    return TRUE;
}

static gboolean
row(ExportFile *export, const Cell *cells, G_GNUC_UNUSED GError **error)
{
    g_string_append(export->pending, export->row_count > 0 ? ",\n[" : "\n[");
    for (guint i = 0; i < export->column_count; i++) {
        if (i > 0)
            g_string_append_c(export->pending, ',');
        cell_append_json(&cells[i], export->pending);
    }
    g_string_append_c(export->pending, ']');
    return TRUE;
}

static gboolean
end(ExportFile *export, const char *cut, G_GNUC_UNUSED GError **error)
{
    g_autoptr(json_object) rest = json_object_new_object();
    json_set_bool(rest, "truncated", cut != NULL);
    json_set_string(rest, "grade", export->remarks.grade);
    json_set(rest, "notes",
             export->remarks.notes != NULL ? json_object_get(export->remarks.notes)
                                           : json_object_new_array());
    g_string_append_printf(export->pending, "\n],%s\n", json_text(rest) + 1);
    return TRUE;
}

const ExportFormat export_format_json = { "json", "application/json", G_MAXSIZE, begin, row, end };
