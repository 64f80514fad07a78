/* Checks the way from the rows in hand to each table that a query names, and chooses where there are two. */
#include "base/array.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "planner/draft/draft.h"
#include "planner/traits.h"
#include "semantic/measure.h"
#include "semantic/paths.h"
#include "semantic/tables.h"

enum { COST_UNNAMED_TABLE = 1, COST_TO_MANY = 1, COST_TURN = 2 };

/* What support_for() gives a key that the question itself goes by. To name its tables comes to less. */
#define ASKED_SUPPORT 16

typedef struct {
    Draft *draft;
    List passed; /* Table: those whose cost is counted */
    gboolean ok;
    gboolean adds_up; /* a row that is in several groups would be added to each */
} Router;

static gboolean
is_named(const Draft *draft, const Table *table)
{
    const Query *before = draft->parse->before;
    if (before != NULL &&
        (before->table == table || formula_table(draft->context, list_at(before->measures, 0)) == table))
        return TRUE;
    for (guint i = 0; i < draft->parse->count; i++) {
        if (draft->parse->items[i]->table == table)
            return TRUE;
    }
    return FALSE;
}

static gboolean
is_named_outright(const Draft *draft, const Table *table)
{
    for (guint i = 0; i < draft->parse->count; i++) {
        if (draft->parse->items[i]->table == table && item_is(draft->parse->items[i], ITEM_THING, ITEM_EVENT))
            return TRUE;
    }
    return FALSE;
}

/* Such as "A rental belongs to the store of its copy", in what is said of the key or its table. */
static gboolean
is_said_to_belong(const ForeignKey *key)
{
    g_autofree char *noun = name_in_singular(key->to->name);
    g_autofree char *phrase = g_strconcat(" to the ", noun, NULL);
    const char *texts[] = { key->from->description,
                            ((const Column *)key->from_columns->pdata[0])->description };
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        if (texts[i] != NULL && strstr(texts[i], "belong") != NULL &&
            strstr(strstr(texts[i], "belong"), phrase) != NULL)
            return TRUE;
    }
    return FALSE;
}

/* How much speaks for a way through this key. */
static int
support_for(const Draft *draft, const ForeignKey *key, const Table *goal)
{
    int support = draft->sketch->via == key ? 16 : 0;
    FOR_EACH (const Item, thing, &draft->sketch->things)
        support += list_has(thing->formula->entity.via, key) ? 8 : 0;
    /* Beside referrer_id, customer_id is the plain way to the customer. */
    g_autofree char *own = name_without_id(((const Column *)key->from_columns->pdata[0])->name);
    g_autofree char *plain = name_in_singular(key->to->name);
    /* A sale's country is sooner its customer's than its clerk's. */
    gboolean is_buyers = name_ends_in(goal->name, "country|city|address|region|state") &&
                         (table_holds_buyers(key->to) || table_holds_buyers(key->from)) &&
                         g_str_equal(own, plain);
    return 2 * (support + 4 * (is_named(draft, key->from) + is_named(draft, key->to)) +
                2 * is_said_to_belong(key) + g_str_equal(own, plain)) +
           is_buyers;
}

static Entity
through(const Draft *draft, const ForeignKey *key, Entity entity)
{
    return (Entity){ entity.table,
                     list_concat(draft->arena, list_append(draft->arena, (List){ 0 }, key), entity.via) };
}

/* The keys that the shortest ways differ in. */
static List
keys_of_equal_ways(const Draft *draft, const Table *from, Entity entity, const Path *path)
{
    List keys = list_append(draft->arena, list_append(draft->arena, (List){ 0 }, path->chosen), path->rival);
    FOR_EACH (const ForeignKey, key, path->chosen->to->keys) {
        const Path *other = key->to == path->chosen->to && key->to == path->rival->to && !list_has(keys, key)
                                ? path_find(draft->context, from, through(draft, key, entity))
                                : NULL;
        if (other != NULL && other->cost == path->cost)
            draft_add(draft, &keys, key);
    }
    /* A longer way may be the one that the description gives. */
    FOR_EACH (const ForeignKey, key, entity.table->keys) {
        const Path *other = key->to == entity.table && !list_has(keys, key) && is_said_to_belong(key)
                                ? path_find(draft->context, from, through(draft, key, entity))
                                : NULL;
        if (other != NULL && !other->fans_out)
            draft_add(draft, &keys, key);
    }
    return keys;
}

/* A customer's products may be those that they reviewed or those that they ordered, though one way is
 * shorter. */
static List
keys_of_other_links(const Draft *draft, const Table *from, Entity entity, const Path *path)
{
    const Hop *first = list_at(path->hops, 0);
    if (path->hops.len < 2 || entity.via.len > 0 || !hop_fans_out(*first) ||
        !((const Hop *)path->hops.pdata[path->hops.len - 1])->forward || table_is_junction(hop_end(*first)) ||
        is_named(draft, hop_end(*first)))
        return (List){ 0 };
    List keys = { 0 };
    FOR_EACH (const ForeignKey, key, from->keys) {
        const Path *other = key->to == from && key->from != from
                                ? path_find(draft->context, from, through(draft, key, entity))
                                : NULL;
        if (other != NULL && !other->turns && other->hops.len <= path->hops.len + 1)
            draft_add(draft, &keys, key);
    }
    return keys;
}

