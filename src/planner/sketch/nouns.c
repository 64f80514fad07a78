/* Gives things, attributes and measures their parts: shown, grouped by, sorted by, or only mentioned. */
#include "base/array.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "planner/sketch/drawing.h"
#include "planner/traits.h"
#include "semantic/paths.h"

static gboolean
draw_group(Drawing *drawing, const Item *item)
{
    /* In "a monthly gift" it is a kind of gift. */
    if (item->is_series && drawing_item(drawing, 1)->kind == ITEM_THING &&
        !drawing_item(drawing, 1)->is_plural &&
        utterance_has(drawing->parse->utterance, item->start - 1, "a|their"))
        return FALSE;
    if (item->is_series && item->is_owned)
        return FALSE;
    /* In "quarterly trend" the first word says all. */
    for (guint i = 0; item->is_series && item->is_implied && i < drawing->parse->count; i++) {
        const Item *other = drawing->parse->items[i];
        if ((!other->is_implied && other->formula != NULL && other->formula->op == OP_GRAIN) ||
            (other->kind == ITEM_CHANGE && other->argument == CHANGE_SERIES))
            return TRUE;
    }
    drawing_add(drawing, &drawing->sketch->groups, item);
    if (!item_is(drawing_item(drawing, 1), ITEM_AND, ITEM_COMMA) && !item->is_series)
        drawing->place = PLACE_SHOWN;
    return TRUE;
}

static gboolean
draw_sort_key(Drawing *drawing, const Item *item)
{
    SortWish wish = { item, drawing->direction };
    drawing_add(drawing, &drawing->sketch->sorts, arena_copy(drawing->parse->arena, &wish));
    return TRUE;
}

static void
note_ranked(Drawing *drawing, const Item *noun)
{
    if (drawing->awaits_ranked)
        drawing->sketch->ranked = noun;
    drawing->awaits_ranked = FALSE;
}

/* "The names of countries" are likelier the countries' own than those of any other table. */
static void
weigh_ownership(Drawing *drawing, const Item *thing)
{
    FOR_EACH (const Item, shown, &drawing->sketch->shown) {
        if (shown->table != NULL && shown->table != thing->table && shown->owner == NULL)
            drawing->parse->cost +=
                (path_leads_to_one(drawing->parse->context, thing->table, shown->table) ? 1 : 4) +
                (shown->mention != NULL && !shown->mention->is_whole ? 4 : 0);
    }
}

/* In "staff in a team with staff who…" and "a shop that… and a shop with…", the second are other rows. */
static gboolean
names_other_rows(const Drawing *drawing, const Item *thing)
{
    const List *things = &drawing->sketch->things;
    const Item *last = list_at(*things, things->len - 1);
    gboolean is_described = item_is(drawing_item(drawing, 1), ITEM_WITH, ITEM_WHO, ITEM_THAT) &&
                            thing->argument == THING_PLAIN && !thing->is_implied;
    FOR_EACH (const Item, earlier, things) {
        gboolean is_same =
            formula_equal(earlier->formula, thing->formula) && earlier->argument == THING_PLAIN;
        if (is_same && is_described &&
            (earlier != last
                 ? earlier == drawing->sketch->subject && drawing_item(drawing, -1)->kind == ITEM_WITH
                 : drawing_item(drawing, -1)->kind == ITEM_AND && earlier != drawing->sketch->subject))
            return TRUE;
    }
    return FALSE;
}

