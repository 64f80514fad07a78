/* Opens and continues clauses, at negations, conditions and conjunctions. */
#include "base/array.h"
#include "planner/sketch/drawing.h"
#include "semantic/paths.h"

/* "… in May but not in June" repeats the verb. */
static void
continue_clause(Drawing *drawing, const Clause *before, gboolean is_negated)
{
    Clause *clause = drawing_open_clause(drawing, is_negated);
    clause->things = before != sketch_main_clause(drawing->sketch) ? before->things : clause->things;
    FOR_EACH (const Item, item, &before->items) {
        if (drawing_next_content(drawing)->kind != ITEM_EVENT &&
            drawing_next_content(drawing)->kind != ITEM_THING && !drawing_next_content(drawing)->is_verb &&
            !(drawing_next_content(drawing)->kind == ITEM_CONDITION &&
              drawing_next_content(drawing)->formula->op == OP_TERM && item->kind == ITEM_CONDITION) &&
            (item->kind == ITEM_EVENT || (item->kind == ITEM_CONDITION && item->is_verb) ||
             (drawing_next_content(drawing)->kind == ITEM_PERIOD &&
              item_is(item, ITEM_THING, ITEM_CONDITION) && item != drawing->sketch->subject &&
              drawing->sketch->subject != NULL && item->table != NULL &&
              !path_leads_to_one(drawing->parse->context, drawing->sketch->subject->table, item->table))))
            drawing_add(drawing, &clause->items, item);
    }
}

static gboolean
has_related_rows(const Drawing *drawing)
{
    FOR_EACH (const Item, item, &drawing->clause->items) {
        if (item->kind == ITEM_EVENT ||
            (item->kind == ITEM_THING && item != drawing->sketch->subject && item->argument == THING_PLAIN))
            return TRUE;
    }
    return FALSE;
}

gboolean
draw_negation(Drawing *drawing, const Item *word)
{
    const Item *next = drawing_next_content(drawing);
    gboolean continues =
        item_is(drawing_item(drawing, -1 - item_is(drawing_item(drawing, -1), ITEM_WITH, ITEM_DO, ITEM_IS)),
                ITEM_BUT, ITEM_AND);
    gboolean is_exception = !word->argument && !continues &&
                            !item_is(drawing_item(drawing, -1), ITEM_DO, ITEM_WITH) &&
                            next->kind == ITEM_CONDITION;
    /* "Orders of products that are not knives" denies the knife, and not the order. */
    if (is_exception && has_related_rows(drawing) && !formula_is_aggregated(next->formula) &&
        next->time == NULL) {
        while (drawing_item(drawing, 0) != next)
            drawing->at++;
        Item negated = *next;
        negated.formula = formula_not(drawing->parse->arena, next->formula);
        negated.all_values = FALSE;
        return drawing_mention(drawing, arena_copy(drawing->parse->arena, &negated));
    }
    if (continues && drawing->at > 1)
        continue_clause(drawing,
                        (const Clause *)list_at(drawing->sketch->clauses, drawing->sketch->clauses.len - 1),
                        TRUE);
    else
        drawing_open_clause(drawing, TRUE);
    drawing->clause->denies_any = word->argument;
    if (next->kind != ITEM_CONDITION || drawing->place != PLACE_SHOWN || drawing->sketch->head != NULL ||
        drawing->sketch->subject != NULL)
        drawing->place = PLACE_MODIFIER;
    return item_is(next, ITEM_CONDITION, ITEM_THING, ITEM_EVENT, ITEM_PERIOD, ITEM_ATTRIBUTE, ITEM_MEASURE);
}

