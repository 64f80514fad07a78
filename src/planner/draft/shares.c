/* Percentages, shares, ratios, and values that are set against each other. */
#include "base/array.h"
#include "english/names.h"
#include "planner/draft/draft.h"
#include "semantic/measure.h"
#include "semantic/paths.h"

/* "In percent" beside a change is about that. */
static const Item *
share_word(const Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    gboolean is_of_change = sketch->share != NULL && sketch->share->argument != SHARE_SPLIT &&
                            (sketch->change != NULL || sketch->earlier != NULL) && draft->part == NULL &&
                            (sketch->share->argument != SHARE_RATE ||
                             utterance_has(draft->parse->utterance, sketch->share->start - 1, "growth"));
    return is_of_change ? NULL : sketch->share;
}

static const Item *
first_group(const Sketch *sketch)
{
    FOR_EACH (const Item, group, &sketch->groups) {
        if (group->formula->op != OP_GRAIN)
            return group;
    }
    return NULL;
}

/* With no verb to part them from the whole: "US share of revenue", "percentage of late orders in Spain". */
static const Item *
likely_part(const Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    const Item *group = first_group(sketch);
    const Item *found = NULL;
    const Item *relative = parse_find(draft->parse, ITEM_THAT) != NULL ? parse_find(draft->parse, ITEM_THAT)
                                                                       : parse_find(draft->parse, ITEM_WITH);
    FOR_EACH (const Item, item, &sketch_main_clause(sketch)->items) {
        gboolean is_said = item_is(item, ITEM_CONDITION, ITEM_ATTRIBUTE) ||
                           (item_is(item, ITEM_THING, ITEM_EVENT) && item->table != draft->base &&
                            item->argument == THING_PLAIN &&
                            (found == NULL || (relative != NULL && relative->start > found->start) ||
                             (sketch->subject != NULL && found->start == sketch->subject->start)));
        /* In "what % of rentals had …", the rentals are the whole. */
        gboolean is_whole = sketch->subject != NULL && item->start == sketch->subject->start &&
                            item->start > sketch->share->start &&
                            item_is(parse_item(draft->parse, parse_index(draft->parse, sketch->subject) + 1),
                                    ITEM_WITH, ITEM_IS, ITEM_DO, ITEM_PERIOD);
        if (!is_said || is_whole || item->contrasts || list_has(draft->taken, item) ||
            (item->kind == ITEM_THING && item->formula == draft->ranked))
            continue;
        gboolean is_setting =
            utterance_has(draft->parse->utterance, item->start - 1, "in|for|among|at|within");
        gboolean is_described = relative != NULL && !item_says(draft->parse, relative, "where") &&
                                relative->start > sketch->share->start && relative->start < item->start;
        gboolean leads = item->end <= sketch->share->start && !is_setting &&
                         (group == NULL || group->start > sketch->share->start || group->start < item->start);
        gboolean narrows_groups =
            (group != NULL || (sketch->share->argument == SHARE_SPLIT && draft->query.dimensions.len > 0)) &&
            (group == NULL || (item->start > group->start && !is_described) ||
             (group->start < sketch->share->start && item->start < group->start) ||
             (sketch->share->argument == SHARE_SPLIT && !is_described) || is_setting);
        gboolean is_likelier = found == NULL || (!is_setting && found->start > sketch->share->start &&
                                                 found->kind == ITEM_CONDITION);
        found = leads || (is_likelier && !narrows_groups) ? item : found;
    }
    return found;
}

/* "Germany vs France" gives each its own figure. */
static gboolean
set_apart(Draft *draft, const Item *item)
{
    Query *query = &draft->query;
    if (item->formula->op == OP_IN) {
        draft_add_once(draft, &query->dimensions, formula_arg(item->formula, 0));
        return TRUE;
    }
    const Formula *measure = list_at(query->measures, 0);
    if (item->formula->op != OP_OR || query->measures.len != 1)
        return FALSE;
    query->measures = (List){ 0 };
    FOR_EACH (const Formula, side, &item->formula->args) {
        const Formula *own = formula_where(draft->arena, measure, side);
        /* "Started vs stopped" each go by their own date. */
        const Formula *date = side->op == OP_NOT && formula_arg(side, 0)->op == OP_MISSING
                                  ? formula_arg(formula_arg(side, 0), 0)
                                  : NULL;
        if (formula_is_time(draft->context, date) && draft->sketch->share == NULL)
            own = formula_op(draft->arena, OP_TIMED, own, date);
        draft_add(draft, &query->measures, own);
        if (draft->sketch->share != NULL)
            draft_add(draft, &query->measures, formula_op(draft->arena, OP_PERCENT_OF, own, measure));
    }
    draft_add(draft, &draft->taken, item);
    draft_add(draft, &draft->taken, draft->sketch->share);
    return TRUE;
}

