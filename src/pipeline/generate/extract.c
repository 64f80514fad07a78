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
tidy(const char *text, gsize length, const Dialect *dialect)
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

/* Models show drafts and parts before the query, and variants and tips after it. */
static gboolean
supersedes(const char *introduction, const char *sql)
{
    static Regex aside =
        REGEX("(?m)\\b(?:alternativ\\w*|if you|in case|should you|you (?:can|could|may) also|tip|note)\\b|"
              "^\\W*(?:to|or|for)\\b");
    static Regex verdict = REGEX("\\b(?:final|correct\\w*|combin\\w*|together|whole|complete)\\b");
    static Regex reads = REGEX("\\A(?:\\s|--.*|\\()*+(?:" QUERY ")");
    return regex_matches(&reads, sql) &&
           (!regex_matches(&aside, introduction) || regex_matches(&verdict, introduction));
}

static char *
from_blocks(const char *reply)
{
    static Regex block =
        REGEX("(?s)(?|(?:```+|~~~+)[ \\t]*"
              "(?:(?:\\w*sql\\w*|postgres|mariadb|json)\\b|(?!select\\b|with\\b)\\w+(?=[ \\t]*\\r?\\n))?"
              "(.*?)(?:```+|~~~+|\\z)"
              "|<(?:sql|query|final_answer)>([^`]*?)</(?:sql|query|final_answer)>"
              "|\\[SQL\\](.*?)\\[/SQL\\])");
    static Regex has_second_statement = REGEX(";\\s*" STATEMENT);
    char *chosen = NULL;
    int previous_end = 0;
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex_compiled(&block), reply, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = 0;
        const char *between = reply + previous_end;
        g_match_info_fetch_pos(match, 0, &start, &previous_end);
        g_autofree char *introduction = g_strndup(between, reply + start - between);
        g_autofree char *content = g_match_info_fetch(match, 1);
        g_autofree char *wrapped = from_json(content);
        const char *sql = wrapped != NULL ? wrapped : content;
        gboolean is_sql =
            regex_matches(&opens_with_statement, sql) || regex_matches(&has_second_statement, sql);
        if (is_sql && (chosen == NULL || supersedes(introduction, sql))) {
            g_free(chosen);
            chosen = g_strdup(sql);
        }
    }
    return chosen;
}

/* Lower case counts only where a sentence would hardly have it: "I select from bikes" is prose. */
static char *
from_first_keyword(const char *reply)
{
    static Regex starts[] = {
        REGEX("(?s)(?<!\\w)(?!SELECT (?:statement|query|clause|keyword)\\b)(?=(?-i:[A-Z]{3})|\\()(" STATEMENT
              ".*)"),
        REGEX("(?ms)(?:^|[:`])[ \\t]*(?=(?-i:[a-z(]))(" STATEMENT ".*)"),
        REGEX("(?ms)(?:^|[:`])[ \\t]*(" STATEMENT ".*)"),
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
bare_length(const char *text, const Dialect *dialect)
{
    static Regex sentence = REGEX("\\A(?:(?-i:(?:[A-Z][a-z]+|I)(?:[:,']|(?: [a-z']+){2}))|\\*\\*|#|[-*] "
                                  "(?-i:[A-Z][a-z`])|assum\\w+:|```|</|\\[/)");
    static Regex full_stop = REGEX("\\A\\.(?:\\s|\\z)");
    static Regex clause =
        REGEX("\\A(?:select|from|where|join|inner|left|right|cross|on|and|or|group|order|having|"
              "limit|union|except|intersect|case|when|then|else|end)\\b");
    g_autoptr(GArray) tokens = sql_lex(dialect, text);
    const Token *token = (Token *)tokens->data;
    for (token++; token[-1].kind != TOKEN_END && token->kind != TOKEN_END; token++) {
        const char *gap = token[-1].start + token[-1].length;
        gboolean opens_line = memchr(gap, '\n', token->start - gap) != NULL;
        gboolean may_end = token[-1].kind != TOKEN_SYMBOL || token_is(&token[-1], ")");
        if (regex_matches(&full_stop, token->start))
            break;
        if (token_is(token, ";") && !regex_matches(&opens_with_statement, token->start + 1))
            break;
        if (g_str_has_prefix(token->start, "```") ||
            (opens_line && may_end && regex_matches(&sentence, token->start) &&
             !regex_matches(&clause, token->start)))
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

char *
extract_sql(const char *whole_reply, const Dialect *dialect)
{
    /* Thinking aloud, and a fragment that a sentence quotes ahead of the query. */
    static Regex not_the_query = REGEX("(?s)<(thinking|reasoning|scratchpad)>.*?</\\1>|"
                                       "(?<!`)`SELECT\\b(?:(?!\\bFROM\\b)[^`\\n])*`(?=.*\\bSELECT\\b)");
    g_autofree char *reply =
        g_regex_replace_literal(regex_compiled(&not_the_query), whole_reply, -1, 0, "", 0, NULL);
    if (reply == NULL)
        return NULL;
    g_autofree char *marked = from_json(reply);
    if (marked == NULL)
        marked = from_blocks(reply);
    if (marked != NULL)
        return tidy(marked, strlen(marked), dialect);

    g_autofree char *rest = from_first_keyword(reply);
    if (rest == NULL)
        return NULL;
    unwrap(reply, rest);
    return tidy(rest, bare_length(rest, dialect), dialect);
}
