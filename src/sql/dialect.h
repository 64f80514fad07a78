/* How each engine spells names and values. */
#pragma once

#include <glib.h>

typedef enum { SQL_POSTGRESQL, SQL_MYSQL, SQL_SQLITE } SqlDialect;

/* "PostgreSQL", "MySQL" or "SQLite". */
const char *sql_dialect_name(SqlDialect dialect);

/* Whether `word`, in any case, cannot stand bare as a name. */
gboolean sql_is_reserved(SqlDialect dialect, const char *word);

/* Appends a name, in quotes only if it needs them. */
void sql_append_identifier(GString *sql, SqlDialect dialect, const char *name);

/* Appends any text as a string literal, in the modes that the drivers pin. */
void sql_append_string(GString *sql, SqlDialect dialect, const char *text);
