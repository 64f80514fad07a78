/* Finds the measure for all the money of a table's rows. */
#include "base/array.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "english/words.h"
#include "planner/business.h"
#include "semantic/measure.h"
#include "semantic/tables.h"
#include "semantic/terms.h"

#define WHOLE_MONEY_WORDS                                                                                    \
    "amount|total|value|money|net|gross|revenue|sale|turnover|income|taking|earning|billing|spend|spending|" \
    "spent|cost|billed|invoiced|of"
#define SETTLED_WORDS "cash|collected|received|raised|paid"

/* "Amount invoiced" does, but "amount owed" names a part, and so does "amount paid" if it is of invoices. */
static gboolean
names_all_money(const char *name, const Table *table)
{
    g_autoptr(GPtrArray) words = words_split(name);
    g_autoptr(GPtrArray) own = words_split(table->name);
    FOR_EACH (const char, word, words) {
        g_autofree char *stem = word_stem(word);
        gboolean is_plain =
            name_has_word(word, WHOLE_MONEY_WORDS) ||
            (name_has_word(word, SETTLED_WORDS) && !name_ends_in(table->name, SALES_WORDS "|bill"));
        FOR_EACH (const char, other, own) {
            g_autofree char *other_stem = word_stem(other);
            is_plain |= g_str_equal(stem, other_stem);
        }
        if (!is_plain)
            return FALSE;
    }
    return TRUE;
}

static const Formula *
term_for_all_of(QueryContext *context, const Column *amount)
{
    const Formula *found = NULL;
    FOR_EACH (const Term, term, context->registry->terms) {
        const Formula *formula = term->kind == TERM_METRIC && array_has(term->columns, amount)
                                     ? term_formula(context->registry, term)
                                     : NULL;
        if (formula == NULL || !measure_is_additive(context, formula))
            continue;
        gboolean is_whole = names_all_money(term->name, amount->table);
        FOR_EACH (const char, synonym, term->synonyms)
            is_whole |= names_all_money(synonym, amount->table);
        if (is_whole && found != NULL)
            return NULL;
        found = is_whole ? formula : found;
    }
    return found;
}

const Formula *
money_term(QueryContext *context, const Table *table)
{
    return term_for_all_of(context, table_amount_column(context->registry, table));
}

const Formula *
spending_measure(QueryContext *context, const Table *table)
{
    if (!table_is_event(context, table) || table == sales_table(context))
        return NULL;
    const Column *cost = table_find_column(table, "total_cost");
    cost = cost != NULL ? cost : table_find_column(table, "cost");
    if (cost == NULL &&
        (table == registry_only_table(context->registry) || table_noun_is(table, "expense|spend")))
        cost = table_amount_column(context->registry, table);
    /* Beside a quantity, a cost may be that of one unit. */
    if (cost == NULL || !column_is_quantity(context->registry, cost) ||
        (g_ascii_strcasecmp(cost->name, "cost") == 0 &&
         table_quantity_called(context->registry, table, "quantity") != NULL))
        return NULL;
    const Formula *term = term_for_all_of(context, cost);
    return term != NULL
               ? term
               : formula_aggregate(context->arena, OP_SUM, table, formula_column(context->arena, cost));
}
