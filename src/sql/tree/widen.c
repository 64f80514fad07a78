#include "sql/tree/widen.h"

char *
sql_select_more(const char *sql, const Relation *relation, const GPtrArray *columns, const char *prefix)
{
    const Token *qualifier = relation->called; /* as the query spells it, since an engine may fold it */
    if (qualifier == NULL)
        return NULL;
    const char *from = relation->select->from_first->start;
    GString *wider = g_string_new_len(sql, from - sql);
    for (guint i = 0; i < columns->len; i++) {
        const Column *column = columns->pdata[i];
        g_string_append_printf(wider, ", %.*s.", (int)qualifier->length, qualifier->start);
        sql_append_identifier(wider, relation->select->tree->schema->dialect, column->name);
        g_string_append_printf(wider, " AS %s%u ", prefix, i + 1);
    }
    return g_string_free(g_string_append(wider, from), FALSE);
}
