#include "english/synonyms.h"

#include <pthread.h>

/* Each word of a row may stand for the others. */
static const char *const synonym_rows[] = {
    "sex|gender",
    "phone|telephone",
    "price|cost",
    "country|nation",
    "country|nationality",
    "city|town",
    "type|kind",
    "salary|wage",
    "id|identifier",
    "name|title",
    "employee|staff|worker",
    "customer|client",
    "film|movie",
    "zip|postcode|zipcode",
    "number|count",

    "instructor|teacher",
    "start|begin",
    "email|mail",
    "company|firm",
    "order|purchase",
    "rating|rated",
    "payment|pay",
    "supplier|vendor",
    "doctor|physician",
    "cancelled|canceled",
    "cancellation|canceled",
    "colour|color",
    "centre|center",
    "licence|license",
    "programme|program",
    "organisation|organization",
    "enrolment|enrollment",
    "quantity|unit",
    "booking|reservation",
    "shipment|ship",
    "delivery|deliver",
    "subscription|subscribe",
    "registration|register",
    "admission|admit",
    "application|apply",
    "resolution|resolve",
    "sale|sell",
    "birth|born",
    "signup|join",
    "manager|boss",
    "debt|receivable|owe|owed|owing",
    "revenue|rev",
    "alive|living",
    "catalogue|catalog",
};

static const char *const verb_rows[] = {
    "bought:buy",
    "sold:sell",
    "paid:pay",
    "won:win",
    "lost:lose",
    "spent:spend",
    "kept:keep",
    "sent:send",
    "built:build",
    "wrote|written:write",
    "taught:teach",
    "held:hold",
    "took|taken:take",
    "gave|given:give",
    "made:make",
    "lent:lend",
    "began|begun:begin",
    "drove|driven:drive",
    "flew|flown:fly",
    "rode|ridden:ride",
    "met:meet",
    "saw|seen:see",
    "withdrew|withdrawn:withdraw",
    "led:lead",
    "left:leave",
    "sang|sung:sing",
    "died:die",
};

