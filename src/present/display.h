/*
 * How a result is shown to people: each column's heading, format and use. An answer carries it as `display`,
 * beside `columns` and `rows`, which stay exact. Sentences, tables, charts and workbooks all go by it.
 */
#pragma once

#include "base/format.h"
#include "base/json.h"
#include "db/rows.h"
#include "present/decimal.h"
#include "semantic/query.h"

#define MOST_STORED_DECIMALS 6 /* a stored value with no more than these is shown whole */

typedef enum {
    USE_DIMENSION,
    USE_KEY, /* an id or a code beside a name: it only tells like names apart */
    USE_MEASURE,
    USE_EARLIER,
    USE_CHANGE,
    USE_GROWTH,
    USE_SHARE,
    USE_RUNNING, /* a running total or a moving average */
} ColumnUse;

typedef struct {
    const char *heading; /* in words: "Average price" */
    Format format;
    ColumnUse use;
    int of;             /* the column that an EARLIER, CHANGE, GROWTH, SHARE or RUNNING is of; else -1 */
    gboolean adds_up;   /* across rows; a period with no rows is then 0, else a gap */
    gboolean continues; /* it is the rest of the name in the column before, as a last name is */
    int output;         /* its place in query_outputs() of the answer's Query; -1 if that is not known */
} DisplayColumn;

typedef struct {
    guint count;
    DisplayColumn *columns;
    gboolean is_whole;   /* no limit, cut or test of a measure is known to have left groups out */
    gboolean lists_rows; /* its rows are a table's own, and not groups */
    gboolean is_uneven;  /* it compares a period with one that is longer, or more complete */
    /* Where the rows are by period, the days that were asked for and the day of asking; else zeros. */
    DayRange days;
    Day today;
    Arena *arena; /* holds all of it */
} Display;

/* From its `display`; else guessed from its headings and values, as for old turns. Never NULL. */
Display *display_of_result(json_object *result);

/*
 * For the `rows` that `query` gave. If they came from other SQL of the same meaning, `places` has for each of
 * their columns the query's own column, or -1; else it is NULL.
 */
Display *display_of_query(QueryContext *context, const Query *query, const Rows *rows, const int *places);

/* For SQL that has no Query. It knows the formats of the columns that the SQL reads, but not what adds up. */
Display *display_of_sql(QueryContext *context, const char *sql, const Rows *rows);

/* Goes by headings and values alone. */
Display *display_guess(const Rows *rows);

/* An answer's `display`. */
json_object *display_to_json(const Display *display);

/* Its columns are text, with no headings yet. */
Display *display_new(guint count);
void display_free(Display *display);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Display, display_free)

/*
 * The two halves of display_guess(), between which a caller puts in what it knows. The second gives the
 * amounts of each column one number of decimals, which suits those of `rows`.
 */
Display *display_draft(const Rows *rows);
void display_finish(Display *display, const Rows *rows);

Format format_of(QueryContext *context, const Formula *formula);

/* The decimals that are usual for its kind, and those that `number` gets once it has been shifted. */
int format_usual_places(const Format *format);
int format_places(const Format *format, const Decimal *number);

#define NO_VALUE "(none)"

/* The caller frees what these return. Numbers are as they are stored: in cents, if the column is. */

/* "$267,868.18", "Mar 2025". NULL is "(none)", and what does not fit the format stays as it is. */
char *format_value(const Format *format, json_object *value);
char *format_text(const Format *format, const char *text);
char *format_number(const Format *format, double number);

/* The same for a sentence in another language: rounded, with no English word, and with no comma to misread.
 */
char *format_neutral(const Format *format, const char *text);

/* "$268K", for axes: three significant digits at most. */
char *format_short(const Format *format, double number);
