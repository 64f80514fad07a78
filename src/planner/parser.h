/* What the parser's rules share. */
#pragma once

#include "planner/frame.h"
#include "planner/phrases.h"

typedef enum { AFTER_NOTHING, AFTER_OUTPUT, AFTER_MENTION, AFTER_FILTER, AFTER_GROUP, AFTER_ORDER } After;

typedef struct {
    const Registry *registry;
    Frame *frame;
    Item *first;
    Item *item; /* the next to read */
    int cost;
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

#define GLUE_LIST (GLUE_AND | GLUE_COMMA)
#define GLUE_ARTICLE (GLUE_THE | GLUE_A | GLUE_THEIR | GLUE_THOSE)

Outcome rule_negation(Parser *parser);
Outcome rule_filter(Parser *parser);
Outcome rule_bare_column(Parser *parser);
Outcome rule_sort(Parser *parser);
Outcome rule_rank(Parser *parser);
Outcome rule_limit(Parser *parser);
Outcome rule_group(Parser *parser);
Outcome rule_output(Parser *parser);
Outcome rule_mention(Parser *parser);

/* Reads "price", "the average price", "number of distinct cities", "revenue" or "number of orders". */
gboolean parser_read_operand(Parser *parser, Operand *operand);

/* Reads a table, a column or a term as the things to count. */
gboolean parser_read_counted(Parser *parser, Operand *operand);

/* What "most" or "more than 3 times" counts when no noun follows: the table that the last verb named. */
Operand parser_implied_count(const Parser *parser);

/* Whether this item's glue makes it something to show. */
gboolean parser_is_asked(const Parser *parser, const Item *item);

/* Whether no glue but an article stands before the item. */
gboolean item_is_next(const Item *item);

gboolean operand_is_number(const Registry *registry, const Operand *operand);
gboolean operand_is_time(const Registry *registry, const Operand *operand);

/* Charges for a column that belongs neither to `owner` nor, failing that, to the topic. */
void parser_weigh(Parser *parser, const Table *table, const Table *owner);

/* Starts an absence, if a "not" is waiting. FALSE if there is no room. */
gboolean parser_deny(Parser *parser, const Table *target, gboolean of_filter);
