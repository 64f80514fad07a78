/* Function words say what the next noun will be. */
#include "base/array.h"
#include "catalog/people.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "planner/sketch/drawing.h"
#include "planner/traits.h"
#include "semantic/paths.h"
#include "semantic/tables.h"

gboolean
draw_verb(Drawing *drawing)
{
    Sketch *sketch = drawing->sketch;
    gboolean is_relative =
        item_is(drawing_item(drawing, -1), ITEM_THAT, ITEM_WHO, ITEM_WITH, ITEM_IS, ITEM_NOT, ITEM_DO) &&
        !drawing->in_predicate;
    gboolean has_whole = sketch->measures.len > 0 || sketch->subject != NULL ||
                         (sketch->head != NULL && sketch->head->is_owned);
    /* In "what % of lines activated in May are active", the last verb starts the part. */
    for (int offset = 1;
         drawing_item(drawing, 0)->kind == ITEM_CONDITION && drawing_item(drawing, offset)->kind != ITEM_END;
         offset++)
        is_relative |= !drawing->in_predicate && item_is(drawing_item(drawing, offset), ITEM_IS, ITEM_WITH) &&
                       drawing_item(drawing, offset + 1)->kind != ITEM_END;
    gboolean is_of_total =
        sketch->share_is_of_total || drawing_item(drawing, 1)->kind == ITEM_EACH ||
        (sketch->change != NULL && sketch->share != NULL && sketch->change->start == sketch->share->end) ||
        (sketch->groups.len > 0 && drawing_item(drawing, 0)->kind == ITEM_VERB &&
         item_says(drawing->parse, drawing_item(drawing, 0), "contribute|up|for"));
    if (sketch->share != NULL && !is_of_total && has_whole && !is_relative &&
        !item_says(drawing->parse, drawing_item(drawing, 0), "with|as|whose"))
        drawing->in_predicate = TRUE;
    if (sketch->head != NULL || has_whole || sketch->asks_who || drawing->place != PLACE_SHOWN)
        drawing->place =
            drawing->place == PLACE_SORT || (drawing->place == PLACE_GROUP && sketch->groups.len == 0)
                ? drawing->place
                : PLACE_MODIFIER;
    return TRUE;
}

static gboolean
draw_preposition(Drawing *drawing)
{
    Sketch *sketch = drawing->sketch;
    gboolean opens_share = drawing_item(drawing, -1)->kind == ITEM_SHARE ||
                           (drawing->at == 0 && parse_find(drawing->parse, ITEM_SHARE) != NULL);
    gboolean follows_operator = item_is(drawing_item(drawing, -1), ITEM_WHICH, ITEM_CHANGE, ITEM_WINDOW,
                                        ITEM_PER, ITEM_DETAILS, ITEM_SORT) ||
                                drawing_item(drawing, -1)->is_series;
    if ((opens_share || follows_operator) && sketch->measures.len == 0 && sketch->subject == NULL &&
        drawing->place != PLACE_SORT)
        drawing_enter(drawing, PLACE_SHOWN);
    else if ((drawing->place != PLACE_SORT ||
              item_is(drawing_item(drawing, -1), ITEM_ATTRIBUTE, ITEM_MEASURE)) &&
             drawing->place != PLACE_REMOVED)
        drawing->place = PLACE_MODIFIER;
    if (sketch->share != NULL && drawing_item(drawing, 0)->kind == ITEM_FROM && sketch->measures.len > 0 &&
        parse_find(drawing->parse, ITEM_IS) == NULL && parse_find(drawing->parse, ITEM_VERB) == NULL)
        drawing->in_predicate = TRUE;
    return TRUE;
}

