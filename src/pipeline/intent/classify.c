#include "pipeline/intent/classify.h"

#include "base/regex.h"

#define POLITE                                                                                               \
    "^(?:(?:please|now|just|ok|okay|(?:can|could|would|will) you|i (?:want|need|'d like)(?: you)? to)[ "     \
    ",]+)*"
#define END "(?:,? please)?[ ?!.]*$"
#define THE_DATABASE                                                                                         \
    "(?: (?:are|is|do you have|can i "                                                                       \
    "(?:see|query|use)|exists?|there|available|in|of|for|does|the|this|my|your|our|database|db|source|have|" \
    "contain))*"
#define A_NAME "(?:the )?(?:table )?[\\w.\"`]+(?: table)?"

static struct {
    Intent intent;
    Regex pattern;
} kinds[] = {
    { { INTENT_SMALL_TALK, 0.95, "a greeting or thanks" },
      REGEX(
          "^(?:(?:hi|hello|hey|good (?:morning|afternoon|evening|night)|thank you|thanks?|thx|cheers|ok|okay|"
          "great|cool|nice|perfect|awesome|got it|bye|goodbye|see you|how are you|there|rowsay|a lot|"
          "so much|very much|many|that helps|well done)\\b\\W*)++$") },
    { { INTENT_HELP, 0.95, "asks what it can do" },
      REGEX("^(?:(?:hi|hello|hey)\\W+)?(?:help(?: me)?|who are you|how (?:does this|do you) work|"
            "what (?:(?:kinds?|sorts?) of )?(?:questions |things )?can (?:i ask|you (?:do|answer))(?: you| "
            "here| about)*|"
            "what do you know(?: about)?|(?:give me |show me )?(?:some )?example questions)" END) },
    { { INTENT_SCHEMA, 0.9, "asks about the tables" },
      REGEX(POLITE "(?:(?:what|which|how many|list|show(?: me)?|describe)(?: are| is| all| the)* "
                   "(?:tables|schema|data)" THE_DATABASE
                   "|what(?:'s| is) in (?:the|this) database|describe (?:the|this) database)" END) },
    { { INTENT_SCHEMA, 0.9, "asks about a table's columns" },
      REGEX(POLITE "(?:(?:what|which|list|show(?: me)?)(?: are| all| the)* (?:columns|fields)(?: are| "
                   "there)* (?:does|do|in|of|on) " A_NAME "(?: have| contain)?|describe " A_NAME ")" END) },
    { { INTENT_WRITE, 0.9, "asks to change data" },
      REGEX(POLITE "(?:(?:delete|erase|wipe|purge|truncate) (?!rates?\\b|counts?\\b|requests?\\b|dates?\\b)"
                   "|(?:drop|alter|rename) (?:the |all )?(?:\\w+ )?(?:tables?|database|index|view)\\b"
                   "|create (?:a |an )?(?:new )?(?:index|database|user|account|record|row)\\b"
                   "|create table \\w+ ?(?:\\(|as\\b)|insert (?:into|a|an|new)\\b|update \\S+ set \\w+ ?="
                   "|remove .+ from the (?:database|table)\\b)") },
};

/* In a conversation these change the last query instead. Without an article the verb may be a noun. */
static Regex may_be_write =
    REGEX(POLITE "(?:(?:drop|rename) (?:the )?(?:\\w+ )?columns?\\b|add (?:a |an )?new "
                 "|(?:update|change|set|modify|increase|raise|lower|decrease) (?:the |all |every |each |our "
                 "|\\w+'s |\\w+ \\d)"
                 ".*(?: to \\S| by \\d))");

Intent
intent_classify(const char *question, gboolean in_conversation)
{
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (regex_matches(&kinds[i].pattern, question))
            return kinds[i].intent;
    }
    if (!in_conversation && regex_matches(&may_be_write, question))
        return (Intent){ INTENT_WRITE, 0.7, "asks to change data" };
    return (Intent){ INTENT_DATA, 0.8, "a question about the data" };
}
