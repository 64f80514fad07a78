#include "present/format_guess.h"

#include "base/currency.h"
#include "base/regex.h"
#include "base/text.h"
#include "present/heading.h"

static gboolean
read_duration(const char *words, Format *format)
{
    /* "Days to ship" and "resolution hours", but not "orders in 30 days" or "days sales". */
    static Regex duration = REGEX(
        "^(?:(?:avg|average|mean|median|total|sum|min|max|lowest|highest) )?"
        "((?:milli)?seconds|minutes|hours|days)(?: (?:to|until|since|between|from|open|late|overdue)\\b|$)");
    static Regex unit = REGEX("[a-z](?<!last|past|of|per|num|number|count) "
                              "((?:milli)?seconds|ms|secs?|minutes|mins|hours|hrs|days)$");
    static const char *const short_forms[][2] = { { "ms", "milliseconds" },
                                                  { "sec", "seconds" },
                                                  { "secs", "seconds" },
                                                  { "mins", "minutes" },
                                                  { "hrs", "hours" } };
    g_autofree char *word = regex_capture(&duration, words);
    if (word == NULL)
        word = regex_capture(&unit, words);
    for (gsize i = 0; word != NULL && i < G_N_ELEMENTS(short_forms); i++) {
        if (g_str_equal(word, short_forms[i][0]))
            return format_parse(short_forms[i][1], format, NULL);
    }
    return word != NULL && format_parse(word, format, NULL);
}

Format
format_of_name(const char *name)
{
    static Regex percent = REGEX("(?:^| )(?:percent|percentage|pct)(?: |$)");
    static Regex count = REGEX("^(?:count|number of|num|n)\\b|\\b(?:count|cnt)$");
    static Regex code =
        REGEX("\\b(usd|eur|gbp|jpy|chf|cad|aud|nzd|inr|cny|brl|mxn|sek|nok|dkk|pln|euros|dollars)\\b");
    static Regex money = REGEX("\\b(?:price|cost|revenue|salary|wage|fee|profit|spend|spent|income|turnover|"
                               "expense|budget|mrr|arr|gmv|ltv|aov|freight|payroll|earning)s?\\b");
    static Regex other =
        REGEX("\\b(?:rate|ratio|share|margin|growth|index|rank|score|level|tier|factor|"
              "multiplier|cents|pence|units|quantity|qty|days|hours|minutes|time|k|m|thousands|millions)\\b");
    g_autofree char *words = heading_in_words(name);
    Format format = { FORMAT_NUMBER };
    if (regex_matches(&percent, words) || g_str_has_suffix(name, "%"))
        return (Format){ FORMAT_PERCENT };
    if (regex_matches(&count, words))
        return (Format){ FORMAT_COUNT };
    gboolean is_money = regex_matches(&money, words);
    if (!is_money && strstr(words, " per ") == NULL && read_duration(words, &format))
        return format;
    g_autofree char *currency = regex_capture(&code, words);
    if ((currency != NULL || is_money) && !regex_matches(&other, words))
        return (Format){ FORMAT_CURRENCY, currency != NULL ? currency_find(currency) : NULL };
    return format;
}
