#include "catalog/rule_sentences.h"

#include "base/regex.h"

/* Any other exception, such as "unless they were paid for", makes it a rule that is not understood. */
#define UNLESS_ASKED                                                                                         \
    "(?:unless|except (?:if|when|where)) "                                                                   \
    "[^.;]*?\\b(?:ask|question|request|told|sa[iy]|stated|specifi|want|subject|mention)"
#define OPENING                                                                                              \
    "(?:[-*] |\\(?\\d+\\) )?(?:by default, |" UNLESS_ASKED "[^.;,]*, )?(?:we )?(?:always |please )?"
#define START "(?:^|[.;:!] |\\n|, (?:and|but|so) )" OPENING
#define EVERYWHERE "(?: by default| everywhere| anywhere| throughout| altogether| entirely| either| too)?"
#define END EVERYWHERE "(?:(?:, | \\(| )" UNLESS_ASKED "[^.;]*)?(?=[.;!\\n]| [-–—] |$)"
/* Each form has two groups: the rows that it speaks of, and the figures that it holds for. */
#define PHRASE "([^.;:\\n]+?)"
#define SCOPE "((?: (?:of|in|from|as|for|towards?|when) (?:(?!unless |except )[^.;\\n])*?)?)" END
#define NOT "(?: not| never|n['’]t)"
#define MUST "(?:should|must|shall)"
#define DROP "(?:leave out|filter out|exclude|ignore|disregard|skip|omit|drop)"
#define EXCLUDE "(?:" DROP "|(?:never|do" NOT ") (?:count|include))"
#define EXCLUDED "(?:left out|filtered out|excluded|ignored|disregarded|omitted)"
#define DOES_NOT_COUNT "(?:never|(?:do|does|" MUST ")" NOT ") count|counts?(?= in no )"
#define IS_EXCLUDED "(?:(?:are|is)(?: to be)?|" MUST "(?: always)? be) (?:always )?" EXCLUDED
#define IS_NOT_COUNTED "(?:(?:are|is)" NOT "|" MUST NOT " be) (?:counted|included)"
#define KEEP "(?:count|include|use|look at|report on)"

static struct {
    Regex sentence;
    gboolean keeps;
    gboolean opens_with_scope;
} forms[] = {
    { REGEX(START "(?:leave|keep|filter) (?!out )" PHRASE " out" SCOPE) },
    { REGEX(START EXCLUDE " " PHRASE SCOPE) },
    { REGEX(START PHRASE "(?: (?:are|is|stay|remain) [^.;]+? but)? "
                         "(?:" DOES_NOT_COUNT "|" IS_EXCLUDED "|" IS_NOT_COUNTED ")" SCOPE) },
    /* "Test users: exclude", or "Test users are our own, so leave them out". */
    { REGEX(START PHRASE
            "(?::| [-–—=]| (?:are|is|were|have|never) [^.;]+?[.;:,](?: so| and)?) (?:always |please )?"
            "(?:leave them out|" EXCLUDE "(?: them)?|(?<=[-–—=:] )" EXCLUDED ")" SCOPE) },
    { REGEX(START PHRASE "(?: " MUST ")? " EXCLUDE "s? " PHRASE END), .opens_with_scope = TRUE },

    { REGEX(START "(?|(?:" KEEP " only|only " KEEP ") " PHRASE "|(?:" KEEP " )?" PHRASE " only)" SCOPE),
      TRUE },
    { REGEX(START "only " PHRASE " (?:(?:" MUST " )?counts?|(?:are|is|" MUST
                  " be) (?:counted|included))" SCOPE),
      TRUE },
    { REGEX(START PHRASE " (?:=|comes? from|(?:is|are) based on|uses?|includes?|covers?) "
                         "(?|only " PHRASE "|" PHRASE " only)(?:" END "|, and )"),
      TRUE, TRUE },
    { REGEX(START "when \\w+ (?:just )?counts? " PHRASE ",? (?:they|we) mean (?:only )?" PHRASE END), TRUE,
      TRUE },
};

/* With wrapped lines joined, asides dropped, and one order to a sentence. */
static char *
plain_sentences(const char *text)
{
    static Regex wrap = REGEX("(?-i)(?<![.:])\\n(?=[a-z])|(?<=[a-z,])\\n(?=[A-Z]{2}|[\\d\"“(])");
    static Regex aside = REGEX(" \\((?![^()]*\\b(?:unless|except|but|not|only|if)\\b)[^()]*\\)");
    static Regex second_order = REGEX(",? and (?=" DROP " )");
    g_autofree char *joined = regex_replace(&wrap, text != NULL ? text : "", " ");
    g_autofree char *bare = regex_replace(&aside, joined, "");
    return regex_replace(&second_order, bare, ". ");
}

static void
rule_sentence_clear(gpointer data)
{
    g_free(((RuleSentence *)data)->rows);
    g_free(((RuleSentence *)data)->scope);
}

GArray *
rule_sentences_read(const char *text)
{
    static Regex everything =
        REGEX("^(?: \\w+ (?:(?:every|all|any|no|the|our) (?:\\w+ (?!report))?(?:figure|number|report|count|"
              "total|answer|metric|quer(?:y|ie)|analys[ie])s?|everything|anything|"
              "(?:all )?reporting|reports|figures|metrics|analytics))?$");
    GArray *sentences = g_array_new(FALSE, FALSE, sizeof(RuleSentence));
    g_array_set_clear_func(sentences, rule_sentence_clear);
    g_autofree char *plain = text != NULL ? plain_sentences(text) : NULL;
    for (gsize i = 0; plain != NULL && i < G_N_ELEMENTS(forms); i++) {
        gboolean is_reversed = forms[i].opens_with_scope;
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(regex_compiled(&forms[i].sentence), plain, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *said = g_match_info_fetch(match, is_reversed ? 1 : 2);
            RuleSentence sentence = { g_match_info_fetch(match, is_reversed ? 2 : 1),
                                      g_strconcat(is_reversed ? " in " : "", said, NULL), forms[i].keeps,
                                      is_reversed };
            if (regex_matches(&everything, sentence.scope))
                g_clear_pointer(&sentence.scope, g_free);
            g_array_append_val(sentences, sentence);
        }
    }
    return sentences;
}

GPtrArray *
rule_sentences_suspect(const char *text)
{
    static Regex stop = REGEX("[.!] |\\n");
    static Regex cue = REGEX("(?<!not |never |n't )\\b(?:exclu|ignor|disregard|omit|drop(?:ped)? "
                             "|(?:leave|left|keep|kept|filter|strip).* out\\b)|"
                             "(?:not|never|n['’]t)(?: be)? (?:count|includ)|\\bno (?:figure|number|report)|"
                             "^(?=.*\\b(?:only|just)\\b).*\\b(?:count|figure|number|report|total)");
    GPtrArray *suspects = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *plain = text != NULL ? plain_sentences(text) : NULL;
    g_auto(GStrv) sentences = plain != NULL ? regex_split(&stop, plain) : NULL;
    for (guint i = 0; sentences != NULL && sentences[i] != NULL; i++) {
        if (regex_matches(&cue, sentences[i]))
            g_ptr_array_add(suspects, g_strdup(sentences[i]));
    }
    return suspects;
}
