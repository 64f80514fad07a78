/* One thing that a run of words may mean. A question's items overlap; the grammar's rules join neighbours. */
#pragma once

#include "english/numbers.h"
#include "link/mentions.h"
#include "semantic/query.h"

typedef enum {
    ITEM_END, /* past either end */

    /* Function words, which say how items relate. */
    ITEM_FILLER,
    ITEM_ASK,
    ITEM_WHICH,
    ITEM_WHO,
    ITEM_WHEN,
    ITEM_STOP,
    ITEM_COMMA,
    ITEM_AND,
    ITEM_OR,
    ITEM_BUT,
    ITEM_BOTH,
    ITEM_ALSO,
    ITEM_OF,
    ITEM_IN,
    ITEM_FROM,
    ITEM_TO,
    ITEM_BY,
    ITEM_PER,
    ITEM_EACH,
    ITEM_VIA,
    ITEM_WITH,
    ITEM_THAT,
    ITEM_IS,
    ITEM_DO,
    ITEM_VERB, /* one that says no more than that two things belong together */
    ITEM_THAN,
    ITEM_THE,
    ITEM_SOME,
    ITEM_THEIR,
    ITEM_THEY,
    ITEM_OWNS, /* "'s" */
    ITEM_NAMED,
    ITEM_ONLY,
    ITEM_INSTEAD,
    ITEM_REMOVE,
    ITEM_VERSUS,
    ITEM_NOT, /* argument: TRUE for "no" and "never", which deny that there is any */

    /* Operators. Some bring their own `formula`, as "cheaper" and "oldest" do. */
    ITEM_AGGREGATE, /* argument: Op, with a `count` for a percentile */
    ITEM_HOW_MUCH,
    ITEM_MONEY, /* "$", "dollars", "amount": whichever measure is the money in hand */
    ITEM_DISTINCT,
    ITEM_DETAILS,
    ITEM_COMPARE, /* argument: Op */
    ITEM_OR_MORE, /* likewise, but after the number */
    ITEM_MISSING,
    ITEM_TIMES, /* `count`: how many, or 0 after a number */
    ITEM_RANK,  /* argument: RankWord; `count` and `offset` once they are known */
    ITEM_SORT,
    ITEM_DIRECTION, /* argument: TRUE for an alphabetical one */
    ITEM_SHARE,     /* argument: ShareWord */
    ITEM_CHANGE,    /* argument: ChangeWord */
    ITEM_EARLIER,   /* `count` of `unit`s; a count of 0 is one period of the query's own */
    ITEM_WINDOW,    /* argument: Op, with a `count` of `unit`s for a moving average */
    ITEM_SIDE,      /* argument: PeriodSide */
    ITEM_NEW,
    ITEM_BANDS,
    ITEM_ALL_ROWS, /* "including deleted ones" */

    /* Literals */
    ITEM_NUMBER,
    ITEM_TEXT,
    ITEM_UNIT,     /* a unit of time as a noun */
    ITEM_PERIOD,   /* with the `time` that it is of, once that is known */
    ITEM_BOUND,    /* a comparison that still lacks its first argument */
    ITEM_GOING_BY, /* with the time that periods go by as its `formula`, once that is known */
    ITEM_TRUTH,    /* argument: TRUE or FALSE */

    /* Content, each with a `formula` */
    ITEM_THING,     /* an OP_ROW */
    ITEM_EVENT,     /* a verb for the rows of `table`; its formula, if any, measures them */
    ITEM_ATTRIBUTE, /* a value of a row */
    ITEM_MEASURE,
    ITEM_CONDITION,
    ITEM_UNUSABLE, /* a term that only a model can use */
} ItemKind;

typedef enum {
    RANK_TOP,     /* by what follows "by", or by the usual measure */
    RANK_EXTREME, /* "highest" */
    RANK_MOST,
    RANK_COMMON,
    RANK_TIME, /* "latest" */
    RANK_NEXT, /* after those of the answer before */
} RankWord;

typedef enum {
    SHARE_PERCENT,
    SHARE_SPLIT, /* "share", "mix": the whole is divided */
    SHARE_RATE,
    SHARE_RATIO,
} ShareWord;

typedef enum {
    CHANGE_ANY,
    CHANGE_UP,
    CHANGE_DOWN,
    CHANGE_SERIES, /* "month over month", with its `unit` */
} ChangeWord;

typedef enum { EVENT_PLAIN, EVENT_SELLS, EVENT_BUYS, EVENT_EARNS } EventWord;

typedef struct Item {
    ItemKind kind;
    int argument;     /* which one of its kind it is: the comments on ItemKind give the type */
    guint start, end; /* words */
    int cost;         /* how far-fetched it is */

    const Formula *formula;
    const Table *table;       /* that it is about */
    const Formula *time;      /* of an event that has its own date, such as "shipped" */
    const Mention *mention;   /* or NULL */
    const Formula *only_for;  /* the rows that a term is meant for; or NULL */
    const struct Item *owner; /* "customer" in "customer names", and the rows that a count is of */
    const char *remark;       /* to be told if this item is used; or NULL */

    Number number; /* also the text of an ITEM_TEXT */
    Period period;
    Period first, last; /* the ends of a period that was said as "from … to …" */
    TimeUnit unit;
    int count, offset;
    const Formula *over; /* of a measure: `argument` aggregates it further, over these */

    gboolean descending;
    gboolean is_plural;
    gboolean is_verb;
    gboolean is_owned;   /* after "their" */
    gboolean has_unit;   /* a number of `unit`s */
    gboolean is_implied; /* a rule put it in, or it has done its work on it */
    gboolean has_noun;   /* a value that is said as a noun, such as "cats" */
    gboolean is_series;  /* "monthly": a grain that groups with no "by" */
    gboolean all_values; /* "A and B", and not "A or B"; for a count, "different" */
    gboolean contrasts;  /* "A versus B" */
} Item;

/* Whether its kind is one of those that follow. */
#define item_is(item, ...) item_kind_in(item, (const ItemKind[]){ __VA_ARGS__, ITEM_END })

static inline gboolean
item_kind_in(const Item *item, const ItemKind *kinds)
{
    while (item != NULL && *kinds != ITEM_END && *kinds != item->kind)
        kinds++;
    return item != NULL && *kinds != ITEM_END;
}

/* The column that it names, or that holds the value which it names; or NULL. */
static inline const Column *
item_column(const Item *item)
{
    return item->mention != NULL   ? item->mention->column
           : item->formula != NULL ? item->formula->column
                                   : NULL;
}

/* Whether it is the condition that a stored value makes, as "Spain" does. */
static inline gboolean
item_is_value(const Item *item)
{
    return item->kind == ITEM_CONDITION && item->mention != NULL && item->mention->kind == MENTION_VALUE;
}
