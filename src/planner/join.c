/* Decides which tables are joined and which are only tested, so that no row is counted twice. */
#include "planner/query.h"

#include "base/array.h"
#include "planner/columns.h"

#define MAX_TABLES TREE_MAX_NODES

typedef struct {
    const Table *items[MAX_TABLES];
    guint count;
    gboolean overflowed;
} Tables;

static gboolean
tables_have(const Tables *tables, const Table *table)
{
    for (guint i = 0; i < tables->count; i++)
        if (tables->items[i] == table)
            return TRUE;
    return FALSE;
}

static void
add_table(Tables *tables, const Table *table)
{
    if (table == NULL || tables_have(tables, table))
        return;
    tables->overflowed |= tables->count == MAX_TABLES;
    if (!tables->overflowed)
        tables->items[tables->count++] = table;
}

static void
add_operand(Tables *tables, const Operand *operand)
{
    add_table(tables, operand->table);
    for (guint i = 0; operand->term != NULL && i < operand->term->tables->len; i++)
        add_table(tables, operand->term->tables->pdata[i]);
}

/* The tables whose columns are shown, grouped by, sorted by or aggregated. */
static Tables
shown_tables(const Frame *frame)
{
    Tables tables = { 0 };
    FOR_ITEMS(const Operand, output, frame->outputs.items, frame->outputs.count)
    add_operand(&tables, output);
    FOR_ITEMS(const Operand, group, frame->groups.items, frame->groups.count)
    add_operand(&tables, group);
    FOR_ITEMS(const Order, order, frame->orders, frame->order_count)
    add_operand(&tables, &order->operand);
    FOR_ITEMS(const Filter, filter, frame->filters, frame->filter_count)
    if (filter_is_on_groups(filter))
        add_operand(&tables, &filter->operand);
    return tables;
}

/* Keeps in an absence only what lies beyond its anchor, and drops one that a plain NOT can say. */
static gboolean
settle_absence(Query *query, guint place)
{
    Frame *frame = &query->frame;
    Absence *absence = &frame->absences[place - 1];
    const Tree *tree = &query->tree;
    absence->anchor = absence->anchor != NULL ? absence->anchor : frame->subject;
    Filter *first = frame->filters;
    while (absence->of_filter && first->absence != place)
        if (++first == frame->filters + frame->filter_count)
            return FALSE;
    if (absence->of_filter)
        absence->target = first->operand.table;
    guint anchor = tree_find(tree, absence->anchor);
    guint beyond = 0;
    if (!absence->of_filter || tree_fans_out(tree, absence->anchor, absence->target)) {
        if (absence->anchor == absence->target)
            return FALSE;
        beyond = tree_reach(tree, tree_find(tree, absence->target), ~NODE(anchor), FALSE);
        first->negated &= !absence->of_filter;
    }
    /* "Countries that never …" speaks of all of a country's rows, which no test of one row can. */
    if ((beyond != 0 || absence->of_any) && query->of_category)
        return FALSE;
    guint *needed = &query->needed[place];
    FOR_ITEMS(Filter, filter, frame->filters, frame->filter_count)
    {
        if (filter->absence == place && !(beyond & NODE(tree_find(tree, filter->operand.table)))) {
            /* "No orders in Spain" may well speak of the customers; "no orders above 100" does not. */
            if (beyond != 0 && filter->numeric)
                return FALSE;
            filter->absence = 0;
        }
        Tables tables = { 0 };
        add_operand(&tables, &filter->operand);
        for (guint i = 0; filter->absence == place && i < tables.count; i++)
            *needed |= tree_path(tree, absence->anchor, tables.items[i]) & ~NODE(anchor);
    }
    FOR_ITEMS(Mention, mention, frame->mentions, frame->mention_count)
    {
        if (mention->absence == place && !(beyond & NODE(tree_find(tree, mention->table))))
            mention->absence = 0;
        if (mention->absence == place)
            *needed |= tree_path(tree, absence->anchor, mention->table) & ~NODE(anchor);
    }
    return TRUE;
}

/* The table that the question was speaking of when it brought this one in. */
static const Table *
topic_of(const Frame *frame, const Table *table)
{
    FOR_ITEMS(const Mention, mention, frame->mentions, frame->mention_count)
    if (mention->table == table && mention->topic != NULL && mention->topic != table)
        return mention->topic;
    FOR_ITEMS(const Filter, filter, frame->filters, frame->filter_count)
    if (filter->operand.table == table && filter->topic != NULL && filter->topic != table)
        return filter->topic;
    return frame->subject;
}

