/* Finds what is ranked or sorted, and by what. */
#include "english/words.h"
#include "planner/sketch/drawing.h"
#include "planner/traits.h"
#include "semantic/paths.h"

static gboolean
could_rank_by(const Drawing *drawing, const Item *item)
{
    const Sketch *sketch = drawing->sketch;
    const Item *noun = sketch->ranked != NULL ? sketch->ranked : sketch->head;
    if (item->kind == ITEM_THING)
        return item->is_plural && noun != NULL && noun->table != NULL &&
               (noun->kind == ITEM_ATTRIBUTE ||
                !path_leads_to_one(drawing->parse->context, noun->table, item->table));
    return item->kind == ITEM_MEASURE || item->kind == ITEM_CHANGE ||
           (item->kind == ITEM_ATTRIBUTE && !item->is_series &&
            (formula_is_quantity(drawing->parse->context, item->formula) ||
             formula_is_time(drawing->parse->context, item->formula)));
}

/* "By" groups, ranks, sorts, or names who did something. */
gboolean
draw_by(Drawing *drawing)
{
    Sketch *sketch = drawing->sketch;
    int offset = 1;
    while (item_is(drawing_item(drawing, offset), ITEM_CONDITION, ITEM_PERIOD, ITEM_NEW) ||
           (drawing_item(drawing, offset)->kind == ITEM_THING &&
            drawing_item(drawing, offset)->argument == THING_MODIFIER))
        offset++;
    const Item *noun = drawing_item(drawing, offset);
    const Item *before = drawing_item(drawing, -1);
    /* In "by level", the next word was no filler. */
    if (drawing_item(drawing, 1)->kind == ITEM_END &&
        !utterance_has(drawing->parse->utterance, drawing_item(drawing, 0)->end, "|?|."))
        return FALSE;
    if (item_is(drawing_item(drawing, 1), ITEM_ASK, ITEM_THAT, ITEM_WHICH, ITEM_WHEN) &&
        !utterance_has(drawing->parse->utterance, drawing_item(drawing, 1)->start, "what"))
        return FALSE;
    if (drawing_item(drawing, 1)->kind == ITEM_PERIOD &&
        !item_is(noun, ITEM_THING, ITEM_MEASURE, ITEM_ATTRIBUTE))
        return FALSE;
    if (item_is(noun, ITEM_FROM, ITEM_DIRECTION) && !noun->argument &&
        !item_is(drawing_item(drawing, offset + 1), ITEM_OF, ITEM_ATTRIBUTE, ITEM_MEASURE))
        return FALSE;
    gboolean is_ranking =
        sketch->rank != NULL && sketch->rank_by == NULL &&
        (sketch->rank->formula == NULL ||
         ((sketch->rank->owner == NULL || sketch->rank->owner->kind == ITEM_EVENT) && noun->formula != NULL &&
          noun->kind != ITEM_THING && formula_is_quantity(drawing->parse->context, noun->formula)));
    gboolean reranks =
        drawing->parse->before != NULL && sketch->head == NULL &&
        (noun->kind == ITEM_MEASURE ||
         (noun->kind == ITEM_ATTRIBUTE && drawing->parse->before->limit > 0 &&
          drawing->parse->before->table == NULL && noun->formula->op == OP_COLUMN &&
          formula_is_quantity(drawing->parse->context, noun->formula) && formula_adds_up(noun->formula)));
    if (drawing->place == PLACE_SORT || reranks)
        return TRUE;
    if (parse_item(drawing->parse, 0)->kind == ITEM_SORT && sketch->sorts.len == 0 && sketch->head != NULL) {
        drawing_enter(drawing, PLACE_SORT);
        return TRUE;
    }
    if (is_ranking && could_rank_by(drawing, noun) && noun->kind != ITEM_CHANGE) {
        sketch->rank_by = noun;
        drawing_enter(drawing, PLACE_MODIFIER);
        return TRUE;
    }
    gboolean is_agent =
        (item_is(before, ITEM_EVENT, ITEM_VERB) || before->is_verb) &&
        (offset > 1 || noun->is_plural || (before->kind == ITEM_THING && noun->table == before->table));
    is_agent |=
        (noun->kind == ITEM_THING ||
         (noun->kind == ITEM_ATTRIBUTE && before->kind == ITEM_VERB && sketch->measures.len == 0)) &&
        ((noun->is_plural &&
          word_is_participle(utterance_word(drawing->parse->utterance, drawing_item(drawing, 0)->start - 1 -
                                                                           (before->kind == ITEM_IN)))) ||
         utterance_has(drawing->parse->utterance, drawing_item(drawing, 0)->end, "all|the|a|an|any|some") ||
         (item_is(drawing_item(drawing, offset + 1), ITEM_WHO, ITEM_THAT, ITEM_NAMED, ITEM_WITH) &&
          (sketch->measures.len == 0 ||
           word_is_participle(utterance_word(drawing->parse->utterance, before->end - 1)))));
    gboolean is_named = (offset > 1 && drawing_item(drawing, offset - 1)->kind == ITEM_CONDITION &&
                         drawing_item(drawing, offset - 1)->mention != NULL &&
                         drawing_item(drawing, offset - 1)->mention->kind == MENTION_VALUE) ||
                        (drawing_item(drawing, offset + 1)->kind == ITEM_CONDITION &&
                         drawing_item(drawing, offset + 1)->table == noun->table && noun->kind == ITEM_THING);
    if (noun->kind == ITEM_MEASURE && sketch->measures.len == 0 && sketch->head != NULL) {
        drawing_add(drawing, &sketch->sorts, arena_copy(drawing->parse->arena, &(SortWish){ noun }));
        drawing_enter(drawing, PLACE_SHOWN);
    } else if (is_agent || is_named || !item_is(noun, ITEM_THING, ITEM_ATTRIBUTE) ||
               (drawing->clause->is_negated && before->is_verb)) {
        drawing_enter(drawing, PLACE_MODIFIER);
    } else {
        sketch->is_breakdown = TRUE;
        drawing_enter(drawing, PLACE_GROUP);
    }
    return TRUE;
}

