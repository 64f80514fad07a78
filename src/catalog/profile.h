/*
 * What a column really holds, going by its type, a sample of its values, its name and its description. What
 * app-schema.md says overrules the rest.
 */
#pragma once

#include "base/calendar.h"
#include "catalog/registry.h"

typedef enum {
    DATES_NONE,
    DATES_NATIVE, /* a date or a timestamp, on the asker's own clock */
    DATES_TEXT,   /* the same as ISO text */
    DATES_DIGITS, /* a number such as 20250331 */
    DATES_YEAR,   /* a number such as 2025 */
    /* The rest are moments, whose day depends on the asker's zone. */
    DATES_UTC,         /* a timestamp in UTC */
    DATES_INSTANT,     /* a type with a zone */
    DATES_OFFSET_TEXT, /* ISO text that ends in an offset or in Z */
    DATES_EPOCH_SECONDS,
    DATES_EPOCH_MILLISECONDS,
} DateEncoding;

typedef enum { LIST_NONE, LIST_ARRAY, LIST_JSON, LIST_SEPARATED } ListEncoding;

/* Why a column marks rows that questions leave out unless they ask for them. */
typedef enum { MARK_NONE, MARK_DELETED, MARK_TEST, MARK_STATED } RowMark;

/* What app-schema.md says of the rows that count: see standing_rules.h. */
typedef struct {
    GPtrArray *states; /* char *: in words */
    GPtrArray *values; /* char *: as stored; none for a flag */
    gboolean keeps;    /* only these count; else all but these */
    char *scope;       /* the words for the figures that it holds for; NULL for all */
} StandingRule;

typedef struct {
    char *code; /* as it is stored */
    char *meaning;
    GStrv also; /* other words for it; or NULL */
} CodeMeaning;

typedef struct {
    ValueType type; /* of what it means: TYPE_TIMESTAMP for epoch seconds, TYPE_BOOLEAN for Y and N */
    DateEncoding dates;
    gboolean may_date_rows; /* its name does not make it a birthday, a deadline or the like */
    gboolean is_interval;
    const char *missing;      /* a stored value that means no more than NULL, such as ""; or NULL */
    gboolean text_is_missing; /* in a column of numbers; `missing` is then not NULL */
    const char *yes;          /* the stored value of a flag that is set; NULL where that is TRUE */
    gboolean is_code;         /* digits that name something, such as a postcode, and are no number */
    guint scale;              /* 100 for cents; else 1 */
    ListEncoding list;
    const char *separator; /* of LIST_SEPARATED */
    GPtrArray *codes;      /* CodeMeaning */
    RowMark mark;          /* where the flag is set, or the date is not missing */
    gboolean is_stated;    /* a description says that those rows do not count */
    StandingRule *rule;    /* of MARK_STATED */
    char *unread_rule;     /* see standing_rule_suspect() */

    ColumnSample sample; /* all zeros if it was not sampled */
    DayRange days;       /* that the sample's dates lie in; open where the user may not see all rows */
} Profile;

/* Never NULL. It lives as long as the registry. Thread-safe. */
const Profile *profile_of(const Registry *registry, const Column *column);

/* Numbers that are no key, code or date, so that their sum or average means something. */
gboolean column_is_quantity(const Registry *registry, const Column *column);

/* What it says beyond the column's type, as char *. Each is worded so that a description could state it. */
GPtrArray *profile_facts(const Column *column, const Profile *profile);

/* "12 different values, 4% empty". NULL with no sample, or if the user may not see all rows. */
char *profile_summary(const Column *column, const Profile *profile);
