#include "planner/rules/rules.h"

#include "base/array.h"
#include "catalog/profile.h"

/* No rule undoes another's work, but a bound on the steps does not depend on that. */
#define MAX_STEPS (8 * PARSE_MAX_ITEMS)

const Item *
parse_item(const Parse *parse, guint index)
{
    static const Item end = { ITEM_END };
    return index < parse->count ? parse->items[index] : &end;
}

const Item *
parse_find(const Parse *parse, ItemKind kind)
{
    for (guint i = 0; i < parse->count; i++) {
        if (parse->items[i]->kind == kind)
            return parse->items[i];
    }
    return NULL;
}

guint
parse_index(const Parse *parse, const Item *item)
{
    guint index = 0;
    while (index < parse->count && parse->items[index] != item)
        index++;
    return index;
}

void
parse_remark(Parse *parse, const char *remark)
{
    FOR_EACH (const char, known, &parse->remarks)
        remark = g_strcmp0(known, remark) == 0 ? NULL : remark;
    if (remark != NULL)
        parse->remarks = list_append(parse->arena, parse->remarks, remark);
}

const Item *
match_next(const Match *match)
{
    return parse_item(match->parse, match->at);
}

const Item *
match_before(const Match *match, guint distance)
{
    return parse_item(match->parse, match->start - distance);
}

const Item *
match_take_kind(Match *match, const ItemKind *kinds)
{
    return item_kind_in(match_next(match), kinds) ? match->parse->items[match->at++] : NULL;
}

const Item *
find_kind_before(const Match *match, const ItemKind *kinds)
{
    for (guint distance = 1; distance <= match->start; distance++) {
        if (item_kind_in(match_before(match, distance), kinds))
            return match_before(match, distance);
    }
    return NULL;
}

void
match_skip_kinds(Match *match, const ItemKind *kinds)
{
    while (match_take_kind(match, kinds) != NULL)
        continue;
}

gboolean
parse_replace(Parse *parse, guint index, Item item)
{
    parse->items[index] = arena_copy(parse->arena, &item);
    return TRUE;
}

gboolean
parse_insert(Parse *parse, guint index, Item item)
{
    /* With no room, the last item becomes one that nothing accepts. */
    if (parse->count == PARSE_MAX_ITEMS)
        return parse_replace(parse, parse->count - 1, (Item){ ITEM_TEXT, .number.text = "" });
    memmove(&parse->items[index + 1], &parse->items[index], (parse->count++ - index) * sizeof(gpointer));
    return parse_replace(parse, index, item);
}

gboolean
parse_remove(Parse *parse, guint index)
{
    memmove(&parse->items[index], &parse->items[index + 1], (--parse->count - index) * sizeof(gpointer));
    return TRUE;
}

gboolean
match_drop(Match *match)
{
    while (match->at > match->start)
        parse_remove(match->parse, --match->at);
    return TRUE;
}

gboolean
match_emit(Match *match, Item item)
{
    item.start = match->parse->items[match->start]->start;
    item.end = match->parse->items[match->at - 1]->end;
    match_drop(match);
    return parse_insert(match->parse, match->start, item);
}

gboolean
item_says(const Parse *parse, const Item *item, const char *words)
{
    return item != NULL && item->kind != ITEM_END && utterance_has(parse->utterance, item->end - 1, words);
}

gboolean
formula_is_time(const QueryContext *context, const Formula *formula)
{
    if (formula == NULL || formula->op == OP_TIME || formula->op == OP_TODAY)
        return formula != NULL;
    if (formula->op == OP_ROLLUP || formula->op == OP_WHERE || formula->op == OP_MINIMUM ||
        formula->op == OP_MAXIMUM || formula->op == OP_NTH)
        return formula_is_time(context, formula_arg(formula, 0));
    return formula->op == OP_COLUMN && profile_of(context->registry, formula->column)->dates != DATES_NONE;
}

gboolean
ranks_time(const Parse *parse, const Item *word, const Formula *formula)
{
    return formula_is_time(parse->context, formula) &&
           (word->argument == RANK_TIME || item_says(parse, word, "maximum|max|minimum|min|highest|lowest"));
}

gboolean
formula_is_quantity(QueryContext *context, const Formula *formula)
{
    if (formula == NULL || formula_is_time(context, formula) || formula_is_condition(formula))
        return FALSE;
    if (formula->op == OP_COLUMN)
        return column_is_quantity(context->registry, formula->column);
    return formula->op != OP_ROW && formula->op != OP_GRAIN && formula->op != OP_PART &&
           formula->op != OP_BUCKET;
}

static void
run_pass(Parse *parse, Rule *const *rules, gboolean from_the_end)
{
    guint at = from_the_end ? parse->count - 1 : 0;
    for (guint steps = 0; at < parse->count && steps < MAX_STEPS; steps++) {
        Rule *const *rule = rules;
        while (*rule != NULL && !(*rule)(&(Match){ parse, at, at }))
            rule++;
        if (*rule == NULL)
            at += from_the_end ? -1 : 1;
        else if (from_the_end)
            at = MIN(at, parse->count - 1);
        else
            at -= at > 0; /* a rule may have taken an item from before its start */
    }
}

void
rules_apply(Parse *parse)
{
    static Rule *const *const passes[] = { word_rules,       who_rules,       noun_rules,    time_rules,
                                           duration_rules,   extreme_rules,   measure_rules, bound_rules,
                                           comparison_rules, condition_rules, role_rules,    ranking_rules };
    /* Measures nest to the right: "the average of the total". */
    for (gsize i = 0; i < G_N_ELEMENTS(passes); i++)
        run_pass(parse, passes[i], passes[i] == measure_rules);
}