gboolean
draw_condition(Drawing *drawing, const Item *item)
{
    /* A product "with the wok" is no wok, nor are the boats that "Marlin has", or those "under Ada", that
     * one. */
    const Item *subject = drawing->sketch->subject;
    gboolean names_subject =
        subject != NULL && item->table == subject->table && item->mention != NULL &&
        item->mention->kind == MENTION_VALUE && (item->mention->column->roles & ROLE_LABEL) &&
        item->start == item->mention->start && formula_find(item->formula, OP_COLUMN)->entity.via.len == 0 &&
        subject->start < item->start;
    if (names_subject && item_is(drawing_item(drawing, -1), ITEM_WITH, ITEM_DO) &&
        drawing_item(drawing, 1)->kind != ITEM_IS && !item_is(drawing_item(drawing, 1), ITEM_IN))
        return FALSE;
    if (names_subject && item_says(drawing->parse, drawing_item(drawing, -1), "under"))
        return FALSE;
    const Item *noun = drawing_item(drawing, 1);
    /* "Open invoices" have nothing to do with open tickets. */
    if (noun->kind == ITEM_THING && item->mention != NULL && item->mention->omits_table &&
        item->mention->term != NULL && noun->start >= item->end && item->table != NULL &&
        !path_leads_to_one(drawing->parse->context, noun->table, item->table) &&
        !path_leads_to_one(drawing->parse->context, item->table, noun->table))
        return FALSE;
    /* In "the album Peat", it is no other thing's name. */
    const Item *named = drawing_item(drawing, -1);
    if (named->kind == ITEM_THING && !named->is_plural && !named->is_verb && named->end == item->start &&
        item_is_value(item) && named->table != item->table)
        drawing->parse->cost += 2;
    /* "Statistics courses" are likelier in that department than are their students. */
    if (noun->kind == ITEM_THING && !noun->is_verb && item->table != NULL && item->mention != NULL &&
        item->mention->kind == MENTION_VALUE && !item->is_verb && noun->table != item->table)
        drawing->parse->cost += path_leads_to_one(drawing->parse->context, noun->table, item->table) ? 1 : 2;
    /* "Per 1000 views" and "for each of the chains" name no group. */
    if (item_is(drawing_item(drawing, -1), ITEM_PER, ITEM_EACH) && item->formula->op != OP_IN &&
        !item->contrasts && !item_is(noun, ITEM_THING, ITEM_ATTRIBUTE, ITEM_CONDITION))
        return FALSE;
    /* "In each of India and China" also makes groups. */
    if (drawing_item(drawing, -1)->kind == ITEM_EACH && item->formula->op == OP_IN) {
        Item group = {
            ITEM_ATTRIBUTE,      0, item->start, item->end, .formula = formula_arg(item->formula, 0),
            .table = item->table
        };
        drawing_add(drawing, &drawing->sketch->groups, arena_copy(drawing->parse->arena, &group));
        drawing->place = PLACE_SHOWN;
    }
    if (!formula_is_aggregated(item->formula)) {
        /* A noun before the verb is no part of what is denied: "non-active customers". */
        gboolean is_adjective = drawing->place == PLACE_SHOWN && drawing->clause->is_negated;
        drawing_mention(drawing, item);
        if (is_adjective)
            drawing->clause = sketch_main_clause(drawing->sketch);
        return TRUE;
    }
    Clause *before = drawing->clause;
    Clause *clause = before->is_negated && before->items.len == 0 && before->test == NULL
                         ? before
                         : drawing_open_clause(drawing, FALSE);
    clause->test = item;
    /* In "placed more than 5 orders" and "rented a comedy at least twice", the verb is a part of the test. */
    for (guint i = 0; clause != before && before->test == NULL && i < before->items.len; i++) {
        const Item *event = before->items.pdata[i];
        if (event->kind != ITEM_EVENT &&
            !(event->is_verb && event->table != NULL && item->table != NULL &&
              path_leads_to_one(drawing->parse->context, event->table, item->table) &&
              (drawing->sketch->subject == NULL || event->table != drawing->sketch->subject->table ||
               event->table == item->table)))
            continue;
        clause->items = (List){ before->items.pdata + i, before->items.len - i };
        clause->is_negated = before->is_negated;
        before->items.len = i;
    }
    drawing->place = PLACE_MODIFIER;
    return TRUE;
}

