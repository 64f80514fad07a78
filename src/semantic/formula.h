/*
 * One part of what a question means: a value, a measure or a condition. Formulas never change once they are
 * made, so they share their parts. They live in an Arena, and borrow from a Registry.
 */
#pragma once

#include "base/arena.h"
#include "base/calendar.h"
#include "catalog/registry.h"

typedef struct Formula Formula;
typedef struct Query Query;
typedef struct Measure Measure;
typedef struct TermSpan TermSpan;

/*
 * A table and the way to it. It is reached from the rows being read by the shortest path that goes through
 * the keys of `via`, in their order. An employee's manager is `employees` via employees.reports_to.
 */
typedef struct {
    const Table *table;
    List via; /* ForeignKey */
} Entity;

/*
 * The comments name the fields that each uses, and its arguments in parentheses. The order matters:
 * op_is_aggregate() and others test ranges, and `op_forms` ends at OP_OR.
 */
typedef enum {
    /* Values */
    OP_NUMBER, /* text */
    OP_TEXT,   /* text */
    OP_TODAY,
    OP_COLUMN,   /* entity, column */
    OP_ROW,      /* entity: one of its rows, told apart by its key and shown by its label */
    OP_TIME,     /* when a row happened: see time_of_table() */
    OP_TERM,     /* term, and the entity of its table: a value, a measure or a condition */
    OP_SQL,      /* text, a template (arguments): a part of a term that Rowsay need not understand */
    OP_RESULT,   /* count: that output of the query that is aggregated, from 0 */
    OP_QUERY,    /* query: its first output. Unless it is the one choice of an OP_IN, it gives one row */
    OP_ROLLUP,   /* entity, related.via (measure): the measure for one row, such as a customer's revenue */
    OP_GRAIN,    /* unit (time): its day, week, month, quarter or year */
    OP_PART,     /* part (time) */
    OP_DURATION, /* unit (from, to) */
    OP_BUCKET,   /* (value, edges…): an edge starts a band, unless it is an OP_ABOVE */
    OP_ABOVE,    /* (number): an edge that itself belongs to the band below */
    OP_BIN,      /* (value, width): the start of its band */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_PERCENT_OF, /* (part, whole) */

    /* Aggregates over the rows of entity.table (value). In a term, `column` may be the time that one goes by.
     */
    OP_COUNT, /* with no argument, of all rows */
    OP_COUNT_DISTINCT,
    OP_SUM,
    OP_AVERAGE,
    OP_MINIMUM,
    OP_MAXIMUM,
    OP_PERCENTILE, /* count: from 0 to 100 */
    OP_NTH,        /* count: the value in that place from the lowest, such as the date of a second order */

    /* What is made of a measure, their first argument */
    OP_WHERE,   /* (measure, condition) */
    OP_TIMED,   /* (measure, time) */
    OP_EARLIER, /* in the query's baseline */
    OP_CHANGE,
    OP_GROWTH, /* in percent */
    OP_SHARE,  /* (measure, dimensions…): in percent of its total within those dimensions */
    OP_RUNNING_TOTAL,
    OP_MOVING_AVERAGE, /* count: of periods */

    /* Conditions. None is ever unknown: a missing value fails a test, and passes its negation. */
    OP_EQUAL,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_BETWEEN,
    OP_IN, /* (value, choices…), where a choice may be an OP_QUERY */
    OP_CONTAINS,
    OP_STARTS_WITH,
    OP_ENDS_WITH,
    OP_HAS_ITEM, /* (column of lists, text) */
    OP_MISSING,
    OP_IS_TRUE,
    OP_DURING, /* period (time) */
    OP_EXISTS, /* entity, related (optional condition on the related row) */
    OP_NOT,
    OP_AND,
    OP_OR,
} Op;

struct Formula {
    Op op;
    List args; /* Formula */
    Entity entity;
    Entity related; /* a table whose rows lead to the entity's, through its `via` */
    const Column *column;
    gboolean as_stored; /* a term's column, which is read with no heed to its Profile */
    const Term *term;
    const char *text;
    TimeUnit unit;
    DatePart part;
    int count;
    Period period;
    const Query *query;
    const TermSpan *span; /* of an aggregate in a term: see catalog/term_calls.h; or NULL */
    Measure *measure;     /* only in the compiler: see measure.h */
};

const Formula *formula_new(Arena *arena, Formula fields);

/* `second` may be NULL. */
const Formula *formula_op(Arena *arena, Op op, const Formula *first, const Formula *second);

const Formula *formula_column(Arena *arena, const Column *column);
const Formula *formula_row(Arena *arena, Entity entity);
const Formula *formula_number(Arena *arena, const char *text);
const Formula *formula_of_double(Arena *arena, double number);
double formula_to_double(const Formula *number);
const Formula *formula_text(Arena *arena, const char *text);

/* `argument` may be NULL for OP_COUNT. */
const Formula *formula_aggregate(Arena *arena, Op op, const Table *table, const Formula *argument);

const Formula *formula_during(Arena *arena, const Formula *time, Period period);

/* Each of these three gives the other argument if one is NULL. */
const Formula *formula_and(Arena *arena, const Formula *first, const Formula *second);
const Formula *formula_or(Arena *arena, const Formula *first, const Formula *second);
const Formula *formula_where(Arena *arena, const Formula *measure, const Formula *condition);

const Formula *formula_not(Arena *arena, const Formula *condition);

/* A copy with other arguments. */
const Formula *formula_with_args(Arena *arena, const Formula *formula, List args);

/* NULL past the last. */
static inline const Formula *
formula_arg(const Formula *formula, guint index)
{
    return list_at(formula->args, index);
}

/* The conditions that must all hold for `condition` to. It may be NULL. */
List formula_conjuncts(Arena *arena, const Formula *condition);

/* All of a list of conditions; NULL if it is empty. */
const Formula *formula_all(Arena *arena, List conditions);

/* Each takes NULL. */
gboolean formula_equal(const Formula *a, const Formula *b);
gboolean formulas_equal(List a, List b);
gboolean entity_equal(Entity a, Entity b);

/* The place of an equal formula in the list, or -1. */
int formulas_find(List formulas, const Formula *formula);

static inline gboolean
op_is_aggregate(Op op)
{
    return op >= OP_COUNT && op <= OP_NTH;
}

/* Whether it is computed from many rows, or tests what is. */
gboolean formula_is_aggregated(const Formula *formula);

gboolean formula_is_condition(const Formula *formula);

/* Whether it or a term in it reads the column. Other queries are not searched. */
gboolean formula_names_column(const Formula *formula, const Column *column);

/* The first formula in it, itself included, that has this `op`; or NULL. Other queries are not searched. */
const Formula *formula_find(const Formula *formula, Op op);
