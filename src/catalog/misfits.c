#include "catalog/misfits.h"

#include "base/array.h"
#include "base/text.h"

void
misfit_add(Misfits *misfits, guint line, const char *format, ...)
{
    if (misfits == NULL)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    gsize size = strlen(text) + 1;
    Misfit *misfit = g_malloc(sizeof *misfit + size);
    misfit->line = line;
    memcpy(misfit->text, text, size);
    g_ptr_array_add(misfits, misfit);
}

void
misfit_unknown(Misfits *misfits, guint line, const char *what, const char *name, const char *const *choices)
{
    const char *nearest = misfits != NULL && choices != NULL ? text_nearest(name, choices) : NULL;
    if (nearest != NULL)
        misfit_add(misfits, line, "%s \"%s\"; did you mean \"%s\"?", what, name, nearest);
    else
        misfit_add(misfits, line, "%s \"%s\"", what, name);
}

void
misfit_no_table(Misfits *misfits, guint line, const Schema *schema, const char *name)
{
    if (misfits == NULL)
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(schema->tables->len, NULL, TRUE);
    FOR_EACH (const Table, table, schema->tables) {
        if (table->needs_schema && g_ascii_strcasecmp(table->name, name) == 0) {
            misfit_add(misfits, line, "several schemas have a table \"%s\"; did you mean \"%s\"?", name,
                       table->display);
            return;
        }
        g_ptr_array_add(names, table->display);
    }
    misfit_unknown(misfits, line, "there is no table", name, (const char *const *)names->pdata);
}

void
misfit_no_column(Misfits *misfits, guint line, const Table *table, const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(table->columns->len, NULL, TRUE);
    FOR_EACH (const Column, column, table->columns)
        g_ptr_array_add(names, column->name);
    g_autofree char *what = g_strdup_printf("%s has no column", table->display);
    misfit_unknown(misfits, line, what, name, (const char *const *)names->pdata);
}

static int
compare_lines(gconstpointer a, gconstpointer b)
{
    return (int)(*(const Misfit *const *)a)->line - (int)(*(const Misfit *const *)b)->line;
}

void
misfits_report(GPtrArray *lines, const char *path, Misfits *misfits)
{
    g_ptr_array_sort(misfits, compare_lines);
    FOR_EACH (const Misfit, misfit, misfits)
        g_ptr_array_add(lines, g_strdup_printf("%s:%u: %s", path, misfit->line, misfit->text));
    g_ptr_array_set_size(misfits, 0);
}
