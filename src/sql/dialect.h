/*
 * All that differs between engines' SQL. Each has a file in dialects/ that fills in every field, and no code
 * outside sql/ and db/ names one.
 */
#pragma once

#include "base/calendar.h"

/* SQL with holes, such as "DATE({0})": see sql_template(). */
typedef const char *SqlTemplate;

/* Stands for a template that the engine has nothing for. The caller then does without. */
#define NO_TEMPLATE ""

/* How to compute with numbers and text. */
typedef struct {
    gboolean division_drops_fraction;  /* 7 / 2 is 3 */
    gboolean division_rounds_decimals; /* 1.0 / 3 is 0.3, and so is the average of decimals rounded */
    SqlTemplate keep_fraction;         /* {0}, such that dividing it keeps the fraction */
    gboolean converts_strings; /* '2025-03-31' beside a date is a date; else it needs its type before it */
    SqlTemplate from_text;     /* the number that the text {0} spells; NULL if it is blank */
    SqlTemplate to_text;
    SqlTemplate as_plain_text;  /* {0}, an enum say, in a type that functions of text take */
    const char *nested_types;   /* a wordlist of types that those two do not take */
    SqlTemplate nested_to_text; /* a value {0} of such a type as text */
    const char *bytes_opening;  /* of a bytes literal, before its hex digits */
    const char *rounded_types;  /* a wordlist of types whose own arithmetic loses digits or is missing */
    SqlTemplate widen;          /* a value {0} of such a type as an exact number */
    SqlTemplate make_signed;    /* an unsigned {0}, such that a difference may be below zero */
    gboolean adds_decimals_as_floats;
    /* The function that counts how many of its further, ascending arguments are at most its first; or "". */
    const char *band_function;
    SqlTemplate greatest, least; /* of {0} and {1} */
    SqlTemplate percentile;      /* the aggregate of {0} at the fraction {1}; or NO_TEMPLATE */
    gboolean like_heeds_case;    /* its plain LIKE */
    SqlTemplate like;            /* {0} matches the pattern {1} in any letter case */
    SqlTemplate like_escaped;    /* the same, where "!" escapes a character of the pattern */
    /* Where those ignore only ASCII case: {0} matches {1}, a pattern with * ? and […]; else NO_TEMPLATE. */
    SqlTemplate glob;
    /*
     * {0} holds a word in any case and accents. The word is given as {1}, "[aAá][nNñ]", and as {2}, "%an%".
     */
    SqlTemplate has_letters;
    SqlTemplate unless_text;     /* {0}, or NULL if it is text in a column of numbers */
    SqlTemplate vector_distance; /* the cosine distance from {0} to the text {1}, "[1,2]"; or NO_TEMPLATE */
    SqlTemplate enclose;         /* the text {0} with the text {1} at both ends */
    SqlTemplate array_has;       /* the array {0} holds the text {1}; or NO_TEMPLATE */
} DialectValues;

/* How to compute with dates. "A time" is a date or a timestamp without a zone. */
typedef struct {
    /* Names the day, week, month, quarter or year of the time {0}, so that the names sort in time's order. */
    SqlTemplate labels[UNIT_YEAR + 1];
    /* The start of the unit named {1} that holds {0}, if that is quicker to group by; else NO_TEMPLATE. */
    SqlTemplate start;
    SqlTemplate parts[PART_YEAR + 1];
    SqlTemplate literal;          /* the date that the text {0} spells */
    gboolean subtracts_dates;     /* a date less another is a number of days, and days can be added to one */
    SqlTemplate days_between;     /* from the day of the time {0} to that of the time {1} */
    SqlTemplate day_number;       /* of the time {0}: 0 for 1970-01-01 */
    SqlTemplate add_days;         /* the time {0}, {1} days later */
    SqlTemplate add_months;       /* a time in the month that is {1} months after that of {0} */
    SqlTemplate add_seconds;      /* the time {0}, {1} seconds later */
    SqlTemplate seconds_between;  /* from the time {0} to the time {1} */
    SqlTemplate from_text;        /* the time that the ISO text {0} spells; NULL if it is blank */
    SqlTemplate from_epoch;       /* the time in UTC at {0} seconds after 1970 */
    SqlTemplate from_digits;      /* the date that the number {0} spells as YYYYMMDD */
    SqlTemplate from_offset_text; /* the time in UTC that the ISO text {0} spells with its offset */
    const char *instant_type;     /* the type that holds an instant, whatever the session's zone; or "" */
    SqlTemplate instant_to_utc;   /* the time in UTC of such a value {0} */
    SqlTemplate instant_from_utc; /* the reverse, for the text {0} */
    SqlTemplate utc_to_zone;      /* the time in UTC {0} on the clocks of the zone {1}; or NO_TEMPLATE */
} DialectDates;