gboolean
draw_thing(Drawing *drawing, const Item *thing)
{
    Sketch *sketch = drawing->sketch;
    /* "Reports" alone is not "reports to". */
    gboolean is_cut_short = !thing->is_verb && thing->mention != NULL && thing->mention->column != NULL &&
                            name_ends_in(thing->mention->column->name, "to|by") &&
                            item_is(drawing_item(drawing, 1), ITEM_TO, ITEM_BY);
    if (is_cut_short || names_other_rows(drawing, thing) ||
        (table_is_junction(thing->table) && thing->mention != NULL && !thing->mention->is_whole &&
         drawing->place == PLACE_SHOWN && thing->argument == THING_PLAIN))
        return FALSE;
    drawing_add(drawing, &sketch->things, thing);
    if (thing->argument == THING_COUNTED && sketch->subject == NULL && sketch->head == NULL &&
        drawing->place == PLACE_SHOWN)
        sketch->subject = thing;
    /* In "store 1 rentals" the store only says whose they are. */
    gboolean is_owner =
        drawing_item(drawing, 1)->start == thing->start && drawing_item(drawing, 1)->kind == ITEM_CONDITION &&
        drawing_item(drawing, 2)->kind == ITEM_THING && drawing_item(drawing, 1)->table == thing->table;
    if (thing->argument != THING_PLAIN || is_owner || (thing->is_verb && sketch->subject != NULL))
        return drawing_mention(drawing, thing);
    if (drawing->place == PLACE_GROUP)
        return draw_group(drawing, thing);
    if (drawing->place == PLACE_SORT)
        return draw_sort_key(drawing, thing);
    gboolean was_awaited = drawing->awaits_ranked;
    note_ranked(drawing, thing);
    int joint = -1;
    while ((item_is(drawing_item(drawing, joint), ITEM_CONDITION, ITEM_NEW) ||
            drawing_item(drawing, joint)->is_series ||
            ((thing->is_owned || drawing_item(drawing, joint - 1)->kind == ITEM_AND) &&
             drawing_item(drawing, joint)->kind == ITEM_PERIOD)) &&
           drawing->clause->test == NULL)
        joint--;
    joint = drawing_item(drawing, joint)->kind == ITEM_COMMA &&
                    (sketch->groups.len == 0 || item_is(drawing_item(drawing, 1), ITEM_ONLY) ||
                     drawing_item(drawing, 1)->kind == ITEM_END)
                ? -1
                : joint;
    gboolean is_first = sketch->subject == NULL && !drawing->clause->is_negated && !thing->is_verb &&
                        !(thing->is_owned &&
                          (sketch->groups.len > 0 || (drawing->parse->before != NULL && !thing->is_plural)));
    gboolean owns_shown = sketch->head != NULL && sketch->head->kind == ITEM_ATTRIBUTE &&
                          item_is(drawing_item(drawing, -1), ITEM_OF, ITEM_IN, ITEM_CONDITION, ITEM_RANK,
                                  ITEM_NEW, ITEM_DO, ITEM_IS, ITEM_WITH);
    /* "Store 1" in "revenue at store 1" is no more asked for than a city would be. */
    gboolean is_named = drawing_item(drawing, 1)->kind == ITEM_CONDITION &&
                        drawing_item(drawing, 1)->table == thing->table &&
                        drawing_item(drawing, 1)->start == thing->start;
    is_named |= drawing_item(drawing, 1)->kind == ITEM_CONDITION &&
                drawing_item(drawing, 1)->table == thing->table && !thing->is_plural &&
                drawing_item(drawing, 2)->kind == ITEM_ATTRIBUTE;
    /* "What did customers spend" asks for one figure. */
    is_named |= drawing_item(drawing, joint)->kind == ITEM_DO &&
                drawing_item(drawing, 1)->kind == ITEM_MEASURE && sketch->head == NULL;
    if (drawing->place == PLACE_SHOWN && !thing->is_verb &&
        (sketch->measures.len == 0 || was_awaited ||
         item_is(drawing_item(drawing, joint), ITEM_AND, ITEM_COMMA, ITEM_ALSO, ITEM_VERSUS, ITEM_WHICH)) &&
        (sketch->shown.len == 0 || thing->is_owned ||
         item_is(drawing_item(drawing, joint), ITEM_AND, ITEM_COMMA, ITEM_ALSO, ITEM_VERSUS, ITEM_WITH,
                 ITEM_WHICH, ITEM_CONDITION, ITEM_OR)) &&
        !(is_named && (parse_find(drawing->parse, ITEM_MEASURE) != NULL ||
                       drawing_item(drawing, 2)->kind == ITEM_ATTRIBUTE))) {
        drawing_add(drawing, &sketch->shown, thing);
        sketch->head = sketch->head != NULL ? sketch->head : thing;
        sketch->subject = is_first ? thing : sketch->subject;
        return TRUE;
    }
    /* "The best paid in their department" compares within groups that it does not name. */
    if (thing->is_owned && thing->formula->entity.via.len == 0 && drawing_item(drawing, -1)->kind == ITEM_IN)
        return FALSE;
    if (is_first && owns_shown && sketch->measures.len == 0 && drawing->clause->test == NULL) {
        if (drawing_item(drawing, -1)->kind != ITEM_WITH)
            weigh_ownership(drawing, thing);
        const Path *path = sketch->head->table != NULL ? path_find(drawing->parse->context, thing->table,
                                                                   (Entity){ sketch->head->table })
                                                       : NULL;
        sketch->subject = path != NULL &&
                                  (path->hops.len == 0 || drawing_item(drawing, -1)->kind != ITEM_WITH) &&
                                  !path->fans_out
                              ? thing
                              : NULL;
    }
    return drawing_mention(drawing, thing);
}

