#include "pipeline/generate/blocks.h"

#include "base/regex.h"
#include "base/text.h"
#include "pipeline/generate/from_json.h"
#include "pipeline/generate/statement.h"

typedef struct {
    char *introduction; /* the text between the block before and this one, with its opening mark */
    char *sql;
} ReplyBlock;

/* These are English and Chinese, in which models think aloud whatever the question's language. */
static Regex names_the_answer = REGEX(
    "\\b(?:(?:final|correct|right|full|complete|whole|combined)[ _](?:\\w+ )?(?:query|sql|answer|version)|"
    "corrected|revised|fixed "
    "(?:query|sql|version))\\b|\\b(?:final|answer|correction|fix)\\W*:|最终|修正|更正");
static Regex offers_more =
    REGEX("\\b(?:alternativ\\w*|if you|in case|should you|also|another|equivalent\\w*|optional\\w*|bonus|tip|"
          "note|comparison|reference|verify|check|example)\\b|\\A\\W*or\\b|如果|若|或者|另外|也可以");
static Regex takes_back = REGEX(
    "\\b(?:wait|oops|sorry|mistake|wrong|incorrect|forgot|on second thought|let me (?:fix|redo|correct)|"
    "should (?:be|have)|combining|together)\\b|\\bactually,|等等|不对");
static Regex is_unfinished =
    REGEX("\\b(?:draft|attempt|first (?:idea|try)|step \\d|part \\d|sub-?(?:question|"
          "query|problem)|(?:original|previous|failed|failing) query)\\b|"
          "(?m:^\\W*first(?:,| we| I| find| get))|第一步|首先|步骤");

static void
block_clear(ReplyBlock *block)
{
    g_free(block->introduction);
    g_free(block->sql);
}

static gboolean
builds_on(const char *later, const char *earlier)
{
    g_autofree char *whole = text_fold(later);
    g_autofree char *part = text_fold(earlier);
    return strstr(whole, g_strchomp(g_strdelimit(part, ";", ' '))) != NULL;
}

static gboolean
supersedes(const ReplyBlock *later, const ReplyBlock *earlier)
{
    static Regex reads = REGEX(AT_START "(?:\\(\\s*)*(?:" OPENS_QUERY ")");
    static Regex last_lines = REGEX("(?m)^((?:.*\\S.*\\n\\s*)?.*)\\z");
    static Regex is_conditional = REGEX("\\b(?:if you|in case|should you|alternativ\\w*)\\b|如果");
    g_autofree char *lead = regex_capture(&last_lines, later->introduction);
    if (lead == NULL || !regex_matches(&reads, later->sql) || regex_matches(&is_conditional, lead))
        return FALSE;
    if (regex_matches(&names_the_answer, lead))
        return TRUE;
    if (regex_matches(&offers_more, lead) || regex_matches(&names_the_answer, earlier->introduction))
        return regex_matches(&takes_back, lead) && !regex_matches(&offers_more, lead);
    return regex_matches(&names_the_answer, later->introduction) ||
           regex_matches(&takes_back, later->introduction) ||
           regex_matches(&is_unfinished, earlier->introduction) || builds_on(later->sql, earlier->sql);
}

static gboolean
is_sql(const char *content)
{
    static Regex has_statement = REGEX("(?:" AT_START "|;\\s*)" OPENS_STATEMENT);
    return regex_matches(&has_statement, content);
}

char *
sql_from_blocks(const char *reply)
{
    static Regex block =
        REGEX("(?s)(?|(?:```+|~~~+)[ \\t]*"
              "(?:(?:\\w*sql\\w*|postgres|mariadb|json)\\b|(?!select\\b|with\\b)\\w+(?=[ \\t]*\\r?\\n))?"
              "(.*?)(?:```+|~~~+|\\z)"
              "|<(?:sql|query|answer|final_answer|code)\\b[^<>]*>((?:(?!```|<sql>).)*?)"
              "</(?:sql|query|answer|final_answer|code)>"
              "|\\[SQL\\](.*?)\\[/SQL\\])");
    ReplyBlock chosen = { 0 };
    int previous_end = 0;
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex_compiled(&block), reply, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = 0;
        const char *between = reply + previous_end;
        g_match_info_fetch_pos(match, 1, &start, NULL);
        g_match_info_fetch_pos(match, 0, NULL, &previous_end);
        g_autofree char *content = g_match_info_fetch(match, 1);
        char *wrapped = sql_from_json(content);
        ReplyBlock next = { g_strndup(between, reply + start - between),
                            wrapped != NULL ? wrapped : g_steal_pointer(&content) };
        gboolean wins = is_sql(next.sql) && (chosen.sql == NULL || supersedes(&next, &chosen));
        block_clear(wins ? &chosen : &next);
        if (wins)
            chosen = next;
    }
    g_free(chosen.introduction);
    return chosen.sql;
}