/* One average of men and women together would say little, and "web and app sales by month" wants two lines.
 */
static gboolean
wants_each(const Draft *draft, const Item *values)
{
    const Formula *measure = list_at(draft->query.measures, 0);
    if (measure != NULL && values->formula->op == OP_IN && draft->sketch->rank == NULL &&
        draft->sketch->share == NULL && draft->parse->before == NULL && query_grain(&draft->query) != NULL &&
        values->start <= 1)
        return TRUE;
    return measure != NULL && values->formula->op == OP_IN && measure->op >= OP_AVERAGE &&
           measure->op <= OP_PERCENTILE && draft->sketch->rank == NULL && draft->query.dimensions.len == 0 &&
           path_leads_to_one(draft->context, draft->base, values->table);
}

gboolean
draft_choose_part(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    gboolean has_part = draft->rank_filters;
    FOR_EACH (const Clause, clause, &sketch->clauses) {
        has_part |= clause->is_part;
        FOR_EACH (const Item, item, &clause->items) {
            gboolean contrasts =
                item->kind == ITEM_CONDITION &&
                (item->contrasts || (item->all_values && (sketch->compares || wants_each(draft, item))));
            if (contrasts && (draft->query.table != NULL ? item->formula->op == OP_OR
                                                         : clause->is_negated || !set_apart(draft, item)))
                return FALSE;
        }
    }
    if (share_word(draft) == NULL || has_part || sketch->share_is_of_total || sketch->divisor != NULL ||
        list_has(draft->taken, sketch->share))
        return TRUE;
    Clause *main = sketch_main_clause(sketch);
    Clause *last = (Clause *)sketch->clauses.pdata[sketch->clauses.len - 1];
    gboolean follows_as = utterance_has(draft->parse->utterance, sketch->share->start - 1, "as") ||
                          utterance_has(draft->parse->utterance, sketch->share->start - 2, "as");
    gboolean names_whole = utterance_has(draft->parse->utterance, sketch->share->end, "of");
    /* "Reasons for returns, as percentages" divides the whole among the reasons. */
    if (follows_as && !names_whole && last == main && sketch->head != NULL &&
        sketch->head->kind == ITEM_ATTRIBUTE &&
        formulas_find(draft->query.dimensions, sketch->head->formula) >= 0)
        return TRUE;
    const Item *part = likely_part(draft);
    /* What follows "as a percentage of" is the whole. */
    if (follows_as && names_whole && part != NULL && part->start > sketch->share->start)
        return FALSE;
    if (last != main && (part == NULL || part->start > sketch->share->start)) {
        last->is_part = TRUE;
    } else if (part != NULL) {
        /* What follows a related noun or verb describes it: "customers with orders in May". */
        Clause clause = { .is_part = TRUE };
        FOR_EACH (const Item, item, &main->items) {
            if (item == part || (item->start > part->start && part->table != draft->base &&
                                 (part->kind != ITEM_CONDITION ||
                                  (item->table == part->table && (part->start > sketch->share->start ||
                                                                  item->start < sketch->share->start)))))
                draft_add(draft, &clause.items, item);
        }
        gboolean ok = TRUE;
        draft->part = clause_condition(draft, &clause, &ok);
        draft->taken = list_concat(draft->arena, draft->taken, clause.items);
        return ok;
    }
    return TRUE;
}

