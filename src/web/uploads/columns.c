#include "web/uploads/columns.h"

#include "base/regex.h"
#include "uploads/choices.h"
#include "web/page.h"

static const struct {
    const char *value;
    const char *label;
    SheetCorrection correction;
} ways[] = {
    { "text", "Text", { .kind = READ_TEXT } },
    { "number-point", "Numbers, as 1,234.5", { .kind = READ_NUMBER, .decimal = DECIMAL_POINT } },
    { "number-comma", "Numbers, as 1.234,5", { .kind = READ_NUMBER, .decimal = DECIMAL_COMMA } },
    { "money-point", "Money, as 1,234.50", { .kind = READ_MONEY, .decimal = DECIMAL_POINT } },
    { "money-comma", "Money, as 1.234,50", { .kind = READ_MONEY, .decimal = DECIMAL_COMMA } },
    { "percent-point", "Percentages, as 12.5", { .kind = READ_PERCENT, .decimal = DECIMAL_POINT } },
    { "percent-comma", "Percentages, as 12,5", { .kind = READ_PERCENT, .decimal = DECIMAL_COMMA } },
    { "day-first", "Dates, day first", { .kind = READ_DATE, .order = DAYS_DAY_FIRST } },
    { "month-first", "Dates, month first", { .kind = READ_DATE, .order = DAYS_MONTH_FIRST } },
    { "flag", "Yes or no", { .kind = READ_FLAG } },
    { "auto", "Undo the correction", { .kind = READ_AUTO } },
};

static GPtrArray *
corrections_of(json_object *upload, GError **error)
{
    return sheet_corrections_from_json(json_get(json_get(upload, "choices"), "corrections"), error);
}

static json_object *
tables_of(json_object *upload)
{
    return json_get(json_get(upload, "report"), "tables");
}

/* By its place, since a name may be any text. */
static char *
field_name(gsize table, gsize column)
{
    return g_strdup_printf("column-%zu-%zu", table, column);
}

/* Takes those for this column out of `corrections`, and says whether there were any. */
static gboolean
take_corrections(GPtrArray *corrections, json_object *table, json_object *column)
{
    guint before = corrections->len;
    for (guint i = before; i-- > 0;) {
        if (correction_is_for(corrections->pdata[i], table, column))
            g_ptr_array_remove_index(corrections, i);
    }
    return corrections->len < before;
}

/* Takes what they say of this table's rows out of `corrections`, and returns it. */
static SheetCorrection
take_layout(GPtrArray *corrections, json_object *table)
{
    SheetCorrection layout = { .table = (char *)json_get_string(table, "name") };
    for (guint i = corrections->len; i-- > 0;) {
        SheetCorrection *each = corrections->pdata[i];
        if (g_strcmp0(each->table, layout.table) != 0)
            continue;
        layout.heading_row = layout.heading_row != 0 ? layout.heading_row : each->heading_row;
        layout.keeps_totals |= each->keeps_totals;
        each->heading_row = 0;
        each->keeps_totals = FALSE;
        if (correction_is_empty(each))
            g_ptr_array_remove_index(corrections, i);
    }
    return layout;
}

static void
add_layout(json_object *table, gsize place, SheetCorrection layout)
{
    json_set_int(table, "place", (gint64)place);
    json_set_bool(table, "keeps_totals", layout.keeps_totals);
    if (layout.heading_row != 0)
        json_set_int(table, "given_heading_row",
                     layout.heading_row == NO_HEADING_ROW ? 0 : layout.heading_row);
}

static gboolean
correct_layout(GPtrArray *corrections, json_object *table, gsize place, json_object *posted, GError **error)
{
    g_autofree char *headings_field = g_strdup_printf("headings-%zu", place);
    g_autofree char *totals_field = g_strdup_printf("totals-%zu", place);
    const char *headings = json_get_string(posted, headings_field);
    if (headings == NULL)
        return TRUE;
    guint64 row = 0;
    if (*headings != '\0' && !g_ascii_string_to_unsigned(headings, 10, 0, G_MAXINT, &row, NULL))
        return fail_with(error, ERROR_BAD_REQUEST,
                         "give the number of the row with the headings, or 0 for none");
    SheetCorrection layout = take_layout(corrections, table);
    layout.heading_row = *headings != '\0' && row == 0 ? NO_HEADING_ROW : (int)row;
    layout.keeps_totals = json_get(posted, totals_field) != NULL;
    if (!correction_is_empty(&layout))
        sheet_corrections_add(corrections, layout);
    return TRUE;
}

static void
set_day(json_object *example, const char *key, const char *day, const char *month)
{
    g_autoptr(GDateTime) date = g_date_time_new_utc(2000, (int)g_ascii_strtoll(month, NULL, 10),
                                                    (int)g_ascii_strtoll(day, NULL, 10), 0, 0, 0);
    g_autofree char *words = date != NULL ? g_date_time_format(date, "%-d %B") : NULL;
    json_set_string(example, key, words);
}