/* What a column beside an aggregate gives, if it is not grouped by. */
typedef enum {
    BARE_COLUMNS_REFUSED,
    BARE_COLUMNS_ARBITRARY,
    BARE_COLUMNS_OF_EXTREME, /* beside a lone MIN or MAX, the value in that row; else arbitrary */
} BareColumns;

/* What a backslash does between quotes: nothing, or what it does in MySQL's '…', in E'…' or in U&'…'. */
typedef enum { ESCAPES_NONE, ESCAPES_MYSQL, ESCAPES_POSTGRESQL, ESCAPES_UNICODE } Escapes;

/* One way to write a string or a name in quotes. */
typedef struct {
    const char *opener; /* in any letter case */
    const char *closer;
    gboolean is_name;
    gboolean doubles; /* two closers stand for one */
    Escapes escapes;
} Quoting;

/* Where tokens begin and end. The guard is only as sound as this agrees with the engine. */
typedef struct {
    const Quoting *quotings;    /* the last has no opener */
    gboolean has_dollar_quotes; /* $tag$…$tag$ */
    gboolean continues_strings; /* a quote on a later line carries a string on */
    gboolean nests_comments;
    gboolean hash_opens_comment;
    gboolean dashes_need_space;      /* to open a comment, so that 1--1 is 2 */
    const char *line_comment_ends;   /* characters */
    gboolean skips_byte_order_marks; /* as white space */
    const char *parameter_marks;     /* characters that open a parameter or a variable */
    gboolean names_open_with_digits; /* 1st, t.1e1 */
    gboolean separates_digits;       /* 1_000 */
    const char *number_bases;        /* the letters that may follow a number's 0, as in 0x1F */
    const char *operator_characters; /* any run of these is one operator */
    const char *const *long_symbols; /* the longest first, and then NULL */
    const char *short_symbols;       /* characters */
    gsize max_name_bytes;            /* the engine reads no further */
} DialectLexing;

/*
 * The parser has one grammar, which takes in those of all engines, and leaves it to the engine to refuse
 * another's syntax. These are the places where the same tokens mean different things. Lists are wordlists.
 */
typedef struct {
    const char *never_names; /* reserved in every version, unlike Dialect.reserved */
    const char *keywords;    /* those of the parser's optional keywords that are no plain names here */
    const char *values;      /* words that stand for a value, such as CURRENT_DATE */
    const char *select_options;
    /*
     * Infix and postfix operators, a list for each precedence from the loosest, and then NULL. "not" marks
     * the place of NOT, and "operator" that of all symbols which are not listed.
     */
    const char *const *operators;
    const char *special_calls; /* functions with words among their arguments, as in TRIM(BOTH … FROM …) */
    const char *type_words;    /* that go on with a type's name, as in UNSIGNED INTEGER */
    gboolean types_take_charsets;      /* CHAR CHARACTER SET latin1 */
    gboolean types_nest;               /* MAP(varchar, ARRAY(integer)) */
    gboolean any_type_opens_string;    /* as in point '(1, 2)'; else only those among `keywords` */
    gboolean joins_adjacent_strings;   /* 'a' 'b' is 'ab' */
    gboolean strings_as_names;         /* wherever only a name may stand */
    gboolean strings_as_labels;        /* of result columns */
    gboolean keywords_as_labels;       /* even with no AS */
    gboolean intervals_take_any_value; /* INTERVAL n DAY; else only INTERVAL '1' DAY */
    gboolean in_takes_table;           /* x IN t */
    gboolean rows_may_be_bare;         /* VALUES 1, 2 */
    /* LIMIT takes no expression. Where it is not reserved, `FROM t limit (a), u` names two tables. */
    gboolean limits_are_numbers;
    gboolean with_is_always_recursive;
    gboolean any_function_gives_rows; /* else `name(…)` in FROM is a table, or one of `table_functions` */
} DialectGrammar;

