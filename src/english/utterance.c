#include "english/utterance.h"

#include <string.h>

#include "base/text.h"
#include "english/numbers.h"
#include "english/words.h"

#define CURRENCIES "$€£¥₹"

typedef struct {
    Arena *arena;
    const char *text;
    GArray *words;
} Splitter;

const char *
utterance_excerpt(const Utterance *utterance, guint start, guint end)
{
    gsize from = utterance->words[start].start;
    return arena_strndup(utterance->arena, utterance->text + from, utterance->words[end - 1].end - from);
}

const char *
utterance_word(const Utterance *utterance, guint at)
{
    return at < utterance->count && utterance->words[at].kind != WORD_QUOTED ? utterance->words[at].folded
                                                                             : "";
}

gboolean
utterance_has(const Utterance *utterance, guint at, const char *list)
{
    return words_have(list, utterance_word(utterance, at));
}

static gboolean
is_letter(const char *at)
{
    gunichar character = g_utf8_get_char(at);
    return g_unichar_isalnum(character) || g_unichar_ismark(character);
}

static gboolean
is_one_of(const char *at, const char *characters)
{
    return *at != '\0' && g_utf8_strchr(characters, -1, g_utf8_get_char(at)) != NULL;
}

static gboolean
follows_letter(const Splitter *splitter, const char *at)
{
    return at > splitter->text && is_letter(g_utf8_prev_char(at));
}

/* In a script without spaces, each character is a word. */
static const char *
skip_letters(const char *at)
{
    if (character_is_unspaced(g_utf8_get_char(at)))
        return g_utf8_next_char(at);
    while (is_letter(at) && !character_is_unspaced(g_utf8_get_char(at)))
        at = g_utf8_next_char(at);
    return at;
}

static gsize
count_digits(const char *at)
{
    return strspn(at, "0123456789");
}

static Word *
last_word(const Splitter *splitter)
{
    return splitter->words->len > 0 ? &g_array_index(splitter->words, Word, splitter->words->len - 1) : NULL;
}

/* `meaning` stands in for the typed text, unless it is NULL. */
static Word *
add_word(Splitter *splitter, WordKind kind, const char *start, const char *end, const char *meaning)
{
    Arena *arena = splitter->arena;
    const Word *before = last_word(splitter);
    Word word = { kind, start - splitter->text, end - splitter->text,
                  arena_strndup(arena, start, end - start) };
    word.folded = arena_take(arena, text_fold(meaning != NULL ? meaning : word.text));
    word.singular = kind == WORD_PLAIN ? arena_take(arena, word_singular(word.folded)) : word.folded;
    word.root = kind == WORD_PLAIN ? arena_take(arena, word_root(word.folded)) : word.folded;
    word.is_capitalized = g_unichar_isupper(g_utf8_get_char(start)) && before != NULL &&
                          !words_have(".|?|!", before->folded) && !g_str_equal(word.text, "I");
    word.opens = start > splitter->text && start[-1] == '(';
    word.closes = *end == ')';
    g_array_append_val(splitter->words, word);
    return last_word(splitter);
}

/* Each reader takes what starts at `at` and returns its end, or returns NULL. */

static const char *
read_quotation(Splitter *splitter, const char *at)
{
    if (!is_one_of(at, "\"'`“‘") || follows_letter(splitter, at))
        return NULL;
    const char *closers = is_one_of(at, "\"“") ? "\"”" : "'’`";
    const char *inside = g_utf8_next_char(at);
    for (const char *close = inside; *close != '\0'; close = g_utf8_next_char(close)) {
        const char *end = g_utf8_next_char(close);
        if (!is_one_of(close, closers) || is_letter(end))
            continue;
        const char *text = arena_strndup(splitter->arena, inside, close - inside);
        add_word(splitter, WORD_QUOTED, at, end, text)->text = text;
        return end;
    }
    return NULL;
}

