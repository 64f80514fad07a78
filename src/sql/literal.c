#include "sql/literal.h"

#include <string.h>

static const struct {
    const Dialect *dialect;
    gboolean is_name;
    const char *opener;
    const char *closer;
    gboolean doubles;
    Escapes escapes;
} quotings[] = {
    { &dialect_postgresql, FALSE, "'", "'", TRUE, ESCAPES_NONE },
    { &dialect_postgresql, FALSE, "n'", "'", TRUE, ESCAPES_NONE },
    { &dialect_postgresql, FALSE, "e'", "'", TRUE, ESCAPES_POSTGRESQL },
    { &dialect_postgresql, FALSE, "u&'", "'", TRUE, ESCAPES_UNICODE },
    { &dialect_postgresql, FALSE, "b'", "'", FALSE, ESCAPES_NONE },
    { &dialect_postgresql, FALSE, "x'", "'", FALSE, ESCAPES_NONE },
    { &dialect_postgresql, TRUE, "\"", "\"", TRUE, ESCAPES_NONE },
    { &dialect_postgresql, TRUE, "u&\"", "\"", TRUE, ESCAPES_UNICODE },
    { &dialect_mysql, FALSE, "'", "'", TRUE, ESCAPES_MYSQL },
    { &dialect_mysql, FALSE, "\"", "\"", TRUE, ESCAPES_MYSQL },
    { &dialect_mysql, FALSE, "n'", "'", TRUE, ESCAPES_MYSQL },
    { &dialect_mysql, FALSE, "b'", "'", FALSE, ESCAPES_NONE },
    { &dialect_mysql, FALSE, "x'", "'", FALSE, ESCAPES_NONE },
    { &dialect_mysql, TRUE, "`", "`", TRUE, ESCAPES_NONE },
    { &dialect_sqlite, FALSE, "'", "'", TRUE, ESCAPES_NONE },
    { &dialect_sqlite, FALSE, "x'", "'", FALSE, ESCAPES_NONE },
    { &dialect_sqlite, TRUE, "\"", "\"", TRUE, ESCAPES_NONE },
    { &dialect_sqlite, TRUE, "`", "`", TRUE, ESCAPES_NONE },
    { &dialect_sqlite, TRUE, "[", "]", FALSE, ESCAPES_NONE },
};

/* PostgreSQL's $tag$…$tag$. */
static gboolean
dollar_quote_opens(const char *at, Literal *literal)
{
    if (at[0] != '$' || g_ascii_isdigit(at[1]))
        return FALSE;
    const char *end = at + 1;
    while (g_ascii_isalnum(*end) || *end == '_' || (guchar)*end >= 0x80)
        end++;
    *literal = (Literal){ .body = end + 1, .closer = at, .closer_length = end + 1 - at };
    return *end == '$';
}

gboolean
literal_opens(const Dialect *dialect, const char *at, Literal *literal)
{
    for (gsize i = 0; i < G_N_ELEMENTS(quotings); i++) {
        const char *opener = quotings[i].opener;
        if (quotings[i].dialect != dialect || g_ascii_strncasecmp(at, opener, strlen(opener)) != 0)
            continue;
        *literal = (Literal){
            .body = at + strlen(opener),
            .closer = quotings[i].closer,
            .closer_length = 1,
            .is_name = quotings[i].is_name,
            .doubles = quotings[i].doubles,
            .continues = dialect == &dialect_postgresql && !quotings[i].is_name,
            .escapes = quotings[i].escapes,
        };
        return TRUE;
    }
    return dialect == &dialect_postgresql && dollar_quote_opens(at, literal);
}

static void
append(GString *value, const char *text, gsize length)
{
    if (value != NULL)
        g_string_append_len(value, text, length);
}

/* Reads up to `most` digits as a byte or a character, and returns where they end. */
static const char *
read_code(const char *at, int base, int most, gboolean is_byte, GString *value)
{
    gunichar code = 0;
    for (; most > 0 && g_ascii_isxdigit(*at) && g_ascii_xdigit_value(*at) < base; most--)
        code = code * base + g_ascii_xdigit_value(*at++);

    char bytes[6] = { (char)code };
    append(value, bytes, is_byte ? 1 : g_unichar_to_utf8(code, bytes));
    return at;
}

/* `at` is just past a backslash. Returns where the escape ends. */
static const char *
read_escape(Escapes escapes, const char *at, GString *value)
{
    if (escapes == ESCAPES_UNICODE && *at != '\\')
        return *at == '+' ? read_code(at + 1, 16, 6, FALSE, value) : read_code(at, 16, 4, FALSE, value);
    if (escapes == ESCAPES_POSTGRESQL && (*at == 'u' || *at == 'U'))
        return read_code(at + 1, 16, *at == 'u' ? 4 : 8, FALSE, value);
    if (escapes == ESCAPES_POSTGRESQL && *at == 'x' && g_ascii_isxdigit(at[1]))
        return read_code(at + 1, 16, 2, TRUE, value);
    if (escapes == ESCAPES_POSTGRESQL && *at >= '0' && *at <= '7')
        return read_code(at, 8, 3, TRUE, value);
    if (escapes == ESCAPES_MYSQL && (*at == '%' || *at == '_'))
        append(value, "\\", 1); /* kept for LIKE */

    const char *letters = escapes == ESCAPES_MYSQL ? "bnrtZ0" : "bnrtf";
    const char *meanings = escapes == ESCAPES_MYSQL ? "\b\n\r\t\032" : "\b\n\r\t\f";
    const char *letter = strchr(letters, *at);
    append(value, letter != NULL ? &meanings[letter - letters] : at, 1);
    return at + 1;
}

/* Where a PostgreSQL string that seemed to end at `at` goes on, or NULL. */
static const char *
continuation(const char *at)
{
    gboolean new_line = FALSE;
    while (g_ascii_isspace(*at) || (at[0] == '-' && at[1] == '-')) {
        new_line |= *at == '\n' || *at == '\r';
        at += *at == '-' ? strcspn(at, "\r\n") : 1;
    }
    return new_line && *at == '\'' ? at + 1 : NULL;
}

const char *
literal_read(const Literal *literal, GString *value)
{
    const char *at = literal->body;
    while (*at != '\0') {
        if (at[0] == '\\' && at[1] != '\0' && literal->escapes != ESCAPES_NONE) {
            at = read_escape(literal->escapes, at + 1, value);
        } else if (*at != *literal->closer || strncmp(at, literal->closer, literal->closer_length) != 0) {
            append(value, at++, 1);
        } else if (literal->doubles && at[1] == at[0]) {
            append(value, at, 1);
            at += 2;
        } else if (literal->continues && continuation(at + 1) != NULL) {
            at = continuation(at + 1);
        } else {
            return at + literal->closer_length;
        }
    }
    return NULL;
}
