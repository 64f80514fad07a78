#include "uploads/choices.h"

#include "base/text.h"

static gboolean
covers_table(const SheetCorrection *correction, json_object *table)
{
    return correction->table == NULL || g_str_equal(correction->table, json_get_string(table, "name"));
}

gboolean
correction_is_for(const SheetCorrection *correction, json_object *table, json_object *column)
{
    return correction->column != NULL && covers_table(correction, table) &&
           sheet_correction_names(correction, json_get_string(column, "name"),
                                  json_get_string(column, "heading"));
}

gboolean
correction_is_empty(const SheetCorrection *correction)
{
    return correction->kind == READ_AUTO && correction->order == DAYS_AUTO &&
           correction->decimal == DECIMAL_AUTO && correction->heading_row == 0 && !correction->keeps_totals;
}

static gboolean
applies_to_any(const SheetCorrection *correction, json_object *tables)
{
    for (gsize i = 0; i < json_length(tables); i++) {
        json_object *table = json_at(tables, i);
        json_object *columns = json_get(table, "columns");
        for (gsize j = 0; j < json_length(columns); j++) {
            if (correction->column == NULL ? covers_table(correction, table)
                                           : correction_is_for(correction, table, json_at(columns, j)))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean
is_among(json_object *item, json_object *list)
{
    for (gsize i = 0; i < json_length(list); i++) {
        if (json_object_equal(item, json_at(list, i)))
            return TRUE;
    }
    return FALSE;
}

/*
 * The readers pass over a correction for a column that is not there, so a misspelt one would go unnoticed. An
 * earlier one may be for a column that only an earlier file had.
 */
static gboolean
check_corrections(const GPtrArray *corrections, json_object *old, GError **error)
{
    json_object *earlier = json_get(json_get(old, "choices"), "corrections");
    g_autoptr(json_object) listed = sheet_corrections_to_json(corrections);
    for (guint i = 0; i < corrections->len; i++) {
        const SheetCorrection *correction = corrections->pdata[i];
        if (!is_among(json_at(listed, i), earlier) &&
            !applies_to_any(correction, json_get(json_get(old, "report"), "tables")))
            return fail_with(error, ERROR_BAD_REQUEST, "the file has no column %s%s%s to correct",
                             correction->table != NULL ? correction->table : "",
                             correction->table != NULL ? "." : "",
                             correction->column != NULL ? correction->column : "*");
    }
    return TRUE;
}

/* It goes first, since what is said of one column wins, and in place of any earlier such. */
static gboolean
set_day_order(GPtrArray *corrections, const char *dates, GError **error)
{
    int order = text_choice(dates, day_order_names);
    if (order <= DAYS_AUTO)
        return fail_with(error, ERROR_BAD_REQUEST, "\"dates\" must be day-first or month-first");
    for (guint i = corrections->len; i-- > 0;) {
        SheetCorrection *earlier = corrections->pdata[i];
        if (earlier->column == NULL && earlier->table == NULL && earlier->order != DAYS_AUTO)
            earlier->order = DAYS_AUTO;
        if (correction_is_empty(earlier))
            g_ptr_array_remove_index(corrections, i);
    }
    sheet_corrections_add(corrections, (SheetCorrection){ .order = (DayOrder)order });
    g_ptr_array_insert(corrections, 0, g_ptr_array_steal_index(corrections, corrections->len - 1));
    return TRUE;
}

json_object *
choices_merge(json_object *old, const char *file_name, gboolean has_new_file, const UploadChoices *said,
              GError **error)
{
    json_object *before = json_get(old, "choices");
    g_autoptr(GPtrArray) corrections = sheet_corrections_from_json(
        said->corrections != NULL ? said->corrections : json_get(before, "corrections"), error);
    if (corrections == NULL || (said->corrections != NULL && !check_corrections(corrections, old, error)) ||
        (said->dates != NULL && !set_day_order(corrections, said->dates, error)))
        return NULL;

    json_object *choices = json_object_new_object();
    json_set_string(choices, "name", before != NULL ? json_get_string(before, "name") : file_name);
    /*
     * Any bytes can be read in the last file's encoding, so a new file in UTF-8 would be garbled in silence.
     */
    json_set_string(choices, "encoding",
                    said->encoding != NULL || has_new_file ? said->encoding
                                                           : json_get_string(before, "encoding"));
    json_set(choices, "corrections", sheet_corrections_to_json(corrections));
    return choices;
}