gboolean
draw_attribute(Drawing *drawing, const Item *item)
{
    Sketch *sketch = drawing->sketch;
    const Item *before = drawing_item(drawing, -1);
    if (item->owner != NULL)
        drawing_add(drawing, &sketch->things, item->owner);
    /* Two columns in a row are likelier one name that the source lacks. */
    if ((item_is(before, ITEM_ATTRIBUTE, ITEM_MEASURE) ||
         (before->kind == ITEM_THING && before->argument == THING_COUNTED)) &&
        !before->is_series && !item->is_series && before->end == item->start && !item->is_verb)
        return FALSE;
    if (before->kind == ITEM_OF && drawing_item(drawing, -2)->kind == ITEM_ATTRIBUTE &&
        !drawing_item(drawing, -2)->is_series)
        return FALSE;
    /* A verb names no column: "shipped" is not the days to ship. */
    if (item->is_verb && !sketch->asks_when && drawing_item(drawing, 1)->kind != ITEM_OF &&
        !item_is(before, ITEM_BY, ITEM_PER, ITEM_EACH, ITEM_AND, ITEM_COMMA, ITEM_ASK))
        return FALSE;
    FOR_EACH (const Item, other, &sketch->shown) {
        if (formula_equal(other->formula, item->formula) && drawing->place == PLACE_SHOWN &&
            before->kind != ITEM_ASK)
            return FALSE;
    }
    if (drawing->place == PLACE_GROUP || item->is_series)
        return draw_group(drawing, item);
    if (drawing->place == PLACE_SORT)
        return draw_sort_key(drawing, item);
    /* A flag that stands after a verb is tested, and not shown. */
    if (drawing->place == PLACE_MODIFIER && item->formula->op == OP_COLUMN &&
        profile_of(drawing->parse->context->registry, item->formula->column)->type == TYPE_BOOLEAN &&
        !item->is_owned && drawing_item(drawing, -2)->kind == ITEM_IS)
        return FALSE;
    gboolean was_awaited = drawing->awaits_ranked;
    note_ranked(drawing, item);
    gboolean is_asked = (sketch->asks_when && formula_is_time(drawing->parse->context, item->formula)) ||
                        item->is_owned || was_awaited ||
                        (sketch->head == NULL && sketch->measures.len == 0 && sketch->subject == NULL &&
                         !drawing->clause->is_negated) ||
                        before->kind == ITEM_WHICH;
    /* "Staff with job title" shows it, and "staff with a job title" picks them. */
    is_asked |=
        item_says(drawing->parse, before, "with|/|w") &&
        (before->end == item->start || item->owner != NULL) && sketch->measures.len == 0 &&
        sketch->head != NULL && sketch->share == NULL && !drawing->clause->is_negated &&
        !item_is(drawing_item(drawing, 1), ITEM_OF, ITEM_IS, ITEM_CONDITION, ITEM_THING, ITEM_IN) &&
        !item->is_verb &&
        !(item->formula->op == OP_COLUMN && column_is_called(item->formula->column, "stock|inventory"));
    /* What "we have in stock" is no question about how much. */
    if (sketch->head == NULL && sketch->measures.len == 0 && item->end == item->start + 2 &&
        utterance_has(drawing->parse->utterance, item->start, "in"))
        return FALSE;
    if (drawing->place == PLACE_SHOWN || is_asked) {
        drawing_add(drawing, &sketch->shown, item);
        sketch->head = sketch->head != NULL ? sketch->head : item;
        if (sketch->subject == NULL && item->owner != NULL && sketch->measures.len == 0)
            sketch->subject = item->owner;
        drawing_enter(drawing, PLACE_SHOWN);
        return TRUE;
    }
    /* "Customers with an email", "products in stock": they have some. */
    if (item->formula->op != OP_COLUMN ||
        !item_says(drawing->parse, before, "with|has|have|had|having|got|in") ||
        column_identifies_rows(item->formula->column) ||
        utterance_has(drawing->parse->utterance, item->start - 1, "the") ||
        (before->kind == ITEM_IN && !column_is_called(item->formula->column, "stock|inventory")) ||
        item_is(drawing_item(drawing, 1), ITEM_OF, ITEM_FROM, ITEM_WITH, ITEM_THAT, ITEM_WHO, ITEM_CONDITION,
                ITEM_THING, ITEM_ATTRIBUTE))
        return FALSE;
    Item has_some = *item;
    has_some.is_implied = TRUE;
    return drawing_mention(drawing, arena_copy(drawing->parse->arena, &has_some));
}

