#include "sql/lexer.h"

#include <string.h>

#include "base/text.h"
#include "sql/literal.h"
#include "sql/wordlist.h"

#define DIGITS "0123456789"

/* Each scan_ function gives the token that starts at `at`, or this if its kind does not start there. */
static const Token no_token = { TOKEN_END, NULL, 0 };

/* With no `end`, the token was never closed, and takes the rest of the text. */
static Token
token_until(TokenKind kind, const char *start, const char *end)
{
    return end != NULL ? (Token){ kind, start, end - start } : (Token){ TOKEN_INVALID, start, strlen(start) };
}

static gboolean
is_one_of(char character, const char *set)
{
    return character != '\0' && strchr(set, character) != NULL;
}

static gboolean
is_word_character(char character)
{
    return g_ascii_isalnum(character) || character == '_' || character == '$' || (guchar)character >= 0x80;
}

static const char *
skip_word(const char *at)
{
    while (is_word_character(*at))
        at++;
    return at;
}

static const char *
skip_space(const Dialect *dialect, const char *at)
{
    at += strspn(at, " \t\n\v\f\r");
    while (dialect->lexing.skips_byte_order_marks && strncmp(at, BYTE_ORDER_MARK, 3) == 0)
        at += 3 + strspn(at + 3, " \t\n\v\f\r");
    return at;
}

static const char *
block_comment_end(const Dialect *dialect, const char *start)
{
    int depth = 1;
    for (const char *at = start + 2; *at != '\0'; at++) {
        if (at[0] == '*' && at[1] == '/') {
            if (--depth == 0)
                return at + 2;
            at++;
        } else if (dialect->lexing.nests_comments && at[0] == '/' && at[1] == '*') {
            depth++;
            at++;
        }
    }
    return NULL;
}

static Token
scan_comment(const Dialect *dialect, const char *at)
{
    if (at[0] == '/' && at[1] == '*')
        return token_until(TOKEN_COMMENT, at, block_comment_end(dialect, at));

    const DialectLexing *lexing = &dialect->lexing;
    gboolean has_dashes = at[0] == '-' && at[1] == '-' &&
                          (!lexing->dashes_need_space || at[2] == ' ' || g_ascii_iscntrl(at[2]));
    if (!has_dashes && !(*at == '#' && lexing->hash_opens_comment))
        return no_token;
    return (Token){ TOKEN_COMMENT, at, strcspn(at, lexing->line_comment_ends) };
}

static Token
scan_quoted(const Dialect *dialect, const char *at)
{
    Literal literal;
    if (!literal_opens(dialect, at, &literal))
        return no_token;
    return token_until(literal.is_name ? TOKEN_QUOTED_NAME : TOKEN_STRING, at, literal_read(&literal, NULL));
}

static Token
scan_parameter(const Dialect *dialect, const char *at)
{
    if (!is_one_of(*at, dialect->lexing.parameter_marks))
        return no_token;
    return token_until(TOKEN_PARAMETER, at, skip_word(at + (at[0] == '@' && at[1] == '@' ? 2 : 1)));
}

static const char *
skip_digits(const DialectLexing *lexing, const char *at, const char *digits)
{
    const char *end = at + strspn(at, digits);
    while (lexing->separates_digits && end > at && *end == '_' && is_one_of(end[1], digits))
        end += 1 + strspn(end + 1, digits);
    return end;
}

static const char *
number_end(const DialectLexing *lexing, const char *at)
{
    if (at[0] == '0' && is_one_of(at[1], lexing->number_bases)) {
        char base = g_ascii_tolower(at[1]);
        const char *digits = base == 'x' ? DIGITS "abcdefABCDEF" : base == 'o' ? "01234567" : "01";
        const char *first = at + 2 + (lexing->separates_digits && at[2] == '_');
        if (is_one_of(*first, digits))
            return skip_digits(lexing, first, digits);
    }
    at = skip_digits(lexing, at, DIGITS);
    if (*at == '.')
        at = skip_digits(lexing, at + 1, DIGITS);
    if (!is_one_of(*at, "eE"))
        return at;
    const char *exponent = at + (is_one_of(at[1], "+-") ? 2 : 1);
    return g_ascii_isdigit(*exponent) ? skip_digits(lexing, exponent, DIGITS) : at;
}

static Token
scan_number(const Dialect *dialect, const char *at)
{
    if (!g_ascii_isdigit(at[*at == '.']))
        return no_token;
    const char *end = number_end(&dialect->lexing, at);
    if (!is_word_character(*end))
        return token_until(TOKEN_NUMBER, at, end);

    /* Engines and versions disagree on 1e1from and 1.e, so none pass. */
    gboolean is_name = dialect->lexing.names_open_with_digits && (end == at + strspn(at, DIGITS));
    return token_until(is_name ? TOKEN_WORD : TOKEN_INVALID, at, skip_word(end));
}

static Token
scan_word(const Dialect *dialect G_GNUC_UNUSED, const char *at)
{
    return is_word_character(*at) ? token_until(TOKEN_WORD, at, skip_word(at)) : no_token;
}

/* The run stops short of a comment. It leaves out a closing sign too, unless it has a rare character. */
static Token
scan_operator_run(const Dialect *dialect, const char *at)
{
    gsize length = 0;
    while (is_one_of(at[length], dialect->lexing.operator_characters) && strncmp(at + length, "--", 2) != 0 &&
           strncmp(at + length, "/*", 2) != 0)
        length++;
    if (strspn(at, "+-*/<>=") >= length) {
        while (length > 1 && is_one_of(at[length - 1], "+-"))
            length--;
    }
    return length > 0 ? (Token){ TOKEN_SYMBOL, at, length } : no_token;
}

