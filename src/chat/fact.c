#include "chat/fact.h"

#include "base/regex.h"
#include "base/text.h"
#include "chat/topics.h"

#define PREPOSITION "(?:in|at|on|of|for|from|to|by|with|without|before|after|over|under|per)\\b"
#define ASPECT "(?:in|at|for|from|per|before|after|with|without)\\b"
#define NEGATION "(?:not|no|never)\\b"
#define PHRASE "[\"“‘']?(?<phrase>[^\"“”]{1,60}?)[\"”’']?"
#define MEANING "[\"“‘']?(?<meaning>.+?)[\"”’']?$"
#define WE_MEAN ",? (?:i|we) (?:always |usually )?mean "

static char *
subject_of(const char *text)
{
    g_autoptr(GPtrArray) topics = topics_of(text);
    return topics->len > 0 ? topics_join(topics) : text_fold(text);
}

static char *
without_matches(Regex *pattern, const char *text)
{
    return g_regex_replace_literal(regex_compiled(pattern), text, -1, 0, " ", 0, NULL);
}

static void
read_alias(Fact *fact, const GMatchInfo *match)
{
    fact->phrase = g_match_info_fetch_named(match, "phrase");
    fact->meaning = g_match_info_fetch_named(match, "meaning");
    fact->subject = subject_of(fact->phrase);
    fact->topics = topics_of(fact->phrase);
}

/* All facts about the fiscal year have one subject, so a new start replaces an old end. */
static void
read_calendar(Fact *fact, G_GNUC_UNUSED const GMatchInfo *match)
{
    fact->subject = g_strdup("fiscal year");
    fact->topics = topics_of("fiscal year yearly annual quarter quarterly fy ytd qtd q");
}

static void
read_personal(Fact *fact, const GMatchInfo *match)
{
    g_autofree char *verb = g_match_info_fetch_named(match, "verb");
    g_autofree char *folded = text_fold(verb);
    fact->subject = g_strconcat("i ", folded, NULL);
    fact->topics = topics_of(fact->text);
}

/*
 * The preposition is part of the subject, because "prices are in cents" contradicts "prices are in euros",
 * but not "prices are before tax".
 */
static void
read_definition(Fact *fact, const GMatchInfo *match)
{
    static Regex qualifier = REGEX(" " PREPOSITION ".*");
    g_autofree char *subject = g_match_info_fetch_named(match, "subject");
    g_autofree char *link = g_match_info_fetch_named(match, "link");
    g_autofree char *stems = subject_of(subject);
    g_autofree char *aspect = text_fold(link != NULL ? link : "");
    fact->subject = g_strchomp(g_strconcat(stems, " ", aspect, NULL));
    g_autofree char *head = without_matches(&qualifier, subject);
    fact->topics = topics_of(head);
}

/* The subject leaves out words such as "never" and "exclude", so that a rule replaces its opposite. */
static void
read_rule(Fact *fact, G_GNUC_UNUSED const GMatchInfo *match)
{
    static Regex polarity =
        REGEX("\\b(?:always|never|not|no|only|(?:in|ex)clud\\w+|ignor\\w+|leaves? out|count(?:s|ed)?|"
              "prefer|like|use[sd]?|shouldn|my|\\d+(?= (?:decimal|digit|row|place)))\\b");
    g_autofree char *neutral = without_matches(&polarity, fact->text);
    fact->subject = subject_of(neutral);
    fact->topics = topics_of(neutral);
}

