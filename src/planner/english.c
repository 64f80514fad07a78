#include "planner/english.h"

#include <pthread.h>
#include <string.h>

#include "base/text.h"
#include "planner/keywords.h"

/* Each word of a row may stand for the others. */
static const char *const synonym_rows[] = {
    "sex|gender",     "phone|telephone",       "price|cost",
    "country|nation", "country|nationality",   "city|town",
    "type|kind",      "salary|wage",           "id|identifier",
    "name|title",     "employee|staff|worker", "customer|client",
    "film|movie",     "zip|postcode|zipcode",  "number|count",
    "last|family",    "instructor|teacher",    "start|begin",
    "email|mail",     "company|firm",          "order|purchase|buy|bought",
    "rating|rated",   "payment|paid|pay",      "win|won",
};

/* The phrases before the colon may be stored as any of those after it. */
static const char *const alias_rows[] = {
    "female|females|woman|women|girl|girls:f|female",
    "male|males|man|men|boy|boys:m|male",
    "american|america|us|usa|u s|united states:usa|us|united states|united states of america",
    "british|britain|uk|great britain|united kingdom:uk|united kingdom|great britain|gb",
    "canceled|cancelled:canceled|cancelled",
    "african:africa",
    "asian:asia",
    "european:europe",
    "argentinian|argentine:argentina",
    "australian:australia",
    "austrian:austria",
    "belgian:belgium",
    "brazilian:brazil",
    "canadian:canada",
    "chilean:chile",
    "chinese:china",
    "colombian:colombia",
    "danish:denmark",
    "dutch:netherlands",
    "egyptian:egypt",
    "finnish:finland",
    "french:france",
    "german:germany",
    "greek:greece",
    "hungarian:hungary",
    "indian:india",
    "indonesian:indonesia",
    "irish:ireland",
    "israeli:israel",
    "italian:italy",
    "japanese:japan",
    "kenyan:kenya",
    "korean:south korea|korea",
    "mexican:mexico",
    "nigerian:nigeria",
    "norwegian:norway",
    "peruvian:peru",
    "polish:poland",
    "portuguese:portugal",
    "russian:russia",
    "scottish:scotland",
    "spanish:spain",
    "swedish:sweden",
    "swiss:switzerland",
    "thai:thailand",
    "turkish:turkey",
    "ukrainian:ukraine",
    "vietnamese:vietnam",
};

static const char *const classes[] = {
    [WORDS_SILENT] = "of|the|in|at|on|by|is|a|up|yn|flag|tbl|ref|dim|fact",
    [WORDS_GENERIC] =
        "name|code|number|date|time|amount|count|total|value|type|info|detail|list|all|address|other",
    [WORDS_TABLE_SUFFIXES] = "member",
    [WORDS_COLUMN_SUFFIXES] =
        "number|name|code|address|value|amount|date|type|level|year|time|score|status|information",
    [WORDS_NAME_ENDS] = "name|date|time|type|code|price|number|year|count|location|description|id",
    [WORDS_PEOPLE] = "customer|client|user|person|employee|staff|member|student|author|patient|player|buyer",
    [WORDS_ADDITIVE] = "quantity|total|amount|stock|revenue|sale|unit|population",
    [WORDS_AVERAGED] = "rating|star",
    [WORDS_RANKS] = "rank",
    [WORDS_COUNTS] = "number|count|quantity|stock|population",
    [WORDS_HELD] = "stock|inventory",
    [WORDS_UNITS] = "stock|inventory|quantity",
    [WORDS_OF_TIME] = ("in|during|since|after|before|until|prior|later|earlier|year|years|"
                       "born|built|opened|founded|established|launched|released|published"),
    [WORDS_OF_AMOUNT] = ("over|under|above|below|more|less|fewer|greater|higher|lower|larger|bigger|smaller|"
                         "least|most|up|at|exceed|exceeds|exceeding|<|>|<=|>=|≤|≥"),
    [WORDS_YES] = "yes|y|true|t",
    [WORDS_NO] = "no|n|false|f",
    [WORDS_TEXT] = "letter|word|substring|phrase",
    [WORDS_FLAGS] = "is|has|flag|yn|active|enabled|deleted",
    [WORDS_CURRENCIES] = "euro|dollar|pound|buck|eur|usd|gbp",
    [WORDS_MONEY] = "price|cost|total|amount|salary|fee",
    [WORDS_FIRST_NAME] = "firstname|fname|forename|givenname",
    [WORDS_LAST_NAME] = "lastname|lname|surname|familyname",
    [WORDS_IRREGULAR_VERBS] = "buy|bought|sold|sell|sells|paid|pay|won|born|spent|spend",
    [WORDS_UNCOUNTED] =
        ("staff|personnel|faculty|data|info|information|equipment|feedback|inventory|stock|history|"
         "aircraft|media|news|series|species|made|paid|sent|sold"),
    [WORDS_PAST] = "snapshot|history|archive|backup",
    [WORDS_SUMS] = "sale|payment|expense|donation|refund|deposit|withdrawal",
    [WORDS_TAKINGS] = "sale|invoice|order",
};

