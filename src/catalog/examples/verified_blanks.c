#include "catalog/examples/verified_blanks.h"

#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "english/words.h"
#include "sql/lexer.h"

#define DIGITS "0123456789"

typedef struct {
    const Example *example;
    const char *plain;
    const Dialect *dialect;
    const Token *first; /* of the SQL, which starts with a keyword: a literal always has a token before it */
} Finder;

char *
verified_plain_question(const char *question)
{
    static const char *const endings[] = { "?", ".", "!", " ", ",", "。", " please" };
    char *plain = text_fold(question);
    for (gsize i = 0; i < G_N_ELEMENTS(endings);) {
        gboolean ends_so = g_str_has_suffix(plain, endings[i]);
        if (ends_so)
            plain[strlen(plain) - strlen(endings[i])] = '\0';
        i = ends_so ? 0 : i + 1;
    }
    if (g_str_has_prefix(plain, "please ") || g_str_has_prefix(plain, "please, ")) {
        const char *rest = strchr(plain, ' ') + 1;
        memmove(plain, rest, strlen(rest) + 1);
    }
    return plain;
}

static gboolean
continues_word(const char *character)
{
    gunichar code = g_utf8_get_char(character);
    return g_unichar_isalnum(code) && !character_is_unspaced(code);
}

/* Where `part` next stands in `text` as whole words, from `from` on; or NULL. */
static const char *
find_words(const char *text, const char *from, const char *part)
{
    for (const char *at = from; *part != '\0' && (at = strstr(at, part)) != NULL; at++) {
        if ((at == text || !continues_word(g_utf8_prev_char(at))) && !continues_word(at + strlen(part)))
            return at;
    }
    return NULL;
}

/* Sets the blank's place if the question has `value` just once, and not as a part of 1,000 or 2024-05. */
static gboolean
place_in_question(const Finder *finder, const char *value, Blank *blank)
{
    const char *at = find_words(finder->plain, finder->plain, value);
    if (at == NULL || find_words(finder->plain, at + 1, value) != NULL)
        return FALSE;
    blank->start = at - finder->plain;
    blank->length = strlen(value);
    const char *end = at + blank->length;
    return !(g_ascii_ispunct(end[0]) && g_ascii_isdigit(end[1])) &&
           !(blank->start > 1 && g_ascii_ispunct(at[-1]) && g_ascii_isdigit(at[-2]));
}

static char *
folded_value(const Finder *finder, const Token *token)
{
    g_autofree char *value = token_value(token, finder->dialect);
    return text_fold(value);
}

/* Whether it has `value` in it, as the pattern '%spain%' and the name spain_total do. */
static gboolean
mentions(const Finder *finder, const Token *token, const char *value)
{
    g_autofree char *folded = folded_value(finder, token);
    return find_words(folded, folded, value) != NULL;
}

/* Whether `qualifier` is the table's name, or follows it somewhere as its alias. */
static gboolean
stands_for(const Finder *finder, const Token *qualifier, const Table *table)
{
    g_autofree char *alias = token_value(qualifier, finder->dialect);
    for (const Token *token = finder->first; token->kind != TOKEN_END; token++) {
        if (token_names(token, finder->dialect, table->name) &&
            token_names(token + 1 + token_is(token + 1, "AS"), finder->dialect, alias))
            return TRUE;
    }
    return token_names(qualifier, finder->dialect, table->name);
}

/* The column in `column = 'x'`, `column <> 'x'` or `column IN ('y', 'x')`, if it can be only one. */
static const Column *
compared_column(const Finder *finder, const Token *literal)
{
    static const char *const equalities[] = { "=", "==", "<>", "!=", NULL };
    const Token *before = literal - 1;
    while (token_is(before, ",") && before[-1].kind == TOKEN_STRING)
        before -= 2;
    if (token_is(before, "(") && before > finder->first && token_is(before - 1, "IN"))
        before -= 1 + token_is(before - 2, "NOT");
    else if (before != literal - 1 || !token_is_any(before, equalities) || token_is(literal + 1, "||"))
        return NULL;

    const Token *name = before - 1;
    g_autofree char *text = token_value(name, finder->dialect);
    const Column *found = NULL;
    FOR_EACH (const Table, table, finder->example->tables) {
        const Column *column = token_is_name(name) ? table_find_column(table, text) : NULL;
        if (column == NULL || (token_is(name - 1, ".") && !stands_for(finder, name - 2, table)))
            continue;
        if (found != NULL)
            return NULL;
        found = column;
    }
    return found;
}

static void
add_range(const Finder *finder, Blank *blank, const char *start, gsize length)
{
    SqlRange range = { start - finder->example->sql, length };
    g_array_append_val(blank->ranges, range);
}

/* Every mention of the value must be this same comparison, and this literal the first of them. */
static gboolean
find_text_blank(const Finder *finder, const Token *literal, Blank *blank)
{
    g_autofree char *value = folded_value(finder, literal);
    blank->column = compared_column(finder, literal);
    if (blank->column == NULL || !place_in_question(finder, value, blank))
        return FALSE;
    for (const Token *token = finder->first; token->kind != TOKEN_END; token++) {
        if (!mentions(finder, token, value) || (token->kind == TOKEN_WORD && token->length <= 2))
            continue;
        if (token < literal || token->length != literal->length ||
            memcmp(token->start, literal->start, token->length) != 0 ||
            compared_column(finder, token) != blank->column)
            return FALSE;
        add_range(finder, blank, token->start, token->length);
    }
    return TRUE;
}