/* One of the column's dates, and the two days that it may be. */
static void
add_example(json_object *question, json_object *column)
{
    static Regex two_numbers = REGEX("^\\s*0?([1-9]\\d?)\\D+0?([1-9]\\d?)\\D");
    json_object *samples = json_get(column, "samples");
    for (gsize i = 0; i < json_length(samples) && json_get(question, "typed") == NULL; i++) {
        const char *typed = json_get_string(json_at(samples, i), "typed");
        g_auto(GStrv) numbers = typed != NULL ? regex_groups(&two_numbers, typed) : NULL;
        if (numbers == NULL || g_str_equal(numbers[1], numbers[2]))
            continue;
        json_set_string(question, "typed", typed);
        set_day(question, "day_first", numbers[1], numbers[2]);
        set_day(question, "month_first", numbers[2], numbers[1]);
    }
}

/* A closed menu has room for "Money in EUR", so "with a decimal comma" stands below it. */
static void
split_reading(json_object *column)
{
    g_auto(GStrv) parts = g_strsplit(json_get_string(column, "reading"), ", ", 2);
    parts[0][0] = g_ascii_toupper(parts[0][0]);
    json_set_string(column, "reading_head", parts[0]);
    json_set_string(column, "reading_rest", parts[1]);
}

void
columns_add_view(json_object *upload)
{
    json_object *offered = json_add_array(upload, "ways");
    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
        json_object *way = json_push_object(offered);
        json_set_string(way, "value", ways[i].value);
        json_set_string(way, "label", ways[i].label);
    }
    json_object *question = json_add_object(upload, "question");
    json_object *asked = json_add_array(question, "columns");
    g_autoptr(GPtrArray) corrections = corrections_of(upload, NULL);
    if (corrections == NULL)
        return;
    for (gsize i = 0; i < json_length(tables_of(upload)); i++) {
        json_object *table = json_at(tables_of(upload), i);
        page_set_count(table, "rows", json_get_int(table, "rows"));
        add_layout(table, i, take_layout(corrections, table));
        for (gsize j = 0; j < json_length(json_get(table, "columns")); j++) {
            json_object *column = json_at(json_get(table, "columns"), j);
            g_autofree char *field = field_name(i, j);
            json_set_string(column, "field", field);
            split_reading(column);
            json_set_bool(column, "is_corrected", take_corrections(corrections, table, column));
            page_set_count(column, "empty", json_get_int(column, "empty"));
            page_set_count(column, "misfit_count", json_get_int(column, "misfit_count"));
            const char *heading = json_get_string(column, "heading");
            if (heading == NULL || *heading == '\0')
                json_set_string(column, "heading", json_get_string(column, "name"));
            if (json_get_bool(column, "ask")) {
                json_push_string(asked, json_get_string(column, "heading"));
                add_example(question, column);
            }
        }
    }
}

static gboolean
correct(GPtrArray *corrections, json_object *table, json_object *column, const char *value, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
        if (!g_str_equal(ways[i].value, value))
            continue;
        take_corrections(corrections, table, column);
        SheetCorrection correction = ways[i].correction;
        correction.table = (char *)json_get_string(table, "name");
        correction.column = (char *)json_get_string(column, "name");
        if (correction.kind != READ_AUTO)
            sheet_corrections_add(corrections, correction);
        return TRUE;
    }
    return fail_with(error, ERROR_BAD_REQUEST, "choose one of the listed ways to read a column");
}

json_object *
columns_read_form(json_object *upload, json_object *posted, GError **error)
{
    if (g_strcmp0(json_get_string(posted, "version"), json_get_string(upload, "version")) != 0)
        return fail_null(error, ERROR_CONFLICT, "the file was changed meanwhile; look at it, and try again");
    g_autoptr(GPtrArray) corrections = corrections_of(upload, error);
    if (corrections == NULL)
        return NULL;
    for (gsize i = 0; i < json_length(tables_of(upload)); i++) {
        json_object *table = json_at(tables_of(upload), i);
        if (!correct_layout(corrections, table, i, posted, error))
            return NULL;
        for (gsize j = 0; j < json_length(json_get(table, "columns")); j++) {
            g_autofree char *field = field_name(i, j);
            const char *value = json_get_string(posted, field);
            if (value != NULL && *value != '\0' &&
                !correct(corrections, table, json_at(json_get(table, "columns"), j), value, error))
                return NULL;
        }
    }
    return sheet_corrections_to_json(corrections);
}

gboolean
columns_need_a_look(json_object *upload)
{
    gboolean is_needed = json_length(json_get(json_get(upload, "report"), "notes")) > 0;
    for (gsize i = 0; i < json_length(tables_of(upload)); i++) {
        json_object *table = json_at(tables_of(upload), i);
        is_needed |= json_length(json_get(table, "notes")) > 0;
        for (gsize j = 0; j < json_length(json_get(table, "columns")); j++) {
            json_object *column = json_at(json_get(table, "columns"), j);
            is_needed |= json_get_bool(column, "notable") || json_get_bool(column, "ask") ||
                         json_get_int(column, "misfit_count") > 0;
        }
    }
    return is_needed;
}
