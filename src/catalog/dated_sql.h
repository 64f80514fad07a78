/* SQL whose dates were worked out from words such as "last month", and so go stale. */
#pragma once

#include "base/calendar.h"
#include "sql/dialect.h"

typedef struct {
    const Dialect *dialect;
    const char *sql;
    const char *words; /* the question that it answers, with any that it followed */
    Clock clock;       /* when it was written; `today` is 0 if that is not known */
} DatedSql;

/* Whether any of its strings or numbers may be a date, a month or a year. */
gboolean sql_has_dates(const Dialect *dialect, const char *sql);

/*
 * The phrases of `words` that name a time, such as "last month; ", and a stand-in for each TimeHint. They are
 * all that moving dates needs, so the rest of a question need not be stored. The caller frees it.
 */
char *words_of_time(const char *words);

/* Whether it has a date that would be another if the same words were answered on another day. */
gboolean dated_sql_goes_stale(const DatedSql *dated);

/*
 * The SQL with the dates that its words mean on the day of `now`, for the caller to free. NULL if it goes
 * stale and there is any doubt about what a date stood for.
 */
char *dated_sql_move(const DatedSql *dated, const Clock *now);
