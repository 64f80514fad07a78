#include "base/array.h"
#include "catalog/people.h"
#include "planner/sketch/drawing.h"

const Item *
drawing_item(const Drawing *drawing, int offset)
{
    return parse_item(drawing->parse, drawing->at + offset);
}

void
drawing_add(const Drawing *drawing, List *list, gconstpointer item)
{
    *list = list_append(drawing->parse->arena, *list, item);
}

Clause *
drawing_open_clause(Drawing *drawing, gboolean is_negated)
{
    Clause clause = { is_negated, .is_part = drawing->in_predicate, .things = drawing->sketch->things };
    drawing->clause = arena_copy(drawing->parse->arena, &clause);
    drawing_add(drawing, &drawing->sketch->clauses, drawing->clause);
    return drawing->clause;
}

void
drawing_enter(Drawing *drawing, Place place)
{
    drawing->place = place;
    if (place != PLACE_MODIFIER)
        drawing->clause = sketch_main_clause(drawing->sketch);
}

gboolean
drawing_mention(Drawing *drawing, const Item *item)
{
    if (drawing->in_predicate && !drawing->clause->is_part)
        drawing_open_clause(drawing, FALSE);
    drawing_add(drawing, &drawing->clause->items, item);
    return TRUE;
}

/* The next item that is no function word. */
const Item *
drawing_next_content(const Drawing *drawing)
{
    int offset = 1;
    while (drawing_item(drawing, offset)->kind != ITEM_END && drawing_item(drawing, offset)->kind < ITEM_NOT)
        offset++;
    return drawing_item(drawing, offset);
}

guint
drawing_count_outputs(const Drawing *drawing)
{
    const Sketch *sketch = drawing->sketch;
    return sketch->shown.len + sketch->measures.len + sketch->groups.len + sketch->sorts.len +
           (sketch->share != NULL) + (sketch->change != NULL) + (sketch->rank != NULL) +
           (sketch->window != NULL) + sketch->wants_details + sketch->compares;
}

static gboolean
set_once(const Item **place, const Item *item)
{
    gboolean is_free = *place == NULL;
    *place = is_free ? item : *place;
    return is_free;
}

/* "Year over year growth" and "went up by how much" say one thing twice. */
static gboolean
draw_change(Drawing *drawing, const Item *item)
{
    Sketch *sketch = drawing->sketch;
    if (sketch->change == NULL || sketch->change->argument == CHANGE_ANY || item->argument == CHANGE_SERIES) {
        Item change = *item;
        change.descending = sketch->change != NULL && sketch->change->argument == CHANGE_DOWN;
        sketch->change = arena_copy(drawing->parse->arena, &change);
    }
    return TRUE;
}

