#include "sql/guard/syntax.h"

#include "base/error.h"
#include "sql/tree/phrase.h"

/* The parser may have taken so many of a phrase's words for a column and its alias. */
#define MOST_WORDS_PASSED 2

/* These lists only tell a refusal from gibberish: neither is admitted. */
static const char other_statements[] =
    " abort alter analyse analyze attach backup begin binlog cache call change check checkpoint checksum "
    " clone close cluster comment commit copy create deallocate declare delete desc describe detach discard "
    " do drop end execute explain fetch flush for get grant handler help if import insert install kill "
    " listen load lock loop merge move notify optimize pragma prepare purge reassign refresh reindex release "
    " rename repair repeat replace reset resignal restart revoke rollback savepoint security set show "
    " shutdown signal start stop truncate uninstall unlisten unlock update upsert use vacuum while xa ";

static const struct {
    const char *phrase;
    const char *what;
} side_effects[] = {
    { "into", "SELECT INTO" },
    { "for no? key? update|share", "a locking clause" },
    { "lock in", "a locking clause" },
    { "procedure", "a PROCEDURE clause" },
    { "next|previous value for", "a sequence" },
    { "default", "DEFAULT" },
    { "delete from", "DELETE" },
    { "insert into", "INSERT" },
    { "update", "UPDATE" },
};

static const char *
side_effect_at(const Inspection *inspection, const Token *token)
{
    const Token *first = (const Token *)inspection->tree->tokens->data;
    for (const Token *start = token - MIN(token - first, MOST_WORDS_PASSED); start <= token; start++) {
        for (gsize i = 0; i < G_N_ELEMENTS(side_effects); i++) {
            const Token *end = phrase_match(side_effects[i].phrase, start);
            if (end != NULL && end > token)
                return side_effects[i].what;
        }
    }
    return NULL;
}

gboolean
syntax_report(const Inspection *inspection, const ParseFailure *failure)
{
    const Token *token = failure->at;
    if (failure->is_too_deep)
        return fail_with(inspection->error, ERROR_TOO_LARGE, "the SQL nests deeper than %d expressions",
                         SQL_MAX_DEPTH);
    if (failure->wants_query && token_is_listed(token, other_statements)) {
        g_autofree char *statement = g_ascii_strup(token->start, (gssize)token->length);
        return inspection_refuse(inspection, statement);
    }
    const char *side_effect = side_effect_at(inspection, token);
    return side_effect != NULL ? inspection_refuse(inspection, side_effect)
                               : inspection_fail_syntax(inspection, token, failure->expected);
}

gboolean
syntax_check_opening(const Inspection *inspection)
{
    const Token *token = (const Token *)inspection->tree->tokens->data;
    while (token_is(token, "("))
        token++;
    return phrase_match("select|table|values|with", token) != NULL ||
           syntax_report(inspection,
                         &(ParseFailure){ token, "a query, such as SELECT", .wants_query = TRUE });
}