static gboolean
divide(Draft *draft, const Formula *measure)
{
    const Sketch *sketch = draft->sketch;
    const Formula *divisor = measure_said(draft, sketch->divisor);
    gboolean is_percent = sketch->share != NULL && sketch->share->argument != SHARE_RATIO;
    if (divisor == NULL || draft->part != NULL)
        return FALSE;
    draft->query.measures =
        list_append(draft->arena, (List){ 0 },
                    formula_op(draft->arena, is_percent ? OP_PERCENT_OF : OP_DIVIDE, measure, divisor));
    return !formula_equal(measure, divisor);
}

static gboolean
share_of_total(Draft *draft, const Formula *measure)
{
    Query *query = &draft->query;
    const Formula *grain = query->dimensions.len > 1 ? query_grain(query) : NULL;
    draft_add(draft, &query->measures, formula_op(draft->arena, OP_SHARE, measure, grain));
    if (query->dimensions.len > 1)
        parse_remark(draft->parse, grain != NULL ? "Shares are of each period's total."
                                                 : "Shares are of the total of all rows.");
    return query->dimensions.len > 0;
}

gboolean
draft_shares(Draft *draft)
{
    const Item *word = share_word(draft);
    Query *query = &draft->query;
    const Formula *measure = list_at(query->measures, query->measures.len - 1);
    if (draft->sketch->divisor != NULL)
        return query->measures.len == 1 && divide(draft, measure);
    if (word == NULL || list_has(draft->taken, word))
        return draft->part == NULL;
    if (measure == NULL)
        return FALSE;
    /* A "margin %" is of the revenue, and not of all margins. */
    if (word->argument == SHARE_PERCENT && draft->part == NULL && measure->op == OP_TERM &&
        name_has_word(measure->term->name, "profit|margin|discount") &&
        !utterance_has(draft->parse->utterance, word->end, "of"))
        return FALSE;
    /* A term that is a rate already needs nothing more. */
    if (!measure_is_additive(draft->context, measure) && measure->op != OP_COUNT_DISTINCT)
        return draft->part == NULL && (measure->op == OP_TERM || measure->op == OP_PERCENT_OF) &&
               word->argument != SHARE_SPLIT && word->start > 0 &&
               !utterance_has(draft->parse->utterance, word->end, "of");
    if (draft->rank_filters)
        return TRUE;
    if (draft->part == NULL)
        return word->argument != SHARE_RATE && word->argument != SHARE_RATIO &&
               share_of_total(draft, measure);
    /* Whether an active member's plan is that of the active membership, two conditions on any cannot tell. */
    const Formula *of_whole = query->filter != NULL ? formula_find(query->filter, OP_EXISTS) : NULL;
    const Formula *of_part = formula_find(draft->part, OP_EXISTS);
    if (of_whole != NULL && of_part != NULL && of_whole->args.len > 0 && of_part->args.len > 0 &&
        formula_find(of_whole, OP_DURING) == NULL && formula_find(of_part, OP_DURING) == NULL &&
        path_leads_to_one(draft->context, of_whole->related.table, of_part->related.table))
        return FALSE;
    /* A part that every row passes was misread. */
    const Formula *present = draft->part->op == OP_NOT && formula_arg(draft->part, 0)->op == OP_MISSING
                                 ? formula_arg(formula_arg(draft->part, 0), 0)
                                 : NULL;
    if (formulas_find(formula_conjuncts(draft->arena, query->filter), draft->part) >= 0 ||
        (present != NULL && present->op == OP_COLUMN && !present->column->nullable &&
         present->column->table == draft->base))
        return FALSE;
    /* "Fees as a % of card donations" divides by the donations. */
    const Item *rows = draft_find(draft, ITEM_THING);
    if (rows != NULL && rows->start > word->end && draft->sketch->measures.len == 0 &&
        draft->sketch->head != NULL && draft->sketch->head->kind == ITEM_ATTRIBUTE &&
        draft->sketch->head->start < word->start)
        return FALSE;
    const Formula *percent =
        formula_op(draft->arena, OP_PERCENT_OF, formula_where(draft->arena, measure, draft->part), measure);
    if (formula_equal(draft->rank_key, measure))
        draft->rank_key = percent;
    query->measures = list_append(
        draft->arena, list_without(draft->arena, query->measures, query->measures.len - 1), percent);
    return word->argument != SHARE_RATIO;
}
