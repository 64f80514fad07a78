/* What a question asks, in the schema's terms and with no SQL. A plain value: it owns nothing. */
#pragma once

#include "planner/span.h"

#define FRAME_MAX_ITEMS 12
#define FILTER_MAX_VALUES 12
#define FRAME_MAX_ABSENCES 3

/* A column, a term, or with neither a table's rows; perhaps aggregated. */
typedef struct {
    const Table *table; /* NULL where the question leaves it open: "how many", "per month" */
    const Column *column;
    const Term *term;
    Aggregate aggregate;
    Grain grain;
    gboolean distinct;
    gboolean every_column; /* of the rows, and not only their label */
} Operand;

typedef struct {
    Operand items[FRAME_MAX_ITEMS];
    guint count;
} Operands;

typedef struct {
    Operand operand;
    Comparison comparison;
    gboolean negated;
    gboolean alternative; /* "or" joins it to the filter before */
    gboolean after_and;   /* "and" does */
    gboolean some_row;    /* one half of "both … and …": it must hold for some row of the group */
    gboolean all_values;  /* its values were listed with "and" */
    gboolean timed;       /* `period` stands in for the comparison */
    gboolean numeric;     /* its values need no quotes */
    Period period;
    const char *undated; /* a state such as "cancelled" that the period was said of, but no column dates */
    const char *values[FILTER_MAX_VALUES];
    guint value_count;
    /* Compares with this aggregate of the column: over all rows, or those with `values` in `sample`. */
    Aggregate benchmark;
    const Column *sample;
    const Table *topic; /* what the question was speaking of at that point; or NULL */
    guint absence;      /* see Absence */
} Filter;

/* A table that the rows must be related to. */
typedef struct {
    const Table *table;
    const Column *weight; /* how many each of its rows counts for; or NULL */
    guint absence;
    const Table *topic; /* what it was said of; or NULL */
    gboolean sells;     /* "sold" named it, and was said of what came before */
} Mention;

/* "With no …": `anchor` has no `target` that meets the filters and mentions whose `absence` is its place,
 * from 1. */
typedef struct {
    const Table *anchor;
    const Table *target;
    gboolean of_filter; /* it began with a negated filter, which may need no subquery */
    gboolean of_any;    /* "never", "has no", "does not" */
} Absence;

typedef struct {
    Operand operand;
    Direction direction;
    Aggregate if_many; /* for when each ranked thing has many such values */
    gboolean summed;   /* "the most": a category's values are added up */
} Order;

typedef struct {
    const Table *subject; /* the first table that it names */
    const Table *head;    /* whose rows are ranked, or have their totals tested; or NULL */
    Operands outputs;
    Operands groups;
    Filter filters[FRAME_MAX_ITEMS];
    Mention mentions[FRAME_MAX_ITEMS];
    Absence absences[FRAME_MAX_ABSENCES];
    Order orders[FRAME_MAX_ITEMS];
    const ForeignKey *via; /* a key that the question names as the way to join; or NULL */
    guint filter_count, mention_count, absence_count, order_count;
    guint limit; /* 0 for none */
    gboolean limit_assumed;
    gboolean units_assumed; /* "how many" was taken to ask for the stock */
    Direction ranking;      /* said if the limit keeps the best or the worst */
    gboolean distinct;
    gboolean which;     /* it opens with "which" */
    gboolean breakdown; /* grouped with "by" or "per", and not just "each" */
    gboolean leans;     /* it has a word such as "instead" or "those" */
    gboolean adds;      /* it opens with "and" or "also" */
} Frame;

gboolean operand_equal(const Operand *a, const Operand *b);

/* An aggregate, or a business metric. */
gboolean operand_is_aggregate(const Operand *operand);

/* A count or a sum: it is 0 for no rows. */
gboolean operand_adds_up(const Operand *operand);

/* A table's rows themselves. */
gboolean operand_is_rows(const Operand *operand);

gboolean operands_have(const Operands *operands, const Operand *operand);
gboolean operands_have_aggregate(const Operands *operands);

/* Adds it unless it is there. FALSE if there is no room. */
gboolean operands_add(Operands *operands, Operand operand);
void operands_remove(Operands *operands, guint index);

/* Whether it tests a group, and not a row. */
gboolean filter_is_on_groups(const Filter *filter);

/* How many its rows come to: their number, or the sum of their weights. */
Operand mention_count(const Mention *mention);

/* FALSE if there is no room. */
gboolean frame_add_filter(Frame *frame, const Filter *filter);
gboolean frame_add_mention(Frame *frame, Mention mention);

/* Changes `frame` as a follow-up asks. FALSE if the change makes no sense there. */
gboolean frame_follow(Frame *frame, const Frame *change);
