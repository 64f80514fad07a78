#include "base/currency.h"

#include "base/array.h"
#include "base/regex.h"
#include "base/text.h"

#define NO_BREAK_SPACE "\xc2\xa0"

static const char codes[] =
    "AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD CAD "
    "CDF CHF CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ "
    "GYD HKD HNL HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR "
    "LRD LSL LYD MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN "
    "PGK PHP PKR PLN PYG QAR RON RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SYP SZL THB TJS "
    "TMT TND TOP TRY TTD TWD TZS UAH UGX USD UYU UZS VES VND VUV WST XAF XCD XCG XOF XPF YER ZAR ZMW ZWG";

static const char without_cents[] = "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF";
static const char with_three_decimals[] = "BHD IQD JOD KWD LYD OMR TND";

/* "Pounds" alone may be a weight, and "pesos" or "crowns" are of many countries. */
static const struct {
    const char *code, *sign;
    const char *names[5];
} known[] = {
    { "USD", "$", { "us dollars", "dollars", "us cents", "us$" } },
    { "EUR", "€", { "euros", "euro", "euro cents" } },
    { "GBP", "£", { "pounds sterling", "british pounds" } },
    { "JPY", "¥", { "yen", "japanese yen" } },
    { "INR", "₹", { "indian rupees" } },
    { "CNY", "CN¥", { "yuan", "renminbi" } },
    { "KRW", "₩", { "korean won" } },
    { "CAD", "CA$", { "canadian dollars" } },
    { "AUD", "A$", { "australian dollars" } },
    { "NZD", "NZ$", { "new zealand dollars" } },
    { "HKD", "HK$", { "hong kong dollars" } },
    { "SGD", "S$", { "singapore dollars" } },
    { "MXN", "MX$", { "mexican pesos" } },
    { "BRL", "R$", { "reais", "brazilian reais" } },
    { "CHF", "CHF" NO_BREAK_SPACE, { "swiss francs" } },
    { "ILS", "₪", { "shekels" } },
};

const char *
currency_find(const char *word)
{
    for (gsize i = 0; i < G_N_ELEMENTS(known); i++) {
        if (g_str_equal(word, known[i].sign) || text_choice(word, known[i].names) >= 0)
            return known[i].code;
    }
    g_autofree char *code = g_ascii_strup(word, -1);
    gboolean is_code = strlen(code) == 3 && strchr(code, ' ') == NULL && strstr(codes, code) != NULL;
    return is_code ? g_intern_string(code) : NULL;
}

/* The longest run of words at the start of `phrase` that is a currency. A code must be in capitals. */
static const char *
currency_at_start(const char *phrase)
{
    g_autofree char *words = g_strdup(phrase);
    for (char *end = strchr(words, '\0'); end != NULL; end = strrchr(words, ' ')) {
        *end = '\0';
        const char *code = currency_find(words);
        if (code != NULL && (g_ascii_strcasecmp(code, words) != 0 || g_str_equal(code, words)))
            return code;
    }
    return NULL;
}

/* "CAD" and "PHP" are other things too, so a sentence must speak of money, or be no more than "In CAD". */
static GPtrArray *
find_phrases(const char *prose)
{
    static Regex sentence = REGEX("([^.;\\n]+)");
    static Regex of_money = REGEX("\\b(?:money|currenc|amount|price|cost|total|revenue|value|figure|pay|paid|"
                                  "fee|charge|salar|balance|bill|budget|spen[dt])|"
                                  "\\b(?:euros|dollars|cents)\\b|^\\s*in \\S+(?: \\S+)?\\s*$");
    static Regex phrase = REGEX("(?:(?<!not )\\b(?:in|or|and)|\\bcurrency(?: is|:)?|\\() ?(?!ALL\\b|TOP\\b)"
                                "(?=([\\pL$€£¥₹]+(?: \\pL+){0,2}))");
    g_autoptr(GPtrArray) sentences = regex_capture_all(&sentence, prose);
    GPtrArray *phrases = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const char, each, sentences) {
        if (regex_matches(&of_money, each))
            g_ptr_array_extend_and_steal(phrases, regex_capture_all(&phrase, each));
    }
    return phrases;
}

const char *
currency_stated_in(const char *prose)
{
    if (prose == NULL)
        return NULL;
    g_autoptr(GPtrArray) phrases = find_phrases(prose);
    const char *found = NULL;
    FOR_EACH (const char, each, phrases) {
        const char *code = currency_at_start(each);
        if (code != NULL && found != NULL && !g_str_equal(code, found))
            return NULL;
        found = code != NULL ? code : found;
    }
    return found;
}

const char *
currency_sign(const char *code)
{
    for (gsize i = 0; i < G_N_ELEMENTS(known); i++) {
        if (g_str_equal(code, known[i].code))
            return known[i].sign;
    }
    g_autofree char *sign = g_strconcat(code, NO_BREAK_SPACE, NULL);
    return g_intern_string(sign);
}

int
currency_decimals(const char *code)
{
    if (code == NULL)
        return 2;
    return strstr(without_cents, code) != NULL ? 0 : strstr(with_three_decimals, code) != NULL ? 3 : 2;
}
