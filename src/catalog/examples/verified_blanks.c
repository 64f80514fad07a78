#include "catalog/examples/verified_blanks.h"

#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "english/words.h"

#define DIGITS "0123456789"

typedef struct {
    const SqlTree *tree;
    const char *plain;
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

static gboolean
has_words(const char *text, const char *value)
{
    g_autofree char *folded = text_fold(text != NULL ? text : "");
    return find_words(folded, folded, value) != NULL;
}

/* Whether it has `value` in it, as the pattern '%spain%' and the alias spain_total do. */
static gboolean
mentions(const Expr *expr, const char *value)
{
    return (expr->kind != EXPR_OPERATOR && has_words(expr->text, value)) || has_words(expr->alias, value);
}

/* An alias of a letter or two says nothing. */
static gboolean
names_a_relation(const SqlTree *tree, const char *value)
{
    FOR_EACH (const Relation, relation, tree->relations) {
        if ((relation->table != NULL && has_words(relation->table->name, value)) ||
            (relation->name != NULL && strlen(relation->name) > 2 && has_words(relation->name, value)))
            return TRUE;
    }
    return FALSE;
}

static gboolean
is_plain_literal(const Expr *expr)
{
    return (expr->kind == EXPR_STRING || expr->kind == EXPR_NUMBER) && expr->first == expr->last;
}

/* Not by LIKE, where another value could hold a wildcard. */
static const Column *
compared_column(const Expr *expr)
{
    gboolean is_pattern = expr_is(expr->parent, "like") || expr_is(expr->parent, "ilike");
    return is_plain_literal(expr) && !is_pattern ? expr_compared_column(expr) : NULL;
}

/* Every mention of the value must be this same comparison, and this literal the first of them. */
static gboolean
find_text_blank(const Finder *finder, const Expr *literal, Blank *blank)
{
    g_autofree char *value = text_fold(literal->text);
    blank->column = compared_column(literal);
    if (!place_in_question(finder, value, blank) || names_a_relation(finder->tree, value))
        return FALSE;
    FOR_EACH (Expr, expr, finder->tree->exprs) {
        if (!mentions(expr, value))
            continue;
        if (compared_column(expr) != blank->column || expr->first < literal->first ||
            !g_str_equal(expr->text, literal->text))
            return FALSE;
        g_ptr_array_add(blank->literals, expr);
    }
    return TRUE;
}

static gboolean
is_count(const Expr *literal)
{
    return literal == literal->select->limit || literal == literal->select->offset ||
           expr_is(literal->parent, "interval");
}

/* Whether it is a bound or a count by itself, not a term of a sum or an argument. */
static gboolean
is_bound(const Expr *literal)
{
    static const char *const comparisons[] = { "=", "<>", "<", "<=", ">", ">=", "between", NULL };
    const Expr *parent = literal->parent;
    return is_count(literal) ||
           (parent != NULL && parent->kind == EXPR_OPERATOR && g_strv_contains(comparisons, parent->text));
}

/* The number in 30, '2024' or '-30 days', if it is a bound or a length of time; else NULL. */
static char *
number_in(const Expr *literal)
{
    gboolean quoted = literal->kind == EXPR_STRING;
    gboolean has_sign = quoted && (*literal->text == '-' || *literal->text == '+');
    const char *start = literal->text + has_sign;
    gsize length = strspn(start, quoted ? DIGITS : DIGITS ".");
    const char *rest = start + length;
    gboolean has_unit = quoted && *rest == ' ' && rest[1 + strspn(rest + 1, "acdehikmnorstuwy")] == '\0';
    return length > 0 && (has_unit || (*rest == '\0' && !has_sign && is_bound(literal)))
               ? g_strndup(start, length)
               : NULL;
}

/* A bound that the question does not state may have been worked out from one it does: 2025 from "in 2024". */
static gboolean
is_unstated_bound(const Finder *finder, const Expr *expr)
{
    if ((expr->kind != EXPR_NUMBER && expr->kind != EXPR_STRING) || !is_bound(expr))
        return FALSE;
    g_autofree char *number = number_in(expr);
    g_autofree char *value = number != NULL ? g_strdup(number) : text_fold(expr->text);
    return strpbrk(value, DIGITS) != NULL && !g_str_equal(value, "0") && !g_str_equal(value, "1") &&
           find_words(finder->plain, finder->plain, value) == NULL;
}

static gboolean
find_number_blank(const Finder *finder, Expr *literal, Blank *blank)
{
    g_autofree char *number = number_in(literal);
    if (number == NULL || !place_in_question(finder, number, blank) || names_a_relation(finder->tree, number))
        return FALSE;
    /* `active = 1` has nothing to do with the 1 of "tier 1". */
    if ((g_str_equal(number, "0") || g_str_equal(number, "1")) && expr_is(literal->parent, "="))
        return FALSE;
    FOR_EACH (const Expr, expr, finder->tree->exprs) {
        if (expr != literal && (mentions(expr, number) || is_unstated_bound(finder, expr)))
            return FALSE;
    }
    blank->whole = literal->kind == EXPR_STRING || is_count(literal) || expr_is(literal->parent, "between");
    g_ptr_array_add(blank->literals, literal);
    return TRUE;
}

static void
blank_clear(gpointer blank)
{
    g_ptr_array_unref(((Blank *)blank)->literals);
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
verified_blanks(const SqlTree *tree, const char *plain)
{
    Finder finder = { tree, plain };
    GArray *blanks = g_array_new(FALSE, FALSE, sizeof(Blank));
    g_array_set_clear_func(blanks, blank_clear);
    FOR_EACH (Expr, literal, tree->exprs) {
        if (!is_plain_literal(literal))
            continue;
        Blank blank = { .literals = g_ptr_array_new() };
        if (compared_column(literal) != NULL ? find_text_blank(&finder, literal, &blank)
                                             : find_number_blank(&finder, literal, &blank))
            g_array_append_val(blanks, blank);
        else
            blank_clear(&blank);
    }
    g_array_sort(blanks, compare_blanks);
    return are_apart(blanks) ? blanks : g_array_set_size(blanks, 0);
}
