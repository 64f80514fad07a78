#include "knowledge/diagnostics.h"

#include "base/array.h"
#include "base/text.h"

void
diagnostic_add(Diagnostics *diagnostics, guint line, const char *format, ...)
{
    if (diagnostics == NULL)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    gsize size = strlen(text) + 1;
    Diagnostic *diagnostic = g_malloc(sizeof *diagnostic + size);
    diagnostic->line = line;
    memcpy(diagnostic->text, text, size);
    g_ptr_array_add(diagnostics, diagnostic);
}

void
diagnostic_unknown(Diagnostics *diagnostics, guint line, const char *what, const char *name,
                   const char *const *choices)
{
    const char *nearest = diagnostics != NULL && choices != NULL ? text_nearest(name, choices) : NULL;
    if (nearest != NULL)
        diagnostic_add(diagnostics, line, "%s \"%s\"; did you mean \"%s\"?", what, name, nearest);
    else
        diagnostic_add(diagnostics, line, "%s \"%s\"", what, name);
}

void
diagnostic_no_table(Diagnostics *diagnostics, guint line, const Schema *schema, const char *name)
{
    if (diagnostics == NULL)
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(schema->tables->len, NULL, TRUE);
    FOR_EACH (const Table, table, schema->tables) {
        if (table->needs_schema && g_ascii_strcasecmp(table->name, name) == 0) {
            diagnostic_add(diagnostics, line, "several schemas have a table \"%s\"; did you mean \"%s\"?",
                           name, table->display);
            return;
        }
        g_ptr_array_add(names, table->display);
    }
    diagnostic_unknown(diagnostics, line, "there is no table", name, (const char *const *)names->pdata);
}

void
diagnostic_no_column(Diagnostics *diagnostics, guint line, const Table *table, const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(table->columns->len, NULL, TRUE);
    FOR_EACH (const Column, column, table->columns)
        g_ptr_array_add(names, column->name);
    g_autofree char *what = g_strdup_printf("%s has no column", table->display);
    diagnostic_unknown(diagnostics, line, what, name, (const char *const *)names->pdata);
}

static int
compare_lines(gconstpointer a, gconstpointer b)
{
    return (int)(*(const Diagnostic *const *)a)->line - (int)(*(const Diagnostic *const *)b)->line;
}

void
diagnostics_report(GPtrArray *lines, const char *path, Diagnostics *diagnostics)
{
    g_ptr_array_sort(diagnostics, compare_lines);
    FOR_EACH (const Diagnostic, diagnostic, diagnostics)
        g_ptr_array_add(lines, g_strdup_printf("%s:%u: %s", path, diagnostic->line, diagnostic->text));
    g_ptr_array_set_size(diagnostics, 0);
}
