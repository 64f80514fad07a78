#include "sql/faults/suspect.h"

#include "base/array.h"
#include "sql/wordlist.h"

static void
suspect_free(gpointer data)
{
    SqlSuspect *suspect = data;
    g_free(suspect->fault);
    g_free(suspect->probe);
    g_free(suspect->control);
    g_free(suspect->mended);
    g_free(suspect->remedy);
    g_free(suspect);
}

GPtrArray *
sql_suspects_new(void)
{
    return g_ptr_array_new_with_free_func(suspect_free);
}

SqlSuspect *
suspect_add(GPtrArray *suspects, const char *format, ...)
{
    SqlSuspect *suspect = g_new0(SqlSuspect, 1);
    va_list arguments;
    va_start(arguments, format);
    suspect->fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(suspects, suspect);
    return suspect;
}

void
edits_wrap(TokenEdits *edits, const Expr *expr, SqlTemplate template)
{
    g_auto(GStrv) parts = g_strsplit(template, "{0}", 2);
    token_edits_prepend(edits, expr->first, parts[0]);
    token_edits_append(edits, expr->last, parts[1]);
}

const Expr *
expr_definition(const Expr *expr)
{
    if (expr->item != NULL || expr->kind != EXPR_COLUMN)
        return expr->item;
    const Select *query =
        expr->relation != NULL && expr->relation->query != NULL ? expr->relation->query : NULL;
    query = query != NULL ? select_naming_columns(query) : NULL;
    return query != NULL ? select_find_item(query, expr->text) : NULL;
}

gboolean
expr_is_join_condition(const Expr *expr, const Expr *sides[2])
{
    if (!expr_is(expr, "=") || (expr->clause != CLAUSE_FROM && expr->clause != CLAUSE_WHERE))
        return FALSE;
    sides[0] = expr_arg(expr, 0);
    sides[1] = expr_arg(expr, 1);
    return sides[0]->relation != NULL && sides[1]->relation != NULL &&
           sides[0]->relation != sides[1]->relation;
}

void
expr_collect_relations(const Expr *expr, GPtrArray *relations)
{
    if (expr->relation != NULL)
        array_add_once(relations, expr->relation);
    FOR_EACH (const Expr, arg, expr->args)
        expr_collect_relations(arg, relations);
}

gboolean
identifier_has_word(const char *name, const char *wordlist)
{
    for (const char *start = name, *end = name; *start != '\0'; start = end) {
        for (end++; g_ascii_isalpha(*start) && g_ascii_isalpha(*end); end++) {
            if (g_ascii_isupper(*end) && g_ascii_islower(end[-1]))
                break;
        }
        if (wordlist_has(wordlist, start, end - start))
            return TRUE;
    }
    return FALSE;
}

GString *
probe_begin(const SqlTree *tree)
{
    const Token *first = tree->root->first;
    return g_string_new_len(first->start, tree->body > first ? tree->body->start - first->start : 0);
}

void
select_append_from(GString *out, const Select *select)
{
    g_string_append_len(out, select->from_first->start,
                        select->from_last->start + select->from_last->length - select->from_first->start);
}
