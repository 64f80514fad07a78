#include "sql/guard/precheck.h"

#include <string.h>

#include "base/error.h"
#include "sql/guard/syntax.h"

/* Like operators, these deepen the tree with no parenthesis. Chains of AND and OR stay flat. */
static const char chaining_words[] = " at between case collate except ilike in intersect is isnull join like "
                                     " not notnull operator similar union ";

/* MySQL runs what stands in a comment that opens with "!" or "M!", and obeys hints after "+". */
static gboolean
precheck_comment(const Inspection *inspection, const Token *comment)
{
    if (comment->start[0] != '/')
        return TRUE;
    if (comment->start[2] == '!' || (g_ascii_isalpha(comment->start[2]) && comment->start[3] == '!'))
        return inspection_refuse(inspection, "an executable comment");
    if (comment->start[2] != '+')
        return TRUE;

    /* A quote could make the hint end later than a comment does. */
    static const char *const unsafe[] = {
        "set_var", "execution_time", "statement_time", "resource_group", "'", "\"", "`"
    };
    g_autofree char *hint = g_ascii_strdown(comment->start, comment->length);
    for (gsize i = 0; i < G_N_ELEMENTS(unsafe); i++) {
        if (strstr(hint, unsafe[i]) != NULL)
            return inspection_refuse(inspection, "an optimizer hint that holds a setting or a quote");
    }
    return TRUE;
}

static gboolean
keep_one_statement(const Inspection *inspection)
{
    Token *tokens = &g_array_index(inspection->tree->tokens, Token, 0);
    guint kept = 0;
    gboolean closed = FALSE;
    for (const Token *token = tokens; token->kind != TOKEN_END; token++) {
        if (token->kind == TOKEN_COMMENT) {
            if (inspection->dialect->guard.runs_comments && !precheck_comment(inspection, token))
                return FALSE;
        } else if (token_is(token, ";")) {
            closed = kept > 0;
        } else if (closed) {
            return inspection_refuse(inspection, "more than one statement");
        } else {
            tokens[kept++] = *token;
        }
    }
    if (kept == 0)
        return fail_with(inspection->error, ERROR_SQL, "the SQL is empty");

    tokens[kept] = (Token){ TOKEN_END, tokens[kept - 1].start + tokens[kept - 1].length, 0 };
    g_array_set_size(inspection->tree->tokens, kept + 1);
    return TRUE;
}

static gboolean
precheck_token(const Inspection *inspection, const Token *token)
{
    if (token->kind == TOKEN_PARAMETER &&
        strchr(inspection->dialect->guard.variable_marks, *token->start) != NULL)
        return inspection_refuse(inspection, "a variable (@)");
    if (token->kind == TOKEN_PARAMETER)
        return inspection_fail_syntax(inspection, token, "a value, as nothing fills in parameters");
    if (token->kind != TOKEN_INVALID)
        return TRUE;

    if (g_ascii_isdigit(token->start[*token->start == '.']))
        return inspection_fail_syntax(inspection, token, "a space after the number");
    gboolean never_closed = token->length > 1 || strchr("'\"", *token->start) != NULL;
    return inspection_fail_syntax(inspection, token,
                                  never_closed ? "this quote or comment to be closed"
                                               : "a name, a value or an operator");
}

static gboolean
precheck_tokens(const Inspection *inspection)
{
    int depth = 0;
    int operators = 0;
    const Token *token = (const Token *)inspection->tree->tokens->data;
    for (; token->kind != TOKEN_END; token++) {
        if (!precheck_token(inspection, token))
            return FALSE;
        if (token->kind != TOKEN_SYMBOL)
            operators += token_is_listed(token, chaining_words);
        else if (strchr("([", *token->start) != NULL)
            depth++;
        else if (strchr(")]", *token->start) != NULL)
            depth--;
        else
            operators += strchr(",.", *token->start) == NULL;

        if (depth < 0)
            return inspection_fail_syntax(inspection, token, "a \"(\" before it");
        if (depth > SQL_MAX_NESTING)
            return fail_with(inspection->error, ERROR_TOO_LARGE, "the SQL nests deeper than %d parentheses",
                             SQL_MAX_NESTING);
        if (operators > SQL_MAX_OPERATORS)
            return fail_with(inspection->error, ERROR_TOO_LARGE, "the SQL has more than %d operators",
                             SQL_MAX_OPERATORS);
    }
    return depth == 0 || inspection_fail_syntax(inspection, token, "\")\"");
}

gboolean
precheck_statement(const Inspection *inspection)
{
    return keep_one_statement(inspection) && syntax_check_opening(inspection) && precheck_tokens(inspection);
}
