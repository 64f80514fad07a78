/* The rule for a column that is neither shown nor compared. */
#include "planner/parser.h"

#include "planner/columns.h"
#include "planner/english.h"

#define COST_BARE_COLUMN 3

/* "For each city, the customers in that city". */
static gboolean
refers_back(const Parser *parser, const Item *item)
{
    Operand operand = { item->span->table, item->span->column };
    return !parser->negated && (item->lead & (GLUE_THAT | GLUE_THE | GLUE_THOSE)) &&
           operands_have(&parser->frame->groups, &operand);
}

/* "The positions of players", where the player is a column beside the position. */
static gboolean
names_rows(Parser *parser, const Item *item)
{
    const Column *column = item->span->column;
    if ((item->lead & ~GLUE_THE) != GLUE_OF || !item->span->plural || parser->after != AFTER_OUTPUT ||
        parser->negated || parser->last.table != column->table || column_foreign_key(column) != NULL ||
        (column->type != TYPE_TEXT && !column->unique) || parser->last.column == NULL ||
        column_identifies(parser->last.column) > column->unique)
        return FALSE;
    parser->fit.diagnostic += COST_UNNAMED_COLUMN;
    parser->after = AFTER_MENTION;
    parser_speak_of(parser, column->table);
    return TRUE;
}

static gboolean
add_some(Parser *parser, const Item *item)
{
    Filter filter = { { item->span->table, item->span->column },
                      COMPARE_GREATER,
                      .numeric = TRUE,
                      .values = { "0" },
                      .value_count = 1 };
    return parser_add_filter(parser, &filter, item);
}

/* "Products in stock" have some, but "how many knives are in stock" asks for the units. */
static gboolean
read_held(Parser *parser, const Item *item)
{
    Frame *frame = parser->frame;
    const Table *table = item->span->table;
    Operand *output = &frame->outputs.items[0];
    if (parser->topic != NULL)
        return parser->topic == table && add_some(parser, item);
    if (frame->filter_count == 0 || frame->filters[0].operand.table != table)
        return FALSE;
    if (output->aggregate != AGGREGATE_COUNT || output->table != NULL || parser->negated)
        return (output->table == NULL || output->table == table) && add_some(parser, item);
    *output = (Operand){ table, item->span->column, .aggregate = AGGREGATE_SUM };
    return TRUE;
}

/* A column that nothing is compared with: a flag, a value that must be there, or the key to join by. */
Outcome
rule_bare_column(Parser *parser)
{
    const Item *item = parser->item++;
    const Item *next = parser->item;
    const Column *column = item->span->column;
    if (item->kind != SPAN_COLUMN)
        return RULE_PASSED;
    Filter filter = { { column->table, column, .aggregate = item->span->argument } };
    /* "When did Ana sign up" names one column twice. */
    if (!parser->negated && operands_have(&parser->frame->outputs, &filter.operand) &&
        !(item->lead & GLUE_WITH) && (item->lead != 0 || item[-1].kind != SPAN_COLUMN))
        return RULE_APPLIED;

    if (filter_is_on_groups(&filter))
        return RULE_PASSED;
    if (refers_back(parser, item) || names_rows(parser, item))
        return RULE_APPLIED;
    const ForeignKey *key = column_foreign_key(column);
    if (key != NULL && key->to != key->from && parser->frame->via == NULL &&
        ((item->lead & GLUE_VIA) || (next->span->table == key->to && !(next->lead & GLUE_LIST)))) {
        parser->frame->via = key;
        return RULE_APPLIED;
    }
    const char *truth = column_truth(parser->registry, column);
    if (truth != NULL) {
        filter.values[filter.value_count++] = truth;
        filter.numeric = column->type == TYPE_BOOLEAN || column->type == TYPE_INTEGER;
        return OUTCOME(parser_add_filter(parser, &filter, item));
    }
    gboolean ends =
        next->kind == SPAN_END || (next->lead != 0 && next->kind != SPAN_VALUE && next->kind != SPAN_TEXT);
    if (ends && (item->lead & GLUE_IN) && column_is_called(column, english_class(WORDS_HELD)) &&
        column_counts_things(parser->registry, column))
        return OUTCOME(read_held(parser, item));
    if (!ends || !(item->lead & GLUE_WITH) || (item->lead & GLUE_THE))
        return RULE_PASSED;
    parser->fit.unsaid += COST_BARE_COLUMN - (item->span->verb && parser->negated);
    if (!column_has_nulls(parser->registry, column))
        return column_counts_things(parser->registry, column) ? OUTCOME(add_some(parser, item)) : RULE_PASSED;
    filter.comparison = COMPARE_MISSING;
    filter.negated = TRUE;
    return OUTCOME(parser_add_filter(parser, &filter, item));
}
