#include "sql/literal.h"

#include <string.h>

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
    for (const Quoting *quoting = dialect->lexing.quotings; quoting->opener != NULL; quoting++) {
        if (g_ascii_strncasecmp(at, quoting->opener, strlen(quoting->opener)) != 0)
            continue;
        *literal = (Literal){
            .body = at + strlen(quoting->opener),
            .closer = quoting->closer,
            .closer_length = 1,
            .is_name = quoting->is_name,
            .doubles = quoting->doubles,
            .continues = dialect->lexing.continues_strings && !quoting->is_name,
            .escapes = quoting->escapes,
        };
        return TRUE;
    }
    return dialect->lexing.has_dollar_quotes && dollar_quote_opens(at, literal);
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
    while (g_ascii_isspace(*at) || *at == '\v' || (at[0] == '-' && at[1] == '-')) {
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
