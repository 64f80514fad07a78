#include "pipeline/intent/wording.h"

#include "base/regex.h"

#define ASKING "\\A.*?\\b(?:what|how|why)(?: [\\w-]+){0,3}? (?:do|does|did|are|is|were|have|has) "
#define ABOUT "(?:about|regarding|concerning)\\b(?! \\d)"

/* Each has two groups: the subject and the matter. The first that matches wins. */
static struct {
    gboolean of_opinion;
    Regex pattern;
} wordings[] = {
    { TRUE, REGEX(ASKING "(?!the \\w+ of )((?:(?!\\b(?:who|that|which) (?:say|said|think)).)*?) "
                         "(?:(?:have|had) to )?(?:say(?:ing)?|said|think(?:ing)?|thought|feel|felt|"
                         "complain(?:ing|ed)?|prais(?:e|ed|ing)|mention(?:ed|ing)?|dislike|hate|"
                         "(?:write|written|writing|(?:not )?(?:like|love|happy)|unhappy|tell us|told us|"
                         "report(?:ed)?)"
                         "(?= (?:(?:the )?(?:most|least|best) )?" ABOUT "))\\b(.*)") },
    { TRUE, REGEX("\\A(.*?)\\b(?:complain(?:s|ed|ing)?|said|says?|talk(?:s|ed|ing)?) " ABOUT "(.*)") },
    { TRUE, REGEX("\\A(.*?\\b" OPINION_WORDS "\\b.*?) (?:" ABOUT "|(?:that )?mention(?:s|ed|ing)?\\b)(.*)") },
    { TRUE, REGEX("\\A.*?\\bsummari[sz]e (.*?\\b" OPINION_WORDS ")\\b(.*)") },
    { FALSE, REGEX("\\A(.*?) (?:(?:that|which) )?(?:(?:are|is) )?(?:" ABOUT "|(?:mention(?:s|ed|ing)?|"
                   "discuss(?:es|ing)?|describ(?:es?|ing)|similar to)\\b)(.*)") },
};

gboolean
wording_wants_figures(const char *question)
{
    static Regex wants_figures =
        REGEX("\\b(?:how (?:many|often)|count|number of|average|percent(?:age)?|share of|proportion|total|"
              "(?:most|fewest) " OPINION_WORDS ")\\b");
    return regex_matches(&wants_figures, question);
}

static WordRange
words_of_group(const Utterance *question, const GMatchInfo *match, int group)
{
    int start = 0;
    int end = 0;
    g_match_info_fetch_pos(match, group, &start, &end);
    WordRange range = { 0 };
    for (guint i = 0; i < question->count; i++) {
        range.start += (int)question->words[i].start < start;
        range.end += (int)question->words[i].start < end;
    }
    return range;
}

Wording
wording_read(const Utterance *question)
{
    for (gsize i = 0; i < G_N_ELEMENTS(wordings); i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(regex_compiled(&wordings[i].pattern), question->text, 0, &match))
            continue;
        WordRange matter = words_of_group(question, match, 2);
        const char *opening = matter.start > 0 ? utterance_excerpt(question, 0, matter.start) : "";
        return (Wording){ question, !wording_wants_figures(opening), wordings[i].of_opinion,
                          words_of_group(question, match, 1), matter };
    }
    return (Wording){ question, .matter = { 0, question->count } };
}