/* Where a path is preferred, only a question that names another key gets another. */
static List
keys_asked_for(const Draft *draft, const Table *from, Entity entity, const Hop *last)
{
    List keys = list_append(draft->arena, (List){ 0 }, last->key);
    int usual = support_for(draft, last->key, entity.table);
    FOR_EACH (const ForeignKey, key, entity.table->keys) {
        const Path *other =
            key->to == entity.table && support_for(draft, key, entity.table) >= usual + ASKED_SUPPORT
                ? path_find(draft->context, from, through(draft, key, entity))
                : NULL;
        if (other != NULL && !other->fans_out)
            draft_add(draft, &keys, key);
    }
    return keys;
}

/* A line's supplier is that of its order, and a repair's hotel that of its room, which it cannot lack. */
static int
closeness_of(const Draft *draft, const Path *path)
{
    int closeness = path != NULL && path->hops.len > 0 &&
                            table_is_event(draft->context, hop_end(*(const Hop *)path->hops.pdata[0]))
                        ? 1
                        : 0;
    for (guint i = 0; path != NULL && i < path->hops.len; i++) {
        const ForeignKey *key = ((const Hop *)path->hops.pdata[i])->key;
        closeness -= path->hops.len > 1 && !key_is_required(key) && table_holds_people(key->to) &&
                     !table_holds_buyers(key->to);
    }
    return path != NULL && !path->fans_out ? closeness : 0;
}

/* Those with the most support. */
static List
best_keys(const Draft *draft, List keys, const Table *from, Entity goal)
{
    List best = { 0 };
    int most = G_MININT;
    FOR_EACH (const ForeignKey, key, &keys) {
        int support = support_for(draft, key, goal.table) +
                      closeness_of(draft, path_find(draft->context, from, through(draft, key, goal)));
        best.len = support > most ? 0 : best.len;
        most = MAX(most, support);
        if (support == most)
            draft_add(draft, &best, key);
    }
    return best;
}

static void
weigh(Router *router, const Path *path, gboolean is_grouped_by)
{
    Draft *draft = router->draft;
    gboolean climbed = FALSE;
    FOR_EACH (const Hop, step, &path->hops) {
        const Table *table = hop_end(*step);
        gboolean is_link = table_is_junction(table);
        if (!list_has(router->passed, table) && !step->is_preferred) {
            draft_add(draft, &router->passed, table);
            draft->parse->cost +=
                (is_named(draft, table) || is_link ? 0 : COST_UNNAMED_TABLE) +
                (hop_fans_out(*step) && !is_link && !is_named_outright(draft, table) ? COST_TO_MANY : 0);
        }
        /* An order has nothing to do with the tickets of its customer, unless the question says so. */
        if (hop_fans_out(*step) && !is_link &&
            ((climbed && (is_grouped_by || !is_named_outright(draft, table))) ||
             (is_grouped_by && router->adds_up)))
            router->ok = draft_refuse(
                draft, "Each of the %s goes with many %s, so it would count more than once.",
                arena_take(draft->arena,
                           name_in_plural((step->forward ? step->key->from : step->key->to)->name)),
                arena_take(draft->arena, name_in_plural(table->name)));
        climbed = step->forward;
    }
}

/* The keys by which `from` reaches the entity. */
static List
route(Router *router, const Table *from, Entity entity, gboolean is_grouped_by)
{
    Draft *draft = router->draft;
    const Path *path = from != NULL ? path_find(draft->context, from, entity) : NULL;
    if (from != NULL && path == NULL)
        draft_refuse_tables(draft, from, entity.table);
    const Hop *last = path != NULL ? list_at(path->hops, path->hops.len - 1) : NULL;
    List keys = last == NULL          ? (List){ 0 }
                : path->rival != NULL ? keys_of_equal_ways(draft, from, entity, path)
                : last->is_preferred  ? keys_asked_for(draft, from, entity, last)
                                      : keys_of_other_links(draft, from, entity, path);
    if (keys.len > 1) {
        keys = best_keys(draft, keys, from, entity);
        if (keys.len > 1) {
            draft->routes = keys;
            draft->route_ends[0] = from;
            draft->route_ends[1] = entity.table;
        }
        entity = through(draft, keys.pdata[0], entity);
        path = keys.len == 1 ? path_find(draft->context, from, entity) : NULL;
    }
    if (path != NULL)
        weigh(router, path, is_grouped_by);
    router->ok = router->ok && (path != NULL || from == NULL);
    return entity.via;
}

