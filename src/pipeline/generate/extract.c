#include "pipeline/generate/extract.h"

#include "base/json.h"
#include "base/regex.h"
#include "sql/lexer.h"

#define QUERY                                                                                                \
    "SELECT\\b|WITH\\s+(?:RECURSIVE\\s+)?(?:\\w+|[\"`\\[][^\\n]+?[\"`\\]])\\s*(?:\\([^()]*\\)\\s*)?AS\\s*(?" \
    ":NOT\\s+)?(?:MATERIALIZED\\s*)?\\("
#define WRITE                                                                                                \
    "(?:INSERT|REPLACE|MERGE)\\s+(?:\\w+\\s+){0,2}INTO\\b|UPDATE\\s+\\S+\\s+(?:\\S+\\s+){0,2}SET\\b|"        \
    "DELETE\\s+FROM\\b|"                                                                                     \
    "(?:CREATE|DROP|ALTER)\\s+(?:\\w+\\s+){0,3}(?:TABLE|VIEW|INDEX|DATABASE|SCHEMA|FUNCTION|TRIGGER|USER)"   \
    "\\b|"                                                                                                   \
    "(?-i:TRUNCATE|GRANT|REVOKE|COPY|ATTACH|VACUUM|PRAGMA|EXPLAIN|CALL|SET|SHOW)\\s"
#define STATEMENT "(?:\\(\\s*)*(?:" QUERY "|" WRITE ")"

static Regex opens_with_statement = REGEX("\\A(?:\\s|--.*|/\\*(?s:.*?)\\*/)*+" STATEMENT);

static char *
tidy(const char *text, gsize length, SqlDialect dialect)
{
    g_autofree char *sql = g_strndup(text, length);
    g_autoptr(GArray) lexed = sql_lex(dialect, sql);
    const Token *tokens = (Token *)lexed->data;
    guint count = lexed->len - 1;
    while (count > 0 && token_is(&tokens[count - 1], ";"))
        count--;
    if (count == 0)
        return NULL;

    /* Comments before it and after it go, unless MySQL would run them: those are for the guard to see. */
    const char *start = tokens[0].start;
    const char *end = tokens[count - 1].start + tokens[count - 1].length;
    if (strstr(sql, "/*!") != NULL || strstr(sql, "/*M!") != NULL)
        return g_strstrip(g_steal_pointer(&sql));
    return g_strndup(start, end - start);
}

static char *
from_json(const char *text)
{
    g_autoptr(json_object) object =
        text[strspn(text, " \t\r\n")] == '{' ? json_parse(text, strlen(text), 8, NULL) : NULL;
    const char *sql = json_get_string(object, "sql");
    return g_strdup(sql != NULL ? sql : json_get_string(object, "query"));
}

/* The last block that holds a statement: models show their drafts and parts first. */
static char *
from_blocks(const char *reply)
{
    static Regex block =
        REGEX("(?s)(?|(?:```+|~~~+)[ "
              "\\t]*(?:(?:\\w*sql\\w*|postgres|mariadb|json)\\b|(?!select\\b|with\\b)\\w+(?=[ "
              "\\t]*\\r?\\n))?(.*?)(?:```+|~~~+|\\z)"
              "|<(?:sql|query|final_answer)>([^`]*?)</(?:sql|query|final_answer)>|\\[SQL\\](.*?)\\[/SQL\\])");
    static Regex has_second_statement = REGEX(";\\s*" STATEMENT);
    g_autoptr(GPtrArray) blocks = regex_capture_all(&block, reply);
    for (guint i = blocks->len; i-- > 0;) {
        g_autofree char *wrapped = from_json(blocks->pdata[i]);
        const char *sql = wrapped != NULL ? wrapped : blocks->pdata[i];
        if (regex_matches(&opens_with_statement, sql) || regex_matches(&has_second_statement, sql))
            return g_strdup(sql);
    }
    return NULL;
}

/* Lower case counts only where a sentence would hardly have it: "I select from bikes" is prose. */
static char *
from_first_keyword(const char *reply)
{
    static Regex starts[] = {
        REGEX("(?s)(?<!\\w)(?!SELECT (?:statement|query|clause|keyword)\\b)(?=(?-i:[A-Z]{3})|\\()(" STATEMENT
              ".*)"),
        REGEX("(?s)(?:^|[:`])[ \\t]*(?=(?-i:[a-z(]))(" STATEMENT ".*)"),
        REGEX("(?s)(?:^|[:`])[ \\t]*(" STATEMENT ".*)"),
    };
    g_autofree char *upper = regex_capture(&starts[0], reply);
    g_autofree char *lower = regex_capture(&starts[1], reply);
    if (upper == NULL && lower == NULL)
        return regex_capture(&starts[2], reply);
    if (lower == NULL || (upper != NULL && strlen(upper) >= strlen(lower)))
        return g_steal_pointer(&upper);
    return g_steal_pointer(&lower);
}

/* Where a bare statement gives way to prose: at its semicolon, a fence, or a line that opens a sentence. */
static gsize
bare_length(const char *text, SqlDialect dialect)
{
    static Regex sentence =
        REGEX("\\A(?:(?-i:[A-Z][a-z]+)(?:[:,']|(?: [a-z']+){2})|\\*\\*|assum\\w+:|```|</|\\[/)");
    static Regex clause =
        REGEX("\\A(?:select|from|where|join|inner|left|right|cross|on|and|or|group|order|having|"
              "limit|union|except|intersect|case|when|then|else|end)\\b");
    g_autoptr(GArray) tokens = sql_lex(dialect, text);
    const Token *token = (Token *)tokens->data;
    for (token++; token[-1].kind != TOKEN_END && token->kind != TOKEN_END; token++) {
        const char *gap = token[-1].start + token[-1].length;
        gboolean opens_line = memchr(gap, '\n', token->start - gap) != NULL;
        gboolean may_end = token[-1].kind != TOKEN_SYMBOL || token_is(&token[-1], ")");
        if (token_is(token, ";") && !regex_matches(&opens_with_statement, token->start + 1))
            break;
        if (g_str_has_prefix(token->start, "```") ||
            (opens_line && may_end && regex_matches(&sentence, token->start) &&
             !regex_matches(&clause, token->start)))
            break;
    }
    return token->start - text;
}

char *
extract_sql(const char *reply, SqlDialect dialect)
{
    g_autofree char *marked = from_json(reply);
    if (marked == NULL)
        marked = from_blocks(reply);
    if (marked != NULL)
        return tidy(marked, strlen(marked), dialect);

    g_autofree char *rest = from_first_keyword(reply);
    if (rest == NULL)
        return NULL;
    gsize offset = strlen(reply) - strlen(rest);
    gboolean in_backticks = offset > 0 && reply[offset - 1] == '`';
    if (in_backticks)
        rest[strcspn(rest, "`")] = '\0';
    return tidy(rest, bare_length(rest, dialect), dialect);
}