static const char *
read_pin(Splitter *splitter, const char *at)
{
    const char *close = *at == '(' ? strchr(at, ')') : NULL;
    const char *dot = close != NULL ? memchr(at, '.', close - at) : NULL;
    if (dot == NULL || last_word(splitter) == NULL || g_ascii_isdigit(dot[1]) || dot[1] == ' ' ||
        dot[1] == ')')
        return NULL;
    last_word(splitter)->pin = arena_strndup(splitter->arena, at + 1, close - at - 1);
    return close + 1;
}

static const char *
read_date(Splitter *splitter, const char *at)
{
    gsize first = count_digits(at);
    if ((first != 4 && first != 1 && first != 2) || !is_one_of(at + first, "-/."))
        return NULL;
    const char *second = at + first + 1;
    const char *end = second + count_digits(second);
    gsize third = *end == at[first] ? count_digits(end + 1) : 0;
    if (end == second || end - second > 2 ||
        (first == 4 ? third > 2 || (third == 0 && (end - second != 2 || at[4] == '.')) : third != 4))
        return NULL;
    end += third > 0 ? third + 1 : 0;
    add_word(splitter, WORD_DATE, at, end, NULL);
    return end;
}

static const char *
read_number(Splitter *splitter, const char *start)
{
    g_autoptr(GString) value = g_string_new(NULL);
    const char *at = start;
    const Word *before = last_word(splitter);
    if (*at == '-' && !follows_letter(splitter, at) && (before == NULL || before->kind != WORD_NUMBER))
        g_string_append_c(value, *at++);
    gboolean is_money = is_one_of(at, CURRENCIES);
    at = is_money ? g_utf8_next_char(at) : at;
    if (!g_ascii_isdigit(*at) && (*at != '.' || !g_ascii_isdigit(at[1]) || follows_letter(splitter, at)))
        return NULL;
    g_string_append(value, *at == '.' ? "0" : "");
    for (gboolean is_whole = TRUE;; at++) {
        /* No thousands start with 0, so that comma is a decimal one. */
        gboolean is_point = *at == '.' || (*at == ',' && g_str_equal(value->str, "0"));
        if (g_ascii_isdigit(*at) || (is_point && is_whole && g_ascii_isdigit(at[1])))
            g_string_append_c(value, is_point ? '.' : *at);
        else if (*at != ',' || !is_whole || count_digits(at + 1) != 3)
            break;
        is_whole = is_whole && !is_point;
    }
    const char *end = character_is_unspaced(g_utf8_get_char(at)) ? at : skip_letters(at);
    g_autofree char *suffix = g_ascii_strdown(at, end - at);
    int zeros = g_str_equal(suffix, "k")                 ? 3
                : is_money && words_have("m|mm", suffix) ? 6
                : is_money && words_have("b|bn", suffix) ? 9
                                                         : 0;
    gboolean is_ordinal = words_have("st|nd|rd|th", suffix);
    if (words_have("kg|kgs|lb|lbs|km|cm|mm|gb|mb|hr|hrs|min|mins|days", suffix) && zeros == 0)
        end = at;
    if (end > at && zeros == 0 && !is_ordinal)
        return NULL;
    if (is_one_of(end, CURRENCIES) && !is_money) {
        is_money = TRUE;
        end = g_utf8_next_char(end);
    }
    /* "$1,5" is no list of two numbers. */
    if (*end == ',' && g_ascii_isdigit(end[1]) && is_money)
        return NULL;
    Word *word =
        add_word(splitter, WORD_NUMBER, start, end, number_times_ten(splitter->arena, value->str, zeros));
    word->is_money = is_money;
    word->is_ordinal = is_ordinal;
    return end;
}

