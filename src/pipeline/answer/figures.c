#include "pipeline/answer/figures.h"

#include <math.h>

#include "base/array.h"
#include "base/regex.h"
#include "base/text.h"
#include "english/numbers.h"

static Regex figure =
    REGEX("(\\d(?:[.,\\x{a0}\\x{202f}]?\\d)*(?: ?(?:%|(?:percent|k|thousand|m|million|bn|billion)\\b))?)");
static Regex plain_number = REGEX("(\\d+(?:\\.\\d+)?)");

static void
add_numbers_in(GArray *known, const char *text)
{
    if (text_is_number(text)) {
        double number = fabs(g_ascii_strtod(text, NULL));
        g_array_append_val(known, number);
        return;
    }
    g_autoptr(GPtrArray) numbers = regex_capture_all(&plain_number, text);
    FOR_EACH (const char, number, numbers)
        add_numbers_in(known, number);
}

static double
scale_of(const char *text)
{
    switch (g_ascii_tolower(text[strcspn(text, "%" G_CSET_a_2_z G_CSET_A_2_Z)])) {
    case '%':
    case 'p':
        return 0.01;
    case 'k':
    case 't':
        return 1e3;
    case 'm':
        return 1e6;
    case 'b':
        return 1e9;
    default:
        return 1;
    }
}

/* Whether a known number rounds to `text`, read with `point` as its decimal mark. */
static gboolean
is_known(const GArray *known, const char *text, char point, double scale)
{
    /* The other mark groups thousands, so it cannot follow this one. */
    const char *mark = strchr(text, point);
    if (mark != NULL && strpbrk(mark + 1, ".,") != NULL)
        return FALSE;

    double digits = 0;
    double step = 1;
    double round_zeros = 1;
    gboolean fraction = FALSE;
    for (const char *c = text; *c != '\0'; c++) {
        fraction = fraction || *c == point;
        if (!g_ascii_isdigit(*c))
            continue;
        digits = digits * 10 + (*c - '0');
        step /= fraction ? 10 : 1;
        round_zeros = *c == '0' && !fraction ? round_zeros * 10 : 1;
    }
    double value = digits * step * scale;
    /* "About 1,200" may stand for 1,204.50, but 1,000 not for 1,400. */
    double slack = MAX(step * scale / 2, MIN(round_zeros * step * scale / 2, value * 0.03)) * (1 + 1e-9);
    for (guint i = 0; i < known->len; i++) {
        if (fabs(g_array_index(known, double, i) - value) <= slack)
            return TRUE;
    }
    return FALSE;
}

/* "One" is left out: it is more often a pronoun. */
static char *
find_invented_word(const GArray *known, const char *prose)
{
    g_autoptr(Arena) arena = arena_new();
    const Utterance *words = utterance_read(arena, prose);
    for (guint at = 0; at < words->count; at++) {
        Number number;
        guint end = number_read(words, at, &number);
        if (end == 0)
            continue;
        if (words->words[at].kind == WORD_PLAIN && !number.is_ordinal &&
            g_ascii_strtod(number.text, NULL) > 1 && !is_known(known, number.text, '.', 1) &&
            !(number.is_percent && is_known(known, number.text, '.', 0.01)))
            return g_strdup(utterance_excerpt(words, at, end));
        at = end - 1;
    }
    return NULL;
}

char *
figures_find_invented(const char *prose, const char *question, const Rows *rows)
{
    g_autoptr(GArray) known = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GString) asked = g_string_new(question);
    add_numbers_in(known, asked->str);
    g_string_replace(asked, ",", "", 0);
    add_numbers_in(known, asked->str);
    double count = (double)rows->row_count;
    if (!rows->truncated)
        g_array_append_val(known, count);
    for (gsize row = 0; row < rows->row_count; row++) {
        for (guint column = 0; column < rows->column_count; column++) {
            if (rows_cell(rows, row, column)->text != NULL)
                add_numbers_in(known, rows_cell(rows, row, column)->text);
        }
    }

    g_autoptr(GPtrArray) figures = regex_capture_all(&figure, prose);
    FOR_EACH (const char, text, figures) {
        double scale = scale_of(text);
        if (!is_known(known, text, '.', scale) && !is_known(known, text, ',', scale) &&
            !is_known(known, text, '.', 1) && !is_known(known, text, ',', 1))
            return g_strdup(text);
    }
    g_autofree char *spelt = find_invented_word(known, prose);
    return spelt != NULL && strcasestr(question, spelt) == NULL ? g_steal_pointer(&spelt) : NULL;
}
