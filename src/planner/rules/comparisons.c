/* Finds what each bound is said of, and makes a condition of the two. */
#include "base/array.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "english/periods.h"
#include "planner/business.h"
#include "planner/rules/rules.h"
#include "semantic/paths.h"
#include "semantic/tables.h"
#include "semantic/terms.h"

Item
condition_item(Parse *parse, const Formula *test, const Item *owner)
{
    return (Item){ ITEM_CONDITION, .formula = test, .table = formula_table(parse->context, test),
                   .owner = owner };
}

/* The table's one length of time. Of several, it is the one that is kept in a like unit. */
static const Formula *
duration_near(Parse *parse, const Table *table, TimeUnit unit)
{
    List all = { 0 };
    List alike = { 0 };
    FOR_EACH (const Column, column, table->columns) {
        double seconds = 0;
        const Formula *formula = formula_column(parse->arena, column);
        if (!formula_time_unit(parse->context, formula, &seconds) && !column_is_called(column, "age"))
            continue;
        all = list_append(parse->arena, all, formula);
        if (seconds > 0 && (seconds < (double)time_unit_seconds(UNIT_DAY)) == (unit < UNIT_DAY))
            alike = list_append(parse->arena, alike, formula);
    }
    FOR_EACH (const Term, term, parse->context->registry->terms) {
        double seconds = 0;
        const Formula *formula =
            term->kind == TERM_EXPRESSION ? term_formula(parse->context->registry, term) : NULL;
        if (alike.len == 0 && formula != NULL && formula->entity.table == table &&
            formula_time_unit(parse->context, formula, &seconds))
            all = list_append(parse->arena, all, formula);
    }
    return all.len == 1 ? all.pdata[0] : alike.len == 1 ? alike.pdata[0] : NULL;
}

static const Formula *
text_of(Parse *parse, const Table *table, gboolean is_name)
{
    const Column *column = is_name ? NULL : table_column_with_role(table, ROLE_SEARCHABLE);
    List labels = table_labels(parse->arena, table);
    column = column == NULL && labels.len == 1 ? labels.pdata[0] : column;
    return column != NULL ? formula_column(parse->arena, column) : NULL;
}