static struct {
    GHashTable *keywords, *synonyms, *aliases; /* a phrase to a GPtrArray */
} english;

static GPtrArray *
entries_of(GHashTable *table, const char *phrase)
{
    GPtrArray *entries = g_hash_table_lookup(table, phrase);
    if (entries == NULL) {
        entries = g_ptr_array_new();
        g_hash_table_insert(table, g_strdup(phrase), entries);
    }
    return entries;
}

static void
add_keyword(const Keyword *keyword)
{
    g_auto(GStrv) phrases = g_strsplit(keyword->phrases, "|", -1);
    for (char **phrase = phrases; *phrase != NULL; phrase++) {
        g_ptr_array_add(entries_of(english.keywords, *phrase), (gpointer)keyword);
        for (char *space; (space = strrchr(*phrase, ' ')) != NULL;) {
            *space = '\0';
            entries_of(english.keywords, *phrase);
        }
    }
}

static void
add_pairs(GHashTable *table, const char *from_list, const char *to_list)
{
    g_auto(GStrv) froms = g_strsplit(from_list, "|", -1);
    g_auto(GStrv) tos = g_strsplit(to_list, "|", -1);
    for (char **from = froms; *from != NULL; from++)
        for (char **to = tos; *to != NULL; to++)
            if (!g_str_equal(*from, *to))
                g_ptr_array_add(entries_of(table, *from), g_strdup(*to));
}

static void
build_tables(void)
{
    english.keywords = g_hash_table_new(g_str_hash, g_str_equal);
    english.synonyms = g_hash_table_new(g_str_hash, g_str_equal);
    english.aliases = g_hash_table_new(g_str_hash, g_str_equal);
    for (const Keyword *keyword = english_keyword_table; keyword->phrases != NULL; keyword++)
        add_keyword(keyword);
    for (gsize i = 0; i < G_N_ELEMENTS(synonym_rows); i++)
        add_pairs(english.synonyms, synonym_rows[i], synonym_rows[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(alias_rows); i++) {
        g_auto(GStrv) sides = g_strsplit(alias_rows[i], ":", 2);
        add_pairs(english.aliases, sides[0], sides[1]);
    }
}

static const GPtrArray *
look_up(GHashTable *const *table, const char *phrase)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_tables);
    return g_hash_table_lookup(*table, phrase);
}

const GPtrArray *
english_keywords(const char *phrase)
{
    return look_up(&english.keywords, phrase);
}

const GPtrArray *
english_synonyms(const char *word)
{
    return look_up(&english.synonyms, word);
}

const GPtrArray *
english_aliases(const char *phrase)
{
    return look_up(&english.aliases, phrase);
}

int
english_number(const char *word)
{
    static const char *const numbers[] = { "zero",    "one",     "two",       "three",    "four",
                                           "five",    "six",     "seven",     "eight",    "nine",
                                           "ten",     "eleven",  "twelve",    "thirteen", "fourteen",
                                           "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
                                           "twenty",  NULL };
    return text_choice(word, numbers);
}

const char *
english_class(WordClass class)
{
    return classes[class];
}

gboolean
english_is(WordClass class, const char *word)
{
    return english_list_has(classes[class], word);
}

gboolean
english_list_has(const char *list, const char *word)
{
    gsize length = strlen(word);
    for (const char *at = list; length > 0 && (at = strstr(at, word)) != NULL; at++)
        if ((at == list || at[-1] == '|') && (at[length] == '|' || at[length] == '\0'))
            return TRUE;
    return FALSE;
}
