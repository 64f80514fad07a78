#include "sql/tree/widen.h"

/* The relation's name as the query spells it: PostgreSQL folds one that is not in quotes. */
static const Token *
spelling_of(const Relation *relation)
{
    const Select *select = relation->select;
    for (const Token *token = select->from_first; token <= select->from_last; token++) {
        if (token_names(token, select->tree->schema->dialect, relation->name))
            return token;
    }
    return NULL;
}

char *
sql_select_more(const char *sql, const Relation *relation, const GPtrArray *columns, const char *prefix)
{
    const Token *qualifier = spelling_of(relation);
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