/* What a bound with no operand is of: "orders over $400", "films over 3 hours", "only those above 100". */
const Formula *
implied_operand(const Match *match, const Item *bound)
{
    Parse *parse = match->parse;
    const Item *thing = find_before(match, ITEM_THING);
    const Item *earlier = find_before(match, ITEM_CONDITION, ITEM_THING, ITEM_MEASURE, ITEM_ATTRIBUTE);
    Op op = bound->formula->op;
    if (earlier != NULL && earlier->kind == ITEM_CONDITION && earlier->mention == NULL &&
        earlier->formula->op >= OP_EQUAL && earlier->formula->op <= OP_ENDS_WITH &&
        item_is(match_before(match, 1 + (match_before(match, 1)->kind == ITEM_IS)), ITEM_AND, ITEM_OR,
                ITEM_BUT, ITEM_COMMA)) {
        parse->cost += 2;
        return earlier->formula->op < OP_CONTAINS || op >= OP_CONTAINS ? formula_arg(earlier->formula, 0)
                                                                       : NULL;
    }
    if (formula_arg(bound->formula, 0)->op == OP_TEXT)
        /* What a dish contains is not in its name. */
        return thing != NULL && (op >= OP_CONTAINS || match_before(match, 1)->kind == ITEM_NAMED) &&
                       (table_column_with_role(thing->table, ROLE_SEARCHABLE) != NULL ||
                        parse->utterance->words[bound->end - 1].kind == WORD_QUOTED ||
                        !g_str_has_prefix(utterance_word(parse->utterance, bound->start), "contain"))
                   ? text_of(parse, thing->table, op != OP_CONTAINS)
                   : NULL;
    if (thing == NULL && parse->before != NULL && find_before(match, ITEM_MEASURE, ITEM_ATTRIBUTE) == NULL) {
        if (parse->before->dimensions.len > 0 && parse->before->measures.len > 0)
            return parse->before->measures.pdata[0];
        const Table *table = parse->before->table != NULL
                                 ? parse->before->table
                                 : formula_table(parse->context, list_at(parse->before->measures, 0));
        return table != NULL && bound->number.is_money ? money_of_row(parse->context, (Entity){ table })
                                                       : NULL;
    }
    const Item *rated =
        bound->formula->op == OP_IN || bound->is_implied ? find_before(match, ITEM_ATTRIBUTE) : NULL;
    if (rated != NULL && formula_is_quantity(parse->context, rated->formula) &&
        match_before(match, 1)->kind == ITEM_IS)
        return rated->formula;
    const Column *level = formula_arg(bound->formula, 0)->column;
    const Column *stock =
        level != NULL && column_is_called(level, "reorder|restock|threshold")
            ? table_quantity_called(parse->context->registry, level->table, "stock|inventory|hand")
            : NULL;
    if (stock != NULL)
        return formula_column(parse->arena, stock);
    if (thing != NULL && bound->has_unit)
        return duration_near(parse, thing->table, bound->unit);
    const Item *measure = find_before(match, ITEM_MEASURE);
    if (measure != NULL && measure->owner == NULL && thing != NULL &&
        item_is(match_before(match, 1), ITEM_THEY, ITEM_ONLY, ITEM_COMMA))
        return measure->formula;
    /* Expenses and sales are money, so "over 800" needs no sign. */
    gboolean is_money =
        bound->number.is_money ||
        (thing == match_before(match, 1) && !bound->is_verb && !bound->number.is_percent &&
         (table_means_money(parse->context->registry, thing->table) || table_holds_money(thing->table)));
    return thing != NULL && is_money &&
                   (!bound->is_implied || item_says(parse, match_before(match, 1), "for"))
               ? money_of_row(parse->context, thing->formula->entity)
               : NULL;
}

static const Formula *
count_of(Parse *parse, const Table *table)
{
    return table != NULL ? formula_aggregate(parse->arena, OP_COUNT, table, NULL) : NULL;
}

/* What is compared in "sold more than 100", "spent over $500" and "ordered at least twice". */
static const Formula *
measure_of_event(Parse *parse, const Item *event, const Item *bound)
{
    if (bound->is_verb) {
        const Formula *time =
            event->argument == EVENT_BUYS ? time_of_table(parse->context, event->table) : NULL;
        return count_of(parse, time != NULL ? time->entity.table : event->table);
    }
    if (bound->number.is_money || event->argument == EVENT_EARNS)
        return event->argument == EVENT_PLAIN   ? money_measure(parse->context, event->table)
               : event->argument == EVENT_EARNS ? event->formula
                                                : revenue_measure(parse->context, NULL);
    return event->argument == EVENT_SELLS ? event->formula : NULL;
}

static gboolean
has_own_operand(const Match *match)
{
    guint at = match->at;
    while (item_is(parse_item(match->parse, at), ITEM_CONDITION, ITEM_DISTINCT, ITEM_NEW))
        at++;
    const Item *next = parse_item(match->parse, at);
    return (next->kind == ITEM_THING &&
            (next->is_plural ||
             g_strcmp0(formula_arg(match->parse->items[match->at - 1]->formula, 0)->text, "1") == 0)) ||
           (item_is(next, ITEM_ATTRIBUTE, ITEM_MEASURE) && at <= match->at + 1 && !next->is_series &&
            !next->is_owned);
}

/* Whether every noun before the match has many rows of `table`, as a product has reviews. */
static gboolean
follows_owners_of(const Match *match, const Table *table)
{
    for (guint distance = 1; distance <= match->start; distance++) {
        const Item *item = match_before(match, distance);
        if (item->kind == ITEM_THING && path_leads_to_one(match->parse->context, item->table, table))
            return FALSE;
    }
    return find_before(match, ITEM_THING) != NULL;
}