/* The phrases before the colon may be stored as any of those after it. */
static const char *const alias_rows[] = {
    "female|females|woman|women|girl|girls:f|female",
    "male|males|man|men|boy|boys:m|male",
    "american|america|us|usa|u s|united states:usa|us|united states|united states of america",
    "british|britain|uk|great britain|united kingdom:uk|united kingdom|great britain|gb",
    "canceled|cancelled:canceled|cancelled",
    "uae|emirates:uae|united arab emirates",
    "holland:netherlands",
    "nyc:new york|new york city",
    "grey|gray:grey|gray",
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

/* The codes of ISO 3166, and those of the US Postal Service. */
static const char *const country_rows[] = { "argentinian|argentine|argentina:ar",
                                            "australian|australia:au",
                                            "austrian|austria:at",
                                            "belgian|belgium:be",
                                            "brazilian|brazil:br",
                                            "canadian|canada:ca",
                                            "chilean|chile:cl",
                                            "chinese|china:cn",
                                            "colombian|colombia:co",
                                            "danish|denmark:dk",
                                            "dutch|netherlands:nl",
                                            "egyptian|egypt:eg",
                                            "finnish|finland:fi",
                                            "french|france:fr",
                                            "german|germany:de",
                                            "greek|greece:gr",
                                            "hungarian|hungary:hu",
                                            "indian|india:in",
                                            "indonesian|indonesia:id",
                                            "irish|ireland:ie",
                                            "israeli|israel:il",
                                            "italian|italy:it",
                                            "japanese|japan:jp",
                                            "kenyan|kenya:ke",
                                            "mexican|mexico:mx",
                                            "nigerian|nigeria:ng",
                                            "norwegian|norway:no",
                                            "peruvian|peru:pe",
                                            "polish|poland:pl",
                                            "portuguese|portugal:pt",
                                            "russian|russia:ru",
                                            "spanish|spain:es",
                                            "swedish|sweden:se",
                                            "swiss|switzerland:ch",
                                            "thai|thailand:th",
                                            "turkish|turkey:tr",
                                            "ukrainian|ukraine:ua",
                                            "vietnamese|vietnam:vn",
                                            "singapore:sg",
                                            "new zealand:nz",
                                            "south africa:za" };
static const char *const state_rows[] = {
    "alabama:al",       "alaska:ak",      "arizona:az",        "arkansas:ar",      "california:ca",
    "colorado:co",      "connecticut:ct", "delaware:de",       "florida:fl",       "georgia:ga",
    "hawaii:hi",        "idaho:id",       "illinois:il",       "indiana:in",       "iowa:ia",
    "kansas:ks",        "kentucky:ky",    "louisiana:la",      "maine:me",         "maryland:md",
    "massachusetts:ma", "michigan:mi",    "minnesota:mn",      "mississippi:ms",   "missouri:mo",
    "montana:mt",       "nebraska:ne",    "nevada:nv",         "new hampshire:nh", "new jersey:nj",
    "new mexico:nm",    "new york:ny",    "north carolina:nc", "north dakota:nd",  "ohio:oh",
    "oklahoma:ok",      "oregon:or",      "pennsylvania:pa",   "rhode island:ri",  "south carolina:sc",
    "south dakota:sd",  "tennessee:tn",   "texas:tx",          "utah:ut",          "vermont:vt",
    "virginia:va",      "washington:wa",  "west virginia:wv",  "wisconsin:wi",     "wyoming:wy"
};

static struct {
    GHashTable *synonyms, *aliases, *verbs, *countries, *states; /* a phrase to a GPtrArray */
} tables;

static void
add_pairs(GHashTable *table, const char *from_list, const char *to_list)
{
    g_auto(GStrv) froms = g_strsplit(from_list, "|", -1);
    g_auto(GStrv) tos = g_strsplit(to_list, "|", -1);
    for (GStrv from = froms; *from != NULL; from++) {
        GPtrArray *entries = g_hash_table_lookup(table, *from);
        if (entries == NULL)
            g_hash_table_insert(table, g_strdup(*from), entries = g_ptr_array_new());
        for (GStrv to = tos; *to != NULL; to++) {
            if (!g_str_equal(*from, *to))
                g_ptr_array_add(entries, g_strdup(*to));
        }
    }
}

/* A row with no colon has the same words on both sides. */
static GHashTable *
table_of(const char *const *rows, gsize count)
{
    GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize i = 0; i < count; i++) {
        g_auto(GStrv) sides = g_strsplit(rows[i], ":", 2);
        add_pairs(table, sides[0], sides[sides[1] != NULL]);
    }
    return table;
}

static void
build_tables(void)
{
    tables.synonyms = table_of(synonym_rows, G_N_ELEMENTS(synonym_rows));
    tables.aliases = table_of(alias_rows, G_N_ELEMENTS(alias_rows));
    tables.verbs = table_of(verb_rows, G_N_ELEMENTS(verb_rows));
    tables.countries = table_of(country_rows, G_N_ELEMENTS(country_rows));
    tables.states = table_of(state_rows, G_N_ELEMENTS(state_rows));
}

static const GPtrArray *
look_up(GHashTable *const *table, const char *phrase)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_tables);
    return g_hash_table_lookup(*table, phrase);
}

const GPtrArray *
word_synonyms(const char *word)
{
    return look_up(&tables.synonyms, word);
}

const GPtrArray *
value_aliases(const char *phrase)
{
    return look_up(&tables.aliases, phrase);
}

const char *
verb_plain_form(const char *word)
{
    const GPtrArray *forms = look_up(&tables.verbs, word);
    return forms != NULL ? forms->pdata[0] : word;
}

const char *
place_code(const char *phrase, gboolean is_state)
{
    const GPtrArray *codes = look_up(is_state ? &tables.states : &tables.countries, phrase);
    return codes != NULL ? codes->pdata[0] : NULL;
}
