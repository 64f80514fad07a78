#include "web/answer/highlight.h"

#include "sql/lexer.h"

/* An engine may let these stand as names, but a reader takes them as keywords. */
static const char *const unreserved_keywords[] = { "by",    "between", "end",  "over", "partition", "filter",
                                                   "nulls", "offset",  "with", "like", "asc",       "desc" };

static gboolean
is_keyword(const Token *token, const Dialect *dialect)
{
    for (gsize i = 0; i < G_N_ELEMENTS(unreserved_keywords); i++) {
        if (token_is(token, unreserved_keywords[i]))
            return TRUE;
    }
    g_autofree char *word = token_value(token, dialect);
    return sql_is_reserved(dialect, word);
}

static const char *
style_of(const Token *token, const Dialect *dialect)
{
    switch (token->kind) {
    case TOKEN_WORD:
        return token->start[token->length] == '(' ? "function"
               : is_keyword(token, dialect)       ? "keyword"
                                                  : NULL;
    case TOKEN_STRING:
    case TOKEN_NUMBER:
        return "literal";
    case TOKEN_COMMENT:
        return "comment";
    default:
        return NULL;
    }
}

static void
add_piece(json_object *pieces, const char *from, const char *to, const char *style)
{
    if (from == to)
        return;
    json_object *piece = json_push_object(pieces);
    json_set(piece, "text", json_object_new_string_len(from, (int)(to - from)));
    json_set_string(piece, "style", style);
}

json_object *
highlight_sql(const char *sql, const Dialect *dialect)
{
    if (sql == NULL)
        return NULL;
    json_object *pieces = json_object_new_array();
    g_autoptr(GArray) tokens = sql_lex_with_comments(dialect, sql);
    const char *plain = sql;
    for (const Token *token = &g_array_index(tokens, Token, 0); token->kind != TOKEN_END; token++) {
        const char *style = style_of(token, dialect);
        if (style == NULL)
            continue;
        add_piece(pieces, plain, token->start, NULL);
        plain = token->start + token->length;
        add_piece(pieces, token->start, plain, style);
    }
    add_piece(pieces, plain, strchr(plain, '\0'), NULL);
    return pieces;
}

const Dialect *
highlight_dialect(const Catalog *catalog, const char *source_name)
{
    const Source *source = catalog_find_unrestricted(catalog, source_name, NULL);
    /* Only colours depend on it, so any dialect will do for a source that is gone. */
    return source == NULL ? dialects[0] : db_dialect(source_pool(source));
}
