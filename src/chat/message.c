#include "chat/message.h"

#include "base/regex.h"
#include "base/text.h"

#define LEAD_IN "^(?:(?:please|also|and|oh|ok|okay|so|now|just|actually|by the way|btw|fyi)[ ,:]+)*"
#define COULD_YOU "(?:(?:can|could|would|will) you (?:please )?)"
#define REMEMBER "(?:remember|keep in mind|bear in mind|(?:don['’]?t|do not|never) forget)"
#define THE_REST "(.*?)(?:,? please)?[ ?!.]*$"

gboolean
message_opens_question(const char *text)
{
    static Regex opening =
        REGEX(LEAD_IN
              "(?:how|what|which|who|whose|when(?! (?:i|we) )|where|why|is|are|was|were|do(?! not)|does|did|"
              "has|have|can|could|show|list|give|find|count|tell|compare|rank|plot|get)\\b(?!['’]t)");
    return regex_matches(&opening, text);
}

static gboolean
is_question(const char *sentence)
{
    return g_str_has_suffix(sentence, "?") || message_opens_question(sentence);
}

/*
 * The text that a sentence asks Rowsay to remember, or NULL. "Remember the top customers?" is a question, and
 * gives NULL.
 */
static char *
told_in(const char *sentence)
{
    static Regex request = REGEX(LEAD_IN COULD_YOU REMEMBER " that " THE_REST);
    static Regex commands[] = {
        REGEX(LEAD_IN REMEMBER "(?! (?:how|what|which|who|where|why|when(?! (?:i|we) say))\\b)"
                               "(?: that\\b| this(?=[:,])| to\\b)?+\\b[ ,:]*" THE_REST),
        REGEX(LEAD_IN "(?:note that |(?:from now on|going forward)[ ,:]+|in (?:the )?future[,:] )" THE_REST),
        REGEX(LEAD_IN
              "((?:by|when(?:ever)? (?:i|we) say) (?!that |this |it |which |the way\\b)[^,]+,? (?:i|we) "
              "(?:always |usually )?mean (?!.*, (?:so|then|how|what|which|who|show|list)\\b).+)"),
    };
    if (g_str_has_suffix(sentence, "?"))
        return regex_capture(&request, sentence);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        char *told = regex_capture(&commands[i], sentence);
        if (told != NULL)
            return told;
    }
    return regex_capture(&request, sentence);
}

/*
 * Whether the whole message is a statement such as "my region is north", which cannot be meant as a question.
 */
static gboolean
is_plain_fact(const char *text)
{
    static Regex fact =
        REGEX("^(?:(?:our|my|the) (?:fiscal|financial) year (?:starts|begins|ends|runs) |"
              "my \\w+(?: \\w+)? is |i (?:work (?:in|at|for)|manage) )(?:[^?.,;]|\\.\\d)+\\.?$");
    static Regex asking = REGEX("\\b(?:question|how|what|which|who|why|whether)\\b");
    return regex_matches(&fact, text) && !regex_matches(&asking, text);
}

static gboolean
has_cue(const char *text)
{
    static Regex cue = REGEX(
        "\\b(?:(?:i|we) (?:always |usually |only |never "
        ")?(?:mean|call|define|count|consider|treat|prefer|report)\\b|"
        "(?:our|my) (?:\\w+ ){1,3}(?:is|starts|begins|ends|runs|means) |(?<!do |did )i (?:work|manage|cover)|"
        "i(?: am|['’]m) (?:based|responsible)|stands for|is short for|is defined as|from now on|"
        "in (?:the )?future,|going forward|keep in mind|remember(?: that|,|:)|for the record|"
        "(?:always|never) (?:use|show|include|exclude|count|round|ignore))");
    /* A single question is no cue, though it has the words of one: "Which of our products is dearest?" */
    static Regex one_question = REGEX("^(?:[^.,;:(?!—–]|\\.\\d|, (?=(?:in|by|per|as) \\S+[?.]?$))*[?.]?$");
    return regex_matches(&cue, text) && !(message_opens_question(text) && regex_matches(&one_question, text));
}

static void
append_sentence(char **text, const char *sentence)
{
    g_autofree char *before = *text;
    *text = before != NULL ? g_strconcat(before, " ", sentence, NULL) : g_strdup(sentence);
}

static void
read_sentences(Message *message, const char *text)
{
    static Regex gap = REGEX("(?<=[.?!;])(?<!e\\.g\\.|i\\.e\\.|etc\\.|vs\\.|\\bst\\.|\\bno\\.) ");
    g_auto(GStrv) sentences = g_regex_split(regex_compiled(&gap), text, 0);
    gboolean telling = FALSE;
    for (GStrv sentence = sentences; *sentence != NULL; sentence++) {
        char *told = told_in(*sentence);
        telling = told != NULL || (telling && !is_question(*sentence));
        if (told != NULL) {
            g_ptr_array_add(message->told, told);
        } else if (telling) {
            char **last = (char **)&message->told->pdata[message->told->len - 1];
            g_autofree char *before = *last;
            *last = g_strconcat(before, g_str_has_suffix(before, ".") ? " " : ". ", *sentence, NULL);
        } else {
            append_sentence(&message->question, *sentence);
        }
    }
}

void
message_read(Message *message, const char *text)
{
    static Regex forget =
        REGEX(LEAD_IN COULD_YOU "?forget\\b(?: about| that\\b| what i said about)?[ ,:]*" THE_REST);
    static Regex recall = REGEX(LEAD_IN "what (?:do you (?:remember(?: about me)?|know about me)|"
                                        "have i (?:told you|asked you to remember))[ ?!.]*$");
    g_autofree char *flat = text_squeeze(text);
    *message = (Message){ .told = g_ptr_array_new_with_free_func(g_free),
                          .forget = regex_capture(&forget, flat),
                          .recalls = regex_matches(&recall, flat) };
    if (message->forget != NULL || message->recalls)
        return;
    if (is_plain_fact(flat))
        g_ptr_array_add(message->told, g_strdup(flat));
    else
        read_sentences(message, flat);

    if (message->told->len == 0) {
        g_free(message->question);
        message->question = g_strdup(text);
    }
    message->hints = message->question != NULL && has_cue(message->told->len == 0 ? flat : message->question);
}

char *
message_without_facts(const char *text)
{
    g_auto(Message) message;
    message_read(&message, text);
    if (message.question != NULL)
        return g_steal_pointer(&message.question);
    return g_strdup(message.recalls          ? text
                    : message.forget != NULL ? "(a request to forget)"
                                             : "(a fact to remember)");
}

void
message_clear(Message *message)
{
    g_clear_pointer(&message->told, g_ptr_array_unref);
    g_free(message->forget);
    g_free(message->question);
}
