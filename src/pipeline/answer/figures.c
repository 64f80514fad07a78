#include "pipeline/answer/figures.h"

#include <math.h>

#include "base/array.h"
#include "base/regex.h"
#include "base/text.h"
#include "english/numbers.h"
#include "english/words.h"

/* Words that multiply a figure, in languages that spell them alike, and in Chinese and Japanese. */
static struct {
    Regex word;
    double scale;
} scales[] = {
    { REGEX("\\A(?:%|per ?cent|pro[cz]ent|pour ?cent|por cien?to|per ?cento)"), 0.01 },
    { REGEX("\\A(?:hundreds?)\\b"), 1e2 },
    { REGEX("\\A(?:k|thousands?|tausend|mille|mila|mil(?! millones))\\b"), 1e3 },
    { REGEX("\\A[万萬]"), 1e4 },
    { REGEX("\\A(?:lakhs?)\\b"), 1e5 },
    { REGEX("\\A(?:b|bn|mrd|mil+[ij]ard\\w*|bil+[ihj][oóãõ]\\w*|mil millones)\\b"), 1e9 },
    { REGEX("\\A(?:m|mn|mm|mio|mln|mil+[ihj]?[oóãõ]\\w*)\\b"), 1e6 },
    { REGEX("\\A(?:crores?)\\b"), 1e7 },
    { REGEX("\\A[亿億]"), 1e8 },
    { REGEX("\\A(?:tn|trillions?)\\b"), 1e12 },
};

/* Each states a figure with no number before it. */
static const char vague_figures[] =
    "dozen|dozens|hundred|hundreds|thousand|thousands|million|millions|billion|"
    "billions|trillion|trillions|half|halved|twice|double|doubled|triple|tripled";

static Regex figure = REGEX("(\\d(?:[.,\\x{a0}\\x{202f}]?\\d)*)[ \\x{a0}\\x{202f}-]?");
static Regex plain_number = REGEX("(\\d+(?:\\.\\d+)?)");

/* All that the prose may draw on. */
typedef struct {
    GArray *amounts; /* double: the numbers of the question, and the cells that are numbers */
    GArray *others;  /* double: the number of rows, and the numbers within texts and dates */
    GString *texts;  /* the question, the headings and the other cells */
} KnownFigures;

static void
add_numbers_in(GArray *known, const char *text)
{
    g_autoptr(GPtrArray) numbers = regex_capture_all(&plain_number, text);
    FOR_EACH (const char, each, numbers) {
        double number = g_ascii_strtod(each, NULL);
        g_array_append_val(known, number);
    }
}

/* The scale that `text` opens with, or 1. `*length` gains that of its word. */
static double
scale_at(const char *text, int *length)
{
    for (gsize i = 0; i < G_N_ELEMENTS(scales); i++) {
        g_autoptr(GMatchInfo) match = NULL;
        int end = 0;
        if (g_regex_match(regex_compiled(&scales[i].word), text, 0, &match) &&
            g_match_info_fetch_pos(match, 0, NULL, &end)) {
            *length += end;
            return scales[i].scale;
        }
    }
    return 1;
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

/* Whether a heading such as revenue_millions says that the cells are in this unit already. */
static gboolean
is_unit_of_a_column(const Rows *rows, double scale)
{
    for (guint column = 0; column < rows->column_count; column++) {
        g_autoptr(GPtrArray) words = words_split(rows->columns[column].name);
        FOR_EACH (const char, word, words) {
            if (scale_at(word, &(int){ 0 }) == scale)
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean
is_supported(const KnownFigures *known, const Rows *rows, const char *digits, double scale)
{
    gboolean may_be_as_stored = scale <= 1 || is_unit_of_a_column(rows, scale);
    for (const char *point = ".,"; *point != '\0'; point++) {
        if (is_known(known->amounts, digits, *point, scale) ||
            (may_be_as_stored && is_known(known->amounts, digits, *point, 1)) ||
            (scale == 1 && is_known(known->others, digits, *point, 1)))
            return TRUE;
    }
    return FALSE;
}

static char *
find_invented_digits(const KnownFigures *known, const Rows *rows, const char *prose)
{
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(regex_compiled(&figure), prose, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        int start = 0;
        int end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_autofree char *digits = g_match_info_fetch(match, 1);
        double scale = scale_at(prose + end, &end);
        g_autofree char *whole = scale != 1 ? g_strndup(prose + start, end - start) : g_strdup(digits);
        if (!is_supported(known, rows, digits, scale) &&
            (scale == 1 || strcasestr(known->texts->str, whole) == NULL))
            return g_steal_pointer(&whole);
    }
    return NULL;
}

/* "One" is left out: it is more often a pronoun. */
static char *
find_invented_words(const KnownFigures *known, const Rows *rows, const char *prose)
{
    g_autoptr(Arena) arena = arena_new();
    const Utterance *words = utterance_read(arena, prose);
    for (guint at = 0, end = 0; at < words->count; at = MAX(at + 1, end)) {
        Number number;
        end = number_read(words, at, &number);
        gboolean follows_digits = at > 0 && words->words[at - 1].kind == WORD_NUMBER;
        gboolean is_invented =
            end == 0 ? utterance_has(words, at, vague_figures) && !follows_digits
                     : words->words[at].kind == WORD_PLAIN && !number.is_ordinal &&
                           (number.is_percent || g_ascii_strtod(number.text, NULL) > 1) &&
                           !is_supported(known, rows, number.text, number.is_percent ? 0.01 : 1);
        const char *excerpt = is_invented ? utterance_excerpt(words, at, MAX(at + 1, end)) : NULL;
        if (excerpt != NULL && strcasestr(known->texts->str, excerpt) == NULL)
            return g_strdup(excerpt);
    }
    return NULL;
}

static void
add_rows(const KnownFigures *known, const Rows *rows)
{
    guint asked = known->amounts->len;
    for (guint column = 0; column < rows->column_count; column++) {
        g_string_append_printf(known->texts, "\n%s", rows->columns[column].name);
        for (gsize row = 0; row < rows->row_count; row++) {
            const char *text = rows_cell(rows, row, column)->text;
            if (text != NULL && text_is_number(text)) {
                double number = fabs(g_ascii_strtod(text, NULL));
                g_array_append_val(known->amounts, number);
            } else if (text != NULL) {
                add_numbers_in(known->others, text);
                g_string_append_printf(known->texts, "\n%s", text);
            }
        }
    }
    /* A row of totals is not one of anything. */
    double count = (double)rows->row_count;
    if (!rows->truncated && (count > 1 || known->amounts->len == asked))
        g_array_append_val(known->others, count);
}

char *
figures_find_invented(const char *prose, const char *question, const Rows *rows)
{
    g_autoptr(GArray) amounts = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GString) texts = g_string_new(question);
    const KnownFigures known = { amounts, others, texts };
    g_autoptr(GString) ungrouped = g_string_new(question);
    g_string_replace(ungrouped, ",", "", 0);
    add_numbers_in(amounts, question);
    add_numbers_in(amounts, ungrouped->str);
    add_rows(&known, rows);

    char *invented = find_invented_digits(&known, rows, prose);
    return invented != NULL ? invented : find_invented_words(&known, rows, prose);
}
