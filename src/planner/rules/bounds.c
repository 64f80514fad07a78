/* Reads the right half of a comparison, such as "over 20", "between 1 and 5" or "above average". */
#include "base/array.h"
#include "base/format.h"
#include "catalog/profile.h"
#include "planner/rules/rules.h"
#include "planner/traits.h"
#include "semantic/measure.h"

/* A bound's `formula` has its op and the arguments after the first. `time` is its own operand, as for
 * "cheaper". */
static Item
bound_of(Parse *parse, Op op, const Item *word, const Formula *first, const Formula *second)
{
    return (Item){ ITEM_BOUND, .formula = formula_op(parse->arena, op, first, second),
                   .time = word != NULL ? word->formula : NULL, .table = word != NULL ? word->table : NULL };
}

static const Formula *
take_number(Match *match, Item *bound)
{
    const Item *number = match_next(match)->number.is_ordinal ? NULL : match_take(match, ITEM_NUMBER);
    const Item *times = number == NULL && match_next(match)->count > 0 ? match_take(match, ITEM_TIMES) : NULL;
    if (times != NULL) {
        bound->is_verb = TRUE;
        return formula_number(match->parse->arena, arena_printf(match->parse->arena, "%d", times->count));
    }
    if (number == NULL)
        return NULL;
    bound->number.is_money |= number->number.is_money;
    bound->number.zeros = number->number.zeros;
    bound->number.is_percent |= number->number.is_percent;
    return formula_number(match->parse->arena, number->number.text);
}

/* "3 hours", "5 times". A term such as "minutes" is an operand, and is left for the comparison to take. */
static void
take_unit(Match *match, Item *bound)
{
    const Item *unit = match_take(match, ITEM_UNIT);
    bound->has_unit |= unit != NULL;
    bound->unit = unit != NULL ? unit->unit : bound->unit;
    bound->is_verb |= match_next(match)->count == 0 && match_take(match, ITEM_TIMES) != NULL;
}

static gboolean
emit_bound(Match *match, Item said, Op op, const Item *word, const Formula *first, const Formula *second)
{
    Item bound = bound_of(match->parse, op, word, first, second);
    bound.number = said.number;
    bound.has_unit = said.has_unit;
    bound.unit = said.unit;
    bound.is_verb = said.is_verb;
    bound.is_implied = word == NULL && op == OP_EQUAL;
    return match_emit(match, bound);
}

static gboolean
range(Match *match)
{
    const Item *word = match_next(match)->argument == OP_BETWEEN ? match_take(match, ITEM_COMPARE)
                                                                 : match_take(match, ITEM_FROM);
    Item said = { 0 };
    const Formula *low = take_number(match, &said);
    take_unit(match, &said);
    if (low == NULL || (match_take(match, ITEM_TO) == NULL &&
                        (word == NULL || word->kind == ITEM_FROM || match_take(match, ITEM_AND) == NULL)))
        return FALSE;
    gboolean is_scaled = said.number.zeros > 0;
    /* In a list of bands, the next one says where "10 to under 20" ends. */
    gboolean is_open = match_next(match)->argument == OP_LESS && match_before(match, 1)->kind == ITEM_COMMA &&
                       match_before(match, 2)->kind == ITEM_BOUND &&
                       item_is(parse_item(match->parse, match->at + 2), ITEM_COMMA, ITEM_AND);
    if (is_open)
        match_take(match, ITEM_COMPARE);
    const Formula *high = take_number(match, &said);
    /* In "2 to 3 million" the word goes with both, but not in "500 to 2k". */
    const char *scaled = number_times_ten(match->parse->arena, low->text, said.number.zeros);
    if (high != NULL && !is_scaled && g_ascii_strtod(scaled, NULL) < g_ascii_strtod(high->text, NULL))
        low = formula_number(match->parse->arena, scaled);
    take_unit(match, &said);
    gboolean is_reversed = high != NULL && g_ascii_strtod(low->text, NULL) > g_ascii_strtod(high->text, NULL);
    return high != NULL &&
           emit_bound(match, said, OP_BETWEEN, NULL, is_reversed ? high : low, is_reversed ? low : high);
}

static const Formula *
take_text(Match *match)
{
    const Item *text = match_take(match, ITEM_TEXT);
    return text != NULL ? formula_text(match->parse->arena, text->number.text) : NULL;
}