/* "Revenue and the share of revenue", "orders and the running total of orders". */
static gboolean
names_measure_again(const Drawing *drawing, const Item *measure)
{
    const Item *first = list_at(drawing->sketch->measures, 0);
    return first != NULL && formula_equal(first->formula, measure->formula) &&
           drawing_item(drawing, -1)->kind == ITEM_OF &&
           item_is(drawing_item(drawing, -2), ITEM_SHARE, ITEM_WINDOW) &&
           drawing_item(drawing, -3)->kind == ITEM_AND;
}

gboolean
draw_measure(Drawing *drawing, const Item *item)
{
    Sketch *sketch = drawing->sketch;
    const Item *before = drawing_item(drawing, -1);
    if (drawing->place == PLACE_SORT)
        return draw_sort_key(drawing, item);
    if (drawing->clause->is_negated && drawing->clause->items.len == 0)
        return drawing_mention(drawing, item);
    if (item->is_verb && item->mention != NULL && item->mention->cost > 0 && before->kind == ITEM_THING &&
        sketch->measures.len > 0)
        return FALSE;
    if (item->is_verb && item->mention != NULL && item->mention->cost > 0 &&
        item_is(before, ITEM_THAT, ITEM_WHO) && parse_find(drawing->parse, ITEM_CHANGE) == NULL)
        return FALSE;
    /* "Clients that we billed" asks for no figure. */
    if (item->is_verb && item->end == item->start + 1 && sketch->head != NULL && sketch->measures.len == 0 &&
        utterance_has(drawing->parse->utterance, item->start - 1, "we") &&
        parse_find(drawing->parse, ITEM_RANK) == NULL && parse_find(drawing->parse, ITEM_CHANGE) == NULL &&
        parse_find(drawing->parse, ITEM_AND) == NULL)
        return FALSE;
    /* A second figure needs a word such as "and": "billing" in "the rating of billing tickets" is none. */
    if (sketch->measures.len > 0 && sketch->share == NULL && before->kind == ITEM_VERB &&
        sketch->subject != NULL)
        return FALSE;
    if (sketch->measures.len > 0 && before->kind == ITEM_IN &&
        drawing_item(drawing, -2)->kind != ITEM_CHANGE && item->mention != NULL &&
        !formula_equal(item->formula, ((const Item *)sketch->measures.pdata[0])->formula))
        return FALSE;
    if (names_measure_again(drawing, item)) {
        sketch->share_is_of_total = sketch->share != NULL;
        return TRUE;
    }
    gboolean divides =
        sketch->measures.len + sketch->shown.len > 0 &&
        (before->kind == ITEM_PER ||
         (sketch->share != NULL && item_is(before, ITEM_OF, ITEM_TO) &&
          (sketch->share->argument == SHARE_RATIO ||
           (drawing_item(drawing, -2) == sketch->share && drawing_item(drawing, -3)->kind != ITEM_AND))));
    /* In "videos as a share of sales", the videos only say which sales. */
    const Item *rows = sketch->measures.len == 0 && sketch->shown.len == 1 ? sketch->head : NULL;
    if (divides && sketch->share != NULL && sketch->share->argument != SHARE_RATIO && rows != NULL &&
        rows->kind == ITEM_THING && !name_ends_in(rows->table->name, MONEY_TABLES) && item->formula != NULL &&
        item->formula->op != OP_COUNT) {
        divides = FALSE;
        if (sketch->ranked != rows) {
            sketch->shown.len = 0;
            sketch->head = sketch->subject = NULL;
        }
    }
    /* "Region share of sales" has a share for each region. */
    divides &= !(rows != NULL && rows->kind == ITEM_ATTRIBUTE && rows->formula->op == OP_COLUMN &&
                 rows->formula->column->type == TYPE_TEXT);
    if (divides && sketch->divisor == NULL)
        sketch->divisor = item;
    else
        drawing_add(drawing, &sketch->measures, item);
    drawing->awaits_ranked = FALSE;
    drawing_enter(drawing, PLACE_SHOWN);
    return TRUE;
}
