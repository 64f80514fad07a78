#include "planner/sketch.h"

#include "base/array.h"
#include "catalog/profile.h"
#include "english/words.h"
#include "planner/meanings.h"
#include "semantic/paths.h"

/* What the words so far say that the next noun is. */
typedef enum { PLACE_SHOWN, PLACE_MODIFIER, PLACE_GROUP, PLACE_SORT, PLACE_REMOVED } Place;

typedef struct {
    Sketch *sketch;
    Parse *parse;
    guint at;
    Place place;
    Clause *clause;
    gboolean in_predicate; /* past the verb of "what share of orders are late" */
    gboolean awaits_ranked;
    const Item *direction; /* that came before its sort key */
} Drawing;

static const Item *
item_at(const Drawing *drawing, int offset)
{
    return parse_item(drawing->parse, drawing->at + offset);
}

static void
append(const Drawing *drawing, List *list, gconstpointer item)
{
    *list = list_append(drawing->parse->arena, *list, item);
}

static Clause *
open_clause(Drawing *drawing, gboolean is_negated)
{
    Clause clause = { is_negated, .is_part = drawing->in_predicate, .things = drawing->sketch->things };
    drawing->clause = arena_copy(drawing->parse->arena, &clause);
    append(drawing, &drawing->sketch->clauses, drawing->clause);
    return drawing->clause;
}

static void
enter(Drawing *drawing, Place place)
{
    drawing->place = place;
    if (place != PLACE_MODIFIER)
        drawing->clause = sketch_main_clause(drawing->sketch);
}

static gboolean
mention(Drawing *drawing, const Item *item)
{
    if (drawing->in_predicate && !drawing->clause->is_part)
        open_clause(drawing, FALSE);
    append(drawing, &drawing->clause->items, item);
    return TRUE;
}

/* The next item that is no function word. */
static const Item *
next_content(const Drawing *drawing)
{
    int offset = 1;
    while (item_at(drawing, offset)->kind != ITEM_END && item_at(drawing, offset)->kind < ITEM_NOT)
        offset++;
    return item_at(drawing, offset);
}

