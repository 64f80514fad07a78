/* How a column's values are written for people. app-schema.md and answers hold it as a short text. */
#pragma once

#include "base/calendar.h"

typedef enum {
    FORMAT_TEXT,
    FORMAT_PLAIN, /* numbers that are not amounts, and stay as they are: keys, years, postcodes */
    FORMAT_NUMBER,
    FORMAT_COUNT,
    FORMAT_CURRENCY,
    FORMAT_PERCENT,  /* 12.5 is 12.5% */
    FORMAT_DURATION, /* a number of `unit`s */
    FORMAT_PERIOD,   /* a `unit` of time, as "2025-03", "2025-Q1" or its first day: "Mar 2025" */
    FORMAT_PART,     /* a `part` of a date: a weekday, a month's name, an hour */
    FORMAT_BIN,      /* the start of a band of `width` */
    FORMAT_DATE,     /* a day or a moment: "5 Mar 2025", "5 Mar 2025 14:30" */
    FORMAT_FLAG,     /* "Yes" or "No" */
} FormatKind;

/* A kind, with zeros for the rest, is a valid format. */
typedef struct {
    FormatKind kind;
    const char *currency; /* an ISO code that is never freed; NULL where nothing states one */
    TimeUnit unit;
    DatePart part;
    double width;
    int shift;    /* what is shown is the value times ten to this: -2 for cents, 2 for 0.125 as 12.5% */
    int decimals; /* only if `has_decimals`; else each value gets as many as suit it */
    gboolean has_decimals; /* a value that they would turn into 0 still gets more */
    gboolean is_signed;    /* a change: "+12" */
    gboolean is_fiscal;
} Format;

/*
 * Reads "currency EUR", "EUR in cents", "percentage, 2 decimals", "fraction", "hours", "count" and the like:
 * see docs/knowledge.md. Fails with ERROR_BAD_REQUEST.
 */
gboolean format_parse(const char *text, Format *format, GError **error);

/*
 * The words of a sentence such as "Format: currency EUR." in `prose`, or NULL. Takes NULL. The caller frees
 * it.
 */
char *format_stated_in(const char *prose);

/* The format that a record has `stated`, or else that its `description` does. Either may be NULL. */
gboolean format_read_stated(const char *stated, const char *description, Format *format);

/* What format_parse() reads back. The caller frees it. */
char *format_to_text(const Format *format);

/* Whether its values are amounts of something, and so can be added and compared. */
static inline gboolean
format_is_amount(const Format *format)
{
    return format->kind >= FORMAT_NUMBER && format->kind <= FORMAT_DURATION;
}
