/* Says how files were read. It goes to standard error, so that the answer can be piped. */
#include <stdio.h>

#include "base/text.h"
#include "cli/files/files.h"
#include "cli/terminal.h"

static G_GNUC_PRINTF(2, 3) void add_line(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = terminal_text(line);
    g_string_append_printf(out, "%s\n", safe);
}

static void
add_notes(GString *out, const char *indent, json_object *part)
{
    json_object *notes = json_get(part, "notes");
    for (gsize i = 0; i < json_length(notes); i++)
        add_line(out, "%s%s", indent, json_object_get_string(json_at(notes, i)));
}

/* One that was changed, if there is one. */
static char *
example_of(json_object *samples)
{
    for (gsize i = 0; i < json_length(samples); i++) {
        const char *typed = json_get_string(json_at(samples, i), "typed");
        const char *read = json_get_string(json_at(samples, i), "read");
        if (!g_str_equal(typed, read))
            return g_strdup_printf(" (“%s” is %s)", typed, read);
    }
    const char *first = json_get_string(json_at(samples, 0), "typed");
    return first != NULL ? g_strdup_printf(" (“%s”)", first) : g_strdup("");
}

static void
add_misfits(GString *out, json_object *column)
{
    json_object *misfits = json_get(column, "misfits");
    gint64 count = json_get_int(column, "misfit_count");
    const char *kept_in = json_get_string(column, "kept_in");
    g_autoptr(GString) list = g_string_new(NULL);
    for (gsize i = 0; i < json_length(misfits); i++)
        g_string_append_printf(list, "%s“%s” in row %d", i > 0 ? ", " : "",
                               json_get_string(json_at(misfits, i), "typed"),
                               (int)json_get_int(json_at(misfits, i), "row"));
    if (count > 0)
        add_line(out, "    %" G_GINT64_FORMAT " %s as empty: %s%s%s%s", count,
                 count == 1 ? "value counts" : "values count", list->str,
                 (gsize)count > json_length(misfits) ? ", …" : "", kept_in != NULL ? "; see the column " : "",
                 kept_in != NULL ? kept_in : "");
}

static void
add_table(GString *out, json_object *table, gboolean shows_all)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    add_notes(lines, "  ", table);
    json_object *columns = json_get(table, "columns"), *keys = json_get(table, "keys");
    for (gsize i = 0; i < json_length(columns); i++) {
        json_object *column = json_at(columns, i);
        if (!shows_all && !json_get_bool(column, "notable"))
            continue;
        g_autofree char *example = example_of(json_get(column, "samples"));
        add_line(lines, "  %s: %s%s", json_get_string(column, "name"), json_get_string(column, "reading"),
                 example);
        add_misfits(lines, column);
    }
    for (gsize i = 0; i < json_length(keys); i++) {
        json_object *key = json_at(keys, i);
        add_line(lines, "  %s leads to %s.%s", json_get_string(key, "column"), json_get_string(key, "table"),
                 json_get_string(key, "references"));
    }
    if (lines->len == 0)
        return;
    g_autofree char *rows = text_group_digits(json_text(json_get(table, "rows")));
    add_line(out, "Read %s %s of %s as the table %s:", rows, g_str_equal(rows, "1") ? "row" : "rows",
             json_get_string(table, "file"), json_get_string(table, "name"));
    g_string_append(out, lines->str);
}

void
files_print_report(json_object *report, gboolean shows_all)
{
    g_autoptr(GString) out = g_string_new(NULL);
    json_object *tables = json_get(report, "tables");
    for (gsize i = 0; i < json_length(tables); i++)
        add_table(out, json_at(tables, i), shows_all);
    add_notes(out, "", report);
    if (out->len > 0)
        fprintf(stderr, "%s\n", out->str);
}
