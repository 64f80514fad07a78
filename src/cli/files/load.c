/* Turns the options into corrections, and loads the files. */
#include "base/text.h"
#include "cli/files/files.h"
#include "cli/terminal.h"
#include "sheets/sheets.h"

#define MAX_UNPACKED_BYTES ((guint64)16 << 30)

char **
files_take_operands(FileOptions *options, char **operands)
{
    for (; operands[1] != NULL && strchr(*operands, '.') != NULL &&
           g_file_test(*operands, G_FILE_TEST_IS_REGULAR);
         operands++) {
        guint count = g_strv_length(options->paths);
        options->paths = g_renew(char *, options->paths, count + 2);
        options->paths[count] = g_strdup(*operands);
        options->paths[count + 1] = NULL;
    }
    return operands;
}

static gboolean
add_general(const FileOptions *options, GPtrArray *corrections, GError **error)
{
    int order = options->dates != NULL ? text_choice(options->dates, day_order_names) : DAYS_AUTO;
    int decimal = options->decimal != NULL ? text_choice(options->decimal, decimal_mark_names) : DECIMAL_AUTO;
    guint64 row = 0;
    if (order < 0)
        return fail_with(error, ERROR_BAD_REQUEST, "--dates must be day-first or month-first");
    if (decimal < 0)
        return fail_with(error, ERROR_BAD_REQUEST, "--decimal must be point or comma");
    if (options->heading_row != NULL &&
        !g_ascii_string_to_unsigned(options->heading_row, 10, 0, G_MAXINT, &row, NULL))
        return fail_with(error, ERROR_BAD_REQUEST, "--heading-row must be a row's number, or 0 for none");
    SheetCorrection all = { .order = (DayOrder)order,
                            .decimal = (DecimalMark)decimal,
                            .keeps_totals = options->keeps_totals,
                            .heading_row =
                                options->heading_row != NULL && row == 0 ? NO_HEADING_ROW : (int)row };
    sheet_corrections_add(corrections, all);
    return TRUE;
}

/* A dot may part a table from its column, or be part of a heading, so both are added. */
static gboolean
add_for_column(const char *option, GPtrArray *corrections, GError **error)
{
    const char *equals = strrchr(option, '='), *word = equals != NULL ? equals + 1 : "";
    SheetCorrection correction = { .kind = (ReadKind)MAX(text_choice(word, read_kind_names), 0),
                                   .order = (DayOrder)MAX(text_choice(word, day_order_names), 0),
                                   .decimal = (DecimalMark)MAX(text_choice(word, decimal_mark_names), 0) };
    if (correction.kind + correction.order + correction.decimal == 0)
        return fail_with(error, ERROR_BAD_REQUEST,
                         "--column takes NAME=KIND, where KIND is text, number, money, percent, date, flag, "
                         "day-first, month-first, point or comma");
    g_autofree char *name = g_strndup(option, equals - option);
    correction.column = name;
    sheet_corrections_add(corrections, correction);
    char *dot = strchr(name, '.');
    if (dot != NULL) {
        *dot = '\0';
        correction.table = name;
        correction.column = dot + 1;
        sheet_corrections_add(corrections, correction);
    }
    return TRUE;
}

static gboolean
check_column(const char *option, json_object *report, GError **error)
{
    g_autofree char *name = g_strndup(option, strrchr(option, '=') - option);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    json_object *tables = json_get(report, "tables");
    for (gsize t = 0; t < json_length(tables); t++) {
        json_object *columns = json_get(json_at(tables, t), "columns");
        for (gsize c = 0; c < json_length(columns); c++) {
            const char *own = json_get_string(json_at(columns, c), "name");
            char *in_full = g_strconcat(json_get_string(json_at(tables, t), "name"), ".", own, NULL);
            g_ptr_array_add(all, in_full);
            const char *names[] = { own, in_full, json_get_string(json_at(columns, c), "heading"), NULL };
            if (text_choice(name, names) >= 0)
                return TRUE;
        }
    }
    g_autofree char *list = text_list(all, "and");
    return fail_with(error, ERROR_BAD_REQUEST, "--column: there is no \"%s\"; the columns are %s", name,
                     list);
}

static gboolean
show_progress(guint64 done, guint64 total, G_GNUC_UNUSED gpointer data)
{
    terminal_progress.report(NULL, "reading", done * 100 / MAX(total, 1), 100);
    return TRUE;
}

/* Names the option that mends it. */
static void
explain(GError *failure, GError **error)
{
    const char *option = error_is(failure, ERROR_DAY_OR_MONTH)
                             ? "; add --dates day-first or --dates month-first"
                         : error_is(failure, ERROR_ENCODING) ? ", with --encoding"
                                                             : "";
    g_set_error(error, failure->domain, *option != '\0' ? ERROR_BAD_REQUEST : failure->code, "%s%s",
                failure->message, option);
}

static json_object *
load(const FileOptions *options, const GPtrArray *corrections, const char *database, GError **error)
{
    guint count = g_strv_length(options->paths);
    g_autofree SheetFile *files = g_new(SheetFile, count);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < count; i++) {
        g_ptr_array_add(names, g_utf8_make_valid(options->paths[i], -1));
        files[i] = (SheetFile){ options->paths[i], names->pdata[i] };
    }
    SheetOptions settings = { options->encoding, corrections, .max_unpacked_bytes = MAX_UNPACKED_BYTES,
                              .progress = show_progress };
    g_autoptr(json_object) report = NULL;
    g_autoptr(GError) failure = NULL;
    gboolean is_loaded = sheets_load(files, count, database, &settings, &report, &failure);
    terminal_erase_progress();
    if (is_loaded)
        return g_steal_pointer(&report);
    explain(failure, error);
    return NULL;
}

char *
files_load(const FileOptions *options, const char *database, GError **error)
{
    g_autoptr(GPtrArray) corrections = sheet_corrections_new();
    if (!add_general(options, corrections, error))
        return NULL;
    for (GStrv column = options->columns; column != NULL && *column != NULL; column++) {
        if (!add_for_column(*column, corrections, error))
            return NULL;
    }
    g_autoptr(json_object) report = load(options, corrections, database, error);
    if (report == NULL)
        return NULL;
    for (GStrv column = options->columns; column != NULL && *column != NULL; column++) {
        if (!check_column(*column, report, error))
            return NULL;
    }
    files_print_report(report, options->shows_columns);
    return sheets_knowledge(report);
}
