#include "pipeline/generate/reply.h"

#include "base/array.h"
#include "base/regex.h"
#include "base/text.h"
#include "pipeline/generate/extract.h"
#include "pipeline/look/look.h"

#define LONGEST_REMARK 300
#define MOST_LISTED 5

/* Some models fill in every line that they were told of. */
static gboolean
says_nothing(const char *text)
{
    static Regex placeholder = REGEX("\\A(?:none|n/a|no|nothing|not needed|not applicable)?\\W*\\z");
    return text == NULL || regex_matches(&placeholder, text);
}

static void
add_remarks(GPtrArray *list, Regex *pattern, const char *text)
{
    g_autoptr(GPtrArray) found = regex_capture_all(pattern, text);
    FOR_EACH (const char, remark, found) {
        if (list->len < MOST_LISTED && !says_nothing(remark))
            g_ptr_array_add(list, text_brief(remark, LONGEST_REMARK));
    }
}

/* A model may name the readings in its question instead of listing them: "Do you mean a, b or c?" */
static void
add_named_choices(GPtrArray *choices, const char *question)
{
    static Regex named = REGEX("(?:.*(?:\\bmean|[:?—–]))?\\s*([^:?—–]+\\bor\\b[^:?—–]+)\\?");
    static Regex opens = REGEX("\\bmean\\b|[:?—–].*\\bor\\b");
    static Regex between = REGEX(",?\\s+or\\s+|,\\s+");
    g_autofree char *list = regex_matches(&opens, question) ? regex_capture(&named, question) : NULL;
    /* An "or" in brackets is within one reading. */
    if (list == NULL || strchr(list, '(') != NULL)
        return;
    g_auto(GStrv) parts = g_regex_split(regex_compiled(&between), list, 0);
    for (char **part = parts; *part != NULL && choices->len < MOST_LISTED; part++) {
        if (!says_nothing(*part) && g_ascii_strcasecmp(*part, "something else") != 0)
            g_ptr_array_add(choices, text_brief(*part, LONGEST_REMARK));
    }
}

Candidate *
reply_read(const char *reply, const Dialect *dialect)
{
    static Regex assumption = REGEX("(?m)^[-* \\t]*assum(?:ed|ption):[* \\t]*(\\w.*)$");
    static Regex cannot = REGEX("(?m-i)^\\W*CANNOT(?: ANSWER)?\\b[:*\\s]*(.*)");
    static Regex clarify = REGEX("(?m-i)^\\W*CLARIFY\\b[:*\\s]*(.*)");
    static Regex choice = REGEX("(?m)^[ \\t]*(?:[-*•]|\\(?[\\da-e][.)])[ \\t]+(\\S.*)$");

    g_autofree char *reason = regex_capture(&cannot, reply);
    g_autofree char *question = regex_capture(&clarify, reply);
    /* A model that has said no may still show a query; it has not vouched for it. */
    g_autofree char *sql = says_nothing(reason) && says_nothing(question) && !look_is_asked(reply)
                               ? extract_sql(reply, dialect)
                               : NULL;

    Candidate *candidate = candidate_new(ORIGIN_MODEL, sql);
    if (sql != NULL) {
        add_remarks(candidate->assumptions, &assumption, reply);
    } else if (question != NULL && (says_nothing(reason) || !says_nothing(question))) {
        candidate->stance = STANCE_CLARIFY;
        candidate->remark = text_brief(question, LONGEST_REMARK);
        add_remarks(candidate->choices, &choice, strstr(reply, "CLARIFY"));
        if (candidate->choices->len == 0)
            add_named_choices(candidate->choices, candidate->remark);
    } else if (reason != NULL) {
        candidate->stance = STANCE_CANNOT;
        candidate->remark = text_brief(reason, LONGEST_REMARK);
    }
    return candidate;
}

gboolean
reply_follows_on(const char *reply)
{
    static Regex mark = REGEX("(?m-i)^\\W*FOLLOW-UP\\b(?!\\W*(?i:no|none|false)\\b)");
    return reply != NULL && regex_matches(&mark, reply);
}
