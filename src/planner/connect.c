/* Finds the keys between a frame's tables, and what lies within each absence. */
#include "planner/query.h"

#include "planner/tables.h"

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
    FOR_ITEMS (Filter, filter, frame->filters, frame->filter_count) {
        if (filter->absence == place && !(beyond & NODE(tree_find(tree, filter->operand.table)))) {
            /* "No orders in Spain" may well speak of the customers; "no orders above 100" does not. */
            if (beyond != 0 && filter->numeric)
                return FALSE;
            filter->absence = 0;
        }
        Tables tables = { 0 };
        tables_add_operand(&tables, &filter->operand);
        for (guint i = 0; filter->absence == place && i < tables.count; i++)
            *needed |= tree_path(tree, absence->anchor, tables.items[i]) & ~NODE(anchor);
    }
    FOR_ITEMS (Mention, mention, frame->mentions, frame->mention_count) {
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
    FOR_ITEMS (const Mention, mention, frame->mentions, frame->mention_count)
        if (mention->table == table && mention->topic != NULL && mention->topic != table)
            return mention->topic;
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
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
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        if (!filter->after_and && !filter->timed &&
            !is_reached_through(query, filter->operand.table, filter->topic))
            return FALSE;
    FOR_ITEMS (const Mention, mention, frame->mentions, frame->mention_count)
        if (!is_reached_through(query, mention->table, mention->topic))
            return FALSE;
    return TRUE;
}

gboolean
query_connect(Query *query)
{
    Frame *frame = &query->frame;
    Tables used = tables_shown(frame);
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        tables_add_operand(&used, &filter->operand);

    /* A table that is named for no column of its own is named as the way to go: start there. */
    Tables tables = { 0 };
    FOR_ITEMS (const Mention, mention, frame->mentions, frame->mention_count)
        if (tables.count == 0 && !tables_have(&used, mention->table) && mention->table != frame->subject)
            tables_add(&tables, mention->table);
    tables_add(&tables, frame->subject);
    tables_add(&tables, frame->head);
    FOR_ITEMS (const Mention, mention, frame->mentions, frame->mention_count)
        tables_add(&tables, mention->table);
    FOR_ITEMS (const Absence, absence, frame->absences, frame->absence_count)
        tables_add(&tables, absence->anchor);
    for (guint i = 0; i < used.count; i++)
        tables_add(&tables, used.items[i]);
    const Table *topics[TREE_MAX_NODES];
    for (guint i = 0; i < tables.count; i++)
        topics[i] = topic_of(frame, tables.items[i]);
    if (used.overflowed || tables.overflowed ||
        !tree_connect(&query->tree, tables.items, topics, tables.count, frame->via)) {
        if (query->registry->schema->keys->len == 0)
            query->objection =
                "This database has no keys to join its tables by. They can be stated in app-schema.md.";
        else if (used.overflowed || tables.overflowed)
            query->objection = "The question speaks of more tables than I can join.";
        else
            query->unjoined = tables;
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
