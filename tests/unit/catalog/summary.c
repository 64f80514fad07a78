#include "summary.h"

#include "base/array.h"
#include "base/text.h"
#include "catalog/describe.h"
#include "catalog/lint.h"
#include "unit.h"

const char shop_script[] =
    "CREATE TABLE customers (id INTEGER PRIMARY KEY, nick TEXT, status TEXT, ssn TEXT, is_vip BOOLEAN);"
    "CREATE TABLE order_items (id INTEGER PRIMARY KEY, buyer INTEGER, status TEXT, quantity INTEGER,"
    "                          unit_price DECIMAL, _rev_ TEXT, year INTEGER);"
    "CREATE TABLE secrets (word TEXT);";

static void
append_said(GString *line, const char *description, const GPtrArray *synonyms)
{
    if (description != NULL)
        g_string_append_printf(line, " \"%s\"", description);
    FOR_EACH (const char, synonym, synonyms)
        g_string_append_printf(line, " ~%s", synonym);
}

static void
append_table(GString *out, const Table *table)
{
    g_string_append_printf(out, "%s%s", table->display, table->restricted ? "*" : "");
    append_said(out, table->description, table->synonyms);
    g_string_append_c(out, '\n');
    FOR_EACH (const Column, column, table->columns) {
        g_autoptr(GString) line = g_string_new(NULL);
        append_said(line, column->description, column->synonyms);
        for (guint i = 0; role_names[i] != NULL; i++) {
            if (column->roles & 1U << i)
                g_string_append_printf(line, " +%s", role_names[i]);
        }
        if (line->len > 0 || table->restricted)
            g_string_append_printf(out, " %s%s\n", column->name, line->str);
    }
}

char *
summary_of(const Registry *registry)
{
    GString *out = g_string_new(NULL);
    FOR_EACH (const Table, table, registry->schema->tables)
        append_table(out, table);
    FOR_EACH (const ForeignKey, key, registry->schema->keys) {
        const Column *from = key->from_columns->pdata[0];
        const Column *to = key->to_columns->pdata[0];
        g_string_append_printf(out, "%s.%s > %s.%s\n", key->from->display, from->name, key->to->display,
                               to->name);
    }
    FOR_EACH (const Term, term, registry->terms) {
        g_string_append_printf(out, "term %s", term->name);
        append_said(out, term->meaning, term->synonyms);
        g_string_append_printf(out, " = %s\n", term->sql != NULL ? term->sql : "words");
    }
    FOR_EACH (const Example, example, registry->examples) {
        g_autofree char *sql = text_squeeze(example->sql);
        g_string_append_printf(out, "example %s = %s\n", example->question, sql);
    }
    return g_string_free(out, FALSE);
}

char *
summary_of_lint(const Fixture *fixture)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) lines = source_lint(fixture->source, DEADLINE_NONE, &error);
    assert_no_error(error);
    GString *out = g_string_new(NULL);
    FOR_EACH (const char, line, lines) {
        gsize folder = g_str_has_prefix(line, fixture->folder) ? strlen(fixture->folder) + 1 : 0;
        g_string_append_printf(out, "%s\n", line + folder);
    }
    return g_string_free(out, FALSE);
}

char *
summary_of_sizes(const Registry *registry)
{
    GString *out = g_string_new(NULL);
    FOR_EACH (const Table, table, registry->schema->tables)
        g_string_append_printf(out, "%s:%u ", table->name, table->columns->len);
    return g_string_free(out, FALSE);
}