static gboolean
search(Match *match)
{
    const Item *word = match_next(match)->argument >= OP_CONTAINS ? match_take(match, ITEM_COMPARE) : NULL;
    if (match_next(match)->argument == OP_CONTAINS)
        match_take(match, ITEM_COMPARE);
    const Formula *text = word != NULL ? take_text(match) : NULL;
    return text != NULL &&
           (match_next(match)->kind != ITEM_IN ||
            parse_item(match->parse, match->at + 1)->kind != ITEM_ATTRIBUTE) &&
           emit_bound(match, (Item){ 0 }, word->argument, word, text, NULL);
}

static gboolean
is_named_row(const Item *item)
{
    return item->kind == ITEM_CONDITION && item->mention != NULL && item->mention->kind == MENTION_VALUE &&
           (item->mention->column->roles & ROLE_LABEL);
}

/* What is compared with, where that is no number. bound_apply() puts the operand in where there is none yet.
 */
static const Formula *
take_benchmark(Match *match)
{
    Parse *parse = match->parse;
    const Item *item = match_next(match);
    if (item->kind == ITEM_AGGREGATE && item->argument != OP_COUNT && item->argument != OP_SUM) {
        match->at++;
        return formula_new(parse->arena, (Formula){ item->argument, .count = item->count });
    }
    gboolean is_role = item->kind == ITEM_THING && item->formula->entity.via.len > 0;
    gboolean is_figure = item->kind == ITEM_MEASURE && item->formula != NULL && item->over == NULL;
    if (!is_role && !is_figure && !is_named_row(item) && item->kind != ITEM_ATTRIBUTE)
        return NULL;
    match->at++;
    Match ahead = *match;
    if (is_figure && match_take(&ahead, ITEM_OF, ITEM_IN) != NULL &&
        match_next(&ahead)->table == item->table && match_take(&ahead, ITEM_THING) != NULL)
        *match = ahead;
    /* In "above the average price of knives", the knives are not the rows that are asked for. */
    ahead = *match;
    match_skip(&ahead, ITEM_OF, ITEM_IN, ITEM_FROM, ITEM_WITH, ITEM_THAT, ITEM_IS, ITEM_VERB, ITEM_BY);
    return is_figure && item_is(match_next(&ahead), ITEM_CONDITION, ITEM_THING, ITEM_ATTRIBUTE, ITEM_PERIOD,
                                ITEM_THEY, ITEM_EACH)
               ? NULL
               : item->formula;
}

static gboolean
comparison(Match *match)
{
    const Item *word = match_next(match)->argument <= OP_AT_LEAST ? match_take(match, ITEM_COMPARE) : NULL;
    if (word == NULL)
        return FALSE;
    /* In "a higher price than 20", the operand stands inside. */
    const Item *inside = parse_item(match->parse, match->at + 1)->kind == ITEM_THAN
                             ? match_take(match, ITEM_ATTRIBUTE, ITEM_MEASURE)
                             : NULL;
    if (inside == NULL && parse_item(match->parse, match->at + 1)->kind == ITEM_NUMBER)
        inside = match_take(match, ITEM_ATTRIBUTE);
    match_take(match, ITEM_THAN);
    Item said = { 0 };
    const Formula *right = take_number(match, &said);
    if (right != NULL)
        take_unit(match, &said);
    else if ((right = word->argument == OP_EQUAL ? take_text(match) : NULL) == NULL)
        right = take_benchmark(match);
    return right != NULL &&
           emit_bound(match, said, word->argument, inside != NULL ? inside : word, right, NULL);
}

static gboolean
number_or_more(Match *match)
{
    Item said = { 0 };
    const Formula *number = take_number(match, &said);
    take_unit(match, &said);
    const Item *inside = parse_item(match->parse, match->at + 1)->kind == ITEM_OR_MORE
                             ? match_take(match, ITEM_ATTRIBUTE, ITEM_THING)
                             : NULL;
    const Item *more = number != NULL ? match_take(match, ITEM_OR_MORE) : NULL;
    if (more == NULL)
        return FALSE;
    take_unit(match, &said);
    emit_bound(match, said, more->argument, NULL, number, NULL);
    return inside == NULL || parse_insert(match->parse, match->start + 1, *inside);
}