static gboolean
operand_then_bound(Match *match)
{
    Parse *parse = match->parse;
    const Item *operand = match_take(match, ITEM_ATTRIBUTE, ITEM_MEASURE, ITEM_EVENT);
    if (operand == NULL || operand->over != NULL)
        return FALSE;
    const Item *counted =
        operand->owner != NULL && match_next(match) == operand->owner ? match_take(match, ITEM_THING) : NULL;
    match_skip(match, ITEM_IS, ITEM_THAT, ITEM_OF, ITEM_NAMED, ITEM_DO, ITEM_IN, ITEM_WITH, ITEM_ONLY);
    const Item *negation = match_take(match, ITEM_NOT);
    match_skip(match, ITEM_IS);
    if (starts_bands(match))
        return FALSE;
    const Item *bound = match_take(match, ITEM_BOUND);
    if (bound == NULL || (bound->time != NULL && !formula_equal(bound->time, operand->formula)))
        return FALSE;
    if ((parse_item(parse, match->at - 2)->kind == ITEM_WITH ||
         (bound->is_implied && match->start <= 1 && parse_item(parse, match->at - 2)->kind == ITEM_OF)) &&
        item_is(match_next(match), ITEM_THING, ITEM_ATTRIBUTE))
        return FALSE;
    /* A name that "has" some letters is not those letters, and no average is "five". */
    if (bound->is_implied &&
        (formula_arg(bound->formula, 0)->op == OP_TEXT
             ? parse_item(parse, match->at - 2)->kind == ITEM_WITH
             : operand->kind == ITEM_MEASURE && operand->formula != NULL && operand->formula->op >= OP_SUM))
        return FALSE;
    const Formula *left =
        operand->kind == ITEM_EVENT ? measure_of_event(parse, operand, bound) : operand->formula;
    /* A product's rating is the average of its reviews'. */
    const Item *figure = parse_find(parse, ITEM_MEASURE);
    gboolean picks_rows = figure != NULL && figure->start < operand->start && figure->table == operand->table;
    if (operand->kind == ITEM_ATTRIBUTE && left->op == OP_COLUMN && !picks_rows &&
        column_is_called(left->column, AVERAGED_WORDS) && follows_owners_of(match, operand->table) &&
        formula_is_quantity(parse->context, left)) {
        gboolean is_any = bound->formula->op == OP_EQUAL || bound->formula->op == OP_IN ||
                          utterance_has(parse->utterance, operand->start - 1, "a|any");
        const Formula *term = average_term(parse->context, left->column);
        left = is_any         ? left
               : term != NULL ? term
                              : formula_aggregate(parse->arena, OP_AVERAGE, operand->table, left);
        parse_remark(parse, is_any ? "Any one rating counts, and not their average."
                                   : "The average of each one's ratings counts.");
    }
    /* "Rated 4 stars" names its operand twice. */
    const Formula *own =
        operand->kind == ITEM_EVENT && left != NULL && left->op == OP_TERM && left->term->columns->len == 1
            ? formula_column(parse->arena, left->term->columns->pdata[0])
        : operand->kind == ITEM_EVENT && left != NULL ? formula_arg(left, 0)
                                                      : operand->formula;
    const Item *unit =
        match_next(match)->formula != NULL && (formula_equal(match_next(match)->formula, left) ||
                                               formula_equal(match_next(match)->formula, own))
            ? match_take(match, ITEM_ATTRIBUTE, ITEM_MEASURE)
            : NULL;
    if ((unit == NULL && formula_arg(bound->formula, 0)->op == OP_NUMBER && !bound->number.is_money &&
         !bound->has_unit && !bound->is_verb && has_own_operand(match)) ||
        (bound->is_verb && left != NULL &&
         (!formula_is_aggregated(left) ||
          (left->op == OP_TERM && formula_equal(left, revenue_measure(parse->context, NULL))))))
        return FALSE;
    const Formula *test = bound_apply(parse, bound, left);
    if (test == NULL)
        return FALSE;
    Item item = condition_item(parse, negation != NULL ? formula_not(parse->arena, test) : test,
                               counted != NULL ? NULL : operand->owner);
    item.is_verb = operand->is_verb;
    /* "Which names contain 'x'" asks for what it tests. */
    gboolean leads = match->start == 0 || (match->start == 1 && match_before(match, 1)->kind == ITEM_ASK);
    gboolean is_asked = operand->kind == ITEM_ATTRIBUTE &&
                        ((match->start == 1 && match_before(match, 1)->kind == ITEM_WHICH) ||
                         (leads && parse->items[match->start + 1]->kind == ITEM_THAT &&
                          parse_find(parse, ITEM_THING) == NULL));
    return match_emit(match, item) && (!is_asked || parse_insert(parse, match->start, *operand));
}

