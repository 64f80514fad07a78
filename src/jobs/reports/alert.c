#include "jobs/reports/alert.h"

#include <math.h>

#include "base/error.h"
#include "base/text.h"
#include "jobs/reports/digest.h"
#include "present/table.h"

#define KEY_LENGTH 16
#define MAX_UNSEEN_KEYS 10000
#define ROW_NAME_CHARS 80

typedef struct {
    const ReportChoices *choices;
    Display *display;
    int column;   /* -1 for an alert on rows */
    double bound; /* in the column's own terms */
} AlertTest;

static const char *
name_of_column(json_object *answer, guint column)
{
    return json_get_string(json_at(json_get(answer, "columns"), column), "name");
}

gboolean
alert_can_watch(const Display *display, guint column)
{
    return digest_is_figure(display, column) && format_is_amount(&display->columns[column].format);
}

/* A name is looked for first, and then a heading. */
static int
find_column(const char *wanted, json_object *answer, const Display *display)
{
    for (int by_heading = FALSE; by_heading <= TRUE; by_heading++) {
        for (guint i = 0; i < display->count; i++) {
            const char *name = by_heading ? display->columns[i].heading : name_of_column(answer, i);
            if (alert_can_watch(display, i) && (wanted == NULL || g_str_equal(name, wanted)))
                return (int)i;
        }
    }
    return -1;
}

static void
fail_for_column(json_object *answer, const Display *display, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < display->count; i++) {
        if (alert_can_watch(display, i))
            g_ptr_array_add(names, (gpointer)name_of_column(answer, i));
    }
    g_autofree char *known = text_list(names, "or");
    if (names->len > 0)
        g_set_error(error, ROWSAY_ERROR, ERROR_BAD_REQUEST,
                    "\"column\" names no figure of the answer; give %s", known);
    else
        g_set_error(error, ROWSAY_ERROR, ERROR_BAD_REQUEST,
                    "the answer has no figure to compare with the bound");
}

/* People give the bound as the figure is shown: in euros, though the column has cents, or 12 for a share of
 * 0.12. */
static double
stored_bound(double bound, const Format *format)
{
    char rounded[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(rounded, sizeof rounded, "%.15g", bound * pow(10, -format->shift));
    return format->shift != 0 ? g_ascii_strtod(rounded, NULL) : bound;
}

/* Rows that look alike are told apart by `*count`: how many of them have met the condition so far. */
static char *
key_of(const Display *display, json_object *row, GHashTable *counts, guint **count)
{
    g_autoptr(json_object) names = json_object_new_array();
    for (guint i = 0; i < display->count; i++) {
        if (!digest_is_figure(display, i))
            json_object_array_add(names, json_object_get(json_at(row, i)));
    }
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, json_text(names), -1);
    digest[KEY_LENGTH] = '\0';
    if ((*count = g_hash_table_lookup(counts, digest)) == NULL)
        g_hash_table_insert(counts, g_strdup(digest), *count = g_new0(guint, 1));
    return g_strdup_printf("%s%u", digest, **count);
}

/* A count or a sum of nothing is still one row, of zeros and NULLs. */
static gboolean
stands_for_nothing(const Display *display, json_object *row)
{
    for (guint i = 0; i < display->count; i++) {
        if (!digest_is_figure(display, i) || (json_at(row, i) != NULL && digest_number(json_at(row, i)) != 0))
            return FALSE;
    }
    return !display->lists_rows;
}

/* NAN if it is not known. A sum of no rows is NULL, and that is 0. */
static double
figure_of(const AlertTest *test, json_object *row)
{
    json_object *cell = json_at(row, (gsize)test->column);
    return cell == NULL && test->display->columns[test->column].adds_up ? 0 : digest_number(cell);
}

/* A figure that is not known crosses nothing, in either direction. */
static gboolean
meets(const AlertTest *test, json_object *row, gboolean met_before)
{
    if (test->column < 0)
        return !stands_for_nothing(test->display, row);
    double figure = figure_of(test, row);
    if (isnan(figure))
        return met_before;
    return test->choices->alert == ALERT_ABOVE ? figure > test->bound : figure < test->bound;
}

/* Empty for a single figure. */
static char *
name_of_row(const Display *display, json_object *answer, gsize row)
{
    g_autoptr(Rows) rows = rows_from_json(answer);
    g_autofree char *name = table_row_name(display, rows, row);
    return text_brief(name != NULL ? name : digest_is_figure(display, 0) ? "" : NO_VALUE, ROW_NAME_CHARS);
}

