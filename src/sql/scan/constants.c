#include "sql/scan/constants.h"

#include "base/array.h"
#include "sql/tree/rewrite.h"

static void
constant_free(gpointer data)
{
    g_free(((SqlConstant *)data)->value);
    g_free(data);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SqlConstant, constant_free)

static gboolean
is_trivial_number(const Token *number, const Token *before)
{
    return (number->length == 1 && (*number->start == '0' || *number->start == '1')) ||
           token_is_listed(before, " limit offset ");
}

/* NULL if the token is none. */
static SqlConstant *
constant_at(const Dialect *dialect, const Token *token, const Token *before)
{
    ConstantKind kind;
    if (token->kind == TOKEN_STRING)
        kind = CONSTANT_STRING;
    else if (token->kind == TOKEN_NUMBER && !is_trivial_number(token, before))
        kind = CONSTANT_NUMBER;
    else if (token->kind == TOKEN_COMMENT)
        kind = CONSTANT_COMMENT;
    else if (token->kind == TOKEN_INVALID)
        kind = CONSTANT_BROKEN;
    else
        return NULL;
    return g_memdup2(&(SqlConstant){ kind, token_value(token, dialect) }, sizeof(SqlConstant));
}

GPtrArray *
sql_constants(const Dialect *dialect, const char *sql)
{
    GPtrArray *constants = g_ptr_array_new_with_free_func(constant_free);
    g_autoptr(GArray) tokens = sql_lex_with_comments(dialect, sql);
    const Token *before = (const Token *)tokens->data;
    for (const Token *token = before; token->kind != TOKEN_END; before = token++) {
        SqlConstant *constant = constant_at(dialect, token, before);
        if (constant != NULL)
            g_ptr_array_add(constants, constant);
    }
    return constants;
}

GPtrArray *
sql_strings(const Dialect *dialect, const char *sql)
{
    GPtrArray *strings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) constants = sql_constants(dialect, sql);
    FOR_EACH (SqlConstant, constant, constants) {
        if (constant->kind == CONSTANT_STRING)
            g_ptr_array_add(strings, g_steal_pointer(&constant->value));
    }
    return strings;
}

char *
sql_change_constants(const Dialect *dialect, const char *sql, ConstantChange *change, gpointer data)
{
    g_autoptr(GArray) tokens = sql_lex(dialect, sql);
    Rewrite rewrite = rewrite_begin(sql);
    const Token *before = (const Token *)tokens->data;
    for (const Token *token = before; token->kind != TOKEN_END; before = token++) {
        g_autoptr(SqlConstant) constant = constant_at(dialect, token, before);
        g_autofree char *value = constant != NULL ? change(constant, data) : NULL;
        if (value != NULL)
            rewrite_constant(&rewrite, token, dialect, value);
    }
    return rewrite_finish(&rewrite);
}

char *
sql_mask_constants(const Dialect *dialect, const char *sql, ConstantTest *hides, gconstpointer data)
{
    g_autoptr(GArray) tokens = sql_lex(dialect, sql);
    GString *out = g_string_new(NULL);
    const Token *before = (const Token *)tokens->data;
    for (const Token *token = before; token->kind != TOKEN_END; before = token++) {
        if (token->start > before->start + before->length)
            g_string_append_c(out, ' ');
        g_autoptr(SqlConstant) constant = constant_at(dialect, token, before);
        if (constant != NULL && hides(constant, data))
            g_string_append(out, constant->kind == CONSTANT_NUMBER ? "?" : "'…'");
        else
            g_string_append_len(out, token->start, (gssize)token->length);
    }
    return g_string_free(out, FALSE);
}
