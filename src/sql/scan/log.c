#include "sql/scan/log.h"

#include "base/json.h"
#include "base/regex.h"
#include "sql/lexer.h"
#include "sql/tree/phrase.h"
#include "sql/tree/rewrite.h"

/* Which lines carry on the entry in hand. */
typedef enum {
    LINES_OF_SQL,      /* until a statement seems to end */
    LINES_INDENTED,    /* those that open with a tab */
    LINES_QUOTED,      /* up to the closing quote of a CSV field */
    LINES_UNTIL_ENTRY, /* all that open no other entry */
} LogLines;

typedef struct {
    const Dialect *dialect;
    StatementSink *sink;
    gpointer data;
    GString *pending;
    LogLines lines;
    gboolean is_wanted; /* else the entry is of something else, such as an error */
    int depth;          /* of the parentheses in LINES_OF_SQL */
} LogReader;

static void
flush(LogReader *reader)
{
    g_autoptr(GArray) tokens = sql_lex(reader->dialect, reader->is_wanted ? reader->pending->str : "");
    const Token *first = (const Token *)tokens->data;
    for (guint i = 0; i < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        if (token->kind != TOKEN_END && !token_is(token, ";"))
            continue;
        g_autofree char *sql = token > first ? tokens_text(first, token - 1) : NULL;
        if (sql != NULL)
            reader->sink(sql, reader->data);
        first = token + 1;
    }
    g_string_truncate(reader->pending, 0);
    reader->lines = LINES_OF_SQL;
    reader->is_wanted = TRUE;
    reader->depth = 0;
}

static void
add_line(LogReader *reader, const char *line)
{
    const char *at = line;
    for (; reader->lines == LINES_QUOTED && *at != '\0' && (*at != '"' || at[1] == '"');
         at += 1 + (*at == '"'))
        g_string_append_c(reader->pending, *at);
    if (reader->lines == LINES_QUOTED && *at == '"')
        flush(reader);
    else
        g_string_append_c(g_string_append(reader->pending, at), '\n');
}

static void
open_entry(LogReader *reader, LogLines lines, const char *sql)
{
    flush(reader);
    reader->lines = lines;
    reader->is_wanted = sql != NULL;
    add_line(reader, sql != NULL ? sql : "");
}

/* The SQL in one of PostgreSQL's messages, or NULL. That of an error did not run, and is not taken. */
static char *
statement_in(const char *message)
{
    static Regex opening =
        REGEX("(?s)^(?:\\w{5}: )?(?:duration: [\\d.]+ ms +)?(?:statement|execute [^:]*): (.*)");
    return message != NULL ? regex_capture(&opening, message) : NULL;
}

static gboolean
opens_entry(LogReader *reader, const char *line)
{
    static Regex text = REGEX(
        "(?-i)^(?!\\t).{0,300}?\\b(LOG|ERROR|FATAL|WARNING|DETAIL|HINT|STATEMENT|CONTEXT|LOCATION):  (.*)");
    static Regex csv = REGEX("(?-i)^\\d{4}-.{0,500}?,(LOG|ERROR|FATAL|WARNING),\\w{5},\"(.*)");
    static Regex general =
        REGEX("(?-i)^(?:\\d[-\\d: T.+]{0,40}Z?)?\\t\\s*\\d+ ([A-Z][a-z]+(?: \\w+)?)(?:\\t(.*)|\\s*)$");
    g_autoptr(json_object) json = *line == '{' ? json_parse(line, strlen(line), JSON_OWN_DEPTH, NULL) : NULL;
    g_auto(GStrv) of_text = json == NULL && strstr(line, ":  ") != NULL ? regex_groups(&text, line) : NULL;
    g_auto(GStrv) of_csv = regex_groups(&csv, line);
    g_auto(GStrv) of_general = regex_groups(&general, line);
    GStrv entry = of_csv != NULL ? of_csv : of_text;
    if (of_general != NULL) {
        gboolean ran = g_str_equal(of_general[1], "Query") || g_str_equal(of_general[1], "Execute");
        open_entry(reader, LINES_UNTIL_ENTRY, ran ? of_general[2] : NULL);
    } else if (entry != NULL) {
        g_autofree char *sql = g_str_equal(entry[1], "LOG") ? statement_in(entry[2]) : NULL;
        open_entry(reader, of_csv != NULL && sql != NULL ? LINES_QUOTED : LINES_INDENTED, sql);
    } else if (json != NULL) {
        g_autofree char *sql = statement_in(json_get_string(json, "message"));
        open_entry(reader, LINES_INDENTED, sql);
    }
    return of_general != NULL || entry != NULL || json != NULL;
}

/* Where statements have no semicolons: whether `line` opens one, and does not go on with the one in hand. */
static gboolean
opens_statement(const LogReader *reader, const char *line)
{
    static Regex verb = REGEX("^(select|with|insert|update|delete|create)\\b(?! rollup)");
    static Regex goes_on =
        REGEX("(\\b((union|intersect|except)( all| distinct)?|as|explain|analyze)|\\()\\s*$");
    static Regex awaits_query = REGEX("^\\s*(with|insert)\\b");
    const GString *pending = reader->pending;
    if (!regex_matches(&verb, line))
        return FALSE;
    const char *tail = pending->len > 40 ? g_utf8_prev_char(pending->str + pending->len - 39) : pending->str;
    g_autofree char *head = g_utf8_make_valid(pending->str, (gssize)MIN(pending->len, 40));
    g_autofree char *end = g_strchomp(g_strdup(tail));
    return reader->depth <= 0 && !regex_matches(&goes_on, tail) &&
           !(g_str_has_suffix(end, ")") && regex_matches(&awaits_query, head));
}

