#include "planner/definitions.h"

#include "base/array.h"
#include "base/regex.h"
#include "catalog/standing_rules.h"
#include "english/names.h"
#include "link/prose_names.h"
#include "planner/interpret.h"
#include "planner/traits.h"

#define MAX_DEPTH 3 /* of definitions that use others */

static const Query *
read_words(QueryContext *context, List defining, const Term *term, const char *text)
{
    Planning planning = { context, utterance_read(context->arena, text),
                          .defining = list_append(context->arena, defining, term) };
    if (defining.len < MAX_DEPTH)
        interpret(&planning);
    const Interpretation *only = planning.found.len == 1 && planning.is_sure ? planning.found.pdata[0] : NULL;
    const Query *query = only != NULL ? only->query : NULL;
    return query != NULL && query->period.kind == PERIOD_NONE && query->limit == 0 && query->from == NULL
               ? query
               : NULL;
}

/* What a query says of each row of its table, as a formula about such a row. */
static const Formula *
condition_of(QueryContext *context, const Query *query)
{
    if (query == NULL || query->table == NULL || query->filter == NULL)
        return NULL;
    return formula_table(context, query->filter) == query->table ? query->filter : NULL;
}

static const Formula *
formula_of(QueryContext *context, const Query *query)
{
    if (query == NULL || query->table != NULL)
        return condition_of(context, query);
    if (query->measures.len != 1 || query->dimensions.len + query->unshown.len > 0)
        return NULL;
    const Formula *measure = formula_where(context->arena, query->measures.pdata[0], query->filter);
    return query->time != NULL ? formula_op(context->arena, OP_TIMED, measure, query->time) : measure;
}

/* The definition as a whole phrase: "Of won deals" needs the term's name, and "One that is idle" its noun. */
static const char *
whole_phrase(Arena *arena, const Term *term, const Table *noun, const char *words)
{
    static Regex pronoun = REGEX("^(?:one|those|someone|somebody|anyone)\\b");
    static Regex completion = REGEX("^(?:of|for) [^,]*$");
    const char *rows = noun != NULL ? arena_take(arena, name_in_plural(noun->name)) : NULL;
    if (regex_matches(&completion, words))
        return arena_printf(arena, "%s %s", term->name, words);
    return rows != NULL && regex_matches(&pronoun, words)
               ? arena_take(arena, regex_replace(&pronoun, words, rows))
               : words;
}

const Formula *
term_from_definition(const Tagging *tagging, const Term *term, const Table *noun)
{
    /* A second sentence may qualify the first, unless it only says when a row is new or which rows are not
     * meant. */
    static Regex sentence =
        REGEX("^([^.;()]+)(?:\\.?$|[.;] (?:an? [\\w ]+ in the period |new in the period |other )[^()]*$)");
    QueryContext *context = tagging->context;
    g_autofree char *words =
        term->meaning != NULL && term->sql == NULL ? regex_capture(&sentence, term->meaning) : NULL;
    if (words == NULL)
        return NULL;
    const Formula *formula = formula_of(context, read_words(tagging->context, tagging->defining, term,
                                                            whole_phrase(context->arena, term, noun, words)));
    if (formula != NULL || noun == NULL)
        return formula;
    return condition_of(
        context, read_words(tagging->context, tagging->defining, term,
                            arena_printf(context->arena, "%s that are %s",
                                         arena_take(context->arena, name_in_plural(noun->name)), words)));
}

const Formula *
term_derived(const Tagging *tagging, const Term *term)
{
    QueryContext *context = tagging->context;
    g_auto(GStrv) parts = term_derivation(term);
    return formula_of(context, read_words(context, tagging->defining, NULL,
                                          arena_printf(context->arena, "%s %s", term->name, parts[2])));
}

const Formula *
term_restriction(const Tagging *tagging, const Term *term)
{
    static Regex rows = REGEX("(?:^|[,;.] )(?:(?:of|for) |(?=[\\w ]+ only)(?:on )?)(\\w+(?: "
                              "(?!only)\\w+){1,2})(?: only)?(?:[.;]|$)");
    g_autofree char *words = term->meaning != NULL ? regex_capture(&rows, term->meaning) : NULL;
    return words != NULL ? condition_of(tagging->context,
                                        read_words(tagging->context, tagging->defining, term,
                                                   arena_printf(tagging->context->arena, "list %s", words)))
                         : NULL;
}

const char *
rows_meant_by_default(QueryContext *context, const Table *table, const Formula **condition)
{
    static Regex sentence = REGEX(
        "(?:^|[.;] |\\n)([^.;\\n]*) means? (?:only )?(?:the )?(?!(?:most|many|some|all|more|no) )([a-z]+) "
        "([a-z]+s)(?: only)?(?:, unless [^.;]*)?[.;]");
    const char *texts[] = { table->description, context->registry->description };
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_auto(GStrv) parts = texts[i] != NULL ? regex_groups(&sentence, texts[i]) : NULL;
        if (parts == NULL || !text_names_table(g_str_equal(parts[3], "ones") ? parts[1] : parts[3], table))
            continue;
        const char *words = arena_printf(context->arena, "%s %s", parts[2],
                                         arena_take(context->arena, name_in_plural(table->name)));
        *condition = condition_of(
            context, read_words(context, (List){ 0 }, NULL, arena_printf(context->arena, "list %s", words)));
        return words;
    }
    return NULL;
}