static gboolean
is_qualified(const Parse *parse, guint index)
{
    for (guint near = index - 1; near != index + 3; near++) {
        const Item *other = parse_item(parse, near);
        if (other->kind == ITEM_CONDITION && other->table == parse->items[index]->table &&
            other->mention != NULL && other->mention->kind == MENTION_VALUE &&
            (other->mention->column->roles & ROLE_LABEL))
            return TRUE;
    }
    return FALSE;
}

/* In "customers in the country with the most orders" it is the country. A named row, such as the Sales
 * department, is not. */
static const Item *
noun_before_rank(const Drawing *drawing)
{
    const Sketch *sketch = drawing->sketch;
    for (guint i = drawing->at; i-- > 0;) {
        const Item *item = drawing->parse->items[i];
        if (item == sketch->subject || item == sketch->head || list_has(sketch->shown, item))
            break;
        if (item->kind == ITEM_THING && item->argument == THING_PLAIN && !item->is_verb &&
            !list_has(sketch->groups, item) && !is_qualified(drawing->parse, i) &&
            item->table != sketch->rank->table && !item->is_plural &&
            !word_is_participle(utterance_word(drawing->parse->utterance, item->end - 1)))
            return item;
    }
    gboolean is_counted =
        sketch->subject != NULL &&
        (sketch->subject->argument == THING_COUNTED ||
         (sketch->rank->table == sketch->subject->table && formula_is_aggregated(sketch->rank->formula)));
    gboolean only_owns = sketch->head != NULL && sketch->head->owner == sketch->subject &&
                         sketch->shown.len == 1 && sketch->head->formula->op == OP_COLUMN &&
                         !column_identifies_rows(sketch->head->formula->column);
    return sketch->subject != NULL && !is_counted && !only_owns ? sketch->subject : sketch->head;
}

gboolean
draw_rank(Drawing *drawing, const Item *rank)
{
    Sketch *sketch = drawing->sketch;
    if (sketch->rank != NULL || drawing->clause->is_negated ||
        (item_says(drawing->parse, drawing_item(drawing, -1), "at") &&
         utterance_has(drawing->parse->utterance, rank->start, "least|most")) ||
        (rank->formula == NULL && rank->argument == RANK_TIME &&
         item_is(drawing_item(drawing, 1), ITEM_COMMA, ITEM_AND)))
        return FALSE;
    sketch->rank = rank;
    int offset = 1;
    while (item_is(drawing_item(drawing, offset), ITEM_CONDITION, ITEM_NEW, ITEM_CHANGE) ||
           (drawing_item(drawing, offset)->kind == ITEM_THING &&
            drawing_item(drawing, offset)->argument == THING_MODIFIER))
        offset++;
    const Item *next = drawing_item(drawing, offset);
    if (rank->formula == NULL && rank->argument <= RANK_EXTREME && drawing_item(drawing, 1)->is_verb &&
        drawing_item(drawing, 1)->kind == ITEM_CONDITION && rank->count == 0)
        return FALSE;
    if (rank->formula != NULL && rank->owner == NULL && next->kind == ITEM_ATTRIBUTE &&
        formula_is_quantity(drawing->parse->context, next->formula))
        return FALSE;
    drawing->awaits_ranked = (next->kind == ITEM_THING && next->argument == THING_PLAIN) ||
                             (next->kind == ITEM_ATTRIBUTE && !next->is_series);
    if (!drawing->awaits_ranked && rank->formula == NULL && rank->argument == RANK_TIME && rank->count == 0 &&
        sketch->measures.len > 0)
        return FALSE;
    if (!drawing->awaits_ranked)
        sketch->ranked = noun_before_rank(drawing);
    drawing->clause = sketch_main_clause(sketch);
    drawing->place =
        drawing->awaits_ranked && sketch->head == NULL && sketch->measures.len == 0 && sketch->subject == NULL
            ? PLACE_SHOWN
            : PLACE_MODIFIER;
    return TRUE;
}

gboolean
draw_direction(Drawing *drawing, const Item *direction)
{
    Sketch *sketch = drawing->sketch;
    int offset = 1;
    while (item_is(drawing_item(drawing, offset), ITEM_SORT, ITEM_OF, ITEM_BY))
        offset++;
    gboolean leads =
        item_is(drawing_item(drawing, offset), ITEM_ATTRIBUTE, ITEM_MEASURE) && direction->formula == NULL;
    SortWish *last = (SortWish *)list_at(sketch->sorts, sketch->sorts.len - 1);
    drawing->direction = leads ? direction : NULL;
    if (leads)
        drawing_enter(drawing, PLACE_SORT);
    else if (last != NULL && last->direction == NULL &&
             (direction->formula == NULL ||
              (last->item != NULL && formula_equal(direction->formula, last->item->formula))))
        last->direction = direction;
    else
        drawing_add(drawing, &sketch->sorts,
                    arena_copy(drawing->parse->arena,
                               (&(SortWish){ direction->formula != NULL ? direction : NULL, direction })));
    return TRUE;
}
