#include "pipeline/retrieve/by_values.h"

#include "base/array.h"
#include "link/mentions.h"
#include "semantic/paths.h"
#include "semantic/terms.h"

/* Whether it names the rows of `table`, rows that they belong to, or a test of either. */
static gboolean
is_usable(QueryContext *context, const Table *table, const Mention *mention)
{
    if (mention->kind == MENTION_COLUMN || mention->is_guess || mention->is_negated || mention->table == NULL)
        return FALSE;
    if (mention->kind == MENTION_VALUE && (mention->column->roles & ROLE_SEARCHABLE))
        return FALSE;
    if (mention->kind == MENTION_TERM &&
        (mention->term->kind != TERM_CONDITION || term_formula(context->registry, mention->term) == NULL))
        return FALSE;
    return path_leads_to_one(context, table, mention->table);
}

/* Above 0 if `a` is the better: the longer, or else the nearer to what was typed. */
static int
compare_mentions(const Mention *a, const Mention *b)
{
    return a->end != b->end ? (int)a->end - (int)b->end : b->cost - a->cost;
}

/* The best that starts at word `at`. NULL if there is none, or two are as good. */
static const Mention *
best_at(QueryContext *context, const Table *table, List mentions, guint at)
{
    const Mention *best = NULL;
    gboolean is_tied = FALSE;
    FOR_EACH (const Mention, mention, &mentions) {
        if (mention->start != at || !is_usable(context, table, mention))
            continue;
        int order = best != NULL ? compare_mentions(mention, best) : 1;
        if (order == 0)
            is_tied |= mention->column != best->column || mention->term != best->term;
        if (order > 0) {
            best = mention;
            is_tied = FALSE;
        }
    }
    return is_tied ? NULL : best;
}

static const Formula *
has_value(Arena *arena, const Mention *mention)
{
    List args = list_append(arena, (List){ 0 }, formula_column(arena, mention->column));
    FOR_EACH (const char, value, &mention->values)
        args = list_append(arena, args, formula_text(arena, value));
    return formula_new(arena, (Formula){ args.len > 2 ? OP_IN : OP_EQUAL, args });
}

const Formula *
filter_by_values(QueryContext *context, const Table *table, const Utterance *phrase)
{
    Arena *arena = context->arena;
    const Registry *registry = context->registry;
    List mentions =
        list_concat(arena, mentions_of_values(registry, phrase), mentions_of_names(registry, phrase));
    List tested = { 0 };
    const Formula *filter = NULL;
    for (guint at = 0; at < phrase->count; at++) {
        if (utterance_has(phrase, at, "the|a|an|our|of|from|by|for|in|on|with|only"))
            continue;
        const Mention *mention = best_at(context, table, mentions, at);
        if (mention == NULL || (mention->kind == MENTION_VALUE && list_has(tested, mention->column)))
            return NULL;
        if (mention->kind == MENTION_TERM)
            filter = formula_and(arena, filter, term_formula(registry, mention->term));
        if (mention->kind == MENTION_VALUE)
            filter = formula_and(arena, filter, has_value(arena, mention));
        tested = list_append(arena, tested, mention->column);
        at = mention->end - 1;
    }
    return filter;
}