static gboolean
draw_question_word(Drawing *drawing, const Item *word)
{
    Sketch *sketch = drawing->sketch;
    /* No table was found for "people". */
    if (word->kind == ITEM_WHO && word->argument)
        return FALSE;
    gboolean is_first = sketch->head == NULL && sketch->subject == NULL && sketch->measures.len == 0;
    gboolean opens =
        drawing->at == 0 ||
        item_is(drawing_item(drawing, -1), ITEM_STOP, ITEM_COMMA, ITEM_AND, ITEM_ALSO, ITEM_ASK) || is_first;
    /* Those who "report to" somebody ask for no report. */
    if (word->kind == ITEM_ASK && word->argument && word->cost > 0 &&
        item_is(drawing_item(drawing, -1), ITEM_WHO, ITEM_THAT, ITEM_THING, ITEM_DO, ITEM_NOT) && !is_first)
        return FALSE;
    if (!is_first && item_says(drawing->parse, word, "what") &&
        utterance_has(drawing->parse->utterance, word->end, "we|they") &&
        drawing_next_content(drawing)->kind != ITEM_MEASURE &&
        drawing_next_content(drawing)->kind != ITEM_ATTRIBUTE)
        return FALSE;
    if (!is_first && opens && !word->argument &&
        !(word->kind == ITEM_WHICH &&
          (drawing_item(drawing, 1)->kind == ITEM_END || drawing_item(drawing, 1)->kind == ITEM_THEY)))
        drawing->outputs_needed = drawing_count_outputs(drawing) + 1;
    sketch->asks_for_list |= word->kind == ITEM_ASK && word->argument;
    if (word->kind == ITEM_ASK || opens) {
        sketch->asks_which |= word->kind == ITEM_WHICH;
        sketch->asks_who |= word->kind == ITEM_WHO && is_first;
        sketch->asks_when |= word->kind == ITEM_WHEN;
        drawing_enter(drawing, PLACE_SHOWN);
        return word->kind != ITEM_WHO || is_first || drawing_item(drawing, -1)->kind != ITEM_STOP;
    }

    drawing->place = PLACE_MODIFIER;
    return word->kind != ITEM_WHEN;
}

/* Whether a verb links no two things, and so says something of its own, as in "repairs that are still open".
 */
static gboolean
relates_nothing(const Drawing *drawing)
{
    const Item *next = drawing_next_content(drawing);
    const Table *table = NULL;
    if (drawing->parse->before != NULL ||
        (next->kind != ITEM_END && next->kind != ITEM_PERIOD && !next->is_series &&
         (next->formula == NULL || next->formula->op != OP_GRAIN)))
        return FALSE;
    for (guint i = 0; i < drawing->parse->count; i++) {
        const Item *item = drawing->parse->items[i];
        if ((table != NULL && item->table != NULL && item->table != table) ||
            (item->kind == ITEM_ATTRIBUTE && item->table != NULL) ||
            (item->kind == ITEM_MEASURE && item->formula != NULL && item->formula->op != OP_COUNT) ||
            (item->kind == ITEM_MEASURE && item->formula == NULL))
            return FALSE;
        table = item->table != NULL ? item->table : table;
    }
    guint dates = 0;
    for (guint i = 0; table != NULL && i < table->columns->len; i++)
        dates += profile_of(drawing->parse->context->registry, table->columns->pdata[i])->dates != DATES_NONE;
    return table != NULL &&
           (next->kind == ITEM_END
                ? !item_says(drawing->parse, drawing_item(drawing, 0),
                             "offer|offered|carry|stock|use|own|run|operate|serve|provided|found")
                : dates > 1 &&
                      !item_says(
                          drawing->parse, drawing_item(drawing, 0),
                          "handle|handled|process|processed|receive|received|get|take|took|taken|done"));
}

