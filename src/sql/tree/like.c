#include "sql/tree/like.h"

#define ESCAPE '!'

void
like_append_text(GString *pattern, const char *text)
{
    for (; *text != '\0'; text++) {
        if (*text == '%' || *text == '_' || *text == ESCAPE)
            g_string_append_c(pattern, ESCAPE);
        g_string_append_c(pattern, *text);
    }
}

static gboolean
has_case_beyond_ascii(const char *pattern)
{
    for (const char *c = pattern; *c != '\0'; c = g_utf8_next_char(c)) {
        gunichar letter = g_utf8_get_char(c);
        if (letter >= 0x80 && g_unichar_tolower(letter) != g_unichar_toupper(letter))
            return TRUE;
    }
    return FALSE;
}

static void
glob_append_character(GString *glob, gunichar character)
{
    gunichar upper = g_unichar_toupper(character);
    gunichar lower = g_unichar_tolower(upper);
    if (upper == lower && upper == character &&
        (character >= 0x80 || strchr("*?[", (int)character) == NULL)) {
        g_string_append_unichar(glob, character);
        return;
    }
    g_string_append_unichar(g_string_append_c(glob, '['), lower);
    if (upper != lower)
        g_string_append_unichar(glob, upper);
    /* Greek has a second small sigma, for the end of a word. */
    if (upper == u'Σ')
        g_string_append(glob, "ς");
    else if (character != upper && character != lower)
        g_string_append_unichar(glob, character);
    g_string_append_c(glob, ']');
}

/* "%é!_" becomes "*[éÉ]_". */
static char *
glob_of(const char *pattern)
{
    GString *glob = g_string_new(NULL);
    for (const char *c = pattern; *c != '\0'; c = g_utf8_next_char(c)) {
        if (*c == '%' || *c == '_') {
            g_string_append_c(glob, *c == '%' ? '*' : '?');
            continue;
        }
        c += *c == ESCAPE && c[1] != '\0';
        glob_append_character(glob, g_utf8_get_char(c));
    }
    return g_string_free(glob, FALSE);
}

Expr *
sql_like(SqlTree *tree, Expr *text, const char *pattern)
{
    const DialectValues *values = &tree->schema->dialect->values;
    if (*values->glob != '\0' && has_case_beyond_ascii(pattern)) {
        g_autofree char *glob = glob_of(pattern);
        return sql_template(tree, values->glob, text, sql_string(tree, glob), NULL);
    }
    /* A backslash is the escape of some engines, unless another is named. */
    gboolean escapes = strpbrk(pattern, "!\\") != NULL;
    return sql_template(tree, escapes ? values->like_escaped : values->like, text, sql_string(tree, pattern),
                        NULL);
}
