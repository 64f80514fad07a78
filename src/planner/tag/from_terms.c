/* Makes items of the terms of app-schema.md. */
#include "base/array.h"
#include "english/names.h"
#include "english/periods.h"
#include "english/words.h"
#include "planner/business.h"
#include "planner/definitions.h"
#include "planner/event_times.h"
#include "semantic/measure.h"
#include "semantic/terms.h"

#define COST_TERM 0 /* what people defined outranks what the words would otherwise mean */

/* The table that the last word of a term such as "repeat customer" names. */
static const Table *
noun_of(const Mention *mention, List all)
{
    FOR_EACH (const Mention, other, &all) {
        if ((other->kind == MENTION_TABLE ||
             (other->kind == MENTION_TERM && other->term->kind == TERM_CONDITION && other->table != NULL &&
              !other->is_verb && !other->names_table && other->is_whole &&
              strchr(other->term->name, ' ') == NULL)) &&
            other->start > mention->start && other->end == mention->end && other->cost == 0)
            return other->table;
    }
    return NULL;
}

/* A test of a measure holds for a row of the term's noun, as "more than one order" does for a customer. */
static const Formula *
test_of_row(QueryContext *context, const Formula *test, const Table *noun)
{
    List args = { 0 };
    FOR_EACH (const Formula, arg, &test->args) {
        Formula rollup = { OP_ROLLUP, list_append(context->arena, (List){ 0 }, arg), { noun } };
        args = list_append(context->arena, args,
                           formula_is_aggregated(arg) ? formula_new(context->arena, rollup) : arg);
    }
    return formula_find(test, OP_SQL) == NULL ? formula_with_args(context->arena, test, args) : NULL;
}

/* Units in stock, units received and the units that "we have" are not those sold. */
static gboolean
is_about_other_units(const Utterance *utterance, const Mention *units)
{
    const char *next = utterance_word(utterance, units->end);
    gboolean is_other = word_is_participle(next) && !g_str_equal(next, "sold");
    for (guint at = 0; at < utterance->count; at++)
        is_other |= utterance_has(utterance, at, "stock|inventory|hand|left|value|worth") ||
                    (utterance_has(utterance, at, "we") &&
                     !utterance_has(utterance, at + 1, "sell|sold|move|moved|shift"));
    return is_other;
}

/* Whether a word that is only part of a term's name is better taken otherwise. */
static gboolean
is_false_part(Tagging *tagging, const Mention *mention, List all)
{
    const Word *word = &tagging->utterance->words[mention->start];
    if (mention->end > mention->start + 1 || strchr(mention->term->name, ' ') == NULL)
        return FALSE;
    if (!mention->is_whole && name_ends_in(mention->term->name, "sold") &&
        is_about_other_units(tagging->utterance, mention))
        return TRUE;
    /* "Deliveries" are no delivery time. */
    const Formula *formula = term_formula(tagging->context->registry, mention->term);
    double seconds = 0;
    TimeUnit unit;
    if (!mention->is_whole && formula != NULL && !g_str_equal(word->folded, word->singular) &&
        !words_have("time|duration|delay|wait", word->singular) &&
        !time_unit_read(tagging->utterance, mention->start, &unit) &&
        formula_time_unit(tagging->context, formula, &seconds))
        return TRUE;
    /* Where "late" is a claim's reason, "late claims" are not the claims of late shipments. */
    FOR_EACH (const Mention, value, &all) {
        if (value->kind != MENTION_VALUE || value->start != mention->start || value->end != mention->end ||
            value->cost > 0 || value->table == mention->table)
            continue;
        FOR_EACH (const Mention, noun, &all) {
            if (noun->kind == MENTION_TABLE && noun->start == mention->end && noun->table == value->table)
                return TRUE;
        }
    }
    return FALSE;
}

static void
tag_derived(Tagging *tagging, Item item)
{
    const Mention *mention = item.mention;
    item.kind = ITEM_MEASURE;
    item.formula = term_derived(tagging, mention->term);
    /* "How much margin" and "margin in dollars" ask for an amount, and no percentage. */
    gboolean wants_amount =
        utterance_has(tagging->utterance, mention->start - 1, "much|total|most") ||
        (utterance_has(tagging->utterance, mention->end, "in") &&
         utterance_has(tagging->utterance, mention->end + 1, "dollars|euros|pounds|$|€|£"));
    if (item.formula != NULL && !mention->is_negated && !(wants_amount && item.formula->op == OP_PERCENT_OF))
        tagging_add(tagging, item);
}

