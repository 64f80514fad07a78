#include "catalog/values/categories.h"

#include <string.h>

#include "base/array.h"
#include "base/regex.h"
#include "base/text.h"
#include "catalog/values/category_words.h"
#include "catalog/values/format.h"
#include "english/words.h"

#define LEAST_ROWS 5 /* that share a category */
#define MAX_CHARS 40
#define MAX_WORDS 5
#define MAX_KNOWN_DIGITS 2
#define MAX_UNNAMED_LOOKUP_COLUMNS 3

static gboolean
is_known_word(const char *word)
{
    gsize length = strlen(word);
    gboolean is_small_number = length <= MAX_KNOWN_DIGITS && strspn(word, G_CSET_DIGITS) == length;
    return length == 1 || is_small_number || category_word_is_known(word);
}

/* Such as "2024-Q1", "H2 2024", "FY2023/24" or "2024-03". */
static gboolean
is_period(const char *value)
{
#define YEAR "(?:FY ?)?(?:19|20)\\d\\d"
#define PART "(?:Q[1-4]|H[12]|[WMP]\\d\\d?)"
    static Regex period = REGEX("^(?:" YEAR "(?:[-/ ]?" PART "|[-/]\\d\\d)|" PART "[-/ ]?" YEAR ")$");
    return regex_matches(&period, value);
}

gboolean
category_is_well_known(const char *value)
{
    g_autofree char *folded = text_fold(value);
    if (category_word_is_known(folded) || is_period(value))
        return TRUE;
    g_autoptr(GPtrArray) words = words_split(value);
    guint short_words = 0;
    FOR_EACH (const char, word, words) {
        if (!is_known_word(word))
            return FALSE;
        short_words += strlen(word) <= MAX_KNOWN_DIGITS && !category_word_is_known(word);
    }
    /* Several in a row may be initials, a postcode or a phone number. */
    return short_words <= 1;
}

/* A title before a word, or two capitalised words in a row of which neither is an ordinary word. */
static gboolean
looks_like_a_name(const char *value)
{
    static Regex titled = REGEX("\\b(?:dr|dra|prof|mr|mrs|ms|miss|mme|herr|frau|sr|sra|sig)\\b\\.? *\\pL");
    static Regex pair =
        REGEX("(?-i)(?<!\\pL)(?=(\\p{Lu}(?:\\.|[\\pL'’-]*\\p{Ll},?) (?:\\p{Ll}{2,3} )?\\p{Lu}\\pL*\\p{Ll}"
              "|\\p{Lu}{2,},? \\p{Lu}{2,}))");
    if (regex_matches(&titled, value))
        return TRUE;
    g_autoptr(GPtrArray) pairs = regex_capture_all(&pair, value);
    FOR_EACH (const char, text, pairs) {
        g_autoptr(GPtrArray) words = words_split(text);
        if (!category_word_is_ordinary(words->pdata[0]) &&
            !category_word_is_ordinary(words->pdata[words->len - 1]))
            return TRUE;
    }
    return FALSE;
}

/* One short line, with nothing of an account, a phone number, an e-mail address or a street address. */
static gboolean
looks_like_a_label(const char *value)
{
    static Regex detail = REGEX("[@\\p{Cc}\\p{Zl}\\p{Zp}]|(?:\\d\\D*){5}|^\\d+\\w?,? \\pL{3,} \\pL");
    g_autoptr(GPtrArray) words = words_split(value);
    return g_utf8_strlen(value, -1) <= MAX_CHARS && words->len <= MAX_WORDS &&
           (is_period(value) || !regex_matches(&detail, value));
}

/* A record's synonym must not make values fit to be sent to a model. */
static CategoryName
best_name(const char *name, const GPtrArray *synonyms, guint taught)
{
    CategoryName best = category_name_read(name);
    for (guint i = 0; i + taught < synonyms->len; i++)
        best = MAX(best, category_name_read(synonyms->pdata[i]));
    return best;
}

gboolean
categories_are_listed_in(const Table *table)
{
    return table->columns->len <= MAX_UNNAMED_LOOKUP_COLUMNS ||
           best_name(table->name, table->synonyms, table->taught_synonyms) != NAME_SAYS_NOTHING;
}

/* In a table of genres, the column that says which genre a row is: "name", "code" or "genre_name". */
static CategoryName
lookup_name(const Column *column)
{
    const Table *table = column->table;
    gboolean names_row =
        category_name_is_generic(column->name) || category_name_read(column->name) != NAME_SAYS_NOTHING;
    return names_row ? best_name(table->name, table->synonyms, table->taught_synonyms) : NAME_SAYS_NOTHING;
}

