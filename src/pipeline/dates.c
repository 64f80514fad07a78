#include "pipeline/dates.h"

#include "base/regex.h"

gboolean
dates_are_frozen(const char *question, const char *sql)
{
    static Regex relative = REGEX("\\b(?:today|yesterday|ago|[ymq]td|(?:last|past|this|next|current) "
                                  "(?:\\w+ )?(?:day|week|month|quarter|year)s?)\\b");
    static Regex fixed_date = REGEX("'(?:19|20)\\d\\d\\b|[=<>] ?(?:19|20)\\d\\d\\b");
    return regex_matches(&relative, question) && regex_matches(&fixed_date, sql);
}
