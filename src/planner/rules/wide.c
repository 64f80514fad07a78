/* Reads questions about a wide table, such as a spreadsheet, which has columns for what might be tables. */
#include "base/array.h"
#include "english/names.h"
#include "planner/rules/measures.h"
#include "planner/traits.h"
#include "semantic/tables.h"

static guint
count_nouns(const Parse *parse)
{
    guint count = 0;
    for (guint i = 0; i < parse->count; i++)
        count += item_is(parse->items[i], ITEM_THING, ITEM_ATTRIBUTE, ITEM_MEASURE);
    return count;
}

/* The one column of people who can do what `verb` says: customers buy, and do not sell. */
static const Column *
column_of_people(const Table *table, const Item *verb)
{
    const Column *found[2] = { 0 };
    guint counts[2] = { 0 };
    FOR_EACH (const Column, column, table->columns) {
        gboolean buys = name_has_word(column->name, BUYER_WORDS);
        found[buys] = column_names_people(column) ? column : found[buys];
        counts[buys] += column_names_people(column);
    }
    gboolean is_trade = verb->kind == ITEM_EVENT && verb->argument != EVENT_EARNS;
    gboolean buys = is_trade ? verb->argument != EVENT_SELLS : counts[TRUE] > 0;
    return counts[buys] == 1 && (is_trade || counts[!buys] == 0) ? found[buys] : NULL;
}

/* "Who spent the most" asks which employee did, if that is the only column of people. */
gboolean
who_in_column(Match *match)
{
    Parse *parse = match->parse;
    const Table *table = registry_only_table(parse->context->registry);
    const Item *word = match->start == 0 ? match_take(match, ITEM_WHO) : NULL;
    const Item *verb = match_next(match);
    gboolean ranks_figure = parse_item(parse, 2)->kind == ITEM_RANK &&
                            formula_is_quantity(parse->context, parse_item(parse, 3)->formula);
    if (word == NULL || word->argument || word->is_implied || table == NULL || table_holds_people(table) ||
        !(item_is(verb, ITEM_EVENT, ITEM_MEASURE, ITEM_WITH) || (verb->kind == ITEM_VERB && ranks_figure)))
        return FALSE;
    const Column *column = column_of_people(table, verb);
    if (column == NULL)
        return FALSE;
    parse_remark(parse, arena_printf(parse->arena, "“Who” was taken to mean the %s.",
                                     arena_take(parse->arena, name_in_words(column->name))));
    return match_emit(match, (Item){ ITEM_WHICH }) &&
           parse_insert(parse, 1,
                        (Item){ ITEM_ATTRIBUTE, 0, word->start, word->end, .table = table,
                                .formula = formula_column(parse->arena, column) });
}

/* "Clients by fees" gives each client's total, where a client has many rows. */
gboolean
values_by_total(Match *match)
{
    Parse *parse = match->parse;
    const Item *values = match_take(match, ITEM_ATTRIBUTE);
    const Item *figure = match_take(match, ITEM_BY) != NULL ? match_take(match, ITEM_ATTRIBUTE) : NULL;
    if (values == NULL || figure == NULL || !values->is_plural || values->formula->op != OP_COLUMN ||
        values->formula->column->type != TYPE_TEXT || column_identifies_rows(values->formula->column) ||
        figure->table != values->table || !formula_is_quantity(parse->context, figure->formula) ||
        !formula_adds_up(figure->formula) || count_nouns(parse) > 2 || parse_find(parse, ITEM_RANK) != NULL)
        return FALSE;
    Item total =
        measure_item(parse, formula_aggregate(parse->arena, OP_SUM, figure->table, figure->formula), NULL);
    total.start = figure->start;
    total.end = figure->end;
    return parse_replace(parse, match->at - 1, total);
}

/* "The top 5 salaries" are those of five rows. */
gboolean
ranked_figures(Match *match)
{
    Parse *parse = match->parse;
    const Item *rank = match_take(match, ITEM_RANK);
    const Item *figures = match_next(match);
    if (rank == NULL || rank->count == 0 || rank->formula != NULL || rank->argument > RANK_EXTREME ||
        parse->before != NULL || figures->kind != ITEM_ATTRIBUTE || !figures->is_plural ||
        figures->formula->op != OP_COLUMN || !formula_is_quantity(parse->context, figures->formula) ||
        count_nouns(parse) > 1)
        return FALSE;
    Item rows = { ITEM_THING,
                  0,
                  figures->start,
                  figures->start,
                  .table = figures->table,
                  .is_plural = TRUE,
                  .formula = formula_row(parse->arena, (Entity){ figures->table }) };
    return parse_insert(parse, match->at, (Item){ ITEM_BY, 0, rows.start, rows.end }) &&
           parse_insert(parse, match->at, rows);
}
