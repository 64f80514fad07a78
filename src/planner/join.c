/* Decides which tables are joined and which are only tested, so that no row is counted twice. */
#include "planner/query.h"

#include "base/array.h"
#include "planner/columns.h"
#include "planner/tables.h"

gboolean
query_keeps_rows_single(const Query *query, const Table *table)
{
    return tree_reach(&query->tree, tree_find(&query->tree, table), query->joined, TRUE) == query->joined;
}

/* Whether a table that only pairs `table`'s rows with the groups' is all that repeats them. */
static gboolean
is_paired_with_groups(const Query *query, const Table *table)
{
    for (guint i = 0; i < query->tree.count; i++) {
        const Table *link = query->tree.nodes[i].table;
        const ForeignKey *key = tree_key(&query->tree, i, tree_find(&query->tree, table));
        if (!(query->joined & NODE(i)) || key == NULL || link->primary_key->len != 2 ||
            !query_keeps_rows_single(query, link))
            continue;
        const Column *other =
            link->primary_key->pdata[array_has(key->from_columns, link->primary_key->pdata[0])];
        const ForeignKey *onward = column_foreign_key(other);
        const Column *target = onward != NULL ? onward->to_columns->pdata[0] : other;
        if (array_has(link->primary_key, key->from_columns->pdata[0]) &&
            operands_have(&query->frame.groups, &(Operand){ target->table, target }))
            return TRUE;
    }
    return FALSE;
}

/* "The average price of orders" could weigh each product once, or once for each time that it was ordered. */
static gboolean
is_lookup(const Query *query, const Table *table)
{
    const Frame *frame = &query->frame;
    FOR_ITEMS (const Mention, mention, frame->mentions, frame->mention_count)
        if (mention->table == table)
            return FALSE;
    return table != frame->subject && tree_fans_out(&query->tree, table, frame->subject);
}

/* A join that repeats rows leaves a minimum alone, and a count can skip the repeats; a sum cannot. */
static gboolean
survives_join(Query *query, const Operand *operand)
{
    if (!operand_is_aggregate(operand) || operand->aggregate >= AGGREGATE_MINIMUM || operand->distinct)
        return TRUE;
    if (query_keeps_rows_single(query, operand->table))
        return operand->column == NULL || !is_lookup(query, operand->table);
    if (operand->aggregate == AGGREGATE_COUNT ? operand->table->primary_key->len == 1
                                              : is_paired_with_groups(query, operand->table))
        return TRUE;
    query->objection = "Joining those tables would count some rows more than once.";
    return FALSE;
}

static gboolean
admits_zero(const Filter *filter)
{
    double bound = g_ascii_strtod(filter->values[0], NULL);
    gboolean passes[] = {
        [COMPARE_EQUAL] = bound == 0,  [COMPARE_LESS] = bound > 0,      [COMPARE_AT_MOST] = bound >= 0,
        [COMPARE_GREATER] = bound < 0, [COMPARE_AT_LEAST] = bound <= 0, [COMPARE_BETWEEN] = bound <= 0,
    };
    return passes[filter->comparison] != filter->negated;
}

/* The count or sum for which a thing with no rows at all belongs in the answer; or NULL. */
static const Operand *
measure_with_zero(const Frame *frame)
{
    const Order *order = &frame->orders[0];
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        if (operand_adds_up(&filter->operand) && admits_zero(filter))
            return &filter->operand;
    return frame->ranking != DIRECTION_UNSAID && order->direction == DIRECTION_UP &&
                   operand_adds_up(&order->operand)
               ? &order->operand
               : NULL;
}

static void
choose_root(Query *query, const Tables *shown)
{
    const Frame *frame = &query->frame;
    const Operand *measure = measure_with_zero(frame);
    gboolean aggregated = frame->groups.count > 0 || operands_have_aggregate(&frame->outputs);
    query->root = frame->ranking != DIRECTION_UNSAID && frame->head != NULL ? frame->head : frame->subject;
    if (aggregated && !tables_have(shown, query->root))
        query->root = shown->items[0];
    /* A category that is no table of its own has no rows to be found by. */
    if (measure != NULL && frame->groups.count > 0 &&
        tree_fans_out(&query->tree, frame->groups.items[0].table, measure->table)) {
        query->root = frame->groups.items[0].table;
        guint root = tree_find(&query->tree, query->root);
        query->optional =
            tree_reach(&query->tree, tree_find(&query->tree, measure->table), ~NODE(root), FALSE);
    }
}

static gboolean
is_bound(const Filter *filter, Comparison strict)
{
    return filter->numeric && !filter->negated &&
           (filter->comparison == strict || filter->comparison == strict + 1);
}