/* A verb may be passed over only where it links a subject with an object. In "open deals" it says more. */
static gboolean
is_linking_verb(const Drawing *drawing, const Item *verb)
{
    const Item *before = drawing_item(drawing, -1);
    const Item *next = drawing_item(drawing, 1);
    gboolean has_subject =
        utterance_has(drawing->parse->utterance, verb->start - 1, "we|you|i") ||
        !(before->kind == ITEM_END ||
          item_is(before, ITEM_WHICH, ITEM_ASK, ITEM_RANK, ITEM_NUMBER, ITEM_IN) ||
          (before->kind == ITEM_MEASURE && before->formula == NULL && before->end == verb->start) ||
          utterance_has(drawing->parse->utterance, verb->start - 1, "the|our|all|'s"));
    if ((next->kind == ITEM_SHARE && next->argument == SHARE_RATE) ||
        (item_says(drawing->parse, verb, "pay|paid") &&
         utterance_has(drawing->parse->utterance, verb->start - 1, "we") &&
         parse_find(drawing->parse, ITEM_ATTRIBUTE) == NULL && drawing->sketch->measures.len > 0 &&
         ((const Item *)drawing->sketch->measures.pdata[0])->mention == NULL))
        return FALSE;
    if (before->kind == ITEM_RANK && before->formula == NULL && before->argument == RANK_EXTREME &&
        next->kind != ITEM_BY)
        return FALSE;
    if (!has_subject && next->start == verb->end &&
        item_is(next, ITEM_THING, ITEM_CONDITION, ITEM_SHARE, ITEM_MEASURE, ITEM_ATTRIBUTE))
        return FALSE;
    /* "Students passed" says something, but "orders placed" does not. */
    gboolean says_more = verb->argument || item_says(drawing->parse, verb,
                                                     "pass|passes|passed|fell|flagged|marked|tagged|came");
    return !item_is(before, ITEM_OF, ITEM_BY, ITEM_PER) &&
           !(before->kind == ITEM_ASK && item_is(next, ITEM_AND, ITEM_COMMA)) &&
           !item_says(drawing->parse, before, "in") && !(says_more && relates_nothing(drawing));
}

/* "Out of stock" is never where something is, and of "logged in" nothing would be left. */
static gboolean
is_part_of_state(const Drawing *drawing, const Item *word)
{
    return (utterance_has(drawing->parse->utterance, word->start, "out") && drawing->at > 0 &&
            (!item_is(drawing_item(drawing, 1), ITEM_THING, ITEM_MEASURE, ITEM_CONDITION, ITEM_THEY) ||
             utterance_has(drawing->parse->utterance, word->end, "stock"))) ||
           (drawing_item(drawing, -1)->kind == ITEM_VERB && relates_nothing(drawing));
}

/* Not the "that" of "who owns that account", nor the "where" of "and where are they". */
static gboolean
opens_description(const Drawing *drawing, const Item *word)
{
    const Parse *parse = drawing->parse;
    if (item_says(parse, word, "where|when") && item_is(drawing_item(drawing, 1), ITEM_IS, ITEM_DO) &&
        drawing_item(drawing, 1)->start == word->end)
        return FALSE;
    if (drawing_item(drawing, 1)->kind == ITEM_END)
        return FALSE;
    if (item_says(parse, word, "that") && item_is(drawing_item(drawing, -1), ITEM_VERB, ITEM_IN, ITEM_OF,
                                                  ITEM_FROM, ITEM_DO, ITEM_IS, ITEM_WITH))
        return FALSE;
    return drawing->at > 0 || !(item_says(parse, word, "which|that") ||
                                (item_says(parse, word, "where") && parse->before == NULL));
}

/* With no question before, "that year", "show me them" and the "they" who placed orders are nobody. */
static gboolean
has_antecedent(const Drawing *drawing, const Item *pronoun)
{
    const Sketch *sketch = drawing->sketch;
    gboolean is_described =
        item_is(drawing_item(drawing, 1), ITEM_THING, ITEM_ATTRIBUTE, ITEM_CONDITION, ITEM_THAT, ITEM_WHO);
    gboolean has_noun = sketch->things.len + sketch->shown.len + sketch->groups.len > 0 ||
                        sketch_main_clause(sketch)->items.len > 0;
    if (pronoun->argument ||
        (item_says(drawing->parse, pronoun, "that|this") && drawing_item(drawing, -1)->kind == ITEM_IS &&
         !is_described) ||
        (!has_noun && !is_described && item_says(drawing->parse, pronoun, "them|those|these|that|they")))
        return FALSE;
    return !(item_says(drawing->parse, pronoun, "they") && sketch->things.len == 1 &&
             sketch->subject != NULL && sketch->subject->argument == THING_COUNTED &&
             sketch->groups.len + sketch->shown.len == 0);
}

