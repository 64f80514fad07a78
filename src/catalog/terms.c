#include "catalog/terms.h"

#include "catalog/qualify.h"
#include "sql/tree/tree.h"

static const char *const tests[] = { "=",    "==",      "<>",     "!=",      "<",       ">",
                                     "<=",   ">=",      "IS",     "IN",      "LIKE",    "ILIKE",
                                     "GLOB", "REGEXP",  "RLIKE",  "SIMILAR", "~",       "~*",
                                     "!~",   "@>",      "<@",     "<=>",     "AND",     "OR",
                                     "NOT",  "BETWEEN", "EXISTS", "ISNULL",  "NOTNULL", NULL };

/* The token after this one, or after all that it opens. */
static const Token *
step_over(const Token *token)
{
    return (token_is(token, "(") ? qualify_closing(token) : token) + 1;
}

static gboolean
calls_aggregate(const Token *token)
{
    if (!token_is(token + 1, "("))
        return FALSE;
    if (!token_is(token, "MIN") && !token_is(token, "MAX"))
        return token_is_listed(token, sql_aggregates);
    /* With several arguments, SQLite's work on one row. */
    const Token *close = qualify_closing(token + 1);
    for (token += 2; token < close; token = step_over(token)) {
        if (token_is(token, ","))
            return FALSE;
    }
    return TRUE;
}

static gboolean
is_test(const Token *token)
{
    while (token_is(token, "(") && step_over(token)[0].kind == TOKEN_END && !qualify_begins_query(token + 1))
        token++;
    while (token_is(token, "(") && token_is(step_over(token), ")"))
        token++;
    for (int open_cases = 0; token->kind != TOKEN_END; token = step_over(token)) {
        open_cases += token_is(token, "CASE") - token_is(token, "END");
        if (open_cases == 0 && token_is_any(token, tests))
            return TRUE;
    }
    return FALSE;
}

static TermKind
classify(const Token *tokens, const Term *term)
{
    if (qualify_begins_query(tokens) || term->tables->len == 0)
        return TERM_FRAGMENT;
    gboolean aggregated = FALSE;
    for (const Token *token = tokens; token->kind != TOKEN_END; token++) {
        if (token_is(token, "(") && qualify_begins_query(token + 1))
            token = qualify_closing(token);
        if (token_is(token, "OVER"))
            return TERM_FRAGMENT;
        aggregated = aggregated || calls_aggregate(token);
    }
    if (is_test(tokens))
        return aggregated ? TERM_FRAGMENT : TERM_CONDITION;
    if (aggregated)
        return TERM_METRIC;

    const Token *token = tokens;
    while (token_is(token + 1, "."))
        token += 2;
    gboolean lone_column = token->kind == TOKEN_END || token[1].kind == TOKEN_END;
    const Column *column = term->columns->pdata[0];
    return lone_column && column->type == TYPE_BOOLEAN ? TERM_CONDITION : TERM_EXPRESSION;
}

/* The clause, such as WHERE, with which an expression goes on to be more than one; or NULL. */
static const Token *
find_clause(const Token *tokens)
{
    static const char *const clauses[] = { "WHERE", "FROM", "GROUP", "HAVING", "ORDER", "LIMIT",
                                           "UNION", "AS",   ",",     ")",      NULL };
    for (const Token *token = tokens; token->kind != TOKEN_END; token = step_over(token)) {
        if (token_is_any(token, clauses) && (token == tokens || !token_is(token - 1, "DISTINCT")) &&
            (token == tokens || !token_is(token - 1, "WITHIN")))
            return token;
    }
    return NULL;
}

char *
term_probe(const Term *term, const Dialect *dialect)
{
    g_autoptr(GArray) lexed = sql_lex(dialect, term->sql);
    const Token *tokens = &g_array_index(lexed, Token, 0);
    if (qualify_begins_query(tokens))
        return g_strdup(term->sql);

    const Token *clause = find_clause(tokens);
    const char *rest = clause != NULL && token_is(clause, "WHERE") ? clause->start : strchr(term->sql, '\0');
    GString *probe = g_string_new("SELECT ");
    g_string_append_len(probe, term->sql, rest - term->sql);
    for (guint i = 0; i < term->tables->len; i++) {
        g_string_append(probe, i == 0 ? " FROM " : ", ");
        sql_append_table(probe, dialect, term->tables->pdata[i]);
    }
    g_string_append_printf(probe, " %s", rest);
    return g_string_free(probe, FALSE);
}

static gboolean
admit(const Term *term, const SqlScope *scope, Diagnostics *diagnostics)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *probe = term_probe(term, scope->schema->dialect);
    g_autoptr(CheckedSql) checked = guard_check(scope, probe, &error);
    if (checked == NULL)
        diagnostic_add(diagnostics, term->line, "the SQL of the term \"%s\" is not used: %s", term->name,
                       error->message);
    return checked != NULL;
}

void
term_set_sql(Term *term, const char *sql, const SqlScope *scope, Diagnostics *diagnostics)
{
    g_autoptr(GArray) lexed = sql_lex(scope->schema->dialect, sql);
    while (lexed->len > 1 && token_is(&g_array_index(lexed, Token, lexed->len - 2), ";"))
        g_array_remove_index(lexed, lexed->len - 2);
    const Token *tokens = &g_array_index(lexed, Token, 0);
    tokens += token_is(tokens, "WHERE") || token_is(tokens, "HAVING");

    term->sql = tokens->kind != TOKEN_END ? qualify_columns(tokens, scope->schema, term, diagnostics) : NULL;
    if (term->sql != NULL && admit(term, scope, diagnostics)) {
        term->kind = find_clause(tokens) != NULL ? TERM_FRAGMENT : classify(tokens, term);
        return;
    }
    g_clear_pointer(&term->sql, g_free);
    g_ptr_array_set_size(term->tables, 0);
    g_ptr_array_set_size(term->columns, 0);
}
