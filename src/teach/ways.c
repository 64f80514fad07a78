#include "teach/ways.h"

#include "base/array.h"
#include "catalog/joins.h"
#include "semantic/measure.h"
#include "semantic/paths.h"

static List
keys_of(Arena *arena, const Path *path)
{
    List keys = { 0 };
    FOR_EACH (const Hop, hop, &path->hops)
        keys = list_append(arena, keys, hop->key);
    return keys;
}

const char *
way_name(Arena *arena, const Table *from, const Table *to)
{
    return arena_printf(arena, "%s" PATH_ARROW "%s", from->display, to->display);
}

static const JoinWay *
way_new(QueryContext *context, const Table *from, const Table *to, List keys)
{
    const Path *usual = path_find(context, from, (Entity){ to });
    JoinWay way = { from, to, keys, way_name(context->arena, from, to),
                    .is_tied = usual != NULL && usual->rival != NULL };
    way.is_usual = usual != NULL && !way.is_tied &&
                   entity_equal((Entity){ to, keys }, (Entity){ to, keys_of(context->arena, usual) });
    return arena_copy(context->arena, &way);
}

static List
add_ways(QueryContext *context, List ways, const Table *from, const Formula *formula)
{
    FOR_EACH (const Formula, arg, &formula->args)
        ways = add_ways(context, ways, from, arg);
    const Table *to = formula->op == OP_COLUMN || formula->op == OP_ROW ? formula->entity.table : NULL;
    const Path *path = to != NULL ? path_find(context, from, formula->entity) : NULL;
    if (path == NULL || path->fans_out || path->rival != NULL)
        return ways;
    List keys = keys_of(context->arena, path);
    /* SQL often stops at the key, where a question names the table that it refers to. */
    const ForeignKey *onward = formula->op == OP_COLUMN ? joins_key_from(formula->column) : NULL;
    if (onward != NULL) {
        keys = list_append(context->arena, keys, onward);
        to = onward->to;
    }
    FOR_EACH (const JoinWay, known, &ways) {
        if (known->from == from && known->to == to)
            return ways;
    }
    return to != from ? list_append(context->arena, ways, way_new(context, from, to, keys)) : ways;
}

List
ways_of_query(QueryContext *context, const Query *query)
{
    Arena *arena = context->arena;
    List roots = query->table != NULL ? list_append(arena, (List){ 0 }, query->table) : (List){ 0 };
    FOR_EACH (const Formula, measure, &query->measures)
        roots = list_concat(arena, roots, measure_tables(context, measure));
    List formulas = list_concat(arena, list_concat(arena, query->dimensions, query->unshown),
                                formula_conjuncts(arena, query->filter));
    List ways = { 0 };
    FOR_EACH (const Table, root, &roots) {
        FOR_EACH (const Formula, formula, &formulas)
            ways = add_ways(context, ways, root, formula);
    }
    return ways;
}

List
ways_from_children(QueryContext *context, const JoinWay *way)
{
    Arena *arena = context->arena;
    List ways = { 0 };
    FOR_EACH (const ForeignKey, key, way->from->keys) {
        if (key->to != way->from || key->from == way->from || key->from == way->to ||
            list_has(way->keys, key))
            continue;
        const Path *up = path_find(context, key->from, (Entity){ way->from });
        const Path *usual = path_find(context, key->from, (Entity){ way->to });
        /* A tie that lies beyond the parent is settled by the parent's own path. */
        gboolean goes_through =
            usual != NULL && usual->hops.len > 0 && ((const Hop *)usual->hops.pdata[0])->key == key;
        if (up != NULL && up->rival == NULL && usual != NULL && usual->rival != NULL && !goes_through)
            ways = list_append(arena, ways,
                               way_new(context, key->from, way->to,
                                       list_concat(arena, list_append(arena, (List){ 0 }, key), way->keys)));
    }
    return ways;
}

Record *
way_record(Arena *arena, const JoinWay *way, const char *origin)
{
    Record *record = record_new(RECORD_JOIN_PATH, way->name, origin);
    FOR_EACH (const ForeignKey, key, &way->keys)
        record_add_item(record, "via", key_name(arena, key));
    return record;
}
