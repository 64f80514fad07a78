#include "present/heading.h"

#include "base/calendar.h"
#include "base/regex.h"
#include "base/text.h"
#include "english/words.h"

char *
heading_in_words(const char *heading)
{
    g_autoptr(GPtrArray) words = words_split(heading);
    g_ptr_array_add(words, NULL);
    return g_strjoinv(" ", (GStrv)words->pdata);
}

static Regex key = REGEX("\\b(?:id|key|code|no|nr|number|zip|zipcode|postcode|phone|sku|pk|rank)$|"
                         "\\w{3}(?<!pa|val|liqu|hybr|sol|overb)id$");
static Regex coordinate = REGEX("\\b(?:lat|latitude|lon|lng|longitude)$");

static gboolean
is_within(Numbers numbers, double low, double high)
{
    return numbers.low >= low && numbers.high <= high;
}

NumberUse
heading_number_use(const char *heading, Numbers numbers)
{
    static Regex amount = REGEX("^(?:count|sum|avg|average|total|num|number|n)\\b|\\b(?:count|total|per)\\b");
    static Regex year = REGEX("\\b(?:year|yr|fy|decade|extract|date part)\\b");
    static Regex cycle = REGEX("\\b(?:quarter|month|week|weekday|dow|day|hour|extract|date part)\\b");
    static Regex relative = REGEX("\\b(?:last|this|next|previous|prior|current)\\b");
    g_autofree char *words = heading_in_words(heading);
    if (regex_matches(&coordinate, words))
        return NUMBERS_KEYS;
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

gboolean
heading_names_key(const char *heading)
{
    static Regex id = REGEX("\\b(?:id|uuid|guid|pk)$");
    g_autofree char *words = heading_in_words(heading);
    return regex_matches(&id, words);
}

gboolean
heading_names_row(const char *heading)
{
    static Regex name = REGEX("^(?!ship|bill)(?:\\w+ )?(?:name|title)$");
    g_autofree char *words = heading_in_words(heading);
    return regex_matches(&name, words);
}

gboolean
heading_names_no_amount(const char *heading)
{
    return heading_number_use(heading, (Numbers){ .low = -1, .high = -1, .whole = TRUE }) == NUMBERS_KEYS;
}

/* "avg o.total" is what is left of "AVG(o.total)". NULL for an expression that is more than that. */
static char *
without_syntax(const char *heading)
{
    static Regex call = REGEX("^(\\w+)\\((?:distinct )?(?:\\w+\\.)?[\"`]?([\\w ]*|\\*)[\"`]?\\)$");
    static Regex expression = REGEX("\\w\\(|[*+|]|^\\?column\\?$|^\\(|^case when ");
    if (strpbrk(heading, "(*+|? ") == NULL)
        return g_strdup(heading);
    g_auto(GStrv) parts = regex_groups(&call, heading);
    if (parts == NULL)
        return regex_matches(&expression, heading) ? NULL : g_strdup(heading);
    g_autofree char *function = g_ascii_strdown(parts[1], -1);
    return g_str_equal(function, "count") ? g_strdup(function) : g_strconcat(function, "_", parts[2], NULL);
}

static char *
spell_word(const char *word, gboolean is_first, gboolean has_neighbour)
{
    static const char *const first_words[][2] = { { "sum", "total" },
                                                  { "avg", "average" },
                                                  { "min", "lowest" },
                                                  { "max", "highest" },
                                                  { "num", "number of" } };
    static const char capitals[] =
        "id|url|sku|ip|vat|mrr|arr|gmv|aov|ltv|nps|csat|sla|roi|gdp|usd|eur|gbp|utc|"
        "ytd|mtd|qtd|yoy|fy|q1|q2|q3|q4|h1|h2|uuid|isbn|cogs|ctr|cpc|arpu|uk|usa|utm|api";
    g_autofree char *lower = g_utf8_strdown(word, -1);
    for (gsize i = 0; is_first && i < G_N_ELEMENTS(first_words) - !has_neighbour; i++) {
        if (g_str_equal(lower, first_words[i][0]))
            return g_strdup(first_words[i][1]);
    }
    if (words_have(capitals, lower))
        return g_ascii_strup(lower, -1);
    int month = text_choice(lower, month_names);
    return g_strdup(month >= 0 && !g_str_equal(lower, "may") ? month_names[month]
                    : g_str_equal(lower, "qty")              ? "quantity"
                    : g_str_equal(lower, "pct")              ? "percent"
                                                             : lower);
}

char *
heading_for_people(const char *heading)
{
    static Regex boundary = REGEX("(?-i)(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})");
    static Regex may = REGEX("(?-i)\\bmay(?= \\d)");
    g_autofree char *name = without_syntax(heading);
    if (name == NULL)
        return g_strdup(g_str_equal(heading, "?column?") ? "Result" : heading);

    /* One that has spaces was written for people already. */
    g_autoptr(GString) text =
        g_string_new(strchr(name, ' ') != NULL && strchr(name, '_') == NULL ? name : NULL);
    g_autofree char *lower = g_utf8_strdown(name, -1);
    g_autofree char *spaced = g_str_equal(lower, name) ? g_strdup(name) : regex_replace(&boundary, name, " ");
    g_auto(GStrv) words = g_strsplit_set(text->len == 0 ? spaced : "", " _", -1);
    for (char **word = words; *word != NULL; word++) {
        g_autofree char *spelt =
            spell_word(*word, word == words, word[1] != NULL && !g_str_equal(word[1], "of"));
        g_string_append(g_string_append(text, text->len > 0 && *spelt != '\0' ? " " : ""), spelt);
    }
    if (text->len == 0)
        return g_strdup(heading);
    g_autofree char *whole = regex_replace(&may, text->str, "May");
    char initial[8] = { 0 };
    g_unichar_to_utf8(g_unichar_totitle(g_utf8_get_char(whole)), initial);
    return g_strconcat(initial, g_utf8_next_char(whole), NULL);
}