/* "More than 5 late orders", "over 20 seats". The thing stays, for the conditions beside it to be about. */
static gboolean
bound_then_operand(Match *match)
{
    Parse *parse = match->parse;
    const Item *bound = match_take(match, ITEM_BOUND);
    if (bound == NULL || bound->time != NULL || formula_arg(bound->formula, 0)->op != OP_NUMBER ||
        bound->is_verb)
        return FALSE;
    if (bound->number.is_money || bound->has_unit)
        match_take(match, ITEM_IN, ITEM_OF);
    else if (!bound->is_implied && parse_item(parse, match->at + 1)->kind == ITEM_THING &&
             parse_item(parse, match->at + 1)->is_plural)
        match_take(match, ITEM_OF);
    if (!has_own_operand(&(Match){ parse, match->start, match->start + 1 }) && match->at == match->start + 1)
        return FALSE;
    gboolean is_distinct = match_take(match, ITEM_DISTINCT) != NULL;
    const Item *operand = match_take(match, ITEM_ATTRIBUTE, ITEM_MEASURE);
    const Formula *left = operand != NULL ? operand->formula : NULL;
    if (left != NULL && operand->kind == ITEM_ATTRIBUTE &&
        (is_distinct || !formula_is_quantity(parse->context, left)))
        left = operand->table != NULL &&
                       (operand->is_plural ||
                        (!bound->is_implied && g_strcmp0(formula_arg(bound->formula, 0)->text, "1") == 0))
                   ? formula_aggregate(parse->arena, OP_COUNT_DISTINCT, operand->table, left)
                   : NULL;
    for (guint at = match->at; operand == NULL && left == NULL && at < parse->count &&
                               item_is(parse->items[at], ITEM_THING, ITEM_CONDITION, ITEM_NEW);
         at++) {
        const Item *thing = parse->items[at];
        if (thing->kind != ITEM_THING || thing->argument == THING_MODIFIER)
            continue;
        left = bound->number.is_money ? money_measure(parse->context, thing->table)
                                      : count_of(parse, thing->table);
        left = left != NULL && is_distinct
                   ? formula_aggregate(parse->arena, OP_COUNT_DISTINCT, thing->table, thing->formula)
                   : left;
    }
    const Formula *test = bound_apply(parse, bound, left);
    return test != NULL && match_emit(match, condition_item(parse, test, NULL));
}