/* Every order has a customer, so "orders with customer and date" can only ask to see it. */
static gboolean
is_parent_to_show(const Drawing *drawing)
{
    const Item *subject = drawing->sketch->subject;
    const Item *thing = drawing_item(drawing, 1);
    if (subject == NULL || subject->table == NULL || drawing->sketch->measures.len > 0 ||
        thing->kind != ITEM_THING || thing->is_plural ||
        !item_says(drawing->parse, drawing_item(drawing, 0), "with") ||
        !item_is(drawing_item(drawing, 2), ITEM_AND, ITEM_COMMA, ITEM_END))
        return FALSE;
    const Path *path = path_find(drawing->parse->context, subject->table, thing->formula->entity);
    if (path == NULL || path->hops.len == 0)
        return FALSE;
    FOR_EACH (const Hop, hop, &path->hops) {
        if (!hop->forward || !key_is_required(hop->key))
            return FALSE;
    }
    return TRUE;
}

/* Nor are "tyres with prices" those that have one. */
static gboolean
is_price_to_show(const Drawing *drawing)
{
    const Item *item = drawing_item(drawing, 1);
    return drawing->sketch->measures.len == 0 && item->kind == ITEM_ATTRIBUTE && item_column(item) != NULL &&
           name_ends_in(item_column(item)->name, "price") &&
           utterance_has(drawing->parse->utterance, item->start - 1, "with|w/") &&
           item_is(drawing_item(drawing, 2), ITEM_AND, ITEM_COMMA, ITEM_END);
}

