#include "pipeline/generate/extract.h"

#include <string.h>

#include "base/regex.h"
#include "pipeline/generate/blocks.h"
#include "pipeline/generate/from_json.h"
#include "pipeline/generate/punctuation.h"
#include "pipeline/generate/statement.h"
#include "sql/lexer.h"

/* A reply may be long, and no mark that ends a query is. */
#define LOOKAHEAD_BYTES 200

static const char *const continuing_words[] = {
    "select",  "distinct", "from",    "where",   "group", "order",  "by",     "having",    "window",
    "limit",   "offset",   "fetch",   "with",    "as",    "join",   "inner",  "left",      "right",
    "full",    "cross",    "outer",   "natural", "on",    "using",  "union",  "except",    "intersect",
    "all",     "and",      "or",      "not",     "in",    "is",     "like",   "ilike",     "between",
    "case",    "when",     "then",    "else",    "over",  "filter", "within", "recursive", "lateral",
    "collate", "escape",   "qualify", NULL,
};

static gboolean
starts_like(Regex *pattern, const char *text)
{
    g_autofree char *start = g_utf8_make_valid(text, (gssize)strnlen(text, LOOKAHEAD_BYTES));
    return regex_matches(pattern, start);
}

/* Whether an end mark starts here, or a further query that a comment offers beside the first. */
static gboolean
ends_the_query(const Token *token)
{
    static Regex end_mark = REGEX("\\A[*>]?(?:" END_MARK ")");
    static Regex another =
        REGEX("\\A;\\s*--.*\\b(?:or|also|if you|alternativ\\w*)\\b.*\\n\\s*(?:" OPENS_QUERY ")");
    if (token->kind == TOKEN_STRING || strchr("<[*;", *token->start) == NULL)
        return FALSE;
    return starts_like(token_is(token, ";") ? &another : &end_mark, token->start);
}

static char *
tidy(const char *sql, const Dialect *dialect)
{
    g_autoptr(GArray) lexed = sql_lex(dialect, sql);
    const Token *tokens = (Token *)lexed->data;
    guint count = 0;
    while (tokens[count].kind != TOKEN_END && !ends_the_query(&tokens[count]))
        count++;
    while (count > 0 && token_is(&tokens[count - 1], ";"))
        count--;
    if (count == 0)
        return NULL;

    /* Comments before it and after it go, unless MySQL would run them: those are for the guard to see. */
    const char *start = tokens[0].start;
    const char *end = tokens[count - 1].start + tokens[count - 1].length;
    if (strstr(sql, "/*!") != NULL || strstr(sql, "/*M!") != NULL)
        return g_strstrip(g_strdup(sql));
    return g_strndup(start, end - start);
}

/* Lower case counts only where a sentence would hardly have it: "I select from bikes" is prose. */
static char *
from_first_keyword(const char *reply)
{
    static Regex starts[] = {
        REGEX("(?s)(?<![a-z0-9_])(?!SELECT "
              "(?:statement|query|clause|keyword)\\b)(?=(?-i:[A-Z]{3})|\\()(" OPENS_STATEMENT ".*)"),
        REGEX("(?ms)(?:^|[:：`>])[ \\t]*(?=(?-i:[a-z(]))(" OPENS_STATEMENT ".*)"),
        REGEX("(?ms)(?:^|[:：`>])[ \\t]*(" OPENS_STATEMENT ".*)"),
    };
    g_autofree char *upper = regex_capture(&starts[0], reply);
    g_autofree char *lower = regex_capture(&starts[1], reply);
    if (upper == NULL && lower == NULL)
        return regex_capture(&starts[2], reply);
    if (lower == NULL || (upper != NULL && strlen(upper) >= strlen(lower)))
        return g_steal_pointer(&upper);
    return g_steal_pointer(&lower);
}

