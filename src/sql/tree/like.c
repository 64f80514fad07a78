#include "sql/tree/like.h"

#include "base/text.h"

#define ESCAPE '!'
#define FIRST_ACCENTED 0xC0
#define LAST_ACCENTED 0x21B /* Romanian's are the last that names commonly have */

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

static gunichar
without_accent(gunichar letter)
{
    char text[8] = { 0 };
    g_unichar_to_utf8(letter, text);
    g_autofree char *folded = text_fold(text);
    return g_utf8_strlen(folded, -1) == 1 ? g_utf8_get_char(folded) : letter;
}

/* "n" becomes "[nNñÑ…]", which GLOB and regular expressions read alike. */
static void
append_any_form(GString *pattern, gunichar letter)
{
    static gunichar plain_of[LAST_ACCENTED + 1];
    static gsize is_filled;
    if (g_once_init_enter(&is_filled)) {
        for (gunichar accented = FIRST_ACCENTED; accented <= LAST_ACCENTED; accented++)
            plain_of[accented] = without_accent(accented);
        g_once_init_leave(&is_filled, TRUE);
    }
    gunichar plain = without_accent(letter);
    const gunichar own[] = { plain, g_unichar_toupper(plain), g_unichar_tolower(letter),
                             g_unichar_toupper(letter) };
    g_string_append_c(pattern, '[');
    for (gsize i = 0; i < (plain == own[2] ? 2 : G_N_ELEMENTS(own)); i++)
        g_string_append_unichar(pattern, own[i]);
    for (gunichar accented = FIRST_ACCENTED; accented <= LAST_ACCENTED; accented++) {
        if (plain_of[accented] == plain)
            g_string_append_unichar(pattern, accented);
    }
    g_string_append_c(pattern, ']');
}

static Expr *
has_word(SqlTree *tree, Expr *text, const char *start, const char *end)
{
    g_autoptr(GString) letters = g_string_new(NULL);
    for (const char *c = start; c < end; c = g_utf8_next_char(c))
        append_any_form(letters, g_utf8_get_char(c));
    g_autofree char *word = g_strndup(start, end - start);
    g_autofree char *folded = text_fold(word);
    g_autofree char *pattern = g_strconcat("%", g_str_is_ascii(folded) ? folded : word, "%", NULL);
    return sql_template(tree, tree->schema->dialect->values.has_letters, text, sql_string(tree, letters->str),
                        sql_string(tree, pattern), NULL);
}

Expr *
sql_has_words(SqlTree *tree, Expr *text, const char *words)
{
    Expr *all = NULL;
    for (const char *start = words, *end = words;; end = g_utf8_next_char(end)) {
        if (g_unichar_isalnum(g_utf8_get_char(end)))
            continue;
        if (end > start)
            all = sql_and(tree, all, has_word(tree, text, start, end));
        if (*end == '\0')
            return all;
        start = g_utf8_next_char(end);
    }
}
