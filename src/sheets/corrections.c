/* What users say of columns, and its JSON form. */
#include <json_util.h>
#include <linkhash.h>

#include "base/array.h"
#include "base/text.h"
#include "sheets/sheets.h"

const char *const read_kind_names[] = { "auto", "text", "number", "money", "percent", "date", "flag", NULL };
const char *const day_order_names[] = { "auto", "day-first", "month-first", NULL };
const char *const decimal_mark_names[] = { "auto", "point", "comma", NULL };

static void
correction_free(gpointer data)
{
    SheetCorrection *correction = data;
    g_free(correction->table);
    g_free(correction->column);
    g_free(correction);
}

GPtrArray *
sheet_corrections_new(void)
{
    return g_ptr_array_new_with_free_func(correction_free);
}

void
sheet_corrections_add(GPtrArray *corrections, SheetCorrection correction)
{
    correction.table = g_strdup(correction.table);
    correction.column = g_strdup(correction.column);
    g_ptr_array_add(corrections, g_memdup2(&correction, sizeof correction));
}

gboolean
sheet_correction_names(const SheetCorrection *correction, const char *name, const char *heading)
{
    return correction->column != NULL &&
           (g_ascii_strcasecmp(correction->column, name) == 0 ||
            (correction->table == NULL && g_ascii_strcasecmp(correction->column, heading) == 0));
}

static gboolean
check_members(json_object *entry, GError **error)
{
    static const char *const texts[] = { "table", "column", "kind", "order", "decimal", NULL };
    if (!json_object_is_type(entry, json_type_object))
        return fail_with(error, ERROR_BAD_REQUEST, "a correction must be an object");
    json_object_object_foreach(entry, key, value)
    {
        json_type type = g_strv_contains(texts, key)       ? json_type_string
                         : g_str_equal(key, "heading_row") ? json_type_int
                         : g_str_equal(key, "keep_totals") ? json_type_boolean
                                                           : json_type_null;
        if (type == json_type_null)
            return fail_with(error, ERROR_BAD_REQUEST, "a correction has no member \"%s\"", key);
        if (value != NULL && !json_object_is_type(value, type))
            return fail_with(error, ERROR_BAD_REQUEST, "a correction's \"%s\" must be of the type %s", key,
                             json_type_to_name(type));
    }
    return TRUE;
}

/* The index of the member among `choices`, which is 0 if it is missing; or -1. */
static int
read_choice(json_object *entry, const char *key, const char *const *choices, GError **error)
{
    const char *word = json_get_string(entry, key);
    int choice = word == NULL ? 0 : text_choice(word, choices);
    if (choice < 0) {
        g_autofree char *all = g_strjoinv(", ", (char **)choices);
        g_set_error(error, ROWSAY_ERROR, ERROR_BAD_REQUEST, "a correction's \"%s\" must be one of: %s", key,
                    all);
    }
    return choice;
}

static gboolean
read_correction(json_object *entry, GPtrArray *corrections, GError **error)
{
    int kind = check_members(entry, error) ? read_choice(entry, "kind", read_kind_names, error) : -1;
    int order = kind >= 0 ? read_choice(entry, "order", day_order_names, error) : -1;
    int decimal = order >= 0 ? read_choice(entry, "decimal", decimal_mark_names, error) : -1;
    if (decimal < 0)
        return FALSE;
    char *column = (char *)json_get_string(entry, "column");
    if (column == NULL && kind != READ_AUTO)
        return fail_with(error, ERROR_BAD_REQUEST, "a correction with a \"kind\" must name its \"column\"");
    json_object *row = json_get(entry, "heading_row");
    int number = json_object_get_int(row);
    if (number < 0)
        return fail_with(error, ERROR_BAD_REQUEST, "a correction's \"heading_row\" cannot be negative");
    SheetCorrection correction = { (char *)json_get_string(entry, "table"),
                                   column,
                                   (ReadKind)kind,
                                   (DayOrder)order,
                                   (DecimalMark)decimal,
                                   .heading_row = row != NULL && number == 0 ? NO_HEADING_ROW : number,
                                   .keeps_totals = json_get_bool(entry, "keep_totals") };
    sheet_corrections_add(corrections, correction);
    return TRUE;
}

GPtrArray *
sheet_corrections_from_json(json_object *list, GError **error)
{
    if (list != NULL && !json_object_is_type(list, json_type_array))
        return fail_null(error, ERROR_BAD_REQUEST, "the corrections must be a list");
    g_autoptr(GPtrArray) corrections = sheet_corrections_new();
    for (gsize i = 0; i < json_length(list); i++) {
        if (!read_correction(json_at(list, i), corrections, error))
            return NULL;
    }
    return g_steal_pointer(&corrections);
}

json_object *
sheet_corrections_to_json(const GPtrArray *corrections)
{
    json_object *list = json_object_new_array();
    if (corrections == NULL)
        return list;
    FOR_EACH (const SheetCorrection, correction, corrections) {
        json_object *entry = json_push_object(list);
        json_set_string(entry, "table", correction->table);
        json_set_string(entry, "column", correction->column);
        json_set_string(entry, "kind", read_kind_names[correction->kind]);
        json_set_string(entry, "order", day_order_names[correction->order]);
        json_set_string(entry, "decimal", decimal_mark_names[correction->decimal]);
        if (correction->heading_row != 0)
            json_set_int(entry, "heading_row", MAX(correction->heading_row, 0));
        if (correction->keeps_totals)
            json_set_bool(entry, "keep_totals", TRUE);
    }
    return list;
}