/* Whether the line that `token` opens is prose, in any language, after a query that could end there. */
static gboolean
opens_prose(const Token *token)
{
    static Regex sentence = REGEX("\\A(?:(?-i:(?:[A-Z][a-z]+|I)(?:[:,']|(?: [a-z']+){2}))|\\*\\*|#|[-*] "
                                  "(?-i:[A-Z][a-z`])|assum\\w+:)");
    static Regex clause =
        REGEX("\\A(?:select|from|where|join|inner|left|right|cross|on|and|or|group|order|having|"
              "limit|union|except|intersect|case|when|then|else|end)\\b");
    static const char *const closing_words[] = { "end", "asc", "desc", "nulls", "rows", "range", NULL };
    if (token[-1].kind == TOKEN_SYMBOL ? !token_is(&token[-1], ")")
                                       : token_is_any(&token[-1], continuing_words))
        return FALSE;
    if (token->kind == TOKEN_WORD && !token_is_any(token, continuing_words))
        return !token_is_any(token, closing_words);
    return starts_like(&sentence, token->start) && !starts_like(&clause, token->start);
}

/* Where a bare statement gives way to prose: at its semicolon, a fence, or a line that opens a sentence. */
static gsize
bare_length(const char *text, const Dialect *dialect)
{
    static Regex full_stop = REGEX("\\A\\.(?:\\s|\\z)");
    static Regex opens_with_statement = REGEX(AT_START OPENS_STATEMENT);
    g_autoptr(GArray) tokens = sql_lex(dialect, text);
    const Token *token = (Token *)tokens->data;
    int depth = 0;
    for (token++; token[-1].kind != TOKEN_END && token->kind != TOKEN_END; token++) {
        const char *gap = token[-1].start + token[-1].length;
        gboolean opens_line = memchr(gap, '\n', token->start - gap) != NULL;
        depth += token_is(&token[-1], "(") - token_is(&token[-1], ")");
        if (*token->start == '.' && starts_like(&full_stop, token->start))
            break;
        if (token_is(token, ";") && !regex_matches(&opens_with_statement, token->start + 1))
            break;
        if (strncmp(token->start, "```", 3) == 0 || (opens_line && depth <= 0 && opens_prose(token)))
            break;
    }
    /* MySQL takes a Markdown heading for a comment, and goes on below it. */
    const char *heading = strstr(text, "\n##");
    return (heading != NULL && heading < token->start ? heading : token->start) - text;
}

/* Cuts `statement` at the mark that closes the one before it in `reply`, if any. */
static void
unwrap(const char *reply, char *statement)
{
    gsize offset = strlen(reply) - strlen(statement);
    char opener = offset > 0 ? reply[offset - 1] : ' ';
    char *closer = opener == '`'   ? strchr(statement, '`')
                   : opener == '*' ? strstr(statement, "**")
                   : opener == '"' ? strrchr(statement, '"')
                                   : NULL;
    if (closer != NULL)
        *closer = '\0';
}

static char *
from_text(const char *text, const Dialect *dialect)
{
    g_autofree char *block = sql_from_blocks(text);
    g_autofree char *found = block != NULL ? g_strdup(block) : from_first_keyword(text);
    if (found == NULL)
        return NULL;
    if (block == NULL)
        unwrap(text, found);
    g_autofree char *sql = punctuation_to_ascii(found, dialect);
    if (block == NULL)
        sql[bare_length(sql, dialect)] = '\0';
    return tidy(sql, dialect);
}

char *
extract_sql(const char *whole_reply, const Dialect *dialect)
{
    /* Thinking aloud, and a fragment that a sentence quotes ahead of the query. */
    static Regex not_the_query =
        REGEX("(?s)<(thinking|thought|reasoning|analysis|scratchpad)>.*?</\\1>|\\[THINK\\].*?\\[/THINK\\]|"
              "\\A.*<\\|channel\\|>final<\\|message\\|>|"
              "(?<!`)`SELECT\\b(?:(?!\\bFROM\\b)[^`\\n])*`(?=.*\\bSELECT\\b)");
    static Regex fence = REGEX("(?m)^\\s*(?:```|~~~)");
    g_autofree char *reply =
        g_regex_replace_literal(regex_compiled(&not_the_query), whole_reply, -1, 0, "", 0, NULL);
    if (reply == NULL)
        return NULL;
    g_autofree char *in_json = regex_matches(&fence, reply) ? NULL : sql_from_json(reply);
    if (in_json == NULL)
        return from_text(reply, dialect);
    g_autofree char *fenced =
        strstr(in_json, "```") != NULL ? g_strdup(in_json) : g_strconcat("```sql\n", in_json, "\n```", NULL);
    return from_text(fenced, dialect);
}
