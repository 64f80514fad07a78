#include "present/heading.h"

#include "base/regex.h"
#include "english/words.h"

char *
heading_in_words(const char *heading)
{
    g_autoptr(GPtrArray) words = words_split(heading);
    g_ptr_array_add(words, NULL);
    return g_strjoinv(" ", (GStrv)words->pdata);
}

static gboolean
is_within(Numbers numbers, double low, double high)
{
    return numbers.low >= low && numbers.high <= high;
}

NumberUse
heading_number_use(const char *heading, Numbers numbers)
{
    static Regex amount = REGEX("^(?:count|sum|avg|average|total|num|number|n)\\b|\\b(?:count|total|per)\\b");
    static Regex key = REGEX("\\b(?:id|key|code|no|nr|number|zip|zipcode|postcode|phone|sku|pk|rank)$|"
                             "\\w{3}(?<!pa|val|liqu|hybr|sol|overb)id$");
    static Regex year = REGEX("\\b(?:year|yr|fy|decade|extract|date part)\\b");
    static Regex cycle = REGEX("\\b(?:quarter|month|week|weekday|dow|day|hour|extract|date part)\\b");
    static Regex relative = REGEX("\\b(?:last|this|next|previous|prior|current)\\b");
    g_autofree char *words = heading_in_words(heading);
    if (regex_matches(&amount, words) || regex_matches(&relative, words) || !numbers.whole)
        return NUMBERS_AMOUNTS;
    if (regex_matches(&year, words) && is_within(numbers, 1000, 2999))
        return NUMBERS_YEARS;
    if (regex_matches(&cycle, words) && is_within(numbers, 0, 53))
        return NUMBERS_CYCLE;
    if (regex_matches(&key, words))
        return NUMBERS_KEYS;
    return numbers.leads && is_within(numbers, 1900, 2100) ? NUMBERS_YEARS : NUMBERS_AMOUNTS;
}

gboolean
headings_name_person(const char *first, const char *last)
{
    static Regex given = REGEX("(?:first|given|fore|(?<![a-z])f)[ _]?name$");
    static Regex family = REGEX("(?:last|family|sur|(?<![a-z])l)[ _]?name$");
    return regex_matches(&given, first) && regex_matches(&family, last);
}
