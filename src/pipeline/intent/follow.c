#include "pipeline/intent/follow.h"

#include "base/array.h"
#include "base/regex.h"
#include "catalog/examples/verified.h"
#include "link/mentions.h"
#include "planner/planner.h"

#define PREAMBLE "\\A(?:(?:ok|okay|thanks|no|yes|great)\\W+)*"

/* Whatever else it says, a message with one of these cannot be understood alone. */
static Regex points_back =
    REGEX(PREAMBLE "(?:same|only|just|excluding|exclude|except|without)\\b"
                   "|\\binstead\\b|\\b(?:of|among|from|for) (?:those|these|them)\\b(?! "
                   "(?:who|that|which|with|whose|in|from)\\b)"
                   "|\\bthe (?:same|previous|above) (?:but|for|thing|query|question|result|list)\\b"
                   "|\\A\\W*(?:y|et|und|e)\\s");

/* A pronoun points back only if nothing comes before it that it could stand for. */
static Regex opens_with_pronoun =
    REGEX("\\A(?:(?:now|please|also|can you|could you|show|list|give|sort|order|group|split|break|"
          "limit|filter|count|sum|total|make|turn|drop|remove|add|include|me|who|what(?:['’]?s)?|which|where|"
          "when|why|how|many|much|are|is|was|were|do|does|did|have|has|of)\\s+)*"
          "(?:them|they|it|its|their|those|these|that|ones?|he|she|his|her)\\b"
          "(?! (?:who|which|with|whose)\\b)");

/* Nor can "they" stand for anything in its own clause: "How many orders did they place?" */
static Regex first_clause_points_back = REGEX(
    "\\A\\w+ (?:(?!(?:and|or|that|which|who|whose|when|where|if|than|before|after|since|with)\\b)\\w+ )*"
    "(?:they|each one|(?:does|did|has|was|is) it(?! (?:take|cost|possible|true))"
    "|(?:those|these)(?! (?:who|that|which|with|whose|in|from|days)\\b)|(?:on|of|for) it(?=\\W*$))\\b"
    "|\\b(?:too|as well|alongside)\\W*$|\\A(?:change|set|drop|add|remove|not) "
    "|\\Ahow many(?:\\W*$| (?:are|were|have|had|did)\\b(?! there))");

static Regex is_about_change = REGEX("\\A(?:change|drop|add) (?:in|of|up)\\b");
static Regex is_fragment =
    REGEX("\\A(?:now|also|then|by|per|in|for|from|since|with|sort|sorted|order by|group|split|limit|"
          "remove|drop|add|include|top|last|this|next)\\b");
static Regex is_sentence = REGEX("\\b(?:how|what|which|who|when|where|list|show|find|give|count)\\b");

static Regex asks_anew = REGEX("\\b(?:how many|how much|which|who|what (?:is|are|was|were)|list)\\b");
static Regex has_pronoun =
    REGEX("\\b(?:them|they|it|their|those|these|that|ones|instead|same|previous|above)\\b");

#define LONGEST_FRAGMENT 7
#define LONGEST_TAIL 4
#define SHORTEST_SURE_QUESTION 8

/* A few words that only narrow or split something, even if they name a table: "per vet?", "card only". */
static Regex is_tail = REGEX(PREAMBLE "(?:now |then )?(?:by|per|for each|split by|grouped by|sorted by) "
                                      "(?!far\\b)|\\b(?:only|excluded|included)\\W*$");

gboolean
opens_as_follow_up(const char *question)
{
    static Regex goes_on = REGEX(PREAMBLE "(?:and|but|what about|how about)\\b");
    return regex_matches(&goes_on, question);
}

static guint
count_words(const char *question)
{
    guint words = 1;
    for (; *question != '\0'; question++)
        words += *question == ' ';
    return words;
}

/* Whether it has a subject of its own: a table, or a business term. */
static gboolean
names_a_table(const Registry *registry, const Utterance *question)
{
    List names = mentions_of_names(registry, question);
    FOR_EACH (const Mention, name, &names) {
        if (!name->is_verb && (name->kind == MENTION_TABLE || (name->kind == MENTION_TERM && name->is_whole)))
            return TRUE;
    }
    return FALSE;
}

static gboolean
is_verified(const Registry *registry, const char *question)
{
    const Example *example = NULL;
    g_autofree char *sql = verified_sql(registry, question, &example);
    return sql != NULL;
}

static gboolean
is_worded_as_follow_up(QueryContext *context, const Utterance *utterance)
{
    const Registry *registry = context->registry;
    const char *question = utterance->text;
    if (regex_matches(&first_clause_points_back, question) && !regex_matches(&is_about_change, question))
        return TRUE;
    if (count_words(question) <= LONGEST_TAIL && regex_matches(&is_tail, question) &&
        !regex_matches(&is_sentence, question))
        return TRUE;
    /* "And how many customers are there?" opens like one, but asks everything anew. */
    if (regex_matches(&asks_anew, question) && !regex_matches(&has_pronoun, question) &&
        names_a_table(registry, utterance))
        return FALSE;
    if (opens_as_follow_up(question) || regex_matches(&points_back, question) ||
        regex_matches(&opens_with_pronoun, question))
        return TRUE;
    if (regex_matches(&is_sentence, question) || count_words(question) > LONGEST_FRAGMENT ||
        names_a_table(registry, utterance))
        return FALSE;

    if (is_verified(registry, question))
        return FALSE;

    /* A few words with no subject: "by month", "top 5", "Peru". */
    if (regex_matches(&is_fragment, question) || count_words(question) == 1)
        return TRUE;
    return planner_plan(context, utterance, NULL)->status != PLAN_READY;
}

gboolean
follows_up(QueryContext *context, const Utterance *question, const Query *before)
{
    const Plan *plan = before != NULL ? planner_plan(context, question, before) : NULL;
    return plan != NULL && (plan->status == PLAN_READY || plan->follows_up)
               ? plan->follows_up
               : is_worded_as_follow_up(context, question);
}

gboolean
may_follow_up(QueryContext *context, const Utterance *question)
{
    static Regex may_point_back =
        REGEX("\\b(?:then|other|others|rest|again|else|also|too|compared?|such)\\b");
    const char *text = question->text;
    if (is_verified(context->registry, text))
        return FALSE;
    gboolean points =
        opens_as_follow_up(text) || regex_matches(&may_point_back, text) || regex_matches(&has_pronoun, text);
    if (planner_plan(context, question, NULL)->status == PLAN_READY)
        return points || (count_words(text) < LONGEST_TAIL - 1 && !regex_matches(&is_sentence, text));
    return points || count_words(text) < SHORTEST_SURE_QUESTION ||
           !names_a_table(context->registry, question);
}
