#include "catalog/share/assistant.h"

#include "base/regex.h"
#include "catalog/share/redact.h"

/* A member that is not here reaches no assistant. `text` and `explanation` have rules of their own. */
static const struct {
    const char *name;
    Content content;
} members[] = {
    { "id", CONTENT_WORDS },      { "source", CONTENT_WORDS },     { "status", CONTENT_WORDS },
    { "grade", CONTENT_WORDS },   { "origin", CONTENT_WORDS },     { "clock", CONTENT_WORDS },
    { "sql", CONTENT_SQL },       { "query", CONTENT_VALUES },     { "assumptions", CONTENT_VALUES },
    { "notes", CONTENT_VALUES },  { "choices", CONTENT_VALUES },   { "columns", CONTENT_VALUES },
    { "rows", CONTENT_ROWS },     { "truncated", CONTENT_ROWS },   { "plan", CONTENT_ROWS },
    { "evidence", CONTENT_ROWS }, { "suggestions", CONTENT_ROWS }, /* they quote common values, which may be
                                                                      people's names */
};

Share
share_for_models(const SourceSettings *source, gboolean for_assistant)
{
    return for_assistant ? MIN(source->share, source->mcp_share) : source->share;
}

/* A reading has each value in quotes. NULL if a value's own quotes make it unclear where one ends. */
static char *
redact_reading(const char *reading)
{
    static Regex quotation = REGEX("“[^“”]*”");
    static Regex stray_quote = REGEX("[“”]");
    g_autofree char *rest = regex_replace(&quotation, reading, "");
    return regex_matches(&stray_quote, rest) ? NULL : regex_replace(&quotation, reading, "“…”");
}

static gboolean
searches_texts(json_object *answer)
{
    const char *strategy = json_get_string(answer, "strategy");
    return strategy != NULL && !g_str_equal(strategy, "sql_only");
}

/* The sentence of an answer that has no result may quote the error of a query that was tried. */
static char *
without_errors(const char *sentence, json_object *candidates)
{
    GString *text = g_string_new(sentence);
    for (gsize i = 0; i < json_length(candidates); i++) {
        json_object *candidate = json_at(candidates, i);
        const char *problem = json_get_string(candidate, "error");
        if (problem == NULL || *problem == '\0' ||
            g_strcmp0(json_get_string(candidate, "fate"), "declined") == 0)
            continue;
        g_autofree char *redacted = redact_error(problem);
        g_string_replace(text, problem, redacted, 0);
    }
    return g_string_free(text, FALSE);
}

static char *
shared_sentence(Share level, json_object *answer)
{
    const char *sentence = json_get_string(answer, "text");
    const char *status = json_get_string(answer, "status");
    if (sentence == NULL || share_allows(level, CONTENT_ROWS) || g_str_equal(status, "reply"))
        return g_strdup(sentence);
    if (json_get(answer, "sql") != NULL || !share_allows(level, CONTENT_VALUES))
        return NULL;
    return without_errors(sentence, json_get(answer, "candidates"));
}

json_object *
share_answer(const SourceSettings *source, const Dialect *dialect, json_object *answer)
{
    Share level = source != NULL ? source->mcp_share : SHARE_ROWS;
    json_object *shared = json_object_new_object();
    g_autofree char *sentence = shared_sentence(level, answer);
    json_set_string(shared, "text", sentence);

    /* The query of a "why" is chosen by the rows: it tells which way the figure went, and where. */
    gboolean only_words = json_get(answer, "why") != NULL && !share_allows(level, CONTENT_ROWS);
    const char *reading = only_words ? NULL : json_get_string(answer, "explanation");
    g_autofree char *shared_reading =
        reading == NULL || share_allows(level, CONTENT_VALUES) ? g_strdup(reading) : redact_reading(reading);
    json_set_string(shared, "explanation", shared_reading);

    for (gsize i = 0; i < G_N_ELEMENTS(members); i++) {
        if (only_words && members[i].content != CONTENT_WORDS)
            continue;
        json_object *member = json_get(answer, members[i].name);
        if (share_allows(level, members[i].content)) {
            json_set(shared, members[i].name, json_object_get(member));
        } else if (member != NULL && members[i].content == CONTENT_SQL) {
            g_autofree char *sql = redact_sql(dialect, json_object_get_string(member));
            json_set_string(shared, members[i].name, sql);
        }
    }
    /* The notes of a search count its rows, and may quote the engine. */
    if (searches_texts(answer) && !share_allows(level, CONTENT_ROWS))
        json_object_object_del(shared, "notes");
    return shared;
}
