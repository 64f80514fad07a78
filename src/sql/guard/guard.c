#include "sql/guard/guard.h"

#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"
#include "sql/guard/expansion.h"
#include "sql/guard/precheck.h"
#include "sql/guard/redact_error.h"
#include "sql/guard/restrict.h"
#include "sql/guard/row_filter.h"
#include "sql/guard/walk.h"

struct CheckedSql {
    char *text;
    GPtrArray *tables;
    char *filters; /* NULL unless it reads a table with a row filter */
    char *written; /* the user's own SQL; likewise */
};

static char *
filters_alone(const SqlScope *scope, const GPtrArray *tables)
{
    GString *sql = g_string_new(NULL);
    FOR_EACH (const Table, table, tables) {
        if (table->row_filter == NULL)
            continue;
        g_string_append(sql, sql->len > 0 ? "UNION ALL SELECT 1 FROM " : "SELECT 1 FROM ");
        sql_append_table_in_full(sql, scope->schema->dialect, table);
        row_filter_append(sql, scope->schema->dialect, table->row_filter, scope->user);
    }
    return g_string_free(sql, sql->len == 0);
}

CheckedSql *
guard_check(const SqlScope *scope, const char *sql, GError **error)
{
    if (strlen(sql) > SQL_MAX_BYTES)
        return fail_null(error, ERROR_TOO_LARGE, "the SQL is longer than %d bytes", SQL_MAX_BYTES);
    if (!g_utf8_validate(sql, -1, NULL))
        return fail_null(error, ERROR_SQL, "the SQL is not valid UTF-8");
    if (g_str_has_prefix(sql, BYTE_ORDER_MARK))
        sql = g_utf8_next_char(sql);

    g_auto(Inspection) inspection;
    inspection_init(&inspection, scope, sql, error);
    gboolean (*walk)(Inspection *) = inspection.dialect == &dialect_postgresql ? walk_tree : walk_tokens;
    if (!precheck_statement(&inspection) || !walk(&inspection) || !expansion_check(&inspection))
        return NULL;
    char *text = restrict_render(&inspection);
    if (text == NULL)
        return NULL;

    CheckedSql *checked = g_new(CheckedSql, 1);
    *checked = (CheckedSql){ text, g_ptr_array_new() };
    FOR_EACH (const Reference, reference, inspection.references) {
        if (reference->table != NULL)
            array_add_once(checked->tables, reference->table);
    }
    checked->filters = filters_alone(scope, checked->tables);
    checked->written = checked->filters != NULL ? g_strdup(sql) : NULL;
    return checked;
}

const char *
checked_sql_text(const CheckedSql *sql)
{
    return sql->text;
}

const GPtrArray *
checked_sql_tables(const CheckedSql *sql)
{
    return sql->tables;
}

const char *
checked_sql_filters(const CheckedSql *sql)
{
    return sql->filters;
}

char *
checked_sql_redact_error(const CheckedSql *sql, const char *objection)
{
    g_autofree char *start = g_strndup(objection, redact_heading(objection));
    return redact_message(start, sql->written, sql->tables);
}

void
checked_sql_free(CheckedSql *sql)
{
    g_ptr_array_unref(sql->tables);
    g_free(sql->written);
    g_free(sql->filters);
    g_free(sql->text);
    g_free(sql);
}