void
tag_term(Tagging *tagging, Item item, List all)
{
    QueryContext *context = tagging->context;
    const Mention *mention = item.mention;
    const Term *term = mention->term;
    /* "Bookings" are those, and not what is "on the books". */
    if (list_has(tagging->defining, term) || is_false_part(tagging, mention, all) ||
        (mention->cost > 0 && !mention->is_verb && table_at(all, mention, NULL) != NULL &&
         table_at(all, mention, NULL)->cost == 0))
        return;
    if (mention->is_derived) {
        tag_derived(tagging, item);
        return;
    }
    const Table *noun = noun_of(mention, all);
    noun = noun == NULL && term->sql == NULL ? table_of_term(context, term) : noun;
    if (mention->end == mention->start + 1 && utterance_has(tagging->utterance, mention->start - 1, "we") &&
        utterance_has(tagging->utterance, mention->start, "spend|spent") &&
        !name_has_word(term->name, "spend|cost|expense"))
        return;
    item.cost += COST_TERM - COST_NAME;
    /* "Opened" need not mean an open ticket, nor "sold" the sales. */
    item.cost += (mention->is_verb || is_keyword(tagging, mention)) && mention->cost > 0 &&
                         mention->end == mention->start + 1
                     ? 3
                     : 0;
    item.formula = term_formula(context->registry, term);
    item.kind = term->kind == TERM_METRIC       ? ITEM_MEASURE
                : term->kind == TERM_EXPRESSION ? ITEM_ATTRIBUTE
                                                : ITEM_CONDITION;
    item.time = item.formula != NULL ? time_of_term(context, term) : NULL;
    if (item.formula != NULL && term->kind == TERM_FRAGMENT)
        item.formula = noun != NULL ? test_of_row(context, term_expand(context, item.formula), noun) : NULL;
    if (item.formula == NULL && noun != NULL && name_has_word(term->name, "new") &&
        (item.time = time_of_novelty(context, term, (Entity){ noun })) != NULL) {
        item.kind = ITEM_NEW;
    } else if (item.formula == NULL && (item.formula = term_from_definition(tagging, term, noun)) != NULL) {
        item.kind = formula_is_condition(item.formula) ? ITEM_CONDITION : ITEM_MEASURE;
        item.remark = arena_printf(context->arena, "“%s” was read from its definition in words: %s",
                                   term->name, term->meaning);
    } else if (item.formula == NULL) {
        item.kind = ITEM_UNUSABLE;
        item.cost += COST_NAME;
    }
    /* The noun is a thing of its own, and need not be the table that the condition is on: "paying customer".
     */
    if (item_is(&item, ITEM_CONDITION, ITEM_NEW) && (noun != NULL || mention->names_table)) {
        Item thing = thing_of(context->arena, item, (Entity){ noun != NULL ? noun : mention->table });
        thing.is_plural = !g_str_equal(tagging->utterance->words[mention->end - 1].folded,
                                       tagging->utterance->words[mention->end - 1].singular);
        thing.is_verb = FALSE;
        thing.time = NULL;
        item.owner = arena_copy(context->arena, &thing);
    }
    item.only_for = term->kind == TERM_EXPRESSION ? term_restriction(tagging, term) : NULL;
    if (mention->factor > 0)
        item.formula =
            formula_op(context->arena, OP_MULTIPLY, item.formula,
                       formula_number(context->arena, arena_printf(context->arena, "%d", mention->factor)));
    if (mention->is_negated && item.kind == ITEM_CONDITION)
        item.formula = formula_not(context->arena, item.formula);
    item.table = item.formula != NULL ? formula_table(context, item.formula) : noun;
    if (!mention->is_negated || item.kind == ITEM_CONDITION)
        tagging_add(tagging, item);
    /* "Donors who gave" have some of what "giving" adds up. */
    if (term->kind == TERM_METRIC && mention->is_verb && mention->cost > 0 &&
        mention->end == mention->start + 1 && item.table != NULL &&
        measure_is_additive(context, item.formula) && !mention->is_negated) {
        item.kind = ITEM_EVENT;
        item.argument = EVENT_EARNS;
        item.cost -= 1;
        tagging_add(tagging, item);
    }
}
