#include "sql/guard/guard.h"

#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"
#include "sql/guard/expansion.h"
#include "sql/guard/fields.h"
#include "sql/guard/precheck.h"
#include "sql/guard/redact_error.h"
#include "sql/guard/restrict.h"
#include "sql/guard/routines.h"
#include "sql/guard/row_filter.h"
#include "sql/guard/syntax.h"
#include "sql/guard/tables.h"

struct CheckedSql {
    char *text;
    GPtrArray *tables;
    char *filters; /* NULL unless it reads a table with a row filter */
    char *written; /* the user's own SQL; likewise */
    gboolean has_subquery;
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

/* Checks the routines from `*next` on that stand before `end`, which may be NULL. */
static gboolean
check_routines(const Inspection *inspection, guint *next, const Token *end)
{
    for (const GArray *routines = inspection->tree->routines; *next < routines->len; ++*next) {
        const RoutineUse *use = &g_array_index(routines, RoutineUse, *next);
        if (end != NULL && use->written.name > end)
            break;
        if (!routine_check(inspection, use))
            return FALSE;
    }
    return TRUE;
}

/*
 * Objects to whatever comes first in the text: another engine's function says more than the syntax inside it.
 */
static gboolean
parse_and_check_names(const Inspection *inspection)
{
    ParseFailure failure = sql_tree_read(inspection->tree);
    guint next = 0;
    if (failure.at != NULL)
        return check_routines(inspection, &next, NULL) && syntax_report(inspection, &failure);
    FOR_EACH (Relation, relation, inspection->tree->relations) {
        if (relation->source.name != NULL && (!check_routines(inspection, &next, relation->source.name) ||
                                              !tables_check(inspection, relation)))
            return FALSE;
    }
    return check_routines(inspection, &next, NULL) && fields_check(inspection);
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

    g_autoptr(SqlTree) tree = sql_tree_new(scope->schema);
    tree->tokens = sql_lex_with_comments(scope->schema->dialect, sql);
    Inspection inspection = { scope, scope->schema->dialect, tree, error };
    if (!precheck_statement(&inspection) || !parse_and_check_names(&inspection) ||
        !expansion_check(&inspection))
        return NULL;
    char *text = restrict_render(&inspection);
    if (text == NULL)
        return NULL;

    CheckedSql *checked = g_new(CheckedSql, 1);
    *checked = (CheckedSql){ text, g_ptr_array_new(), .has_subquery = tree->selects->len > 1 };
    FOR_EACH (const Relation, relation, tree->relations) {
        if (relation->table != NULL)
            array_add_once(checked->tables, relation->table);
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

gboolean
checked_sql_has_subquery(const CheckedSql *sql)
{
    return sql->has_subquery;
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