/* "4 or 5", "twice", "'x'". A lone number stays one where it may say how many rows are wanted. */
static gboolean
literals(Match *match)
{
    Parse *parse = match->parse;
    Item said = { 0 };
    const Formula *first = take_text(match);
    first = first != NULL ? first : take_number(match, &said);
    if (first == NULL)
        return FALSE;
    List values = list_append(parse->arena, (List){ 0 }, first);
    for (Match ahead = *match; match_take(&ahead, ITEM_OR, ITEM_COMMA) != NULL; *match = ahead) {
        const Formula *next = first->op == OP_TEXT ? take_text(&ahead) : take_number(&ahead, &said);
        if (next == NULL || item_is(match_next(&ahead), ITEM_TO, ITEM_OR_MORE))
            break;
        values = list_append(parse->arena, values, next);
    }
    /* "1, 2, 3 stars" may want a figure for each. */
    if (values.len > 1 && parse->items[match->at - 2]->kind != ITEM_OR)
        return FALSE;
    take_unit(match, &said);
    const Item *before = match_before(match, 1);
    gboolean follows_operand =
        item_is(before, ITEM_IS, ITEM_OF, ITEM_WITH, ITEM_NAMED, ITEM_NOT, ITEM_ONLY) ||
        (before->kind == ITEM_ATTRIBUTE && match_next(match)->kind != ITEM_RANK) ||
        (item_says(parse, before, "at|for") &&
         (said.number.is_money || formula_is_quantity(parse->context, match_before(match, 2)->formula)) &&
         match_before(match, 2)->kind != ITEM_MEASURE);
    gboolean precedes_operand = match_next(match)->kind == ITEM_ATTRIBUTE &&
                                !item_is(before, ITEM_RANK, ITEM_WHICH) &&
                                formula_is_quantity(parse->context, match_next(match)->formula);
    if (first->op == OP_NUMBER && values.len == 1 && !said.is_verb &&
        ((!follows_operand && !precedes_operand) ||
         (before->kind == ITEM_OF && item_is(match_next(match), ITEM_THING, ITEM_CONDITION)) ||
         match_next(match)->kind == ITEM_RANK ||
         (parse->before != NULL && match_next(match)->kind == ITEM_END && before->kind == ITEM_ONLY)))
        return FALSE;
    emit_bound(match, said, OP_EQUAL, NULL, first, NULL);
    Item bound = *parse->items[match->start];
    bound.formula = formula_new(parse->arena, (Formula){ values.len > 1 ? OP_IN : OP_EQUAL, values });
    return parse_replace(parse, match->start, bound);
}

/* "With 'x' in their name", "the letter a in the title". */
static gboolean
text_inside(Match *match)
{
    Parse *parse = match->parse;
    while (match_next(match)->argument == OP_CONTAINS && match_take(match, ITEM_COMPARE) != NULL)
        continue;
    const Formula *text = take_text(match);
    const Item *column =
        text != NULL && match_take(match, ITEM_IN) != NULL ? match_take(match, ITEM_ATTRIBUTE) : NULL;
    if (column == NULL)
        return FALSE;
    Item bound = bound_of(parse, OP_CONTAINS, column, text, NULL);
    return match_emit(match, bound);
}

Rule *const bound_rules[] = { text_inside, range, search, comparison, number_or_more, literals, NULL };

static const Formula *
figure_of(Parse *parse, const Formula *measure, const Formula *filter)
{
    Query query = { .measures = list_append(parse->arena, (List){ 0 }, measure), .filter = filter };
    return formula_new(parse->arena, (Formula){ OP_QUERY, .query = arena_copy(parse->arena, &query) });
}

