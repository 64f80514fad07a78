/* What the parser's rules share. */
#pragma once

#include "planner/parse.h"
#include "planner/phrases.h"

typedef enum { AFTER_NOTHING, AFTER_OUTPUT, AFTER_MENTION, AFTER_FILTER, AFTER_GROUP, AFTER_ORDER } After;

typedef struct {
    const Registry *registry;
    Frame *frame;
    Item *first;
    Item *item; /* the next to read */
    Fit fit;
    After after;         /* what the last rule read */
    const Table *topic;  /* the last table that was spoken of */
    Operand last;        /* the last column or aggregate, which a bare comparison is about */
    gboolean negated;    /* a "not" waits for what it denies */
    gboolean denies_any; /* it was "never", or "does not" */
    guint absence;       /* the one that filters and mentions now go into */
    guint halves;        /* how many filters "both" still waits for */
    guint sentences;     /* those that have ended */
    gboolean restating;  /* a later sentence says what to show */
    const Table *unowned[FRAME_MAX_ITEMS]; /* the tables of the outputs that no "of …" has followed yet */
    guint unowned_count;
} Parser;

/* A rule that does not apply changes nothing but `item`, which its caller puts back. */
typedef enum { RULE_PASSED, RULE_APPLIED, RULE_FAILED } Outcome;

#define OUTCOME(succeeded) ((succeeded) ? RULE_APPLIED : RULE_FAILED)

#define COST_UNNAMED_COLUMN 1

#define GLUE_LIST (GLUE_AND | GLUE_COMMA)
#define GLUE_ARTICLE (GLUE_THE | GLUE_A | GLUE_THEIR | GLUE_THOSE)

Outcome rule_filter(Parser *parser);
Outcome rule_bare_column(Parser *parser);
Outcome rule_sort(Parser *parser);
Outcome rule_rank(Parser *parser);
Outcome rule_limit(Parser *parser);
Outcome rule_group(Parser *parser);
Outcome rule_output(Parser *parser);

/* Readers return FALSE for what they cannot read, and may have moved on by then. */

/* Reads a column, a term that has a value, or a grain. */
gboolean parser_read_noun(Parser *parser, Operand *operand);

/* Reads what a sum or an average is of. "Total orders" is their number, and "total payments" their amount. */
gboolean parser_read_aggregated(Parser *parser, Operand *operand);

/* Puts `aggregate` around an operand. FALSE if that means nothing. */
gboolean operand_aggregate(const Registry *registry, Operand *operand, Aggregate aggregate);

/* Reads "price", "the average price", "number of distinct cities", "revenue" or "number of orders". */
gboolean parser_read_operand(Parser *parser, Operand *operand);

/* Reads a table, a column or a term as the things to count. */
gboolean parser_read_counted(Parser *parser, Operand *operand);

/* What "most" or "more than 3 times" counts when no noun follows: the table that the last verb named. */
Operand parser_implied_count(const Parser *parser);

/* Whether this item's glue makes it something to show. */
gboolean parser_is_asked(const Parser *parser, const Item *item);

gboolean item_is_count(const Item *item);

/* Whether no glue but an article stands before the item. */
gboolean item_is_next(const Item *item);

gboolean operand_is_number(const Registry *registry, const Operand *operand);
gboolean operand_is_time(const Registry *registry, const Operand *operand);

/* Charges for a column that belongs neither to `owner` nor, failing that, to the topic. */
void parser_weigh(Parser *parser, const Table *table, const Table *owner);

/* Starts an absence, if a "not" is waiting. FALSE if there is no room. */
gboolean parser_deny(Parser *parser, const Table *target, gboolean of_filter);

/* Makes `table` the topic, and the subject if there is none yet. */
void parser_speak_of(Parser *parser, const Table *table);

/* For conditions. `start` is a condition's first item. */

gboolean filter_has_operand(const Filter *filter);

/* Does nothing with NULL. */
void filter_use_column(Filter *filter, const Column *column);

/* FALSE for a value that it has already, or if there is no room. */
gboolean filter_add_values(Filter *filter, const Item *item);

/* Whether `item` goes on with a list of values: "Spain, France or Italy". */
gboolean parser_continues_list(const Parser *parser, const Item *item, SpanKind kind);

/* Skips the "status" of "paid status", if it is next. */
gboolean parser_skip_column(Parser *parser, const Column *column);

gboolean parser_read_number(Parser *parser, Filter *filter, const Item *start);
gboolean parser_read_period(Parser *parser, Filter *filter);

/* Reads the end of "above the average" and of "higher than the average price of all products". */
gboolean parser_read_average(Parser *parser, Filter *filter);

/* Reads "once" or "twice". */
gboolean parser_read_times(Parser *parser, Filter *filter);

gboolean parser_add_filter(Parser *parser, Filter *filter, const Item *start);
