#include "sql/tree/repeats.h"

#include "base/array.h"

char *
sql_find_repeats(const char *sql, const Select *select, const Relation *relation)
{
    const Dialect *dialect = select->tree->schema->dialect;
    GString *probe = g_string_new_len(sql, select->tree->body->start - sql);
    g_string_append(probe, "SELECT 1 ");
    g_string_append_len(probe, select->from_first->start,
                        select->from_last->start + select->from_last->length - select->from_first->start);
    g_string_append(probe, " GROUP BY ");
    FOR_EACH (const Expr, key, select->group_by) {
        expr_append_source(probe, expr_meaning(key));
        g_string_append(probe, ", ");
    }
    FOR_EACH (const Column, column, relation->table->primary_key) {
        g_string_append(probe, column == relation->table->primary_key->pdata[0] ? "" : ", ");
        sql_append_identifier(probe, dialect, relation->name);
        sql_append_identifier(g_string_append_c(probe, '.'), dialect, column->name);
    }
    return g_string_free(g_string_append(probe, " HAVING COUNT(*) > 1 LIMIT 1"), FALSE);
}