/* The number in the operand's own unit. */
static const Formula *
convert_number(Parse *parse, const Item *bound, const Formula *operand, const Formula *number)
{
    QueryContext *context = parse->context;
    const Profile *profile = operand->op == OP_COLUMN ? profile_of(context->registry, operand->column) : NULL;
    gboolean is_equality = bound->formula->op == OP_EQUAL || bound->formula->op == OP_IN;
    gboolean is_numeric =
        profile != NULL
            ? (value_type_is_number(profile->type) && !profile->is_interval) ||
                  (is_equality && profile->type <= TYPE_BOOLEAN &&
                   (profile->type != TYPE_TEXT || profile->is_code || profile->sample.sampled == 0))
            : formula_is_quantity(context, operand);
    double seconds = 0;
    gboolean is_duration = formula_time_unit(context, operand, &seconds);
    if (!is_numeric || (bound->number.is_money &&
                        (is_duration || operand->op == OP_COUNT || operand->op == OP_COUNT_DISTINCT)))
        return NULL;
    if (bound->has_unit && is_duration) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(text, sizeof text, "%.12g",
                        g_ascii_strtod(number->text, NULL) * (double)time_unit_seconds(bound->unit) /
                            seconds);
        return formula_number(parse->arena, arena_printf(parse->arena, "%s", text));
    }
    if (bound->has_unit)
        return bound->unit == UNIT_YEAR && profile != NULL && column_is_called(operand->column, "age|year")
                   ? number
                   : NULL;
    const Formula *column = formula_find(operand, OP_COLUMN);
    if (bound->number.is_percent && operand->op == OP_TERM && formula_is_aggregated(operand) &&
        measure_is_additive(context, operand))
        return NULL;
    if (!bound->number.is_percent || column == NULL)
        return number;
    Format stated;
    if (format_read_stated(column->column->format, column->column->description, &stated) &&
        stated.kind == FORMAT_PERCENT)
        return formula_number(parse->arena, number_times_ten(parse->arena, number->text, -stated.shift));
    const ColumnSample *sample = &profile_of(context->registry, column->column)->sample;
    if (sample->sampled > 0 && sample->shape.greatest <= 1)
        return formula_number(parse->arena, number_times_ten(parse->arena, number->text, -2));
    return column_is_called(column->column, "percent|percentage|pct|rate|share|ratio") ? number : NULL;
}

static const Formula *
convert_argument(Parse *parse, const Item *bound, const Formula *operand, const Formula *argument)
{
    QueryContext *context = parse->context;
    Arena *arena = parse->arena;
    if (argument->op == OP_NUMBER)
        return convert_number(parse, bound, operand, argument);
    /* With no index, the stored spelling is unknown. */
    if (argument->op == OP_TEXT && context->registry->values == NULL && bound->formula->op < OP_CONTAINS)
        return NULL;
    if (argument->op == OP_TEXT)
        return operand->op == OP_COLUMN &&
                       (operand->column->type == TYPE_TEXT || operand->column->type == TYPE_OTHER)
                   ? argument
                   : NULL;
    gboolean is_time = formula_is_time(context, operand);
    const Table *table = formula_table(context, operand);
    if (formula_is_aggregated(operand) || table == NULL ||
        (!is_time && !formula_is_quantity(context, operand)))
        return formula_is_aggregated(operand) && formula_is_aggregated(argument) &&
                       !formula_equal(operand, argument) &&
                       argument->args.len + (argument->term != NULL) > 0 && argument->op != OP_AVERAGE
                   ? argument
                   : NULL;
    if (argument->op == OP_ROW) {
        Formula other = *operand;
        other.entity = argument->entity;
        return operand->op == OP_COLUMN && argument->entity.table == table ? formula_new(arena, other) : NULL;
    }
    if (formula_is_condition(argument))
        return figure_of(parse,
                         formula_aggregate(arena, bound->formula->op >= OP_GREATER ? OP_MAXIMUM : OP_MINIMUM,
                                           table, operand),
                         argument);
    if (op_is_aggregate(argument->op) && argument->entity.table == NULL) {
        Formula aggregate = *formula_aggregate(arena, argument->op, table, operand);
        aggregate.count = argument->count;
        return figure_of(parse, formula_new(arena, aggregate), NULL);
    }
    if (formula_is_aggregated(argument))
        return figure_of(parse, argument, NULL);
    return formula_is_time(context, argument) == is_time &&
                   (is_time || formula_is_quantity(context, argument)) && !formula_equal(operand, argument)
               ? argument
               : NULL;
}

const Formula *
bound_apply(Parse *parse, const Item *bound, const Formula *operand)
{
    if (operand == NULL)
        return NULL;
    List args = list_append(parse->arena, (List){ 0 }, operand);
    FOR_EACH (const Formula, argument, &bound->formula->args) {
        const Formula *converted = convert_argument(parse, bound, operand, argument);
        if (converted == NULL)
            return NULL;
        args = list_append(parse->arena, args, converted);
    }
    return formula_with_args(parse->arena, bound->formula, args);
}