/* How many rows of another table refer to each of this table's, on average; at least 1. */
static gsize
references_per_row(const ValueIndex *index, const Column *column)
{
    ColumnSample own;
    gsize most = 1;
    if (!values_sample(index, column, &own) || !own.complete || own.sampled == 0)
        return most;
    FOR_EACH (const ForeignKey, key, column->table->keys) {
        ColumnSample other;
        if (key->from != column->table && key->origin != KEY_TAUGHT &&
            values_sample(index, key->from_columns->pdata[0], &other))
            most = MAX(most, (other.sampled - other.nulls) / own.sampled);
    }
    return most;
}

/* What a column's commonest values are like. */
typedef struct {
    guint count; /* of those that are not blank */
    guint known;
    guint names;
    guint details; /* too long, or with many digits */
} Survey;

static Survey
survey_values(const GArray *values)
{
    Survey survey = { 0 };
    for (guint i = 0; i < values->len; i++) {
        const char *value = g_array_index(values, ValueCount, i).value;
        if (value[strspn(value, " ")] == '\0')
            continue;
        survey.count++;
        if (!looks_like_a_label(value))
            survey.details++;
        else if (category_is_well_known(value))
            survey.known++;
        else if (looks_like_a_name(value))
            survey.names++;
    }
    return survey;
}

/* Whether the values bear the name out. Places have names of two words, as people do. */
static gboolean
name_holds(CategoryName name, const Survey *survey)
{
    guint doubtful = survey->details + (name == NAME_OF_PLACE ? 0 : survey->names);
    if (name == NAME_SAYS_NOTHING || 2 * doubtful >= survey->count)
        return FALSE;
    return name != NAME_MAY_BE_CATEGORY || 3 * survey->known >= survey->count;
}

static gboolean
fits_name(CategoryName name, const char *value)
{
    /* A place with a number is an address. */
    return name == NAME_OF_PLACE ? strpbrk(value, G_CSET_DIGITS) == NULL : !looks_like_a_name(value);
}

static GPtrArray *
find_categories(const ValueIndex *index, const Column *column)
{
    GPtrArray *categories = g_ptr_array_new();
    g_autoptr(GArray) values = values_commonest(index, column);
    if (values->len == 0)
        return categories;

    Survey survey = survey_values(values);
    /* A look-up table lists each once. Names that repeat, as in a table of race results, are people's. */
    gboolean is_listed_once = g_array_index(values, ValueCount, 0).rows == 1;
    CategoryName of_table = is_listed_once ? lookup_name(column) : NAME_SAYS_NOTHING;
    CategoryName name = MAX(of_table, best_name(column->name, column->synonyms, column->taught_synonyms));
    gboolean by_name = name_holds(name, &survey);
    gboolean by_values = 2 * survey.known > survey.count;
    gboolean is_lookup = name_holds(of_table, &survey) ||
                         (by_values && column->table->columns->len <= MAX_UNNAMED_LOOKUP_COLUMNS);
    gsize references = is_lookup ? references_per_row(index, column) : 1;

    for (guint i = 0; (by_name || by_values) && i < values->len; i++) {
        const ValueCount *each = &g_array_index(values, ValueCount, i);
        if (each->rows * references < LEAST_ROWS || !looks_like_a_label(each->value))
            continue;
        if (category_is_well_known(each->value) || (by_name && fits_name(name, each->value)))
            g_ptr_array_add(categories, (gpointer)each->value);
    }
    return categories;
}

GPtrArray *
categories_of(const ValueIndex *index, const Column *column)
{
    const IndexColumn *entry = index != NULL ? g_hash_table_lookup(index->entries, column) : NULL;
    if (entry == NULL)
        return g_ptr_array_new();
    GPtrArray **kept = &index->categories[entry - index->file.columns];
    if (g_atomic_pointer_get(kept) == NULL) {
        GPtrArray *found = find_categories(index, column);
        if (!g_atomic_pointer_compare_and_exchange(kept, NULL, found))
            g_ptr_array_unref(found);
    }
    return g_ptr_array_ref(g_atomic_pointer_get(kept));
}

gboolean
categories_exist_in(const ValueIndex *index, const Column *column)
{
    g_autoptr(GPtrArray) categories = categories_of(index, column);
    return categories->len > 0;
}

gboolean
categories_include(const ValueIndex *index, const Column *column, const char *value)
{
    g_autoptr(GPtrArray) categories = categories_of(index, column);
    return array_has_text(categories, value);
}
