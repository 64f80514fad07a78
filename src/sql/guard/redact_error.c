#include "sql/guard/redact_error.h"

#include <string.h>

#include "base/array.h"

#define NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_$."

static gboolean
is_known_word(const char *word, const char *written, const GPtrArray *tables)
{
    FOR_EACH (const Table, table, tables) {
        if (table_find_column(table, word) != NULL || g_str_equal(table->schema, word))
            return TRUE;
    }
    return strcasestr(written, word) != NULL || g_str_has_prefix(word, "rowsay_with_");
}

/* The length of the dotted name that `text` begins with, or 0 if a part of it is news to the user. */
static gsize
known_name_length(const char *text, const char *written, const GPtrArray *tables)
{
    gsize length = 0;
    while (text[length] != '\0' && (strchr(NAME_CHARACTERS, text[length]) != NULL || text[length] & 0x80))
        length++;
    g_autofree char *name = g_strndup(text, length);
    g_auto(GStrv) words = g_strsplit(name, ".", -1);
    for (GStrv word = words; *word != NULL; word++) {
        if (!is_known_word(*word, written, tables))
            return 0;
    }
    return length;
}

char *
redact_message(const char *message, const char *written, const GPtrArray *tables)
{
    for (const char *at = message; *at != '\0'; at++) {
        gboolean opens = strchr("\"'`", *at) != NULL && (at == message || !g_ascii_isalnum(at[-1]));
        if (!opens)
            continue;
        const char *end = at + 1 + known_name_length(at + 1, written, tables);
        if (*end != *at)
            return g_strdup_printf("%.*s…%c", (int)(end - message), message, *at);
        at = end;
    }
    return g_strdup(message);
}

/* An engine sets a value off with a colon, quotes or brackets, unless it is a number or a date. */
char *
redact_row_error(const char *message)
{
    const char *end = message;
    while (g_unichar_isalpha(g_utf8_get_char(end)) || *end == ' ' || *end == ',' || *end == '_' ||
           *end == '/')
        end = g_utf8_next_char(end);
    return g_strdup_printf("%.*s%s", (int)(end - message), message, *end != '\0' ? "…" : "");
}

gsize
redact_heading(const char *heading)
{
    const char *mark = strstr(heading, REDACTION_MARK);
    return mark != NULL ? (gsize)(mark - heading) : strlen(heading);
}
