/*
 * Finds the tables of which a login may read only some columns. information_schema leaves the other columns
 * out without a trace, and does not list what is granted through a role; SHOW GRANTS does.
 */
#include "db/conn.h"
#include "db/mysql/connection.h"
#include "sql/lexer.h"

/* The table in "GRANT SELECT (a, b), … ON database.table TO …"; NULL for any other grant. */
static Table *
table_granted_by_column(const Schema *schema, const char *grant)
{
    g_autoptr(GArray) tokens = sql_lex(&dialect_mysql, grant);
    gboolean by_column = FALSE;
    for (guint i = 0; i + 3 < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        by_column |= token_is(token, "select") && token_is(token + 1, "(");
        if (by_column && token_is(token, "on") && token_is(token + 2, ".")) {
            g_autofree char *database = token_value(token + 1, &dialect_mysql);
            g_autofree char *name = token_value(token + 3, &dialect_mysql);
            return schema_find_table(schema, database, name);
        }
    }
    return NULL;
}

gboolean
my_mark_column_grants(DbConn *conn, Schema *schema, Deadline deadline, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(Rows) grants = conn_read(conn, "SHOW GRANTS", deadline, &failure);
    /* A server that runs without grant tables rejects the statement. */
    if (grants == NULL && !error_is(failure, ERROR_SQL)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    for (gsize row = 0; grants != NULL && row < grants->row_count; row++) {
        Table *table = table_granted_by_column(schema, rows_cell(grants, row, 0)->text);
        if (table != NULL)
            table->restricted = TRUE;
    }
    return TRUE;
}
