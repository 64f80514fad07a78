/*
 * SQL has countless ways to spell "the month of" or "the start of last quarter". So an expression of dates is
 * not matched against patterns: it is worked out for sample times and days, and known by what it gives.
 */
#pragma once

#include "semantic/lift/lifter.h"

#define SECONDS_A_DAY 86400

typedef enum { SCALAR_UNKNOWN, SCALAR_NUMBER, SCALAR_TEXT, SCALAR_TIME, SCALAR_SPAN } ScalarKind;

/* A value as an engine would have it. */
typedef struct {
    ScalarKind kind;
    double number; /* for a time, seconds from 1970; for a span, its seconds beside the `months` */
    int months;
    gboolean is_whole; /* a number of an integer type, or a time that is only a date */
    char text[40];
} Scalar;

/* scalar.c */
Scalar scalar_number(double number, gboolean is_whole);
Scalar scalar_text(const char *text);
Scalar scalar_time(double seconds, gboolean is_date);
Scalar scalar_span(double count, const char *unit);

/* Each converts as an engine does, or gives SCALAR_UNKNOWN. */
Scalar scalar_to_number(Scalar value);
Scalar scalar_to_text(Scalar value);
Scalar scalar_to_time(Scalar value);

double seconds_of_day(Day day);
Day day_of_seconds(double seconds);

/* +, -, *, / and %. */
Scalar scalar_compute(const Dialect *dialect, char sign, Scalar left, Scalar right);

/* Sets `order` to -1, 0 or 1. FALSE if they cannot be compared. */
gboolean scalar_compare(const Dialect *dialect, Scalar left, Scalar right, int *order);

/* formats.c: a field of a time by its name in EXTRACT, and a time as strftime() or to_char() writes it. */
Scalar time_field(Scalar time, const char *field);
Scalar time_format(Scalar time, const char *format, gboolean has_names);
Scalar time_to_char(Scalar time, const char *format);

/* functions.c */
#define MAX_SCALAR_ARGS 16

typedef struct {
    const Dialect *dialect;
    const Expr *expr;
    Scalar now;
    Scalar args[MAX_SCALAR_ARGS];
    guint count;
} ScalarCall;

typedef Scalar (*ScalarFunction)(const ScalarCall *call);

/* NULL for a call, an operator or a keyword that is not known. */
ScalarFunction scalar_function(const Expr *expr);

/* program.c: an expression that reads nothing but constants, the clock and at most two times. */
typedef struct DateStep DateStep;

typedef struct {
    LiftBlock *block;
    const Formula *times[2];
    const Column *columns[2]; /* that hold them */
    guint time_count;
    gboolean reads_clock;
} DateProgram;

/* When an expression is worked out, and for which times. All are in seconds from 1970. */
typedef struct {
    double now;
    double times[2];
} DateInput;

/* NULL if it is no such expression. Several may be added to one program, and then share its times. */
const DateStep *date_program_add(DateProgram *program, Placed value);
Scalar date_program_run(const DateProgram *program, const DateStep *step, const DateInput *input);

gboolean date_step_reads_time(const DateStep *step);
gboolean date_step_is_time(const DateStep *step);

/* Whether the program's time with this index is only a date. */
gboolean date_program_has_date(const DateProgram *program, guint index);

/* samples.c: times in ascending order, such that any two grains or parts differ on them. */
#define SAMPLE_TIME_COUNT 72
double sample_time(guint index);

/* The days on which a period is tried. The first is the clock's own. */
#define TRIAL_DAY_COUNT 24
Day trial_day(const Clock *clock, guint index);

/* fit.c: the Period that has these days on each trial day; PERIOD_NONE if there is none. */
Period period_fit(const DayRange days[TRIAL_DAY_COUNT], const Clock *clock);