/* What the guard admits, and what it must do to hide columns and rows. Lists are wordlists. */
typedef struct {
    /* All that only computes: no file, lock, setting, sequence, delay or SQL in a string. */
    const char *const *functions; /* lists, and then NULL */
    const char *table_functions;
    const char *keywords;       /* that look like a function or a type, but cannot name one when bare */
    const char *session_values; /* those of the grammar's `values` that count as functions */
    gboolean has_user_types;    /* and operators; else the next two lists are not used */
    const char *types;
    const char *operators;
    const char *catalog_types;     /* a cast to one looks a name up in the system catalogs */
    const char *builtin_schema;    /* or "" */
    gboolean quotes_hide_builtins; /* `count`(x) is not COUNT but a stored function */
    gboolean runs_comments;        /* those that open with "!", and hints after "+" */
    const char *variable_marks;    /* those of the `parameter_marks` that open a variable */
    const char *system_schemas;
    const char *const *system_table_prefixes; /* and then NULL */

    /* A limit that keeps the engine from merging a derived table, or pushing a condition into it. */
    const char *fence;
    const char *exact_collation;     /* under which names that differ in case or accents are unequal; or "" */
    gboolean tries_statistics;       /* its planner tries operators on stored values, even behind the fence */
    gboolean merging_breaks_windows; /* a window function can get wrong values from a merged derived table */
    gboolean loses_with_queries;     /* in some places it reads the table of that name instead */
    gboolean aliases_hide_truth;     /* TRUE means an alias of that name, if there is one */
    gboolean names_columns_by_text;  /* those of a result that have no alias */
    gboolean groups_by_key;          /* a primary key in GROUP BY stands for its table's other columns */
    const char *types_without_equality;
    guint max_decimal_digits; /* of the type that two decimals are cast to, to be compared; 0 if none is */
    gboolean shares_with_queries; /* one that is read twice is worked out once, not copied */
} DialectGuard;

typedef struct {
    const char *name; /* as people call the engine */

    const char *reserved; /* a wordlist of what cannot stand bare as a name */
    char name_quote;
    gboolean folds_names;             /* a bare name is read in lower case, and then must match exactly */
    gboolean underscore_opens_name;   /* else a word such as _utf8 introduces a string */
    gboolean backslash_escapes;       /* in an ordinary string */
    gboolean table_names_ignore_case; /* on every server */
    gboolean has_catalogs;            /* a table's full name has three parts */

    BareColumns bare_columns;
    /* It knows any expression of GROUP BY or DISTINCT where that is written again; else only a column. */
    gboolean matches_expressions;
    gboolean sorts_nulls_high;
    gboolean has_nulls_last;
    gboolean offset_comes_first;  /* before LIMIT */
    gboolean has_is_true;         /* else IS NOT TRUE is written IS DISTINCT FROM TRUE */
    gboolean types_bare_null;     /* a UNION takes two NULLs in a column for text */
    gboolean enforces_types;      /* else any column may hold any value */
    gboolean has_column_aliases;  /* a subquery's columns can be renamed by position: AS t (a, b) */
    gboolean has_indexes;         /* else finding a key may read the whole table */
    gboolean aliases_hide_tables; /* in ORDER BY, t.a means a field of the result's column t, if it has one */
    /* After a table's name: reads the same {0} percent of its blocks each time; or NO_TEMPLATE. */
    SqlTemplate block_sample;

    DialectValues values;
    DialectDates dates;
    DialectLexing lexing;
    DialectGrammar grammar;
    DialectGuard guard;
} Dialect;

extern const Dialect dialect_postgresql, dialect_mysql, dialect_sqlite, dialect_trino;

/* All of them, and then NULL. */
extern const Dialect *const dialects[];

/* One that reads a name in any engine's quotes. */
extern const Dialect *const dialect_with_all_quotes;

/* Whether this character opens a quoted name, and not a string or nothing. */
gboolean sql_quotes_names_with(const Dialect *dialect, char quote);

/* Whether `word`, in any case, cannot stand bare as a name. */
gboolean sql_is_reserved(const Dialect *dialect, const char *word);

/* Whether values of a Column's `base_type` are moments, whatever the session's zone. */
gboolean sql_type_is_instant(const Dialect *dialect, const char *base_type);

/* Appends a name, in quotes only if it needs them. */
void sql_append_identifier(GString *sql, const Dialect *dialect, const char *name);

/* Appends any text as a string literal, in the modes that the drivers pin. */
void sql_append_string(GString *sql, const Dialect *dialect, const char *text);
