#include "planner/question.h"

#include <string.h>

#include "base/text.h"
#include "english/words.h"

const char *
question_keep(const Question *question, char *text)
{
    g_autofree char *owned = text;
    return g_string_chunk_insert(question->strings, owned);
}

const char *
question_excerpt(const Question *question, guint start, guint end)
{
    gsize from = question->words[start].start;
    return g_string_chunk_insert_len(question->strings, question->text + from,
                                     question->words[end - 1].end - from);
}

const char *
question_word(const Question *question, guint at)
{
    return at < question->count && question->words[at].kind != WORD_QUOTED ? question->words[at].folded : "";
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
follows_letter(const Question *question, const char *at)
{
    return at > question->text && is_letter(g_utf8_prev_char(at));
}

static const char *
skip_letters(const char *at)
{
    while (is_letter(at))
        at = g_utf8_next_char(at);
    return at;
}

static gsize
count_digits(const char *at)
{
    return strspn(at, "0123456789");
}

/* `meaning` stands in for the typed text, unless NULL. */
static Word *
add_word(Question *question, WordKind kind, const char *start, const char *end, const char *meaning)
{
    Word *word = &question->words[question->count++];
    *word = (Word){ .kind = kind, .start = start - question->text, .end = end - question->text };
    word->text = g_string_chunk_insert_len(question->strings, start, end - start);
    word->folded = question_keep(question, text_fold(meaning != NULL ? meaning : word->text));
    word->singular = question_keep(question, word_singular(word->folded));
    word->stem = question_keep(question, word_stem(word->folded));
    return word;
}

/* Each reader takes what starts at `at` and returns its end, or returns NULL. */

static const char *
read_quotation(Question *question, const char *at)
{
    if (!is_one_of(at, "\"'`“‘") || follows_letter(question, at))
        return NULL;
    const char *closers = is_one_of(at, "\"“") ? "\"”" : "'’`";
    const char *inside = g_utf8_next_char(at);
    for (const char *close = inside; *close != '\0'; close = g_utf8_next_char(close)) {
        const char *end = g_utf8_next_char(close);
        if (!is_one_of(close, closers) || is_letter(end))
            continue;
        add_word(question, WORD_QUOTED, at, end, NULL)->text =
            g_string_chunk_insert_len(question->strings, inside, close - inside);
        return end;
    }
    return NULL;
}

static const char *
read_pin(Question *question, const char *at)
{
    const char *close = *at == '(' ? strchr(at, ')') : NULL;
    const char *dot = close != NULL ? memchr(at, '.', close - at) : NULL;
    if (dot == NULL || question->count == 0 || g_ascii_isdigit(at[1]) || dot[1] == ' ' || dot[1] == ')')
        return NULL;
    question->words[question->count - 1].pin =
        g_string_chunk_insert_len(question->strings, at + 1, close - at - 1);
    return close + 1;
}

static const char *
read_date(Question *question, const char *at)
{
    if (count_digits(at) != 4 || !is_one_of(at + 4, "-/") || count_digits(at + 5) != 2)
        return NULL;
    const char *end = at[7] == at[4] && count_digits(at + 8) == 2 ? at + 10 : at + 7;
    add_word(question, WORD_DATE, at, end, NULL);
    return end;
}

static const char *
read_number(Question *question, const char *start)
{
    static const char currencies[] = "$€£¥₹";
    g_autoptr(GString) value = g_string_new(NULL);
    const char *at = start;
    if (*at == '-' && !follows_letter(question, at))
        g_string_append_c(value, *at++);
    gboolean money = is_one_of(at, currencies);
    if (money)
        at = g_utf8_next_char(at);
    if (!g_ascii_isdigit(*at))
        return NULL;

    gboolean whole = TRUE;
    for (;; at++) {
        if (g_ascii_isdigit(*at) || (*at == '.' && whole && g_ascii_isdigit(at[1])))
            g_string_append_c(value, *at);
        else if (*at != ',' || !whole || count_digits(at + 1) != 3)
            break;
        whole = whole && *at != '.';
    }
    if (is_one_of(at, "kK") && whole) {
        g_string_append(value, "000");
        at++;
    } else if (is_one_of(at, currencies)) {
        money = TRUE;
        at = g_utf8_next_char(at);
    }
    /* "1,5" is no list of two numbers, and "3rd" is no number. */
    if (*at == ',' && g_ascii_isdigit(at[1]) && money)
        return NULL;
    if (is_letter(at))
        return NULL;
    add_word(question, WORD_NUMBER, start, at, value->str)->money = money;
    return at;
}

/* The "'s" of "Ana's", and the "'t" of "don't", whose "don" the vocabulary knows. */
static const char *
read_clitic(Question *question, const char *at)
{
    const char *letters = g_utf8_next_char(at);
    if (!is_one_of(at, "'’") || !follows_letter(question, at))
        return NULL;
    const char *end = skip_letters(letters);
    if (end == letters || (end == letters + 1 && is_one_of(letters, "sS")))
        add_word(question, WORD_PLAIN, at, end, "'s");
    else if (end == letters + 1 && is_one_of(letters, "tT"))
        add_word(question, WORD_PLAIN, at, end, "not");
    else
        return letters;
    return end;
}

static const char *
read_separator(Question *question, const char *at)
{
    const char *next = g_utf8_next_char(at);
    gboolean joins_words = *at == '.' && follows_letter(question, at) && is_letter(next);
    gboolean separates = g_unichar_isspace(g_utf8_get_char(at)) || is_one_of(at, "-–—_()\"“”\uFEFF");
    return joins_words || separates ? next : NULL;
}

static const char *
read_word(Question *question, const char *at)
{
    const char *end = skip_letters(at);
    if (end == at && is_one_of(at, "<>=!"))
        end = at + 1 + (is_one_of(at + 1, "=>") ? 1 : 0);
    else if (end == at)
        end = g_utf8_next_char(at);
    add_word(question, WORD_PLAIN, at, end, NULL);
    return end;
}

gboolean
question_split(Question *question, const char *text, GStringChunk *strings)
{
    static const char *(*const readers[])(Question *, const char *) = {
        read_quotation, read_pin, read_date, read_number, read_clitic, read_separator, read_word,
    };
    question->text = text;
    question->strings = strings;
    question->count = 0;
    for (const char *at = text; *at != '\0';) {
        if (question->count == QUESTION_MAX_WORDS)
            return FALSE;
        const char *end = NULL;
        for (gsize i = 0; end == NULL; i++)
            end = readers[i](question, at);
        at = end;
    }
    return TRUE;
}