/* The "'s" of "Ana's", the "'t" of "don't", and their like. */
static const char *
read_clitic(Splitter *splitter, const char *at)
{
    static const char *const clitics[][2] = { { "", "'s" },     { "s", "'s" },    { "t", "not" },
                                              { "re", "are" },  { "ve", "have" }, { "m", "am" },
                                              { "d", "would" }, { "ll", "will" } };
    if (!is_one_of(at, "'’") || !follows_letter(splitter, at))
        return NULL;
    const char *letters = g_utf8_next_char(at);
    const char *end = skip_letters(letters);
    for (gsize i = 0; i < G_N_ELEMENTS(clitics); i++) {
        if (strlen(clitics[i][0]) == (gsize)(end - letters) &&
            g_ascii_strncasecmp(letters, clitics[i][0], end - letters) == 0) {
            add_word(splitter, WORD_PLAIN, at, end, clitics[i][1]);
            return end;
        }
    }
    return letters;
}

static const char *
read_with(Splitter *splitter, const char *at)
{
    if (g_ascii_strncasecmp(at, "w/", 2) != 0)
        return NULL;
    gboolean is_without = g_ascii_tolower(at[2]) == 'o' && !is_letter(at + 3);
    add_word(splitter, WORD_PLAIN, at, at + 2 + is_without, is_without ? "without" : "with");
    return at + 2 + is_without;
}

/* A hyphen only parts words, but between numbers it means "to", and between spaces it is a pause. */
static const char *
read_separator(Splitter *splitter, const char *at)
{
    const char *next = g_utf8_next_char(at);
    const Word *before = last_word(splitter);
    gboolean joins_words = follows_letter(splitter, at) && is_letter(next);
    if (is_one_of(at, "-–—") && before != NULL) {
        const char *following = next + strspn(next, " ");
        gboolean is_range = before->kind != WORD_PLAIN && before->kind != WORD_SYMBOL &&
                            (g_ascii_isdigit(*following) || is_one_of(following, CURRENCIES));
        if (is_range || (*next == ' ' && !follows_letter(splitter, at)))
            add_word(splitter, WORD_SYMBOL, at, next, is_range ? "-" : ",");
    }
    gboolean ends_short_form =
        *at == '.' && before != NULL &&
        words_have("vs|excl|incl|avg|approx|no|num|qtr|pct|dept|amt|qty", before->folded);
    gboolean separates = g_unichar_isspace(g_utf8_get_char(at)) || is_one_of(at, "-–—_()\"“”\uFEFF");
    return (*at == '.' && joins_words) || separates || ends_short_form ? next : NULL;
}

static const char *
read_word(Splitter *splitter, const char *at)
{
    const char *end = skip_letters(at);
    WordKind kind = end > at ? WORD_PLAIN : WORD_SYMBOL;
    if (end == at && is_one_of(at, "<>=!"))
        end = at + 1 + (is_one_of(at + 1, "=>") ? 1 : 0);
    else if (end == at)
        end = g_utf8_next_char(at);
    Word *word = add_word(splitter, kind, at, end, NULL);
    /* Folding takes the stroke through "≠" for an accent. */
    if (kind == WORD_SYMBOL)
        word->folded = word->singular = word->root = word->text;
    return end;
}

const Utterance *
utterance_read(Arena *arena, const char *text)
{
    static const char *(*const readers[])(Splitter *, const char *) = {
        read_quotation, read_pin, read_date, read_number, read_clitic, read_with, read_separator, read_word,
    };
    g_autoptr(GArray) words = g_array_sized_new(FALSE, TRUE, sizeof(Word), 32);
    Splitter splitter = { arena, arena_strndup(arena, text, strlen(text)), words };
    for (const char *at = splitter.text; *at != '\0';) {
        const char *end = NULL;
        for (gsize i = 0; end == NULL; i++)
            end = readers[i](&splitter, at);
        at = end;
    }
    Utterance utterance = { arena, splitter.text, arena_memdup(arena, words->data, words->len * sizeof(Word)),
                            words->len };
    return arena_copy(arena, &utterance);
}