static gboolean
bound_alone(Match *match)
{
    Parse *parse = match->parse;
    const Item *bound = match_take(match, ITEM_BOUND);
    if (bound == NULL)
        return FALSE;
    const Formula *operand = bound->time != NULL ? bound->time : implied_operand(match, bound);
    if (bound->is_verb) {
        const Item *event = find_before(match, ITEM_EVENT);
        const Item *verb = find_before(match, ITEM_CONDITION);
        const Item *rows = event != NULL                   ? NULL
                           : verb != NULL && verb->is_verb ? verb
                                                           : find_before(match, ITEM_THING, ITEM_ATTRIBUTE);
        parse->cost += event == NULL && rows != NULL && rows->kind == ITEM_THING ? 4 : 0;
        operand = event != NULL  ? measure_of_event(parse, event, bound)
                  : rows != NULL ? count_of(parse, rows->table)
                                 : NULL;
    }
    if (match_next(match)->kind == ITEM_ATTRIBUTE && formula_equal(match_next(match)->formula, operand))
        match->at++;
    /* In "longer than 15 minutes", the last word is the unit, though a term may have that name too. */
    TimeUnit unit;
    if (match_next(match)->kind == ITEM_ATTRIBUTE && match_next(match)->start == bound->end &&
        !bound->has_unit && time_unit_read(parse->utterance, bound->end, &unit))
        return FALSE;
    const Formula *test = bound_apply(parse, bound, operand);
    return test != NULL && match_emit(match, condition_item(parse, test, NULL));
}

/* "Shipped within 3 days of ordering", "paid over a week after the due date", "took over a day to ship".
 */
static gboolean
time_taken(Match *match)
{
    Parse *parse = match->parse;
    const Item *event = match_take(match, ITEM_CONDITION);
    gboolean takes =
        event == NULL && item_says(parse, match_take(match, ITEM_VERB, ITEM_EVENT), "take|takes|took|taken");
    match_take(match, ITEM_IN);
    const Item *bound = match_next(match)->has_unit ? match_take(match, ITEM_BOUND) : NULL;
    if (takes && match_take(match, ITEM_TO) != NULL) {
        match_take(match, ITEM_IS);
        event = match_take(match, ITEM_CONDITION, ITEM_ATTRIBUTE);
    }
    /* "Resolved complaints that took over a week". */
    const Item *state = takes && event == NULL ? find_before(match, ITEM_CONDITION) : NULL;
    event = state != NULL && state->is_verb && parse_item(parse, match->at - 1) == bound ? state : event;
    const Formula *time = event == NULL ? NULL : event->kind == ITEM_ATTRIBUTE ? event->formula : event->time;
    if (event == NULL || bound == NULL || bound->is_implied || !formula_is_time(parse->context, time))
        return FALSE;
    const Formula *other = time_of_table(parse->context, event->table);
    const Item *side = match_next(match)->kind == ITEM_BOUND &&
                               formula_is_time(parse->context, formula_arg(match_next(match)->formula, 0))
                           ? match_take(match, ITEM_BOUND)
                           : NULL;
    if (side != NULL) {
        other = formula_arg(side->formula, 0);
    } else if (match_take(match, ITEM_OF) != NULL) {
        match_take(match, ITEM_IS);
        const Item *start = match_take(match, ITEM_THING, ITEM_EVENT, ITEM_ATTRIBUTE, ITEM_CONDITION);
        other = start == NULL                   ? NULL
                : start->kind == ITEM_CONDITION ? start->time
                : start->kind == ITEM_ATTRIBUTE ? start->formula
                                                : time_of_table(parse->context, start->table);
    }
    if (!formula_is_time(parse->context, other) || formula_equal(other, time))
        return FALSE;
    gboolean is_earlier = side != NULL && side->formula->op < OP_GREATER;
    Formula duration =
        *formula_op(parse->arena, OP_DURATION, is_earlier ? time : other, is_earlier ? other : time);
    duration.unit = MIN(bound->unit, UNIT_DAY);
    const Formula *test = bound_apply(parse, bound, formula_new(parse->arena, duration));
    Item item = condition_item(parse, test, NULL);
    item.is_verb = TRUE;
    return test != NULL && match_emit(match, item);
}

Rule *const comparison_rules[] = { time_taken,  missing_value, operand_then_bound, bands, bound_then_operand,
                                   bound_alone, NULL };
