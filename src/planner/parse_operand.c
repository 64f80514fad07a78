/* Reads columns and terms, and the aggregates around them. */
#include "planner/parser.h"

#include <string.h>

#include "base/array.h"
#include "planner/columns.h"
#include "planner/english.h"
#include "planner/names.h"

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
        parser->fit.diagnostic += next->lead == 0;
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

/* In hull_type (hull, hull_type), a row is a hull, and the types repeat. NULL if the table is not of that
 * form. */
static const Column *
repeating_namesake(const Table *table)
{
    const Column *label = table_column_with_role(table, ROLE_LABEL);
    const Column *key = table->primary_key->len == 1 ? table->primary_key->pdata[0] : NULL;
    if (label == NULL || label->unique || key == NULL || key->type != TYPE_TEXT)
        return NULL;
    g_autofree char *own = name_in_plural(label->name);
    g_autofree char *rows = name_in_plural(table->name);
    return g_str_equal(own, rows) ? label : NULL;
}

gboolean
parser_read_counted(Parser *parser, Operand *operand)
{
    gboolean distinct = parser->item->kind == SPAN_DISTINCT;
    parser->item += distinct;
    const Item *item = parser->item;
    const Span *span = item->span;
    if (item->kind == SPAN_TABLE) {
        *operand = mention_count(&(Mention){ span->table, span->column });
        parser->item++;
        const Column *namesake = distinct ? repeating_namesake(span->table) : NULL;
        if (namesake != NULL)
            *operand = (Operand){ span->table, namesake, .aggregate = AGGREGATE_COUNT, .distinct = TRUE };
        /* Rows are different things only if they have a name, or an id and are what the word names. */
        return !distinct || table_column_with_role(span->table, ROLE_LABEL) != NULL ||
               (span->table->primary_key->len == 1 && span->cost <= SPAN_COST + 1);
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
        return !distinct && (operand->column == NULL || !span->plural);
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

/* "How many knives do we have", with nothing more said of them, asks what is on the shelves. */
static void
count_units_held(Parser *parser, Operand *count)
{
    const Item *goods = parser->item;
    const Column *stock =
        table_measure_called(parser->registry, goods->span->table, english_class(WORDS_HELD));
    if (stock == NULL || !column_counts_things(parser->registry, stock) || !goods->span->plural ||
        goods - 1 != parser->first || goods[1].kind != SPAN_END)
        return;
    *count = (Operand){ stock->table, stock, .aggregate = AGGREGATE_SUM };
    parser->frame->units_assumed = TRUE;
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
    if (near && next->kind == SPAN_VALUE) {
        count_units_held(parser, operand);
        return TRUE;
    }
    if (near && next->kind != SPAN_END && next->kind != SPAN_DIRECTION && next->kind != SPAN_COMPARE)
        return parser_read_counted(parser, operand);
    return !(next->lead & GLUE_VERB) || (next->lead & (GLUE_IS | GLUE_THOSE));
}

/* "payments" and "payments_received" do, and "payment_methods" does not. */
static gboolean
names_money(const Table *table)
{
    g_autofree char *words = name_in_words(table->name);
    char *last = strrchr(words, ' ');
    if (last != NULL && (g_str_has_suffix(last, "ed") || english_is(WORDS_UNCOUNTED, last + 1)))
        *last = '\0';
    return name_ends_in(words, english_class(WORDS_SUMS));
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
    if (parser->item->kind != SPAN_TABLE)
        return parser_read_noun(parser, operand);
    const Span *span = parser->item->span;
    if (span->column == NULL && names_money(span->table)) {
        *operand = (Operand){ span->table, table_amount_column(parser->registry, span->table) };
        return parser->item++->span->term == NULL && operand->column != NULL;
    }
    return parser->item[-1].span->cost <= SPAN_COST && (span->plural || span->verb) &&
           parser_read_counted(parser, operand);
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
    return mention_count(&frame->mentions[MAX(frame->mention_count, 1) - 1]);
}
