#include "sql/tree/rewrite.h"

Rewrite
rewrite_begin(const char *sql)
{
    return (Rewrite){ .rest = sql, .out = g_string_new(NULL) };
}

GString *
rewrite_replace(Rewrite *rewrite, const Token *first, const Token *last)
{
    g_string_append_len(rewrite->out, rewrite->rest, first->start - rewrite->rest);
    rewrite->rest = last->start + last->length;
    return rewrite->out;
}

char *
rewrite_finish(Rewrite *rewrite)
{
    return g_string_free(g_string_append(rewrite->out, rewrite->rest), FALSE);
}
