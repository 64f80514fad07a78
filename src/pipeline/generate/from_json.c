#include "pipeline/generate/from_json.h"

#include <json_tokener.h>
#include <linkhash.h>

#include "base/json.h"
#include "base/regex.h"
#include "pipeline/generate/statement.h"

#define MOST_DEPTH 12

typedef struct {
    char *text;
    int score;
} JsonFind;

/* Reads the value that `text` starts with. It forgives single quotes and raw line breaks, as models write. */
static json_object *
parse_start(const char *text)
{
    json_tokener *tokener = json_tokener_new_ex(MOST_DEPTH);
    json_object *value = json_tokener_parse_ex(tokener, text, (int)strlen(text));
    json_tokener_free(tokener);
    return value;
}

/* How likely it is that the member is the answer; 0 if it is no SQL. */
static int
score_member(const char *key, const char *text)
{
    static Regex holds_sql = REGEX(AT_START "(?:```\\w*\\s*)?" OPENS_STATEMENT);
    static Regex is_other =
        REGEX("reason|thought|think|explan|comment|note|draft|altern|original|wrong|question|step");
    static Regex is_final = REGEX("final|corrected|fixed");
    static Regex is_sql = REGEX("sql|query|statement");
    if (!regex_matches(&holds_sql, text) || regex_matches(&is_other, key))
        return 0;
    return 1 + regex_matches(&is_sql, key) + 2 * regex_matches(&is_final, key);
}

static void
search_value(JsonFind *best, const char *key, json_object *value, guint depth)
{
    for (gsize i = 0; i < json_length(value); i++)
        search_value(best, key, json_at(value, i), depth + 1);
    if (json_object_is_type(value, json_type_object)) {
        json_object_object_foreach(value, name, member) search_value(best, name, member, depth + 1);
    }
    if (!json_object_is_type(value, json_type_string))
        return;

    /* A tool call's arguments are often JSON inside a string. */
    const char *text = json_object_get_string(value);
    g_autoptr(json_object) inner = *text == '{' && depth < MOST_DEPTH ? parse_start(text) : NULL;
    if (inner != NULL)
        search_value(best, key, inner, depth + 1);
    int score = score_member(key, text);
    if (score > best->score && g_utf8_validate(text, -1, NULL)) {
        g_free(best->text);
        *best = (JsonFind){ g_strdup(text), score };
    }
}

char *
sql_from_json(const char *text)
{
    /* An object that comes after the start of a query is a literal in that query. */
    static Regex before_object = REGEX("(?s)\\A(.*?)\\{\\s*[\"']");
    static Regex has_statement = REGEX("\\b" OPENS_STATEMENT);
    g_autofree char *before = regex_capture(&before_object, text);
    if (before == NULL || regex_matches(&has_statement, before))
        return NULL;
    g_autoptr(json_object) object = parse_start(text + strlen(before));
    JsonFind best = { 0 };
    search_value(&best, "", object, 0);
    return best.text;
}