static void
describe_rows(AlertVerdict *verdict, const AlertTest *test, json_object *answer)
{
    guint count = verdict->crossed->len;
    g_autofree char *name = count == 1 ? name_of_row(test->display, answer, 0) : NULL;
    verdict->condition = g_strdup("Rows appear");
    if (count == 1)
        verdict->headline = g_strdup(*name == '\0' ? "Rows have appeared." : "A new row has appeared.");
    else if (count > 1)
        verdict->headline = g_strdup_printf("%s%u new rows have appeared.",
                                            json_get_bool(answer, "truncated") ? "At least " : "", count);
}

static void
describe_figure(AlertVerdict *verdict, const AlertTest *test, json_object *answer)
{
    const DisplayColumn *column = &test->display->columns[test->column];
    const char *side = test->choices->alert == ALERT_ABOVE ? "above" : "below";
    g_autofree char *bound = format_number(&column->format, test->bound);
    verdict->column = g_strdup(name_of_column(answer, (guint)test->column));
    verdict->condition = g_strdup_printf("%s is %s %s", column->heading, side, bound);
    if (verdict->crossed->len > 1)
        verdict->headline = g_strdup_printf("%s in %u rows.", verdict->condition, verdict->crossed->len);
    if (verdict->crossed->len != 1)
        return;
    gsize number = g_array_index(verdict->crossed, gsize, 0);
    json_object *row = json_at(json_get(answer, "rows"), number);
    g_autofree char *name = name_of_row(test->display, answer, number);
    g_autofree char *figure = format_number(&column->format, figure_of(test, row));
    verdict->headline = g_strdup_printf("%s%s%s is %s, which is %s %s.", column->heading,
                                        *name != '\0' ? " for " : "", name, figure, side, bound);
}

static void
append_key(GString *keys, const char *key)
{
    g_string_append_printf(keys, "%s%s", keys->len > 0 ? " " : "", key);
}

static AlertVerdict *
compare(const AlertTest *test, json_object *answer, const char *before)
{
    g_auto(GStrv) old_keys = g_strsplit(before, " ", -1);
    g_autoptr(GHashTable) old = g_hash_table_new(g_str_hash, g_str_equal);
    for (GStrv key = old_keys; *key != NULL; key++)
        g_hash_table_add(old, *key);

    AlertVerdict *verdict = g_new0(AlertVerdict, 1);
    verdict->crossed = g_array_new(FALSE, FALSE, sizeof(gsize));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    GString *met = g_string_new(NULL);
    json_object *rows = json_get(answer, "rows");
    for (gsize i = 0; i < json_length(rows); i++) {
        guint *count = NULL;
        char *key = key_of(test->display, json_at(rows, i), counts, &count);
        gboolean met_before = g_hash_table_contains(old, key);
        if (meets(test, json_at(rows, i), met_before)) {
            append_key(met, key);
            ++*count;
            if (!met_before)
                g_array_append_val(verdict->crossed, i);
        }
        g_hash_table_add(seen, key);
    }
    /*
     * A row that a cut result lacks may be there still. A sum that has lost its row is 0, and so still below.
     */
    gboolean stays_met =
        json_get_bool(answer, "truncated") ||
        (test->choices->alert == ALERT_BELOW && test->choices->bound > 0 && test->display->is_whole &&
         (test->column < 0 || test->display->columns[test->column].adds_up));
    for (guint i = 0; stays_met && old_keys[i] != NULL && i < MAX_UNSEEN_KEYS; i++) {
        if (!g_hash_table_contains(seen, old_keys[i]))
            append_key(met, old_keys[i]);
    }
    verdict->is_met = met->len > 0;
    verdict->met = g_string_free(met, FALSE);
    return verdict;
}

AlertVerdict *
alert_judge(const ReportChoices *choices, json_object *answer, const char *before, GError **error)
{
    g_autoptr(Display) display = display_of_result(answer);
    gboolean on_rows = choices->alert == ALERT_ROWS;
    AlertTest test = { choices, display, on_rows ? -1 : find_column(choices->column, answer, display) };
    /* With no rows, there may be no telling which columns are figures. None is past the bound then. */
    gboolean is_empty = json_length(json_get(answer, "rows")) == 0;
    if (!on_rows && test.column < 0 && !(is_empty && choices->condition != NULL)) {
        fail_for_column(answer, display, error);
        return NULL;
    }
    if (test.column >= 0)
        test.bound = stored_bound(choices->bound, &display->columns[test.column].format);
    AlertVerdict *verdict = compare(&test, answer, before);
    if (on_rows)
        describe_rows(verdict, &test, answer);
    else if (test.column >= 0)
        describe_figure(verdict, &test, answer);
    return verdict;
}

void
alert_verdict_free(AlertVerdict *verdict)
{
    g_free(verdict->met);
    g_array_unref(verdict->crossed);
    g_free(verdict->column);
    g_free(verdict->condition);
    g_free(verdict->headline);
    g_free(verdict);
}
