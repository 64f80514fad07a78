/* The rule for a column that is neither shown nor compared. */
#include "planner/parser.h"

#include "planner/columns.h"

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
    parser->fit.misfit += COST_UNNAMED_COLUMN;
    parser->after = AFTER_MENTION;
    parser_speak_of(parser, column->table);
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
    if (!ends || !(item->lead & GLUE_WITH) || (item->lead & GLUE_THE))
        return RULE_PASSED;
    parser->fit.unsaid += COST_BARE_COLUMN - (item->span->verb && parser->negated);
    if (column_counts_things(parser->registry, column) && !column_has_nulls(parser->registry, column)) {
        filter =
            (Filter){ filter.operand, COMPARE_GREATER, .numeric = TRUE, .values = { "0" }, .value_count = 1 };
    } else {
        filter.comparison = COMPARE_MISSING;
        filter.negated = TRUE;
        if (!column_has_nulls(parser->registry, column))
            return RULE_PASSED;
    }
    return OUTCOME(parser_add_filter(parser, &filter, item));
}
