#include "sql/guard/precheck.h"

#include <string.h>

#include "base/error.h"

/* Only to tell a refusal from gibberish: neither is admitted. */
static const char other_statements[] =
    " abort alter analyse analyze attach backup begin binlog cache call change check checkpoint checksum "
    " clone close cluster comment commit copy create deallocate declare delete desc describe detach discard "
    " do drop end execute explain fetch flush for get grant handler help if import insert install kill "
    " listen load lock loop merge move notify optimize pragma prepare purge reassign refresh reindex release "
    " rename repair repeat replace reset resignal restart revoke rollback savepoint security set show "
    " shutdown signal start stop truncate uninstall unlisten unlock update upsert use vacuum while xa ";

/* Like operators, these deepen the tree with no parenthesis. Chains of AND and OR stay flat. */
static const char chaining_words[] = " at between case collate except ilike in intersect is isnull join like "
                                     " not notnull operator similar union ";

/* MySQL runs what stands in a comment that opens with "!" or "M!", and obeys hints after "+". */
static gboolean
precheck_mysql_comment(const Inspection *inspection, const Token *comment)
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
keep_one_statement(Inspection *inspection)
{
    Token *tokens = &g_array_index(inspection->tokens, Token, 0);
    guint kept = 0;
    gboolean closed = FALSE;
    for (const Token *token = tokens; token->kind != TOKEN_END; token++) {
        if (token->kind == TOKEN_COMMENT) {
            if (inspection->dialect == &dialect_mysql && !precheck_mysql_comment(inspection, token))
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
    g_array_set_size(inspection->tokens, kept + 1);
    return TRUE;
}

gboolean
precheck_query_start(const Inspection *inspection, guint index)
{
    while (inspection_token_is(inspection, index, "("))
        index++;
    if (inspection_token_in(inspection, index, " select table values with "))
        return TRUE;
    if (!inspection_token_in(inspection, index, other_statements))
        return inspection_fail_syntax(inspection, index, "a query, such as SELECT");

    const Token *token = inspection_token(inspection, index);
    g_autofree char *statement = g_ascii_strup(token->start, token->length);
    return inspection_refuse(inspection, statement);
}

static gboolean
precheck_token(const Inspection *inspection, guint index)
{
    const Token *token = inspection_token(inspection, index);
    if (token->kind == TOKEN_PARAMETER && inspection->dialect == &dialect_mysql && *token->start == '@')
        return inspection_refuse(inspection, "a variable (@)");
    if (token->kind == TOKEN_PARAMETER)
        return inspection_fail_syntax(inspection, index, "a value, as nothing fills in parameters");
    if (token->kind != TOKEN_INVALID)
        return TRUE;

    if (g_ascii_isdigit(token->start[*token->start == '.']))
        return inspection_fail_syntax(inspection, index, "a space after the number");
    gboolean never_closed = token->length > 1 || strchr("'\"", *token->start) != NULL;
    return inspection_fail_syntax(inspection, index,
                                  never_closed ? "this quote or comment to be closed"
                                               : "a name, a value or an operator");
}

static gboolean
precheck_tokens(const Inspection *inspection)
{
    int depth = 0;
    int operators = 0;
    guint end = inspection->tokens->len - 1;
    for (guint i = 0; i < end; i++) {
        const Token *token = inspection_token(inspection, i);
        if (!precheck_token(inspection, i))
            return FALSE;
        if (token->kind != TOKEN_SYMBOL)
            operators += inspection_token_in(inspection, i, chaining_words);
        else if (strchr("([", *token->start) != NULL)
            depth++;
        else if (strchr(")]", *token->start) != NULL)
            depth--;
        else
            operators += strchr(",.", *token->start) == NULL;

        if (depth < 0)
            return inspection_fail_syntax(inspection, i, "a \"(\" before it");
        if (depth > SQL_MAX_NESTING)
            return fail_with(inspection->error, ERROR_TOO_LARGE, "the SQL nests deeper than %d parentheses",
                             SQL_MAX_NESTING);
        if (operators > SQL_MAX_OPERATORS)
            return fail_with(inspection->error, ERROR_TOO_LARGE, "the SQL has more than %d operators",
                             SQL_MAX_OPERATORS);
    }
    return depth == 0 || inspection_fail_syntax(inspection, end, "\")\"");
}

gboolean
precheck_statement(Inspection *inspection)
{
    return keep_one_statement(inspection) && precheck_query_start(inspection, 0) &&
           precheck_tokens(inspection);
}
