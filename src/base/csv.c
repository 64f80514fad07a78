#include "base/csv.h"

#include <string.h>

#include "base/text.h"

static gboolean
looks_like_formula(const char *text)
{
    if (g_ascii_isalnum(*text))
        return FALSE;
    char first = text[strspn(text, " ")];
    return first != '\0' && strchr("=+-@\t\r\n", first) != NULL && !(first == '-' && text_is_number(text));
}

void
csv_append_field(GString *line, gsize position, const char *text, gsize length)
{
    if (position > 0)
        g_string_append_c(line, ',');
    if (text == NULL)
        return;

    gboolean formula = looks_like_formula(text);
    /* Semicolons and tabs too: some spreadsheets split on them, and would start a new cell there. */
    if (!formula && length > 0 && strcspn(text, ",;\t\"\r\n") == length) {
        g_string_append_len(line, text, (gssize)length);
        return;
    }
    g_string_append(line, formula ? "\"'" : "\"");
    for (gsize i = 0; i < length; i++) {
        if (text[i] == '"')
            g_string_append_c(line, '"');
        g_string_append_c(line, text[i]);
    }
    g_string_append_c(line, '"');
}