/* No row has two values, or is below 10 and above 20: such a question speaks of two rows. */
static gboolean
contradict(const Filter *a, const Filter *b)
{
    if (!operand_equal(&a->operand, &b->operand) || a->absence != b->absence || b->some_row)
        return FALSE;
    /* Of two lower bounds one says nothing, so it was meant for another column. */
    if (is_bound(a, COMPARE_LESS) ? is_bound(b, COMPARE_LESS)
                                  : is_bound(a, COMPARE_GREATER) && is_bound(b, COMPARE_GREATER))
        return TRUE;
    if (b->alternative)
        return FALSE;
    if (a->negated)
        return !b->negated && !a->timed && a->comparison == b->comparison &&
               g_strcmp0(a->values[0], b->values[0]) == 0;
    if (a->timed && b->timed)
        return !b->negated && ((a->period.until != 0 && a->period.until <= b->period.from) ||
                               (b->period.until != 0 && b->period.until <= a->period.from));
    if (a->comparison == COMPARE_EQUAL && b->comparison == COMPARE_EQUAL)
        return a->value_count == 1 && g_strcmp0(a->values[0], b->values[0]) != 0;
    const Filter *upper = is_bound(a, COMPARE_LESS) ? a : b;
    const Filter *lower = upper == a ? b : a;
    return is_bound(upper, COMPARE_LESS) && is_bound(lower, COMPARE_GREATER) &&
           g_ascii_strtod(upper->values[0], NULL) < g_ascii_strtod(lower->values[0], NULL);
}

/* Conditions joined by "or" must be in one WHERE; values listed with "and" must not mean "both". */
static gboolean
filters_fit(const Query *query)
{
    const Frame *frame = &query->frame;
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count) {
        const Table *table = filter->operand.table;
        if (filter->all_values && !filter->negated && filter->absence == 0 &&
            (tree_fans_out(&query->tree, query->root, table) || query->of_category))
            return FALSE;
        FOR_ITEMS (const Filter, other, frame->filters, filter - frame->filters)
            if (contradict(other, filter))
                return FALSE;
        if (!filter->alternative)
            continue;
        const Filter *before = filter - 1;
        guint path = tree_path(&query->tree, table, before->operand.table);
        guint inner = query->joined & ~query->optional;
        if (before->absence != filter->absence ||
            filter_is_on_groups(before) != filter_is_on_groups(filter) ||
            (table != before->operand.table && (path & ~inner) != 0))
            return FALSE;
        /* "A and B or C" could be read in two ways. */
        if ((before > frame->filters && !before->alternative && before->after_and) ||
            (filter + 1 < frame->filters + frame->filter_count && filter[1].after_and))
            return FALSE;
    }
    return TRUE;
}

gboolean
query_join(Query *query)
{
    const Frame *frame = &query->frame;
    const Tree *tree = &query->tree;
    Tables shown = tables_shown(frame);
    choose_root(query, &shown);
    query->joined = NODE(tree_find(tree, query->root));
    for (guint i = 0; i < shown.count; i++)
        query->joined |= tree_path(tree, query->root, shown.items[i]);

    Tables tested = { 0 };
    tables_add(&tested, frame->subject);
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        if (filter->absence == 0)
            tables_add_operand(&tested, &filter->operand);
    FOR_ITEMS (const Mention, mention, frame->mentions, frame->mention_count)
        tables_add(&tested, mention->absence == 0 ? mention->table : NULL);
    for (guint i = 0; i < frame->absence_count; i++)
        tables_add(&tested, query->needed[i + 1] != 0 ? frame->absences[i].anchor : NULL);
    query->needed[0] = query->joined;
    for (guint i = 0; i < tested.count; i++)
        query->needed[0] |= tree_path(tree, query->root, tested.items[i]);
    query->optional &= query->joined;
    for (guint i = 0, core = query->joined & ~query->optional; i < tree->count; i++)
        if (core & NODE(i))
            query->joined |= tree_reach(tree, i, query->needed[0] & ~query->optional, TRUE);

    gboolean sound = filters_fit(query);
    for (guint i = 0; i < frame->absence_count; i++) {
        guint anchor = NODE(tree_find(tree, frame->absences[i].anchor));
        if (query->needed[i + 1] != 0)
            sound &= (query->joined & ~query->optional & anchor) && !(query->joined & query->needed[i + 1]);
    }
    FOR_ITEMS (const Operand, output, frame->outputs.items, frame->outputs.count)
        sound = sound && survives_join(query, output);
    FOR_ITEMS (const Order, order, frame->orders, frame->order_count)
        sound = sound && survives_join(query, &order->operand);
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        sound = sound && survives_join(query, &filter->operand);
    return sound;
}