/* "… in May but not in June" repeats the verb. */
static void
continue_clause(Drawing *drawing, const Clause *before, gboolean is_negated)
{
    Clause *clause = open_clause(drawing, is_negated);
    clause->things = before != sketch_main_clause(drawing->sketch) ? before->things : clause->things;
    FOR_EACH (const Item, item, &before->items) {
        if (next_content(drawing)->kind != ITEM_EVENT && next_content(drawing)->kind != ITEM_THING &&
            (item->kind == ITEM_EVENT || (item->kind == ITEM_CONDITION && item->is_verb)))
            append(drawing, &clause->items, item);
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

static gboolean
draw_negation(Drawing *drawing, const Item *word)
{
    const Item *next = next_content(drawing);
    gboolean continues =
        item_is(item_at(drawing, -1 - item_is(item_at(drawing, -1), ITEM_WITH, ITEM_DO, ITEM_IS)), ITEM_BUT,
                ITEM_AND);
    gboolean is_exception = !word->argument && !continues &&
                            !item_is(item_at(drawing, -1), ITEM_DO, ITEM_WITH) &&
                            next->kind == ITEM_CONDITION;
    /* "Orders of products that are not knives" denies the knife, and not the order. */
    if (is_exception && has_related_rows(drawing) && !formula_is_aggregated(next->formula) &&
        next->time == NULL) {
        while (item_at(drawing, 0) != next)
            drawing->at++;
        Item negated = *next;
        negated.formula = formula_not(drawing->parse->arena, next->formula);
        negated.all_values = FALSE;
        return mention(drawing, arena_copy(drawing->parse->arena, &negated));
    }
    if (continues && drawing->at > 1)
        continue_clause(drawing,
                        (const Clause *)list_at(drawing->sketch->clauses, drawing->sketch->clauses.len - 1),
                        TRUE);
    else
        open_clause(drawing, TRUE);
    drawing->clause->denies_any = word->argument;
    if (next->kind != ITEM_CONDITION || drawing->place != PLACE_SHOWN || drawing->sketch->head != NULL ||
        drawing->sketch->subject != NULL)
        drawing->place = PLACE_MODIFIER;
    return item_is(next, ITEM_CONDITION, ITEM_THING, ITEM_EVENT, ITEM_PERIOD, ITEM_ATTRIBUTE, ITEM_MEASURE);
}

static gboolean
draw_condition(Drawing *drawing, const Item *item)
{
    /* A product "with the wok" is no wok, and neither are the boats that "Marlin has". */
    const Item *subject = drawing->sketch->subject;
    gboolean names_subject =
        subject != NULL && item->table == subject->table && item->mention != NULL &&
        item->mention->kind == MENTION_VALUE && (item->mention->column->roles & ROLE_LABEL) &&
        item->start == item->mention->start && formula_find(item->formula, OP_COLUMN)->entity.via.len == 0 &&
        subject->start < item->start;
    if (names_subject && item_is(item_at(drawing, -1), ITEM_WITH, ITEM_DO) &&
        item_at(drawing, 1)->kind != ITEM_IS && !item_is(item_at(drawing, 1), ITEM_IN))
        return FALSE;
    const Item *noun = item_at(drawing, 1);
    /* "Statistics courses" are likelier in that department than are their students. */
    if (noun->kind == ITEM_THING && !noun->is_verb && item->table != NULL && item->mention != NULL &&
        item->mention->kind == MENTION_VALUE && !item->is_verb && noun->table != item->table)
        drawing->parse->cost += path_leads_to_one(drawing->parse->context, noun->table, item->table) ? 1 : 2;
    if (!formula_is_aggregated(item->formula)) {
        /* A noun before the verb is no part of what is denied: "non-active customers". */
        gboolean is_adjective = drawing->place == PLACE_SHOWN && drawing->clause->is_negated;
        mention(drawing, item);
        if (is_adjective)
            drawing->clause = sketch_main_clause(drawing->sketch);
        return TRUE;
    }
    Clause *before = drawing->clause;
    Clause *clause = before->is_negated && before->items.len == 0 && before->test == NULL
                         ? before
                         : open_clause(drawing, FALSE);
    clause->test = item;
    /* In "placed more than 5 orders" and "rented a comedy at least twice", the verb is a part of the test. */
    for (guint i = 0; clause != before && before->test == NULL && i < before->items.len; i++) {
        const Item *event = before->items.pdata[i];
        if (event->kind != ITEM_EVENT && !(event->is_verb && event->table == item->table))
            continue;
        clause->items = (List){ before->items.pdata + i, before->items.len - i };
        clause->is_negated = before->is_negated;
        before->items.len = i;
    }
    drawing->place = PLACE_MODIFIER;
    return TRUE;
}

static gboolean
draw_group(Drawing *drawing, const Item *item)
{
    /* In "quarterly trend" the first word says all. */
    for (guint i = 0; item->is_series && item->is_implied && i < drawing->parse->count; i++) {
        const Item *other = drawing->parse->items[i];
        if (!other->is_implied && other->formula != NULL && other->formula->op == OP_GRAIN)
            return TRUE;
    }
    append(drawing, &drawing->sketch->groups, item);
    if (!item_is(item_at(drawing, 1), ITEM_AND, ITEM_COMMA) && !item->is_series)
        drawing->place = PLACE_SHOWN;
    return TRUE;
}

static gboolean
draw_sort_key(Drawing *drawing, const Item *item)
{
    SortWish wish = { item, drawing->direction };
    append(drawing, &drawing->sketch->sorts, arena_copy(drawing->parse->arena, &wish));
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
    gboolean is_described = item_is(item_at(drawing, 1), ITEM_WITH, ITEM_WHO, ITEM_THAT) &&
                            thing->argument == THING_PLAIN && !thing->is_implied;
    FOR_EACH (const Item, earlier, things) {
        gboolean is_same =
            formula_equal(earlier->formula, thing->formula) && earlier->argument == THING_PLAIN;
        if (is_same && is_described &&
            (earlier != last ? earlier == drawing->sketch->subject && item_at(drawing, -1)->kind == ITEM_WITH
                             : item_at(drawing, -1)->kind == ITEM_AND && earlier != drawing->sketch->subject))
            return TRUE;
    }
    return FALSE;
}

static gboolean
draw_thing(Drawing *drawing, const Item *thing)
{
    Sketch *sketch = drawing->sketch;
    if (names_other_rows(drawing, thing) ||
        (table_is_junction(thing->table) && thing->mention != NULL && !thing->mention->is_whole &&
         drawing->place == PLACE_SHOWN && thing->argument == THING_PLAIN))
        return FALSE;
    append(drawing, &sketch->things, thing);
    if (thing->argument == THING_COUNTED && sketch->subject == NULL && sketch->head == NULL &&
        drawing->place == PLACE_SHOWN)
        sketch->subject = thing;
    if (thing->argument != THING_PLAIN || (thing->is_verb && sketch->subject != NULL))
        return mention(drawing, thing);
    if (drawing->place == PLACE_GROUP)
        return draw_group(drawing, thing);
    if (drawing->place == PLACE_SORT)
        return draw_sort_key(drawing, thing);
    gboolean was_awaited = drawing->awaits_ranked;
    note_ranked(drawing, thing);
    int joint = -1;
    while ((item_is(item_at(drawing, joint), ITEM_CONDITION, ITEM_NEW) ||
            (thing->is_owned && item_at(drawing, joint)->kind == ITEM_PERIOD)) &&
           drawing->clause->test == NULL)
        joint--;
    gboolean is_first = sketch->subject == NULL && !drawing->clause->is_negated && !thing->is_verb &&
                        !(thing->is_owned && sketch->groups.len > 0);
    gboolean owns_shown = sketch->head != NULL && sketch->head->kind == ITEM_ATTRIBUTE &&
                          item_is(item_at(drawing, -1), ITEM_OF, ITEM_IN, ITEM_CONDITION, ITEM_RANK, ITEM_NEW,
                                  ITEM_DO, ITEM_IS, ITEM_WITH);
    /* "Store 1" in "revenue at store 1" is no more asked for than a city would be. */
    gboolean is_named = item_at(drawing, 1)->kind == ITEM_CONDITION &&
                        item_at(drawing, 1)->table == thing->table &&
                        item_at(drawing, 1)->start == thing->start;
    is_named |= item_at(drawing, 1)->kind == ITEM_CONDITION && item_at(drawing, 1)->table == thing->table &&
                !thing->is_plural && item_at(drawing, 2)->kind == ITEM_ATTRIBUTE;
    if (drawing->place == PLACE_SHOWN && !thing->is_verb &&
        (sketch->measures.len == 0 || was_awaited ||
         item_is(item_at(drawing, joint), ITEM_AND, ITEM_COMMA, ITEM_ALSO, ITEM_VERSUS, ITEM_WHICH)) &&
        (sketch->shown.len == 0 || thing->is_owned ||
         item_is(item_at(drawing, -1), ITEM_AND, ITEM_COMMA, ITEM_ALSO, ITEM_VERSUS, ITEM_CONDITION, ITEM_NEW,
                 ITEM_WITH, ITEM_WHICH)) &&
        !(is_named && (parse_find(drawing->parse, ITEM_MEASURE) != NULL ||
                       item_at(drawing, 2)->kind == ITEM_ATTRIBUTE))) {
        append(drawing, &sketch->shown, thing);
        sketch->head = sketch->head != NULL ? sketch->head : thing;
        sketch->subject = is_first ? thing : sketch->subject;
        return TRUE;
    }
    /* "The best paid in their department" compares within groups that it does not name. */
    if (thing->is_owned && thing->formula->entity.via.len == 0 && item_at(drawing, -1)->kind == ITEM_IN)
        return FALSE;
    if (is_first && owns_shown && sketch->measures.len == 0 && drawing->clause->test == NULL) {
        if (item_at(drawing, -1)->kind != ITEM_WITH)
            weigh_ownership(drawing, thing);
        const Path *path = sketch->head->table != NULL ? path_find(drawing->parse->context, thing->table,
                                                                   (Entity){ sketch->head->table })
                                                       : NULL;
        sketch->subject = path != NULL && (path->hops.len == 0 || item_at(drawing, -1)->kind != ITEM_WITH) &&
                                  !path->fans_out
                              ? thing
                              : NULL;
    }
    return mention(drawing, thing);
}

static gboolean
draw_attribute(Drawing *drawing, const Item *item)
{
    Sketch *sketch = drawing->sketch;
    const Item *before = item_at(drawing, -1);
    if (item->owner != NULL)
        append(drawing, &sketch->things, item->owner);
    /* Two columns in a row are likelier one name that the source lacks. */
    if ((item_is(before, ITEM_ATTRIBUTE, ITEM_MEASURE) ||
         (before->kind == ITEM_THING && before->argument == THING_COUNTED)) &&
        !before->is_series && !item->is_series && before->end == item->start && !item->is_verb)
        return FALSE;
    if (before->kind == ITEM_OF && item_at(drawing, -2)->kind == ITEM_ATTRIBUTE &&
        !item_at(drawing, -2)->is_series)
        return FALSE;
    /* A verb names no column: "shipped" is not the days to ship. */
    if (item->is_verb && !sketch->asks_when && item_at(drawing, 1)->kind != ITEM_OF &&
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
    gboolean was_awaited = drawing->awaits_ranked;
    note_ranked(drawing, item);
    gboolean is_asked = (sketch->asks_when && formula_is_time(drawing->parse->context, item->formula)) ||
                        item->is_owned || was_awaited ||
                        (sketch->head == NULL && sketch->measures.len == 0 && sketch->subject == NULL &&
                         !drawing->clause->is_negated) ||
                        before->kind == ITEM_WHICH;
    /* "Staff with job title" shows it, and "staff with a job title" picks them. */
    is_asked |=
        item_says(drawing->parse, before, "with|/") && before->end == item->start &&
        sketch->measures.len == 0 && sketch->head != NULL && sketch->share == NULL &&
        !drawing->clause->is_negated &&
        !item_is(item_at(drawing, 1), ITEM_OF, ITEM_IS, ITEM_CONDITION, ITEM_THING, ITEM_IN) &&
        !item->is_verb &&
        !(item->formula->op == OP_COLUMN && column_is_called(item->formula->column, "stock|inventory"));
    if (drawing->place == PLACE_SHOWN || is_asked) {
        append(drawing, &sketch->shown, item);
        sketch->head = sketch->head != NULL ? sketch->head : item;
        if (sketch->subject == NULL && item->owner != NULL && sketch->measures.len == 0)
            sketch->subject = item->owner;
        enter(drawing, PLACE_SHOWN);
        return TRUE;
    }
    /* "Customers with an email", "products in stock": they have some. */
    if (item->formula->op != OP_COLUMN ||
        !item_says(drawing->parse, before, "with|has|have|had|having|got|in") ||
        column_identifies_rows(item->formula->column) ||
        utterance_has(drawing->parse->utterance, item->start - 1, "the") ||
        (before->kind == ITEM_IN && !column_is_called(item->formula->column, "stock|inventory")) ||
        item_is(item_at(drawing, 1), ITEM_OF, ITEM_FROM, ITEM_WITH, ITEM_THAT, ITEM_WHO, ITEM_CONDITION,
                ITEM_THING, ITEM_ATTRIBUTE))
        return FALSE;
    Item has_some = *item;
    has_some.is_implied = TRUE;
    return mention(drawing, arena_copy(drawing->parse->arena, &has_some));
}

static gboolean
draw_measure(Drawing *drawing, const Item *item)
{
    Sketch *sketch = drawing->sketch;
    const Item *before = item_at(drawing, -1);
    if (drawing->place == PLACE_SORT)
        return draw_sort_key(drawing, item);
    if (drawing->clause->is_negated && drawing->clause->items.len == 0)
        return mention(drawing, item);
    if (item->is_verb && item->mention != NULL && item->mention->cost > 0 && before->kind == ITEM_THING &&
        before->argument == THING_COUNTED)
        return FALSE;
    gboolean divides = sketch->measures.len + sketch->shown.len > 0 &&
                       (before->kind == ITEM_PER ||
                        (sketch->share != NULL && item_is(before, ITEM_OF, ITEM_TO) &&
                         (sketch->share->argument == SHARE_RATIO || item_at(drawing, -2) == sketch->share)));
    if (divides && sketch->divisor == NULL)
        sketch->divisor = item;
    else
        append(drawing, &sketch->measures, item);
    drawing->awaits_ranked = FALSE;
    enter(drawing, PLACE_SHOWN);
    return TRUE;
}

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
static gboolean
draw_by(Drawing *drawing)
{
    Sketch *sketch = drawing->sketch;
    int offset = 1;
    while (item_is(item_at(drawing, offset), ITEM_CONDITION, ITEM_PERIOD, ITEM_NEW) ||
           (item_at(drawing, offset)->kind == ITEM_THING &&
            item_at(drawing, offset)->argument == THING_MODIFIER))
        offset++;
    const Item *noun = item_at(drawing, offset);
    const Item *before = item_at(drawing, -1);
    if (item_is(noun, ITEM_FROM, ITEM_DIRECTION) && !noun->argument &&
        !item_is(item_at(drawing, offset + 1), ITEM_OF, ITEM_ATTRIBUTE, ITEM_MEASURE))
        return FALSE;
    gboolean is_ranking = sketch->rank != NULL && sketch->rank->formula == NULL && sketch->rank_by == NULL;
    gboolean reranks = drawing->parse->before != NULL && sketch->head == NULL && noun->kind == ITEM_MEASURE;
    if (drawing->place == PLACE_SORT || reranks)
        return TRUE;
    if (parse_item(drawing->parse, 0)->kind == ITEM_SORT && sketch->sorts.len == 0 && sketch->head != NULL) {
        enter(drawing, PLACE_SORT);
        return TRUE;
    }
    if (is_ranking && could_rank_by(drawing, noun) && noun->kind != ITEM_CHANGE) {
        sketch->rank_by = noun;
        enter(drawing, PLACE_MODIFIER);
        return TRUE;
    }
    gboolean is_agent =
        (item_is(before, ITEM_EVENT, ITEM_VERB) || before->is_verb) &&
        (offset > 1 || noun->is_plural || (before->kind == ITEM_THING && noun->table == before->table));
    is_agent |=
        (noun->kind == ITEM_THING ||
         (noun->kind == ITEM_ATTRIBUTE && before->kind == ITEM_VERB && sketch->measures.len == 0)) &&
        ((noun->is_plural &&
          word_is_participle(utterance_word(drawing->parse->utterance,
                                            item_at(drawing, 0)->start - 1 - (before->kind == ITEM_IN)))) ||
         utterance_has(drawing->parse->utterance, item_at(drawing, 0)->end, "all|the|a|an|any|some") ||
         (item_is(item_at(drawing, offset + 1), ITEM_WHO, ITEM_THAT, ITEM_NAMED, ITEM_WITH) &&
          (sketch->measures.len == 0 ||
           word_is_participle(utterance_word(drawing->parse->utterance, before->end - 1)))));
    gboolean is_named = (offset > 1 && item_at(drawing, offset - 1)->kind == ITEM_CONDITION &&
                         item_at(drawing, offset - 1)->mention != NULL &&
                         item_at(drawing, offset - 1)->mention->kind == MENTION_VALUE) ||
                        (item_at(drawing, offset + 1)->kind == ITEM_CONDITION &&
                         item_at(drawing, offset + 1)->table == noun->table && noun->kind == ITEM_THING);
    if (noun->kind == ITEM_MEASURE && sketch->measures.len == 0 && sketch->head != NULL) {
        append(drawing, &sketch->sorts, arena_copy(drawing->parse->arena, &(SortWish){ noun }));
        enter(drawing, PLACE_SHOWN);
    } else if (is_agent || is_named || !item_is(noun, ITEM_THING, ITEM_ATTRIBUTE) ||
               (drawing->clause->is_negated && before->is_verb)) {
        enter(drawing, PLACE_MODIFIER);
    } else {
        sketch->is_breakdown = TRUE;
        enter(drawing, PLACE_GROUP);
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

static gboolean
draw_rank(Drawing *drawing, const Item *rank)
{
    Sketch *sketch = drawing->sketch;
    if (sketch->rank != NULL || drawing->clause->is_negated ||
        (item_says(drawing->parse, item_at(drawing, -1), "at") &&
         utterance_has(drawing->parse->utterance, rank->start, "least|most")) ||
        (rank->formula == NULL && rank->argument == RANK_TIME &&
         item_is(item_at(drawing, 1), ITEM_COMMA, ITEM_AND)))
        return FALSE;
    sketch->rank = rank;
    int offset = 1;
    while (item_is(item_at(drawing, offset), ITEM_CONDITION, ITEM_NEW) ||
           (item_at(drawing, offset)->kind == ITEM_THING &&
            item_at(drawing, offset)->argument == THING_MODIFIER))
        offset++;
    const Item *next = item_at(drawing, offset);
    if (rank->formula == NULL && rank->argument <= RANK_EXTREME && item_at(drawing, 1)->is_verb &&
        item_at(drawing, 1)->kind == ITEM_CONDITION && rank->count == 0)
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

static gboolean
draw_direction(Drawing *drawing, const Item *direction)
{
    Sketch *sketch = drawing->sketch;
    int offset = 1;
    while (item_is(item_at(drawing, offset), ITEM_SORT, ITEM_OF, ITEM_BY))
        offset++;
    gboolean leads =
        item_is(item_at(drawing, offset), ITEM_ATTRIBUTE, ITEM_MEASURE) && direction->formula == NULL;
    SortWish *last = (SortWish *)list_at(sketch->sorts, sketch->sorts.len - 1);
    drawing->direction = leads ? direction : NULL;
    if (leads)
        enter(drawing, PLACE_SORT);
    else if (last != NULL && last->direction == NULL &&
             (direction->formula == NULL ||
              (last->item != NULL && formula_equal(direction->formula, last->item->formula))))
        last->direction = direction;
    else
        append(drawing, &sketch->sorts,
               arena_copy(drawing->parse->arena,
                          (&(SortWish){ direction->formula != NULL ? direction : NULL, direction })));
    return TRUE;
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
draw_conjunction(Drawing *drawing, const Item *word)
{
    const Item *next = item_at(drawing, 1);
    const Item *before = item_at(drawing, -1);
    if (word->kind == ITEM_ALSO && item_says(drawing->parse, word, "with") &&
        item_is(before, ITEM_EVENT, ITEM_VERB))
        return FALSE;
    drawing->sketch->adds |= word->kind == ITEM_ALSO;
    drawing->sketch->leans |= drawing->at == 0;
    gboolean is_listed = item_is(next, ITEM_ATTRIBUTE, ITEM_THING, ITEM_MEASURE, ITEM_AND) || next->is_owned;
    if (drawing->place == PLACE_GROUP || drawing->place == PLACE_SORT) {
        if (!is_listed || next->is_owned ||
            (drawing->place == PLACE_GROUP &&
             (next->kind == ITEM_MEASURE ||
              (word->kind == ITEM_COMMA && drawing->sketch->measures.len + drawing->sketch->shown.len == 0))))
            enter(drawing, PLACE_SHOWN);
        return TRUE;
    }
    /* "Except A and B" leaves out both. */
    if (drawing->clause->is_negated && before->kind == ITEM_CONDITION && next->kind == ITEM_CONDITION &&
        word->kind == ITEM_AND && !has_related_rows(drawing)) {
        open_clause(drawing, TRUE);
        return TRUE;
    }
    gboolean opens_clause =
        word->kind != ITEM_COMMA &&
        (item_is(next, ITEM_EVENT, ITEM_VERB, ITEM_WITH, ITEM_DO, ITEM_WHO, ITEM_THAT, ITEM_IS, ITEM_ALSO) ||
         (word->kind == ITEM_BUT && next->kind != ITEM_NOT));
    gboolean repeats = next_content(drawing)->kind == ITEM_PERIOD && before->kind == ITEM_PERIOD &&
                       has_related_rows(drawing) && drawing->sketch->change == NULL;
    /* "… whose price is over 5 and whose colour is red" goes on about the same rows. */
    const Item *said = next_content(drawing);
    if (opens_clause && !drawing->clause->is_negated && drawing->clause->test == NULL &&
        before->kind == ITEM_CONDITION && said->kind == ITEM_CONDITION && said->table == before->table &&
        !formula_equal(formula_arg(said->formula, 0), formula_arg(before->formula, 0)) && !said->is_verb)
        return TRUE;
    if ((opens_clause && next_content(drawing)->kind != ITEM_NOT && drawing->at > 0) || repeats)
        continue_clause(drawing, drawing->clause, FALSE);
    else if (is_listed && (next->kind != ITEM_THING || next->is_owned ||
                           (before == drawing->sketch->subject && word->kind != ITEM_BUT) ||
                           list_has(drawing->sketch->shown, before) || drawing->place == PLACE_SHOWN))
        enter(drawing, PLACE_SHOWN);
    else if (word->kind == ITEM_COMMA || (drawing->clause->is_negated && next->kind != ITEM_THING))
        drawing->clause = sketch_main_clause(drawing->sketch);
    return TRUE;
}

static gboolean
draw_verb(Drawing *drawing)
{
    Sketch *sketch = drawing->sketch;
    gboolean is_relative =
        item_is(item_at(drawing, -1), ITEM_THAT, ITEM_WHO, ITEM_WITH, ITEM_IS, ITEM_NOT, ITEM_DO) &&
        !drawing->in_predicate;
    gboolean has_whole = sketch->measures.len > 0 || sketch->subject != NULL;
    if (sketch->share != NULL && has_whole && !is_relative &&
        !item_says(drawing->parse, item_at(drawing, 0), "with|as|whose"))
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
    gboolean opens_share = item_at(drawing, -1)->kind == ITEM_SHARE ||
                           (drawing->at == 0 && parse_find(drawing->parse, ITEM_SHARE) != NULL);
    gboolean follows_operator =
        item_is(item_at(drawing, -1), ITEM_CHANGE, ITEM_WINDOW, ITEM_PER, ITEM_DETAILS, ITEM_SORT) ||
        item_at(drawing, -1)->is_series;
    if ((opens_share || follows_operator) && sketch->measures.len == 0 && sketch->subject == NULL &&
        drawing->place != PLACE_SORT)
        enter(drawing, PLACE_SHOWN);
    else if ((drawing->place != PLACE_SORT || item_is(item_at(drawing, -1), ITEM_ATTRIBUTE, ITEM_MEASURE)) &&
             drawing->place != PLACE_REMOVED)
        drawing->place = PLACE_MODIFIER;
    if (sketch->share != NULL && item_at(drawing, 0)->kind == ITEM_FROM && sketch->measures.len > 0 &&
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
    gboolean opens = drawing->at == 0 ||
                     item_is(item_at(drawing, -1), ITEM_STOP, ITEM_COMMA, ITEM_AND, ITEM_ALSO, ITEM_ASK) ||
                     is_first;
    /* Those who "report to" somebody ask for no report. */
    if (word->kind == ITEM_ASK && word->argument && word->cost > 0 &&
        item_is(item_at(drawing, -1), ITEM_WHO, ITEM_THAT, ITEM_THING, ITEM_DO, ITEM_NOT) && !is_first)
        return FALSE;
    if (!is_first && item_says(drawing->parse, word, "what") &&
        utterance_has(drawing->parse->utterance, word->end, "we|they") &&
        next_content(drawing)->kind != ITEM_MEASURE && next_content(drawing)->kind != ITEM_ATTRIBUTE)
        return FALSE;
    sketch->asks_for_list |= word->kind == ITEM_ASK && word->argument;
    if (word->kind == ITEM_ASK || opens) {
        sketch->asks_which |= word->kind == ITEM_WHICH;
        sketch->asks_who |= word->kind == ITEM_WHO && is_first;
        sketch->asks_when |= word->kind == ITEM_WHEN;
        enter(drawing, PLACE_SHOWN);
        return word->kind != ITEM_WHO || is_first || item_at(drawing, -1)->kind != ITEM_STOP;
    }

    drawing->place = PLACE_MODIFIER;
    return word->kind != ITEM_WHEN;
}

/* Whether a verb links no two things, and so says something of its own, as in "repairs that are still open".
 */
static gboolean
relates_nothing(const Drawing *drawing)
{
    const Item *next = next_content(drawing);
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
                ? !item_says(drawing->parse, item_at(drawing, 0),
                             "offer|offered|carry|stock|use|own|run|operate|serve|provided|found")
                : dates > 1 &&
                      !item_says(drawing->parse, item_at(drawing, 0),
                                 "handle|handled|process|processed|receive|received|take|took|taken|done"));
}

static gboolean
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
        enter(drawing, PLACE_SHOWN);
        return TRUE;
    case ITEM_COMMA:
    case ITEM_AND:
    case ITEM_BUT:
    case ITEM_ALSO:
        return draw_conjunction(drawing, word);
    case ITEM_OF:
    case ITEM_IN:
    case ITEM_FROM:
    case ITEM_TO:

    case ITEM_THAT:
    case ITEM_THAN:
        /* "Logged in" is a state, of which nothing would be left. */
        if ((drawing->at == 0 &&
             (item_says(drawing->parse, word, "which|that") ||
              (item_says(drawing->parse, word, "where") && drawing->parse->before == NULL))) ||
            (word->kind == ITEM_IN && item_at(drawing, -1)->kind == ITEM_VERB && relates_nothing(drawing)))
            return FALSE;
        return draw_preposition(drawing);
    case ITEM_NAMED:
        return !word->argument && draw_preposition(drawing);
    case ITEM_WITH:
        if (item_at(drawing, 1)->is_owned || item_at(drawing, 1)->kind == ITEM_WINDOW) {
            enter(drawing, PLACE_SHOWN);
            return TRUE;
        }
        return draw_verb(drawing);
    case ITEM_IS:
    case ITEM_DO:
    case ITEM_VERB:
        return !(word->kind == ITEM_VERB && (item_is(item_at(drawing, -1), ITEM_OF, ITEM_BY, ITEM_PER) ||
                                             (item_at(drawing, -1)->kind == ITEM_ASK &&
                                              item_is(item_at(drawing, 1), ITEM_AND, ITEM_COMMA)) ||
                                             item_says(drawing->parse, item_at(drawing, -1), "in") ||
                                             (word->argument && relates_nothing(drawing)))) &&
               draw_verb(drawing);
    case ITEM_BY:
        return draw_by(drawing);
    case ITEM_PER:
    case ITEM_EACH:
        /* "Customers who bought every product" are more than a grouping can find. */
        if (word->kind == ITEM_EACH && item_is(item_at(drawing, -1), ITEM_EVENT, ITEM_VERB, ITEM_WITH) &&
            sketch->measures.len == 0 && sketch->rank == NULL && sketch->head != NULL &&
            item_at(drawing, 1)->kind == ITEM_THING)
            return FALSE;
        sketch->is_breakdown |= word->kind == ITEM_PER;
        sketch->splits |= word->kind == ITEM_PER && !item_says(drawing->parse, word, "per");
        /* "The distribution of scores" counts the rows that have each. */
        if (item_at(drawing, 1)->kind == ITEM_OF && item_at(drawing, 2)->kind == ITEM_ATTRIBUTE &&
            parse_find(drawing->parse, ITEM_BY) == NULL) {
            drawing->at++;
            enter(drawing, PLACE_GROUP);
            return TRUE;
        }
        enter(drawing, item_is(item_at(drawing, 1), ITEM_OF, ITEM_BY) || item_at(drawing, 1)->kind == ITEM_END
                           ? PLACE_SHOWN
                           : PLACE_GROUP);
        return TRUE;
    case ITEM_VIA:
        if (item_at(drawing, 1)->mention != NULL && item_at(drawing, 1)->mention->kind == MENTION_COLUMN &&
            column_own_key(item_at(drawing, 1)->mention->column) != NULL &&
            drawing->parse->utterance->words[item_at(drawing, 1)->end - 1].pin != NULL)
            sketch->via = column_own_key(drawing->parse->items[++drawing->at]->mention->column);
        drawing->place = PLACE_MODIFIER;
        return TRUE;
    case ITEM_THEY:
        sketch->has_pronoun |= sketch->head == NULL && sketch->subject == NULL;
        sketch->has_pronoun |= drawing->parse->before != NULL;
        return TRUE;
    case ITEM_ONLY:
        /* "Customers who only bought knives" says more than a filter can. */
        sketch->leans |= drawing->at == 0;
        return drawing->parse->before != NULL || item_at(drawing, 1)->kind == ITEM_END ||
               item_is(item_at(drawing, -1), ITEM_COMMA, ITEM_STOP, ITEM_ASK, ITEM_IN) ||
               (item_at(drawing, 1)->kind == ITEM_CONDITION && item_at(drawing, 1)->mention == NULL &&
                drawing->parse->utterance->words[item_at(drawing, 1)->start].kind == WORD_NUMBER) ||
               (item_at(drawing, 1)->kind == ITEM_CONDITION &&
                formula_is_aggregated(item_at(drawing, 1)->formula));
    case ITEM_INSTEAD:
        sketch->leans = TRUE;
        return drawing->parse->before != NULL;
    case ITEM_REMOVE:
        drawing->place = PLACE_REMOVED;
        return drawing->parse->before != NULL;
    case ITEM_VERSUS:
        sketch->compares = TRUE;
        if (drawing->place == PLACE_SHOWN || item_is(item_at(drawing, 1), ITEM_MEASURE))
            enter(drawing, PLACE_SHOWN);
        return TRUE;
    case ITEM_NOT:
        return draw_negation(drawing, word);
    default:
        return word->kind == ITEM_BOTH;
    }
}

static gboolean
draw_item(Drawing *drawing, const Item *item)
{
    Sketch *sketch = drawing->sketch;
    if (item->kind <= ITEM_NOT)
        return draw_function_word(drawing, item);
    if (drawing->place == PLACE_REMOVED) {
        append(drawing, &sketch->removed, item);
        return TRUE;
    }
    if (item == sketch->rank_by)
        return item->kind != ITEM_THING || mention(drawing, item);
    switch (item->kind) {
    case ITEM_THING:
        return draw_thing(drawing, item);
    case ITEM_ATTRIBUTE:
        return draw_attribute(drawing, item);
    case ITEM_MEASURE:
        return draw_measure(drawing, item);
    case ITEM_CONDITION:
        return (!item->is_verb || item_at(drawing, 1)->kind == ITEM_THING || draw_verb(drawing)) &&
               draw_condition(drawing, item);
    case ITEM_EVENT:
        /* "What have they bought" asks for something that it does not name. */
        if (item_at(drawing, -1)->kind == ITEM_BY ||
            (item_at(drawing, 1)->kind == ITEM_END && sketch->measures.len == 0 &&
             item_says(drawing->parse, drawing->parse->items[0], "what") &&
             item_is(parse_item(drawing->parse, 1), ITEM_DO, ITEM_WITH)))
            return FALSE;
        /* A "paying customer" is more than one who once paid. */
        if (item_at(drawing, 1)->kind == ITEM_THING && item_at(drawing, -1)->kind != ITEM_THING &&
            g_str_has_suffix(utterance_word(drawing->parse->utterance, item->start), "ing"))
            return FALSE;
        return (item_at(drawing, 1)->kind == ITEM_THING && sketch->subject == NULL && !sketch->asks_who
                    ? TRUE
                    : draw_verb(drawing)) &&
               mention(drawing, item);
    case ITEM_PERIOD:
        return item->period.kind != PERIOD_NONE && mention(drawing, item);
    case ITEM_RANK:
        return draw_rank(drawing, item);
    case ITEM_NUMBER:
        return number_as_int(&item->number) > 0 && !item->number.is_ordinal && item->cost <= 2 &&
               set_once(&sketch->limit, item) &&
               (item_is(item_at(drawing, 1), ITEM_THING, ITEM_CONDITION) || drawing->parse->before != NULL) &&
               sketch->subject == NULL && sketch->measures.len == 0 &&
               item_is(item_at(drawing, -1), ITEM_OF, ITEM_ASK, ITEM_WHICH, ITEM_ONLY, ITEM_INSTEAD) ==
                   (drawing->at > 0);
    case ITEM_SORT:
        enter(drawing, item_is(item_at(drawing, 1), ITEM_THING, ITEM_ATTRIBUTE, ITEM_CONDITION, ITEM_OF) &&
                               sketch->head == NULL && sketch->measures.len == 0 &&
                               !item_says(drawing->parse, item, "by")
                           ? PLACE_SHOWN
                           : PLACE_SORT);
        return TRUE;
    case ITEM_DIRECTION:
        return draw_direction(drawing, item);
    case ITEM_SHARE:
        return sketch->share != NULL || set_once(&sketch->share, item);
    case ITEM_CHANGE:
        return draw_change(drawing, item);
    case ITEM_EARLIER:
        return set_once(&sketch->earlier, item) &&
               (!item->argument || item_is(item_at(drawing, -1), ITEM_VERSUS, ITEM_THAN));
    case ITEM_WINDOW:
        return set_once(&sketch->window, item) || sketch->window->argument == item->argument;
    case ITEM_NEW:
        return (set_once(&sketch->novelty, item) || (item->time == NULL && sketch->novelty->time == NULL)) &&
               !drawing->clause->is_negated;
    case ITEM_DISTINCT:
        return sketch->is_distinct = item_is(item_at(drawing, 1), ITEM_THING, ITEM_ATTRIBUTE, ITEM_CONDITION);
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
    open_clause(&drawing, FALSE);
    for (; drawing.at < parse->count; drawing.at++) {
        if (!draw_item(&drawing, parse->items[drawing.at]))
            return FALSE;
    }
    FOR_EACH (const Clause, clause, &sketch->clauses) {
        if (clause->is_negated && clause->items.len == 0 && clause->test == NULL)
            return FALSE;
    }
    return parse->count > 0 && (drawing.place != PLACE_GROUP || sketch->groups.len > 0);
}
