/*
 * All that differs between engines' SQL. Each has a file in dialects/ that fills in every field, and no code
 * outside sql/ and db/ names one.
 */
#pragma once

#include <glib.h>

typedef enum { SQL_POSTGRESQL, SQL_MYSQL, SQL_SQLITE } SqlEngine;

/* Lengths of time. Those from a day up are also the grains that dates are grouped by. */
typedef enum {
    UNIT_SECOND,
    UNIT_MINUTE,
    UNIT_HOUR,
    UNIT_DAY,
    UNIT_WEEK,
    UNIT_MONTH,
    UNIT_QUARTER,
    UNIT_YEAR,
} TimeUnit;

/* Weekdays run from 1 for Monday to 7. */
typedef enum { PART_HOUR, PART_WEEKDAY, PART_DAY, PART_MONTH, PART_QUARTER, PART_YEAR } DatePart;

/* SQL with holes, such as "DATE({0})": see sql_template(). */
typedef const char *SqlTemplate;

/* Stands for a template that the engine has nothing for. The caller then does without. */
#define NO_TEMPLATE ""

/* How to compute with numbers and text. */
typedef struct {
    SqlTemplate keep_fraction; /* {0}, such that dividing it keeps the fraction */
    SqlTemplate from_text;     /* the number that the text {0} spells; NULL if it is blank */
    SqlTemplate to_text;
    SqlTemplate
        as_plain_text; /* a column {0} of any textual type, an enum say, as functions of text take it */
    const char
        *bytes_opening; /* what stands before the hex digits and the closing quote of a bytes literal */
    const char *rounded_types; /* a wordlist of types whose own arithmetic loses digits or is missing */
    SqlTemplate widen;         /* a value {0} of such a type as an exact number */
    SqlTemplate make_signed;   /* an unsigned {0}, such that a difference may be below zero */
    gboolean adds_decimals_as_floats;
    SqlTemplate greatest, least; /* of {0} and {1} */
    SqlTemplate percentile;      /* the aggregate of {0} at the fraction {1}; or NO_TEMPLATE */
    SqlTemplate like;            /* {0} matches the pattern {1} in any letter case */
    SqlTemplate vector_distance; /* the cosine distance from {0} to the text {1}, "[1,2]"; or NO_TEMPLATE */
} DialectValues;

/* How to compute with dates. "A time" is a date or a timestamp without a zone. */
typedef struct {
    /* Names the day, week, month, quarter or year of the time {0}, so that the names sort in time's order. */
    SqlTemplate labels[UNIT_YEAR + 1];
    SqlTemplate parts[PART_YEAR + 1];
    SqlTemplate day_number;       /* of the time {0}: 0 for 1970-01-01 */
    SqlTemplate add_days;         /* the time {0}, {1} days later */
    SqlTemplate add_months;       /* a time in the month that is {1} months after that of {0} */
    SqlTemplate add_seconds;      /* the time {0}, {1} seconds later */
    SqlTemplate seconds_between;  /* from the time {0} to the time {1} */
    SqlTemplate from_text;        /* the time that the ISO text {0} spells; NULL if it is blank */
    SqlTemplate from_epoch;       /* the time in UTC at {0} seconds after 1970 */
    SqlTemplate from_digits;      /* the date that the number {0} spells as YYYYMMDD */
    SqlTemplate from_offset_text; /* the time in UTC that the ISO text {0} spells with its offset */
    const char *instant_types;    /* a wordlist of types that hold an instant, whatever the session's zone */
    SqlTemplate instant_to_utc;   /* the time in UTC of such a value {0} */
    SqlTemplate instant_from_utc; /* the reverse, for the text {0} */
    SqlTemplate utc_to_zone;      /* the time in UTC {0} on the clocks of the zone {1}; or NO_TEMPLATE */
    SqlTemplate interval_seconds; /* the length of a value {0} of the type "interval"; or NO_TEMPLATE */
} DialectDates;

typedef struct {
    SqlEngine engine;
    const char *name; /* as people call the engine */

    const char *reserved; /* a wordlist of what cannot stand bare as a name */
    char name_quote;
    gboolean folds_names;           /* a bare name is read in lower case, and then must match exactly */
    gboolean underscore_opens_name; /* else a word such as _utf8 introduces a string */
    gboolean backslash_escapes;     /* in an ordinary string */

    gboolean sorts_nulls_high;
    gboolean has_nulls_last;
    gboolean types_bare_null;    /* a UNION takes two NULLs in a column for text */
    gboolean enforces_types;     /* else any column may hold any value */
    gboolean has_column_aliases; /* a subquery's columns can be renamed by position: AS t (a, b) */
    SqlTemplate
        block_sample; /* after a table: the same {0} percent of its blocks each time; or NO_TEMPLATE */

    DialectValues values;
    DialectDates dates;
} Dialect;

extern const Dialect dialect_postgresql, dialect_mysql, dialect_sqlite;

/* All of them, and then NULL. */
extern const Dialect *const dialects[];

/* Whether `word`, in any case, cannot stand bare as a name. */
gboolean sql_is_reserved(const Dialect *dialect, const char *word);

/* Appends a name, in quotes only if it needs them. */
void sql_append_identifier(GString *sql, const Dialect *dialect, const char *name);

/* Appends any text as a string literal, in the modes that the drivers pin. */
void sql_append_string(GString *sql, const Dialect *dialect, const char *text);