gboolean
draw_function_word(Drawing *drawing, const Item *word)
{
    Sketch *sketch = drawing->sketch;
    switch (word->kind) {
    case ITEM_ASK:
    case ITEM_WHICH:
    case ITEM_WHO:
    case ITEM_WHEN:
        return draw_question_word(drawing, word);
    case ITEM_STOP:
    case ITEM_OWNS:
        drawing_enter(drawing, PLACE_SHOWN);
        return TRUE;
    case ITEM_COMMA:
    case ITEM_AND:
    case ITEM_BUT:
    case ITEM_ALSO:
        return draw_conjunction(drawing, word);
    case ITEM_OF:
        if (item_says(drawing->parse, drawing_item(drawing, -1), "as"))
            return FALSE;
        return draw_preposition(drawing);
    case ITEM_IN:
        sketch->refers_back |=
            drawing->at == 0 && drawing->parse->count == 2 && drawing->parse->before != NULL;
        /* To go "over the allowance" is a comparison, whose other side was not found. */
        if (item_says(drawing->parse, word, "over|under") &&
            drawing_item(drawing, 1)->kind == ITEM_ATTRIBUTE &&
            formula_is_quantity(drawing->parse->context, drawing_item(drawing, 1)->formula))
            return FALSE;
        return !is_part_of_state(drawing, word) && draw_preposition(drawing);
    case ITEM_THAT:
        return opens_description(drawing, word) && draw_preposition(drawing);
    case ITEM_FROM:
    case ITEM_TO:
    case ITEM_THAN:
        /* "From how many customers?" goes on from the answer before. */
        sketch->has_pronoun |= drawing->at == 0 && drawing->parse->before != NULL &&
                               drawing_item(drawing, 1)->kind == ITEM_MEASURE;
        return draw_preposition(drawing);
    case ITEM_NAMED:
        return !word->argument && draw_preposition(drawing);
    case ITEM_WITH:
        if (drawing_item(drawing, 1)->is_owned || drawing_item(drawing, 1)->kind == ITEM_WINDOW ||
            is_parent_to_show(drawing) || is_price_to_show(drawing)) {
            drawing_enter(drawing, PLACE_SHOWN);
            return TRUE;
        }
        return draw_verb(drawing);
    case ITEM_IS:
    case ITEM_DO:
        return draw_verb(drawing);
    case ITEM_VERB:
        return is_linking_verb(drawing, word) && draw_verb(drawing);
    case ITEM_BY:
        return draw_by(drawing);
    case ITEM_PER:
    case ITEM_EACH:
        /* "Customers who bought every product" are more than a grouping can find. */
        if (word->kind == ITEM_EACH && item_is(drawing_item(drawing, -1), ITEM_EVENT, ITEM_VERB, ITEM_WITH) &&
            sketch->measures.len == 0 && sketch->rank == NULL && sketch->head != NULL &&
            drawing_item(drawing, 1)->kind == ITEM_THING)
            return FALSE;
        /* "Each of" is one word, or what follows it would make no groups. */
        if (word->kind == ITEM_EACH && drawing_item(drawing, 1)->kind == ITEM_OF &&
            drawing_item(drawing, 2)->kind == ITEM_THING)
            return FALSE;
        /* Nor can it find those who bought "in every month". */
        if (item_says(drawing->parse, word, "every") &&
            item_says(drawing->parse, drawing_item(drawing, -1), "in") && sketch->subject != NULL &&
            table_holds_people(sketch->subject->table))
            return FALSE;
        if (item_says(drawing->parse, word, "every") && sketch->measures.len == 0 && sketch->head != NULL &&
            sketch->head->kind == ITEM_THING &&
            (parse_find(drawing->parse, ITEM_WHO) != NULL || parse_find(drawing->parse, ITEM_THAT) != NULL ||
             sketch->asks_which))
            return FALSE;
        sketch->is_breakdown |= word->kind == ITEM_PER;
        sketch->splits |= word->kind == ITEM_PER && !item_says(drawing->parse, word, "per");
        /* "The distribution of scores" counts the rows that have each. */
        if (drawing_item(drawing, 1)->kind == ITEM_OF &&
            drawing_item(drawing, 2 + (drawing_item(drawing, 2)->kind == ITEM_THING &&
                                       drawing_item(drawing, 2)->argument == THING_MODIFIER))
                    ->kind == ITEM_ATTRIBUTE &&
            parse_find(drawing->parse, ITEM_BY) == NULL) {
            drawing->at++;
            drawing_enter(drawing, PLACE_GROUP);
            return TRUE;
        }
        drawing_enter(drawing, item_is(drawing_item(drawing, 1), ITEM_OF, ITEM_BY) ||
                                       drawing_item(drawing, 1)->kind == ITEM_END
                                   ? PLACE_SHOWN
                                   : PLACE_GROUP);
        return TRUE;
    case ITEM_VIA:
        if (drawing_item(drawing, 1)->mention != NULL &&
            drawing_item(drawing, 1)->mention->kind == MENTION_COLUMN &&
            column_own_key(drawing_item(drawing, 1)->mention->column) != NULL &&
            drawing->parse->utterance->words[drawing_item(drawing, 1)->end - 1].pin != NULL)
            sketch->via = column_own_key(drawing->parse->items[++drawing->at]->mention->column);
        drawing->place = PLACE_MODIFIER;
        return TRUE;
    case ITEM_THEY:
        sketch->has_pronoun |=
            (sketch->head == NULL && sketch->subject == NULL) || drawing->parse->before != NULL;
        return drawing->parse->before != NULL || has_antecedent(drawing, word);
    case ITEM_ONLY:
        /* "Customers who only bought knives" says more than a filter can. */
        sketch->refers_back |=
            drawing->at == 0 || (drawing_item(drawing, 1)->kind == ITEM_END &&
                                 sketch->measures.len + sketch->groups.len == 0 && !sketch->asks_for_list);
        return drawing->parse->before != NULL || drawing_item(drawing, 1)->kind == ITEM_END ||
               item_is(drawing_item(drawing, -1), ITEM_COMMA, ITEM_STOP, ITEM_ASK, ITEM_IN) ||
               (drawing_item(drawing, 1)->kind == ITEM_CONDITION &&
                drawing_item(drawing, 1)->mention == NULL &&
                drawing->parse->utterance->words[drawing_item(drawing, 1)->start].kind == WORD_NUMBER) ||
               (drawing_item(drawing, 1)->kind == ITEM_CONDITION &&
                formula_is_aggregated(drawing_item(drawing, 1)->formula));
    case ITEM_INSTEAD:
        sketch->refers_back = TRUE;
        return drawing->parse->before != NULL;
    case ITEM_REMOVE:
        drawing->place = PLACE_REMOVED;
        return drawing->parse->before != NULL;
    case ITEM_VERSUS:
        sketch->compares = TRUE;
        if (drawing->place == PLACE_SHOWN || item_is(drawing_item(drawing, 1), ITEM_MEASURE))
            drawing_enter(drawing, PLACE_SHOWN);
        return TRUE;
    case ITEM_NOT:
        return draw_negation(drawing, word);
    default:
        return word->kind == ITEM_BOTH;
    }
}
