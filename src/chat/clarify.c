#include "chat/clarify.h"

#include "base/regex.h"
#include "base/text.h"
#include "chat/message.h"
#include "chat/topics.h"
#include "english/numbers.h"
#include "pipeline/intent/classify.h"

json_object *
clarify_keep(const char *question, json_object *answer)
{
    json_object *kept = json_object_new_object();
    json_set_string(kept, "question", question);
    json_set_string(kept, "text", json_get_string(answer, "text"));
    json_set_string(kept, "source", json_get_string(answer, "source"));
    json_set(kept, "choices", json_object_get(json_get(answer, "choices")));
    return kept;
}

static json_object *
choice_by_place(json_object *choices, const char *reply)
{
    static Regex place = REGEX("^(?:the |option |number |#)?(\\w+)(?: one| option)?(?:,? please)?[.!)]?$");
    g_autofree char *word = regex_capture(&place, reply);
    if (word == NULL)
        return NULL;
    g_autoptr(Arena) arena = arena_new();
    const Utterance *words = utterance_read(arena, word);
    Number number;
    int index = utterance_has(words, 0, "last")  ? (int)json_length(choices) - 1
                : number_read(words, 0, &number) ? number_as_int(&number) - 1
                                                 : -1;
    return index >= 0 ? json_at(choices, index) : NULL;
}

/*
 * The choice whose label the reply repeats, or else the only one whose label has all of the reply's topics.
 */
static json_object *
choice_by_label(json_object *choices, const char *reply, const GPtrArray *topics)
{
    g_autofree char *folded_reply = text_fold(reply);
    json_object *found = NULL;
    guint count = 0;
    for (gsize i = 0; i < json_length(choices); i++) {
        const char *label = json_get_string(json_at(choices, i), "label");
        g_autofree char *folded = text_fold(label);
        g_autoptr(GPtrArray) offered = topics_of(label);
        if (g_str_equal(folded, folded_reply))
            return json_at(choices, i);
        if (topics->len > 0 && topics_shared(topics, offered) == topics->len) {
            found = json_at(choices, i);
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

static gboolean
is_reply(json_object *kept, const char *reply, const GPtrArray *topics)
{
    static Regex replying =
        REGEX("^(?:i mean|i meant|by|use|yes|no|neither|both|the one|those|only|just)\\b");
    g_autofree char *folded = text_fold(reply);
    g_autofree char *first = text_fold(json_get_string(kept, "question"));
    if (message_opens_question(reply) || g_str_has_prefix(folded, first))
        return FALSE;
    if (regex_matches(&replying, reply) || topics->len <= 1)
        return TRUE;
    /* It is a reply if it has more words in common with what Rowsay asked than with the user's question. */
    g_autoptr(GPtrArray) asked_back = topics_of(json_get_string(kept, "text"));
    g_autoptr(GPtrArray) asked = topics_of(first);
    return topics_shared(topics, asked_back) > topics_shared(topics, asked);
}

/* The reply without "I mean" and "please". */
static char *
bare_reply(const char *flat)
{
    static Regex preamble = REGEX("^(?:i meant?|use) |,? please\\W*$");
    return g_regex_replace_literal(regex_compiled(&preamble), flat, -1, 0, "", 0, NULL);
}

json_object *
clarify_find_choice(json_object *kept, const char *reply)
{
    if (kept == NULL)
        return NULL;
    g_autofree char *flat = text_squeeze(reply);
    g_autofree char *bare = bare_reply(flat);
    g_autoptr(GPtrArray) topics = topics_of(bare);
    json_object *choices = json_get(kept, "choices");
    static Regex yes = REGEX("^(?:(?:yes|yep|yeah|y|ok|okay|sure|exactly|thanks|go ahead|i did|"
                             "(?:that(?:['’]?s| is) )?(?:correct|right|it|what i meant))\\b\\W*)+$");
    if (json_length(choices) == 1 && regex_matches(&yes, bare))
        return json_at(choices, 0);
    json_object *choice = message_opens_question(flat) ? NULL : choice_by_label(choices, bare, topics);
    return choice != NULL ? choice : choice_by_place(choices, bare);
}

char *
clarify_continue(json_object *kept, const char *reply, const char **source)
{
    if (kept == NULL)
        return NULL;
    json_object *choice = clarify_find_choice(kept, reply);
    if (choice != NULL) {
        *source = json_get_string(choice, "source");
        return g_strdup(json_get_string(choice, "question"));
    }
    g_autofree char *flat = text_squeeze(reply);
    g_autofree char *bare = bare_reply(flat);
    g_autoptr(GPtrArray) topics = topics_of(bare);
    if (intent_classify(flat, TRUE).type != INTENT_DATA || !is_reply(kept, flat, topics))
        return NULL;
    return g_strdup_printf("%s (%s)", json_get_string(kept, "question"), flat);
}