/* A stored "number_of_huts" may be what is meant, and may differ from the rows that are there. */
static gboolean
keeps_own_count(const Draft *draft, const Table *table, const Table *counted)
{
    g_autofree char *noun = name_in_singular(counted->name);
    FOR_EACH (const Column, column, table->columns) {
        if (name_has_word(column->name, noun) && name_has_word(column->name, "number|num|count|no") &&
            column_is_quantity(draft->context->registry, column))
            return TRUE;
    }
    return FALSE;
}

static const Query *route_query(Router *router, const Query *query);

static const Formula *
route_formula(Router *router, const Formula *formula, const Table *from, gboolean is_grouped_by)
{
    if (formula == NULL)
        return NULL;
    QueryContext *context = router->draft->context;
    Formula routed = *formula;
    const Table *inner = from;
    if (op_is_aggregate(formula->op))
        inner = formula->entity.table;
    else if (formula->entity.table != NULL && !formula_is_aggregated(formula))
        routed.entity.via = route(router, from, formula->entity, is_grouped_by);
    if (formula->op == OP_WHERE || formula->op == OP_TIMED || formula->op == OP_ROLLUP)
        inner = list_at(measure_tables(context, formula_arg(formula, 0)), 0);
    if (formula->op == OP_ROLLUP && formula_arg(formula, 0)->op == OP_COUNT &&
        keeps_own_count(router->draft, formula->entity.table, inner))
        router->ok = FALSE;
    /* Each row of a table with a "count" stands for that many. */
    if (formula->op == OP_COUNT && inner != NULL && table_find_column(inner, "count") != NULL)
        router->ok = FALSE;
    if (formula->op == OP_EXISTS)
        inner = formula->related.table;
    if (formula->op == OP_EXISTS || formula->op == OP_ROLLUP)
        routed.related.via = route(router, inner, (Entity){ formula->entity.table, formula->related.via },
                                   formula->op == OP_ROLLUP);
    routed.query = formula->query != NULL ? route_query(router, formula->query) : NULL;
    routed.args = (List){ 0 };
    FOR_EACH (const Formula, arg, &formula->args)
        draft_add(router->draft, &routed.args,
                  route_formula(router, arg, inner, is_grouped_by && inner == from));
    return formula_new(context->arena, routed);
}

static List
route_all(Router *router, List formulas, const Table *from, gboolean is_grouped_by)
{
    List routed = { 0 };
    FOR_EACH (const Formula, formula, &formulas)
        draft_add(router->draft, &routed, route_formula(router, formula, from, is_grouped_by));
    return routed;
}

static void
route_from(Router *router, Query *query, const Table *from)
{
    gboolean is_grouped = query->table == NULL;
    query->dimensions = route_all(router, query->dimensions, from, is_grouped);
    query->unshown = route_all(router, query->unshown, from, is_grouped);
    query->per = route_all(router, query->per, from, is_grouped);
    query->measures = route_all(router, query->measures, from, FALSE);
    query->filter = route_formula(router, query->filter, from, FALSE);
    query->time = route_formula(router, query->time, from, FALSE);
    List order = query->order;
    query->order = (List){ 0 };
    FOR_EACH (const SortKey, key, &order)
        query_sort_by(router->draft->arena, query, route_formula(router, key->formula, from, FALSE),
                      key->descending);
}

static const Query *
route_query(Router *router, const Query *query)
{
    Draft *draft = router->draft;
    Query routed = *query;
    List facts = query->table != NULL ? list_append(draft->arena, (List){ 0 }, query->table) : (List){ 0 };
    List formulas = query_formulas(draft->arena, query);
    gboolean added_up = router->adds_up;
    router->adds_up = FALSE;
    FOR_EACH (const Formula, formula, &formulas) {
        facts = list_concat(draft->arena, facts, measure_tables(draft->context, formula));
        router->adds_up |= formula_is_aggregated(formula) &&
                           (formula_find(formula, OP_SUM) != NULL || formula_find(formula, OP_TERM) != NULL);
    }
    FOR_EACH (const Formula, group, &formulas) {
        const Formula *count = list_at(query->measures, query->measures.len - 1);
        if (group->op == OP_ROW && count != NULL && (count->op == OP_COUNT || count->op == OP_COUNT_DISTINCT))
            router->ok =
                router->ok && !keeps_own_count(draft, group->entity.table,
                                               (count->args.len > 0 && formula_arg(count, 0)->op == OP_ROW
                                                    ? formula_arg(count, 0)
                                                    : count)
                                                   ->entity.table);
    }
    for (guint i = 0; i < facts.len; i++) {
        if (!list_has((List){ facts.pdata, i }, facts.pdata[i]))
            route_from(router, &routed, facts.pdata[i]);
    }
    router->adds_up = added_up;
    return arena_copy(draft->arena, &routed);
}

gboolean
draft_routes(Draft *draft)
{
    Router router = { draft, .ok = TRUE };
    draft->query = *route_query(&router, &draft->query);
    return router.ok;
}