/* The first match wins. */
static struct {
    FactKind kind;
    void (*read)(Fact *fact, const GMatchInfo *match);
    Regex pattern;
} forms[] = {
    { FACT_ALIAS, read_alias, REGEX("^by " PHRASE WE_MEAN MEANING) },
    { FACT_ALIAS, read_alias,
      REGEX("^(?:when|whenever|if) (?:i|we) (?:say|write|ask for|ask about) " PHRASE WE_MEAN MEANING) },
    { FACT_CALENDAR, read_calendar,
      REGEX("^(?:\\S+ ){0,2}(?:(?:fiscal|financial|business) years?|fy) (?:start|begin|end|run|is|goes)") },
    { FACT_ALIAS, read_alias, REGEX("^" PHRASE " (?:means|stands for|is short for|refers to) " MEANING) },
    { FACT_ALIAS, read_alias,
      REGEX("^(?<phrase>my(?: \\S+){1,3}?) is (?:now |called )?+(?!" PREPOSITION "|" NEGATION ")" MEANING) },
    { FACT_PERSONAL, read_personal,
      REGEX(
          "^i(?: am|['’]m)?(?: now)? (?<verb>work|manage|run|cover|live|based|responsible|look after)\\b") },
    { FACT_STANDING, read_rule, REGEX("^(?:always|never)\\b") },
    { FACT_DEFINITION, read_definition,
      REGEX("^(?<subject>(?:(?!(?:and|or) )\\S+ ){1,6}?)(?:is|are) (?!" NEGATION "|(?:in|ex)cluded)"
            "(?<link>" ASPECT ")?") },
    { FACT_DEFINITION, read_definition,
      REGEX("^(?<subject>(?:\\S+ ){1,3}?)(?<link>start|end)s? (?:in|on|at)\\b") },
    { FACT_RULE, read_rule, REGEX("") },
};

static char *
tidy(const char *text)
{
    static Regex edges = REGEX("^[\\s,:;-]+|[\\s.,;!。]+$");
    g_autofree char *trimmed = without_matches(&edges, text);
    return text_squeeze(trimmed);
}

Fact *
fact_read(const char *text)
{
    Fact *fact = g_new0(Fact, 1);
    fact->text = tidy(text);
    for (gsize i = 0; fact->subject == NULL; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        fact->kind = forms[i].kind;
        if (g_regex_match(regex_compiled(&forms[i].pattern), fact->text, 0, &match))
            forms[i].read(fact, match);
    }
    return fact;
}

void
fact_free(Fact *fact)
{
    g_free(fact->text);
    g_free(fact->subject);
    g_ptr_array_unref(fact->topics);
    g_free(fact->phrase);
    g_free(fact->meaning);
    g_free(fact);
}

static GRegex *
whole_words(const char *words)
{
    g_autofree char *escaped = g_regex_escape_string(words, -1);
    g_autofree char *pattern = g_strdup_printf("(?<![\\w'’])%s(?![\\w'’])", escaped);
    return g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
}

static gboolean
has_words(const char *text, const char *words)
{
    g_autoptr(GRegex) pattern = whole_words(words);
    return g_regex_match(pattern, text, 0, NULL);
}

static gboolean
has_in_a_row(const GPtrArray *topics, const GPtrArray *part)
{
    g_autofree char *all = topics_join(topics);
    g_autofree char *some = topics_join(part);
    g_autofree char *text = g_strconcat(" ", all, " ", NULL);
    g_autofree char *wanted = g_strconcat(" ", some, " ", NULL);
    return strstr(text, wanted) != NULL;
}

static gboolean
alias_bears_on(const Fact *fact, const char *question, const GPtrArray *topics)
{
    if (fact->topics->len == 0 ? !has_words(question, fact->phrase) : !has_in_a_row(topics, fact->topics))
        return FALSE;
    /* "By revenue I mean net revenue" adds nothing to a question about net revenue. */
    return !has_words(fact->meaning, fact->phrase) || !has_words(question, fact->meaning);
}

gboolean
fact_bears_on(const Fact *fact, const char *question, const GPtrArray *topics)
{
    static Regex first_person = REGEX("\\b(?:my|mine|(?:do|did|am|have|where|that) i)\\b");
    guint shared = topics_shared(fact->topics, topics);
    switch (fact->kind) {
    case FACT_ALIAS:
        return alias_bears_on(fact, question, topics);
    case FACT_DEFINITION:
        return shared > 0 && shared == fact->topics->len;
    case FACT_PERSONAL:
        return regex_matches(&first_person, question);
    case FACT_STANDING:
        return TRUE;
    case FACT_CALENDAR:
    case FACT_RULE:
        break;
    }
    return shared > 0;
}

char *
fact_apply(const Fact *fact, const char *question)
{
    if (fact->kind != FACT_ALIAS || !has_words(question, fact->phrase))
        return NULL;
    g_autoptr(GRegex) phrase = whole_words(fact->phrase);
    return g_regex_replace_literal(phrase, question, -1, 0, fact->meaning, 0, NULL);
}
