#include "english/numbers.h"

#include "base/text.h"

#define MOST_INT_DIGITS 9

static const char *const small[] = { "zero",     "one",      "two",      "three",   "four",    "five",
                                     "six",      "seven",    "eight",    "nine",    "ten",     "eleven",
                                     "twelve",   "thirteen", "fourteen", "fifteen", "sixteen", "seventeen",
                                     "eighteen", "nineteen", NULL };
static const char *const tens[] = { "twenty",  "thirty", "forty",  "fifty", "sixty",
                                    "seventy", "eighty", "ninety", NULL };
static const char *const ordinals[] = { "first",   "second", "third", "fourth", "fifth", "sixth",
                                        "seventh", "eighth", "ninth", "tenth",  NULL };

const char *
number_times_ten(Arena *arena, const char *text, int places)
{
    gboolean is_negative = *text == '-';
    g_autoptr(GString) digits = g_string_new(text + is_negative);
    gssize point = strchrnul(digits->str, '.') - digits->str;
    if (places == 0)
        return arena_printf(arena, "%s", text);
    if ((gsize)point < digits->len)
        g_string_erase(digits, point, 1);
    for (point += places; point < 1; point++)
        g_string_prepend_c(digits, '0');
    while ((gsize)point > digits->len)
        g_string_append_c(digits, '0');
    if ((gsize)point < digits->len)
        g_string_insert_c(digits, point, '.');
    const char *start = digits->str;
    while (start[0] == '0' && g_ascii_isdigit(start[1]))
        start++;
    return arena_printf(arena, "%s%s", is_negative ? "-" : "", start);
}

static int
zeros_of(const char *word)
{
    static const char *const names[] = { "hundred", "thousand", "grand", "million", "billion", NULL };
    static const int zeros[] = { 2, 3, 3, 6, 9 };
    int found = text_choice(word, names);
    return found >= 0 ? zeros[found] : 0;
}

static guint
read_in_words(const Utterance *utterance, guint at, Number *number)
{
    const char *word = utterance_word(utterance, at);
    int value = text_choice(word, small);
    if (text_choice(word, ordinals) >= 0) {
        value = text_choice(word, ordinals) + 1;
        number->is_ordinal = TRUE;
    } else if (text_choice(word, tens) >= 0) {
        int ones = text_choice(utterance_word(utterance, at + 1), small);
        gboolean has_ones = ones > 0 && ones < 10;
        value = 20 + 10 * text_choice(word, tens) + (has_ones ? ones : 0);
        at += has_ones;
    } else if (g_str_equal(word, "a") && zeros_of(utterance_word(utterance, at + 1)) > 0) {
        value = 1;
    }
    number->text = value >= 0 ? arena_printf(utterance->arena, "%d", value) : "-1";
    return value >= 0 ? at + 1 : 0;
}

guint
number_read(const Utterance *utterance, guint at, Number *number)
{
    if (at >= utterance->count)
        return 0;
    const Word *word = &utterance->words[at];
    *number = (Number){ word->folded, word->is_money, FALSE, word->is_ordinal };
    guint end = word->kind == WORD_NUMBER ? at + 1 : read_in_words(utterance, at, number);
    if (end == 0 || number->is_ordinal)
        return end;
    for (; zeros_of(utterance_word(utterance, end)) > 0; end++)
        number->zeros += zeros_of(utterance_word(utterance, end));
    number->text = number_times_ten(utterance->arena, number->text, number->zeros);
    number->zeros +=
        word->kind == WORD_NUMBER && g_ascii_tolower(word->text[strlen(word->text) - 1]) == 'k' ? 3 : 0;
    number->is_percent = utterance_has(utterance, end, "%|percent|pct");
    gboolean names_currency =
        utterance_has(utterance, end, "dollar|dollars|euro|euros|pounds|bucks|eur|usd|gbp");
    number->is_money |= names_currency;
    return end + (number->is_percent || names_currency);
}

int
number_as_int(const Number *number)
{
    gsize length = strlen(number->text);
    gboolean is_plain = !number->is_money && !number->is_percent && length <= MOST_INT_DIGITS &&
                        strspn(number->text, "0123456789") == length;
    return is_plain ? (int)g_ascii_strtoll(number->text, NULL, 10) : -1;
}

GString *
number_append_words(GString *out, guint value)
{
    if (value < G_N_ELEMENTS(small) - 1)
        return g_string_append(out, small[value]);
    g_string_append_printf(out, "%u", value);
    return out;
}