gboolean
draw_conjunction(Drawing *drawing, const Item *word)
{
    const Item *next = drawing_item(drawing, 1);
    const Item *before = drawing_item(drawing, -1);
    if (word->kind == ITEM_ALSO && item_says(drawing->parse, word, "with") &&
        item_is(before, ITEM_EVENT, ITEM_VERB))
        return FALSE;
    drawing->sketch->adds |= word->kind == ITEM_ALSO;
    drawing->sketch->refers_back |=
        drawing->at == 0 || (word->kind == ITEM_ALSO && item_says(drawing->parse, word, "also|too") &&
                             drawing->sketch->things.len == 0);
    gboolean is_listed = item_is(next, ITEM_ATTRIBUTE, ITEM_THING, ITEM_MEASURE, ITEM_AND) || next->is_owned;
    if (drawing->place == PLACE_GROUP || drawing->place == PLACE_SORT) {
        if (!is_listed || next->is_owned ||
            (drawing->place == PLACE_GROUP &&
             (next->kind == ITEM_MEASURE ||
              (word->kind == ITEM_COMMA && drawing->sketch->measures.len + drawing->sketch->shown.len == 0))))
            drawing_enter(drawing, PLACE_SHOWN);
        return TRUE;
    }
    if (drawing->at > 0 && before->end > 0 && drawing->parse->utterance->words[before->end - 1].closes &&
        word->kind == ITEM_AND) {
        drawing->clause = sketch_main_clause(drawing->sketch);
        return TRUE;
    }
    /* "Except A and B" leaves out both. */
    if (drawing->clause->is_negated && before->kind == ITEM_CONDITION && next->kind == ITEM_CONDITION &&
        word->kind == ITEM_AND && !has_related_rows(drawing)) {
        if (next->mention != NULL && next->mention->start == next->start)
            drawing_open_clause(drawing, TRUE);
        else
            drawing->clause = sketch_main_clause(drawing->sketch);
        return TRUE;
    }
    gboolean opens_clause =
        word->kind != ITEM_COMMA &&
        (item_is(next, ITEM_EVENT, ITEM_VERB, ITEM_WITH, ITEM_DO, ITEM_WHO, ITEM_THAT, ITEM_IS, ITEM_ALSO) ||
         (word->kind == ITEM_BUT && next->kind != ITEM_NOT));
    gboolean repeats = drawing_next_content(drawing)->kind == ITEM_PERIOD && before->kind == ITEM_PERIOD &&
                       has_related_rows(drawing) && drawing->sketch->change == NULL;
    /* "… whose price is over 5 and whose colour is red" goes on about the same rows. */
    const Item *said = drawing_next_content(drawing);
    if (opens_clause && !drawing->clause->is_negated && drawing->clause->test == NULL &&
        before->kind == ITEM_CONDITION && said->kind == ITEM_CONDITION && said->table == before->table &&
        !formula_equal(formula_arg(said->formula, 0), formula_arg(before->formula, 0)) && !said->is_verb)
        return TRUE;
    if ((opens_clause && drawing_next_content(drawing)->kind != ITEM_NOT && drawing->at > 0) || repeats)
        continue_clause(drawing, drawing->clause, FALSE);
    else if (is_listed &&
             (next->kind != ITEM_THING || next->is_owned ||
              ((before == drawing->sketch->subject ||
                (before->kind == ITEM_VERB && drawing_item(drawing, -2) == drawing->sketch->subject)) &&
               word->kind != ITEM_BUT) ||
              list_has(drawing->sketch->shown, before) || drawing->place == PLACE_SHOWN))
        drawing_enter(drawing, PLACE_SHOWN);
    else if (word->kind == ITEM_COMMA || (drawing->clause->is_negated && next->kind != ITEM_THING))
        drawing->clause = sketch_main_clause(drawing->sketch);
    return TRUE;
}