static gboolean
draw_item(Drawing *drawing, const Item *item)
{
    Sketch *sketch = drawing->sketch;
    if (item->kind <= ITEM_NOT)
        return draw_function_word(drawing, item);
    if (drawing->place == PLACE_REMOVED) {
        drawing_add(drawing, &sketch->removed, item);
        return TRUE;
    }
    if (item == sketch->rank_by)
        return item->kind != ITEM_THING || drawing_mention(drawing, item);
    switch (item->kind) {
    case ITEM_THING:
        return draw_thing(drawing, item);
    case ITEM_ATTRIBUTE:
        return draw_attribute(drawing, item);
    case ITEM_MEASURE:
        return draw_measure(drawing, item);
    case ITEM_CONDITION:
        return (!item->is_verb || drawing_item(drawing, 1)->kind == ITEM_THING || draw_verb(drawing)) &&
               draw_condition(drawing, item);
    case ITEM_EVENT:
        /* "What have they bought" asks for something that it does not name. */
        if (item_is(drawing_item(drawing, -1), ITEM_BY, ITEM_PER) ||
            (item->argument == EVENT_BUYS && item_says(drawing->parse, item, "back") &&
             sketch->subject != NULL && !table_holds_people(sketch->subject->table)) ||
            (drawing_item(drawing, 1)->kind == ITEM_END && sketch->measures.len == 0 &&
             item_says(drawing->parse, drawing->parse->items[0], "what") &&
             item_is(parse_item(drawing->parse, 1), ITEM_DO, ITEM_WITH)))
            return FALSE;
        /* A "paying customer" is more than one who once paid. */
        if ((drawing_item(drawing, 1)->kind == ITEM_THING
                 ? drawing_item(drawing, -1)->kind != ITEM_THING
                 : drawing_item(drawing, -1)->kind == ITEM_IS && item_says(drawing->parse, item, "paying")) &&
            g_str_has_suffix(utterance_word(drawing->parse->utterance, item->start), "ing"))
            return FALSE;
        return (drawing_item(drawing, 1)->kind == ITEM_THING && sketch->subject == NULL && !sketch->asks_who
                    ? TRUE
                    : draw_verb(drawing)) &&
               drawing_mention(drawing, item);
    case ITEM_PERIOD:
        return item->period.kind != PERIOD_NONE && drawing_mention(drawing, item);
    case ITEM_GOING_BY:
        drawing_add(drawing, &sketch->times, item->formula);
        drawing_enter(drawing, PLACE_SHOWN);
        return item->formula != NULL;
    case ITEM_RANK:
        return draw_rank(drawing, item);
    case ITEM_NUMBER:
        return number_as_int(&item->number) > 0 && !item->number.is_ordinal && item->cost <= 2 &&
               set_once(&sketch->limit, item) &&
               (item_is(drawing_item(drawing, 1), ITEM_THING, ITEM_CONDITION) ||
                drawing->parse->before != NULL) &&
               sketch->subject == NULL && sketch->measures.len == 0 &&
               item_is(drawing_item(drawing, -1), ITEM_OF, ITEM_ASK, ITEM_WHICH, ITEM_ONLY, ITEM_INSTEAD) ==
                   (drawing->at > 0);
    case ITEM_SORT:
        drawing_enter(
            drawing, item_is(drawing_item(drawing, 1), ITEM_THING, ITEM_ATTRIBUTE, ITEM_CONDITION, ITEM_OF) &&
                             sketch->head == NULL && sketch->measures.len == 0 &&
                             !item_says(drawing->parse, item, "by")
                         ? PLACE_SHOWN
                         : PLACE_SORT);
        return TRUE;
    case ITEM_DIRECTION:
        return draw_direction(drawing, item);
    case ITEM_SHARE:
        /* A "market share" is no share of the markets. */
        if (drawing_item(drawing, -1)->kind == ITEM_THING && !drawing_item(drawing, -1)->is_plural &&
            !drawing_item(drawing, -1)->is_implied && drawing_item(drawing, -1)->end == item->start &&
            item_says(drawing->parse, item, "share") && drawing_item(drawing, 1)->kind != ITEM_OF &&
            sketch->groups.len == 0)
            return FALSE;
        return sketch->share != NULL || set_once(&sketch->share, item);
    case ITEM_CHANGE:
        return draw_change(drawing, item);
    case ITEM_EARLIER:
        return set_once(&sketch->earlier, item) &&
               (!item->argument || item_is(drawing_item(drawing, -1), ITEM_VERSUS, ITEM_THAN));
    case ITEM_WINDOW:
        return set_once(&sketch->window, item) || sketch->window->argument == item->argument;
    case ITEM_NEW:
        return (set_once(&sketch->novelty, item) || (item->time == NULL && sketch->novelty->time == NULL)) &&
               !drawing->clause->is_negated;
    case ITEM_DISTINCT:
        return sketch->is_distinct =
                   item_is(drawing_item(drawing, 1), ITEM_THING, ITEM_ATTRIBUTE, ITEM_CONDITION);
    case ITEM_DETAILS:
        return sketch->wants_details = TRUE;
    case ITEM_ALL_ROWS:
        return sketch->wants_all_rows = TRUE;
    case ITEM_BANDS:
        for (guint i = 0; i < drawing->parse->count; i++) {
            if (drawing->parse->items[i]->formula != NULL &&
                drawing->parse->items[i]->formula->op == OP_BUCKET)
                return TRUE;
        }
        return FALSE;
    case ITEM_UNUSABLE:
        drawing->parse->objection = arena_printf(
            drawing->parse->arena, "The term “%s” is defined in a way that only a model can use.",
            item->mention->term->name);
        return FALSE;
    default:
        return FALSE;
    }
}

gboolean
sketch_draw(Parse *parse, Sketch *sketch)
{
    *sketch = (Sketch){ parse };
    Drawing drawing = { sketch, parse };
    drawing_open_clause(&drawing, FALSE);
    for (; drawing.at < parse->count; drawing.at++) {
        if (!draw_item(&drawing, parse->items[drawing.at])) {
            sketch->misfit = parse_item(parse, drawing.at);
            return FALSE;
        }
    }
    FOR_EACH (const Clause, clause, &sketch->clauses) {
        if (clause->is_negated && clause->items.len == 0 && clause->test == NULL)
            return FALSE;
    }
    return parse->count > 0 && drawing_count_outputs(&drawing) >= drawing.outputs_needed &&
           (drawing.place != PLACE_GROUP || sketch->groups.len > 0);
}