static gboolean
is_reached_through(const Query *query, const Table *table, const Table *topic)
{
    const Tree *tree = &query->tree;
    const Table *subject = query->frame.subject;
    if (topic == NULL || tree_find(tree, topic) == tree->count)
        return TRUE;
    return (tree_path(tree, subject, table) & NODE(tree_find(tree, topic))) ||
           (tree_path(tree, subject, topic) & NODE(tree_find(tree, table)));
}

/* In "customers with orders of kettles", the kettles must hang from the orders, and not from the customers.
 */
static gboolean
follows_topics(const Query *query)
{
    const Frame *frame = &query->frame;
    FOR_ITEMS(const Filter, filter, frame->filters, frame->filter_count)
    if (!filter->after_and && !filter->timed &&
        !is_reached_through(query, filter->operand.table, filter->topic))
        return FALSE;
    FOR_ITEMS(const Mention, mention, frame->mentions, frame->mention_count)
    if (!is_reached_through(query, mention->table, mention->topic))
        return FALSE;
    return TRUE;
}

gboolean
query_connect(Query *query)
{
    Frame *frame = &query->frame;
    Tables used = shown_tables(frame);
    FOR_ITEMS(const Filter, filter, frame->filters, frame->filter_count)
    add_operand(&used, &filter->operand);

    /* A table that is named for no column of its own is named as the way to go: start there. */
    Tables tables = { 0 };
    FOR_ITEMS(const Mention, mention, frame->mentions, frame->mention_count)
    if (tables.count == 0 && !tables_have(&used, mention->table) && mention->table != frame->subject)
        add_table(&tables, mention->table);
    add_table(&tables, frame->subject);
    add_table(&tables, frame->head);
    FOR_ITEMS(const Mention, mention, frame->mentions, frame->mention_count)
    add_table(&tables, mention->table);
    FOR_ITEMS(const Absence, absence, frame->absences, frame->absence_count)
    add_table(&tables, absence->anchor);
    for (guint i = 0; i < used.count; i++)
        add_table(&tables, used.items[i]);
    const Table *topics[MAX_TABLES];
    for (guint i = 0; i < tables.count; i++)
        topics[i] = topic_of(frame, tables.items[i]);
    if (used.overflowed || tables.overflowed ||
        !tree_connect(&query->tree, tables.items, topics, tables.count, frame->via)) {
        query->objection = "I found no keys that join the tables in the question.";
        return FALSE;
    }
    if (!follows_topics(query))
        return FALSE;
    gboolean settled = frame->via == NULL;
    for (guint i = 1; i < query->tree.count; i++)
        settled |= query->tree.nodes[i].key == frame->via;
    for (guint place = 1; place <= frame->absence_count; place++)
        settled = settled && settle_absence(query, place);
    return settled;
}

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
    FOR_ITEMS(const Mention, mention, frame->mentions, frame->mention_count)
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
    FOR_ITEMS(const Filter, filter, frame->filters, frame->filter_count)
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
    if (!operand_equal(&a->operand, &b->operand) || a->absence != b->absence || a->negated ||
        b->alternative || b->some_row)
        return FALSE;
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
    FOR_ITEMS(const Filter, filter, frame->filters, frame->filter_count)
    {
        const Table *table = filter->operand.table;
        if (filter->all_values && !filter->negated && filter->absence == 0 &&
            (tree_fans_out(&query->tree, query->root, table) || query->of_category))
            return FALSE;
        FOR_ITEMS(const Filter, other, frame->filters, filter - frame->filters)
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
    Tables shown = shown_tables(frame);
    choose_root(query, &shown);
    query->joined = NODE(tree_find(tree, query->root));
    for (guint i = 0; i < shown.count; i++)
        query->joined |= tree_path(tree, query->root, shown.items[i]);

    Tables tested = { 0 };
    add_table(&tested, frame->subject);
    FOR_ITEMS(const Filter, filter, frame->filters, frame->filter_count)
    if (filter->absence == 0)
        add_operand(&tested, &filter->operand);
    FOR_ITEMS(const Mention, mention, frame->mentions, frame->mention_count)
    add_table(&tested, mention->absence == 0 ? mention->table : NULL);
    for (guint i = 0; i < frame->absence_count; i++)
        add_table(&tested, query->needed[i + 1] != 0 ? frame->absences[i].anchor : NULL);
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
    FOR_ITEMS(const Operand, output, frame->outputs.items, frame->outputs.count)
    sound = sound && survives_join(query, output);
    FOR_ITEMS(const Order, order, frame->orders, frame->order_count)
    sound = sound && survives_join(query, &order->operand);
    FOR_ITEMS(const Filter, filter, frame->filters, frame->filter_count)
    sound = sound && survives_join(query, &filter->operand);
    return sound;
}