static void
add_line_of_sql(LogReader *reader, char *line)
{
    if (g_str_has_prefix(line, "# ") || g_str_has_prefix(line, "--"))
        return;
    if (opens_statement(reader, line))
        flush(reader);
    add_line(reader, line);
    for (const char *at = line; *at != '\0'; at++)
        reader->depth += (*at == '(') - (*at == ')');
    /* Even within quotes, so that one which is never closed does not swallow the rest. */
    if (g_str_has_suffix(g_strchomp(line), ";"))
        flush(reader);
}

void
sql_log_split(const Dialect *dialect, const char *text, StatementSink *sink, gpointer data)
{
    g_autoptr(GString) pending = g_string_new(NULL);
    LogReader reader = { dialect, sink, data, pending, .is_wanted = TRUE };
    for (const char *at = text; *at != '\0';) {
        gsize length = strcspn(at, "\n");
        g_autofree char *line = g_strndup(at, length - (length > 0 && at[length - 1] == '\r'));
        at += length + (at[length] == '\n');
        if (reader.lines != LINES_QUOTED && opens_entry(&reader, line))
            continue;
        if (reader.lines == LINES_INDENTED && *line != '\t')
            flush(&reader);
        if (reader.lines == LINES_OF_SQL)
            add_line_of_sql(&reader, line);
        else
            add_line(&reader, line);
    }
    flush(&reader);
}

/* The last token of $1, ?, :name, %s, %(name)s, or the ... of a digest's list; NULL if none starts here. */
static const Token *
parameter_end(const Token *token)
{
    static const char *const forms[] = { ". . .", "% s", NULL };
    if (token->kind == TOKEN_PARAMETER || (token->length == 1 && *token->start == '?'))
        return token;
    if (token_is(token, ":") && token[1].kind == TOKEN_WORD)
        return token + 1;
    if (phrase_match("% (", token) != NULL && token[2].kind == TOKEN_WORD &&
        phrase_match(") s", token + 3) != NULL)
        return token + 4;
    for (const char *const *form = forms; *form != NULL; form++) {
        const Token *after = phrase_match(*form, token);
        if (after != NULL && token[1].start == token->start + 1 && !token_is(after, "."))
            return after - 1;
    }
    return NULL;
}

static const Token *
query_start(const Token *token)
{
    if (phrase_match("select|with|(", token) != NULL)
        return token;
    if (phrase_match("create|insert|explain|declare", token) == NULL)
        return NULL;
    for (int depth = 0; token->kind != TOKEN_END; token++) {
        if (depth == 0 && phrase_match("select|with", token) != NULL)
            return token;
        depth += token_is(token, "(") - token_is(token, ")");
    }
    return NULL;
}

/*
 * SQL that was copied from a page or a chat has spaces that the engines take for letters. Quoted ones stay.
 */
static char *
with_plain_spaces(const Dialect *dialect, const char *statement)
{
    static Regex spaces = REGEX("[\\p{Z}\\x{200b}\\x{2060}\\x{feff}]");
    if (g_str_is_ascii(statement) || !g_utf8_validate(statement, -1, NULL))
        return g_strdup(statement);
    g_autoptr(GArray) tokens = sql_lex(dialect, statement);
    Rewrite rewrite = rewrite_begin(statement);
    for (const Token *token = (const Token *)tokens->data; token->kind != TOKEN_END; token++) {
        g_autofree char *text = g_strndup(token->start, token->length);
        g_autofree char *plain = token->kind != TOKEN_STRING && token->kind != TOKEN_QUOTED_NAME
                                     ? regex_replace(&spaces, text, " ")
                                     : NULL;
        if (plain != NULL)
            g_string_append(rewrite_replace(&rewrite, token, token), plain);
    }
    return rewrite_finish(&rewrite);
}

char *
sql_log_query(const Dialect *dialect, const char *statement)
{
    g_autofree char *plain = with_plain_spaces(dialect, statement);
    g_autoptr(GArray) tokens = sql_lex(dialect, plain);
    const Token *token = query_start((const Token *)tokens->data);
    if (token == NULL)
        return NULL;
    Rewrite rewrite = rewrite_begin(token->start);
    for (; token->kind != TOKEN_END; token++) {
        const Token *last = token_is(token, ";") ? token : parameter_end(token);
        if (last != NULL)
            g_string_append(rewrite_replace(&rewrite, token, last),
                            token_is(token, ";") ? "" : " '" SQL_UNKNOWN_VALUE "' ");
        else if (token_is(token, "distinctrow"))
            g_string_append(rewrite_replace(&rewrite, token, token), "DISTINCT");
        token = last != NULL ? last : token;
    }
    return rewrite_finish(&rewrite);
}

char *
sql_log_form(const Dialect *dialect, const char *sql)
{
    g_autoptr(GArray) tokens = sql_lex(dialect, sql);
    GString *form = g_string_new(NULL);
    for (const Token *token = (const Token *)tokens->data; token->kind != TOKEN_END; token++) {
        if (token->kind != TOKEN_STRING && token->kind != TOKEN_NUMBER && !token_is(token, ","))
            g_string_append_len(form, token->start, (gssize)token->length);
    }
    return g_string_free(form, FALSE);
}