static Token
scan_symbol(const Dialect *dialect, const char *at)
{
    for (const char *const *compound = dialect->lexing.long_symbols; *compound != NULL; compound++) {
        if (*at == **compound && g_str_has_prefix(at, *compound))
            return (Token){ TOKEN_SYMBOL, at, strlen(*compound) };
    }
    return (Token){ is_one_of(*at, dialect->lexing.short_symbols) ? TOKEN_SYMBOL : TOKEN_INVALID, at, 1 };
}

/* Where names may open with digits, what touches the dot of t.1st or t.x'' is always a name. */
static Token
scan_qualified(const Dialect *dialect, const Token *previous, const char *at)
{
    if (previous->start + previous->length != at)
        return no_token;
    if (previous->kind == TOKEN_WORD && at[0] == '.' && is_word_character(at[1]))
        return (Token){ TOKEN_SYMBOL, at, 1 };
    return token_is(previous, ".") ? scan_word(dialect, at) : no_token;
}

static Token
scan(const Dialect *dialect, const Token *previous, const char *at)
{
    static Token (*const scanners[])(const Dialect *, const char *) = {
        scan_comment, scan_quoted, scan_parameter, scan_number, scan_word, scan_operator_run, scan_symbol,
    };
    Token token = dialect->lexing.names_open_with_digits ? scan_qualified(dialect, previous, at) : no_token;
    for (gsize i = 0; token.start == NULL; i++)
        token = scanners[i](dialect, at);
    return token;
}

static GArray *
lex(const Dialect *dialect, const char *sql, gboolean keep_comments)
{
    GArray *tokens = g_array_sized_new(FALSE, FALSE, sizeof(Token), 64);
    Token token = { TOKEN_END, sql, 0 };
    const char *at = skip_space(dialect, sql);
    while (*at != '\0') {
        token = scan(dialect, &token, at);
        if (keep_comments || token.kind != TOKEN_COMMENT)
            g_array_append_val(tokens, token);
        at = skip_space(dialect, at + token.length);
    }
    token = (Token){ TOKEN_END, at, 0 };
    return g_array_append_val(tokens, token);
}

GArray *
sql_lex(const Dialect *dialect, const char *sql)
{
    return lex(dialect, sql, FALSE);
}

GArray *
sql_lex_with_comments(const Dialect *dialect, const char *sql)
{
    return lex(dialect, sql, TRUE);
}

gboolean
token_is(const Token *token, const char *text)
{
    return (token->kind == TOKEN_WORD || token->kind == TOKEN_SYMBOL) &&
           g_ascii_strncasecmp(token->start, text, token->length) == 0 && text[token->length] == '\0';
}

gboolean
token_is_any(const Token *token, const char *const *texts)
{
    while (*texts != NULL && !token_is(token, *texts))
        texts++;
    return *texts != NULL;
}

gboolean
token_is_listed(const Token *token, const char *wordlist)
{
    return token->kind == TOKEN_WORD && wordlist_has(wordlist, token->start, token->length);
}

gboolean
token_is_name(const Token *token)
{
    return token->kind == TOKEN_WORD || token->kind == TOKEN_QUOTED_NAME;
}

gboolean
token_names(const Token *token, const Dialect *dialect, const char *name)
{
    if (token->kind != TOKEN_QUOTED_NAME)
        return token->kind == TOKEN_WORD && token_is(token, name);
    g_autofree char *value = token_value(token, dialect);
    return g_ascii_strcasecmp(value, name) == 0;
}

char *
token_value(const Token *token, const Dialect *dialect)
{
    Literal literal;
    gboolean quoted = token->kind == TOKEN_STRING || token->kind == TOKEN_QUOTED_NAME;
    if (!quoted || !literal_opens(dialect, token->start, &literal))
        return g_strndup(token->start, token->length);

    g_autoptr(GString) value = g_string_new(NULL);
    literal_read(&literal, value);
    return g_utf8_make_valid(value->str, value->len);
}

static char *
cut_at_character(char *text, gsize bytes)
{
    while (bytes > 0 && (text[bytes] & 0xC0) == 0x80)
        bytes--;
    return text + bytes;
}

char *
token_name(const Token *token, const Dialect *dialect)
{
    char *name = token->kind == TOKEN_WORD && dialect->folds_names
                     ? g_ascii_strdown(token->start, (gssize)token->length)
                     : token_value(token, dialect);
    if (strlen(name) > dialect->lexing.max_name_bytes)
        *cut_at_character(name, dialect->lexing.max_name_bytes) = '\0';
    return name;
}

static const Token *
qualifier_of(const Token *name, const Token *first)
{
    return name - first >= 2 && token_is(name - 1, ".") ? name - 2 : NULL;
}

char *
token_schema(const Token *name, const Token *first, const Dialect *dialect)
{
    const Token *schema = qualifier_of(name, first);
    if (schema == NULL)
        return NULL;
    g_autofree char *schema_name = token_name(schema, dialect);
    const Token *catalog = dialect->has_catalogs ? qualifier_of(schema, first) : NULL;
    g_autofree char *catalog_name = catalog != NULL ? token_name(catalog, dialect) : NULL;
    return catalog != NULL ? g_strconcat(catalog_name, ".", schema_name, NULL)
                           : g_steal_pointer(&schema_name);
}

char *
tokens_text(const Token *first, const Token *last)
{
    GString *text = g_string_new(NULL);
    for (const Token *token = first; token <= last; token++) {
        if (token > first && token->start > token[-1].start + token[-1].length)
            g_string_append_c(text, ' ');
        g_string_append_len(text, token->start, (gssize)token->length);
    }
    return g_string_free(text, FALSE);
}
