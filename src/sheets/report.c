#include "sheets/report.h"

#include "base/array.h"
#include "base/currency.h"
#include "base/text.h"

#define LISTED_SKIPS 5
#define LISTED_MISFITS 5
#define SAMPLES 3
#define SAMPLED_VALUES 50 /* among which different ones are looked for */
#define SAMPLE_CHARS 60

static const struct {
    const char *name, *reason;
} skips[] = {
    [SKIPPED_TITLE] = { "title", "above the headings" },
    [SKIPPED_TOTALS] = { "totals", "as totals" },
    [SKIPPED_HEADINGS] = { "headings", "as repeated headings" },
    [SKIPPED_FOOTNOTE] = { "footnote", "as a footnote" },
    [SKIPPED_EMPTY] = { "empty" },
};

void
report_note(json_object *part, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_push_string(json_get(part, "notes"), note);
}

static gboolean
is_of_kind(json_object *entry, SkippedKind kind)
{
    return g_str_equal(json_get_string(entry, "what"), skips[kind].name);
}

/* Past `room` entries of a kind, the last one counts the rest. */
static void
add_skipped(SheetTable *sheet, SkippedKind kind, guint room, guint number, guint count, const SheetRow *row)
{
    json_object *list = json_get(sheet->report, "skipped");
    for (gsize i = 0, listed = 0; i < json_length(list); i++) {
        json_object *entry = json_at(list, i);
        if (is_of_kind(entry, kind) && ++listed == room) {
            json_object_int_inc(json_get(entry, "count"), count);
            return;
        }
    }
    g_autofree char *text = row != NULL ? sheet_row_summary(row) : NULL;
    json_object *entry = json_push_object(list);
    json_set_string(entry, "what", skips[kind].name);
    json_set_int(entry, "row", number);
    json_set_int(entry, "count", count);
    json_set_string(entry, "text", text != NULL ? text : "");
}

void
report_skipped(SheetTable *sheet, SkippedKind kind, const SheetRow *row)
{
    add_skipped(sheet, kind, LISTED_SKIPS, row->number, 1, row);
}

void
report_empty_rows(SheetTable *sheet, guint first, guint count)
{
    add_skipped(sheet, SKIPPED_EMPTY, 1, first, count, NULL);
}

/* Empty rows held nothing, so they need no note. */
static void
note_skipped(SheetTable *sheet)
{
    json_object *list = json_get(sheet->report, "skipped");
    for (gsize i = 0; i < json_length(list); i++) {
        json_object *entry = json_at(list, i);
        SkippedKind kind = SKIPPED_TITLE;
        while (!is_of_kind(entry, kind))
            kind++;
        int more = (int)json_get_int(entry, "count") - 1;
        g_autofree char *others = more > 0 ? g_strdup_printf(" and %d more were", more) : g_strdup(" was");
        if (kind != SKIPPED_EMPTY)
            report_note(sheet->report, "Row %d%s left out, %s: “%s”.", (int)json_get_int(entry, "row"),
                        others, skips[kind].reason, json_get_string(entry, "text"));
    }
}

static void
add_column(SheetTable *sheet, SheetColumn *column)
{
    const ColumnReading *reading = &column->reading;
    gboolean is_notable = FALSE;
    g_autofree char *words = reading_describe(reading, &column->tally, &is_notable);
    json_object *part = column->report = json_push_object(json_get(sheet->report, "columns"));
    json_set_string(part, "heading", column->heading);
    json_set_string(part, "name", column->name);
    json_set_string(part, "kind", read_kind_names[reading->kind]);
    json_set_string(part, "order", reading->order != DAYS_AUTO ? day_order_names[reading->order] : NULL);
    json_set_string(part, "decimal",
                    reading->decimal != DECIMAL_AUTO ? decimal_mark_names[reading->decimal] : NULL);
    gboolean has_currency = reading->kind == READ_MONEY && reading->unit != NULL;
    json_set_string(part, "currency", has_currency ? currency_find(reading->unit) : NULL);
    json_set_string(part, "unit", reading->kind == READ_NUMBER ? reading->unit : NULL);
    json_set_bool(part, "utc", reading->in_utc);
    json_set_string(part, "reading", words);
    json_set_bool(part, "ask", reading->asks);
    json_set_bool(part, "notable", is_notable);
    json_add_array(part, "samples");
    json_set_int(part, "misfit_count", 0);
    json_add_array(part, "misfits");
    json_set_string(part, "kept_in", NULL);
}

void
report_begin_table(SheetTable *sheet)
{
    json_set_int(sheet->report, "rows", (gint64)sheet->rows);
    note_skipped(sheet);
    FOR_EACH (SheetColumn, column, sheet->columns)
        add_column(sheet, column);
}

static void
add_sample(SheetColumn *column, SheetCell cell, const StoredCell *stored)
{
    json_object *samples = json_get(column->report, "samples");
    if (json_length(samples) == SAMPLES)
        return;
    g_autofree char *typed = text_shorten(cell.text, SAMPLE_CHARS);
    for (gsize i = 0; i < json_length(samples); i++) {
        if (g_str_equal(json_get_string(json_at(samples, i), "typed"), typed))
            return;
    }
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    ReadKind kind = column->reading.kind;
    json_object *sample = json_push_object(samples);
    json_set_string(sample, "typed", typed);
    json_set_string(sample, "read",
                    kind == READ_TEXT   ? typed
                    : kind == READ_DATE ? stored->text
                    : kind == READ_FLAG ? (stored->number != 0 ? "yes" : "no")
                                        : g_ascii_formatd(number, sizeof number, "%.15g", stored->number));
}

void
report_cell(SheetColumn *column, guint row_number, SheetCell cell, const StoredCell *stored)
{
    if (stored->kind == STORED_NOTHING)
        return;
    if (stored->kind != STORED_MISFIT) {
        if (column->stored++ < SAMPLED_VALUES)
            add_sample(column, cell, stored);
        return;
    }
    json_object_int_inc(json_get(column->report, "misfit_count"), 1);
    json_object *misfits = json_get(column->report, "misfits");
    if (json_length(misfits) < LISTED_MISFITS) {
        g_autofree char *typed = text_shorten(cell.text, SAMPLE_CHARS);
        json_object *misfit = json_push_object(misfits);
        json_set_int(misfit, "row", row_number);
        json_set_string(misfit, "typed", typed);
    }
}

void
report_end_table(SheetTable *sheet)
{
    FOR_EACH (SheetColumn, column, sheet->columns) {
        gint64 misfits = json_get_int(column->report, "misfit_count");
        json_set_bool(column->report, "unique", column->is_unique);
        json_set_int(column->report, "empty", (gint64)(sheet->rows - column->stored) - misfits);
        if (misfits > 0)
            json_set_bool(column->report, "notable", TRUE);
    }
}
