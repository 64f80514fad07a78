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

gboolean
dates_may_matter(const char *question)
{
    static Regex of_now =
        REGEX("\\b(today|yesterday|tomorrow|tonight|now|ago|(last|past|this|next|previous|coming)(?! name)|"
              "recent\\w*|late(ly)?|current\\w*|since|so far|to date|[ymq]td|upcoming|(over)?due|expir\\w+|"
              "still|yet|fiscal|prior|(day|week|month|quarter)s?|q[1-4]|"
              "(mon|tues|wednes|thurs|fri|satur|sun)day|"
              "january|february|march|april|may|june|july|august|september|october|november|december)\\b");
    return !g_str_is_ascii(question) || regex_matches(&of_now, question);
}
