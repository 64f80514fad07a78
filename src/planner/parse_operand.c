/* Reads columns and terms, and the aggregates around them. */
#include "planner/parser.h"

#include <string.h>

#include "base/array.h"
#include "planner/columns.h"
#include "planner/english.h"

gboolean
operand_is_number(const Registry *registry, const Operand *operand)
{
    if (operand->aggregate == AGGREGATE_COUNT || operand->term != NULL)
        return TRUE;
    return operand->column != NULL && column_holds_numbers(registry, operand->column);
}

gboolean
operand_is_time(const Registry *registry, const Operand *operand)
{
    return operand->column != NULL && operand->aggregate != AGGREGATE_COUNT &&
           column_holds_dates(registry, operand->column);
}

static gboolean
is_quantity_term(const Item *item)
{
    return item->kind == SPAN_TERM && item->span->table != NULL &&
           (item->span->term->kind == TERM_METRIC || item->span->term->kind == TERM_EXPRESSION);
}

gboolean
parser_read_noun(Parser *parser, Operand *operand)
{
    const Item *item = parser->item;
    const Span *span = item->span;
    if (item->kind == SPAN_GRAIN)
        *operand = (Operand){ .grain = span->argument };
    else if (item->kind == SPAN_COLUMN)
        *operand = (Operand){ span->table, span->column, .aggregate = span->argument };
    else if (is_quantity_term(item))
        *operand = (Operand){ span->table, .term = span->term };
    else
        return FALSE;
    if (item->owner != NULL)
        parser_weigh(parser, span->table, item->owner);
    const Item *next = ++parser->item;
    /* "The length in metres" may be two parts of one name. */
    if (next->kind == SPAN_COLUMN && next->span->column == span->column &&
        next->span->partner == span->partner && (next->lead & ~(GLUE_IN | GLUE_THE)) == 0 &&
        !next->modifier) {
        parser->item++;
        parser->fit.misfit += next->lead == 0;
    }
    return TRUE;
}

/* "How many sales" does not ask for a sum of money. */
static gboolean
term_counts_things(const Registry *registry, const Term *term)
{
    FOR_EACH (Column, column, term->columns)
        if (column_is_measure(registry, column) && column_is_called(column, english_class(WORDS_MONEY)))
            return g_ascii_strncasecmp(term->sql, "COUNT(", strlen("COUNT(")) == 0;
    return TRUE;
}

gboolean
parser_read_counted(Parser *parser, Operand *operand)
{
    gboolean distinct = parser->item->kind == SPAN_DISTINCT;
    parser->item += distinct;
    const Item *item = parser->item;
    const Span *span = item->span;
    if (item->kind == SPAN_TABLE) {
        if (span->column != NULL)
            *operand = (Operand){ span->table, span->column, .aggregate = AGGREGATE_SUM };
        else
            *operand = (Operand){ span->table, .aggregate = AGGREGATE_COUNT };
        parser->item++;
        return TRUE;
    }
    /* "Ten knives" counts rows, and leaves the value to be read as their filter. */
    if (item->kind == SPAN_VALUE && span->plural && !column_identifies(span->column)) {
        *operand = (Operand){ span->table, .aggregate = AGGREGATE_COUNT };
        parser->item->modifier = TRUE;
        return TRUE;
    }
    if (item->kind == SPAN_GRAIN || !parser_read_noun(parser, operand))
        return FALSE;
    if (operand->term != NULL && span->plural && !term_counts_things(parser->registry, operand->term))
        return FALSE;
    if (operand->column == NULL || operand->aggregate != AGGREGATE_NONE)
        return !distinct;
    if (!distinct && column_is_measure(parser->registry, span->column))
        return column_counts_things(parser->registry, span->column);
    operand->aggregate = AGGREGATE_COUNT;
    operand->distinct = TRUE;
    return span->partner == NULL;
}

gboolean
operand_aggregate(const Registry *registry, Operand *operand, Aggregate aggregate)
{
    if (operand_is_aggregate(operand))
        return aggregate == AGGREGATE_SUM && (operand->term != NULL || operand->aggregate <= AGGREGATE_SUM);
    operand->aggregate = aggregate;
    if (operand->column == NULL)
        return operand->term != NULL;
    if (aggregate >= AGGREGATE_MINIMUM)
        return operand_is_number(registry, operand) || operand_is_time(registry, operand);
    return column_is_measure(registry, operand->column);
}

gboolean
item_is_count(const Item *item)
{
    return item->kind == SPAN_AGGREGATE && item->span->argument == AGGREGATE_COUNT;
}

static gboolean
read_count(Parser *parser, Operand *operand)
{
    const Item *next = ++parser->item;
    *operand = (Operand){ .aggregate = AGGREGATE_COUNT };
    gboolean near = (next->lead & ~(GLUE_ARTICLE | GLUE_OF | GLUE_NAME_OF)) == 0;
    /* "The amount of rain". */
    if (near && next[-1].span->cost > SPAN_COST && next->kind == SPAN_COLUMN &&
        column_is_measure(parser->registry, next->span->column))
        return parser_read_noun(parser, operand);
    if (near && next->kind == SPAN_VALUE)
        return TRUE;
    if (near && next->kind != SPAN_END && next->kind != SPAN_DIRECTION && next->kind != SPAN_COMPARE)
        return parser_read_counted(parser, operand);
    return !(next->lead & GLUE_VERB) || (next->lead & (GLUE_IS | GLUE_THOSE));
}

gboolean
parser_read_aggregated(Parser *parser, Operand *operand)
{
    if ((parser->item->lead & ~(GLUE_ARTICLE | GLUE_OF | GLUE_OWNS)) != 0)
        return FALSE;
    if (item_is_count(parser->item))
        return read_count(parser, operand) &&
               (operand->aggregate != AGGREGATE_COUNT || parser->item[-1].kind != SPAN_TABLE ||
                parser->item[-2].span->cost <= SPAN_COST);
    return parser->item->kind == SPAN_TABLE ? parser->item[-1].span->cost <= SPAN_COST &&
                                                  (parser->item->span->plural || parser->item->span->verb) &&
                                                  parser_read_counted(parser, operand)
                                            : parser_read_noun(parser, operand);
}

gboolean
parser_read_operand(Parser *parser, Operand *operand)
{
    const Item *item = parser->item;
    if (item_is_count(item))
        return read_count(parser, operand);
    if (item->kind != SPAN_AGGREGATE)
        return parser_read_noun(parser, operand);
    parser->item++;
    return parser_read_aggregated(parser, operand) &&
           operand_aggregate(parser->registry, operand, item->span->argument);
}

Operand
parser_implied_count(const Parser *parser)
{
    const Frame *frame = parser->frame;
    const Mention *last = &frame->mentions[MAX(frame->mention_count, 1) - 1];
    if (last->weight != NULL)
        return (Operand){ last->table, last->weight, .aggregate = AGGREGATE_SUM };
    return (Operand){ last->table, .aggregate = AGGREGATE_COUNT };
}