/* Whether it is a bound or a count by itself, not a term of a sum or an argument. */
static gboolean
is_bound(const Token *literal)
{
    static const char *const leads[] = { "=",  "==",      "<>",  "!=",    "<",      "<=",       ">",
                                         ">=", "BETWEEN", "AND", "LIMIT", "OFFSET", "INTERVAL", NULL };
    return token_is_any(literal - 1, leads) &&
           !(token_is(literal - 1, "LIMIT") && token_is(literal + 1, ","));
}

/* The number in 30, '2024' or '-30 days', if it is a bound or a length of time; else NULL. */
static char *
number_in(const Token *token, const char **start)
{
    gboolean quoted = token->kind == TOKEN_STRING && token->start[0] == '\'';
    if (!quoted && token->kind != TOKEN_NUMBER)
        return NULL;
    const char *end = token->start + token->length - quoted;
    gboolean has_sign = quoted && (token->start[1] == '-' || token->start[1] == '+');
    *start = token->start + quoted + has_sign;
    gsize length = strspn(*start, quoted ? DIGITS : DIGITS ".");
    const char *rest = *start + length;
    gboolean has_unit = quoted && *rest == ' ' && rest + 1 + strspn(rest + 1, "acdehikmnorstuwy") == end;
    return length > 0 && (has_unit || (rest == end && !has_sign && is_bound(token)))
               ? g_strndup(*start, length)
               : NULL;
}

/* A bound that the question does not state may have been worked out from one it does: 2025 from "in 2024". */
static gboolean
is_unstated_bound(const Finder *finder, const Token *token)
{
    if ((token->kind != TOKEN_NUMBER && token->kind != TOKEN_STRING) || !is_bound(token))
        return FALSE;
    const char *start = NULL;
    g_autofree char *number = number_in(token, &start);
    g_autofree char *value = number != NULL ? g_strdup(number) : folded_value(finder, token);
    return strpbrk(value, DIGITS) != NULL && !g_str_equal(value, "0") && !g_str_equal(value, "1") &&
           find_words(finder->plain, finder->plain, value) == NULL;
}

static gboolean
find_number_blank(const Finder *finder, const Token *literal, Blank *blank)
{
    const char *start = NULL;
    g_autofree char *number = number_in(literal, &start);
    if (number == NULL || !place_in_question(finder, number, blank))
        return FALSE;
    /* `active = 1` has nothing to do with the 1 of "tier 1". */
    if ((g_str_equal(number, "0") || g_str_equal(number, "1")) && token_is(literal - 1, "="))
        return FALSE;
    for (const Token *token = finder->first; token->kind != TOKEN_END; token++) {
        if (token != literal && (mentions(finder, token, number) || is_unstated_bound(finder, token)))
            return FALSE;
    }
    blank->whole = literal->kind == TOKEN_STRING || literal[-1].kind == TOKEN_WORD;
    add_range(finder, blank, start, strlen(number));
    return TRUE;
}

static void
blank_clear(gpointer blank)
{
    g_array_unref(((Blank *)blank)->ranges);
}

static int
compare_blanks(gconstpointer a, gconstpointer b)
{
    return (int)((const Blank *)a)->start - (int)((const Blank *)b)->start;
}

/* "York" may be part of "New York", and where two blanks touch there is no telling where one ends. */
static gboolean
are_apart(const GArray *blanks)
{
    for (guint i = 1; i < blanks->len; i++) {
        const Blank *before = &g_array_index(blanks, Blank, i - 1);
        if (before->start + before->length >= g_array_index(blanks, Blank, i).start)
            return FALSE;
    }
    return TRUE;
}

GArray *
verified_blanks(const Example *example, const char *plain, const Dialect *dialect)
{
    g_autoptr(GArray) tokens = sql_lex(dialect, example->sql);
    Finder finder = { example, plain, dialect, (const Token *)tokens->data };
    GArray *blanks = g_array_new(FALSE, FALSE, sizeof(Blank));
    g_array_set_clear_func(blanks, blank_clear);
    for (const Token *token = finder.first; token->kind != TOKEN_END; token++) {
        if (token->kind != TOKEN_STRING && token->kind != TOKEN_NUMBER)
            continue;
        Blank blank = { .ranges = g_array_new(FALSE, FALSE, sizeof(SqlRange)) };
        gboolean is_text = token->kind == TOKEN_STRING && compared_column(&finder, token) != NULL;
        if (is_text ? find_text_blank(&finder, token, &blank) : find_number_blank(&finder, token, &blank))
            g_array_append_val(blanks, blank);
        else
            blank_clear(&blank);
    }
    g_array_sort(blanks, compare_blanks);
    return are_apart(blanks) ? blanks : g_array_set_size(blanks, 0);
}
