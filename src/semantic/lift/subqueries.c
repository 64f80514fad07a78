/* Lifts subqueries: as queries of their own or, along a key, as rollups and tests of related rows. */
#include "base/array.h"
#include "semantic/lift/lifter.h"

/* A row of the outer query, and the way to it from the rows of a subquery. */
typedef struct {
    Entity anchor;
    List via;
    guint hops;
} KeyMatch;

static const Formula *
query_formula(const LiftBlock *block, const LiftedSelect *select)
{
    if (select->lacks_zero)
        return block_refuse(block, "a subquery whose sum is 0 for no rows");
    if (select->picks_among_ties)
        return block_refuse(block, "a subquery that picks one of the rows that tie");
    return formula_new(block->arena, (Formula){ OP_QUERY, .query = query_tidy(block->lifter, select) });
}

/* The same rows, with just this to show. */
static const Formula *
query_showing(const LiftBlock *block, const LiftedSelect *select, const Formula *shown)
{
    LiftedSelect changed = *select;
    Query *query = &changed.query;
    gboolean is_measure = formula_is_aggregated(shown);
    List one = list_append(block->arena, (List){ 0 }, shown);
    if (query->distinct && query->limit > 0 && query->dimensions.len > 1)
        return block_refuse(block, "a part of different rows");
    List groups =
        query->table == NULL ? list_concat(block->arena, query->dimensions, query->unshown) : (List){ 0 };
    query->unshown = formulas_find(groups, shown) >= 0
                         ? list_without(block->arena, groups, formulas_find(groups, shown))
                         : groups;
    query->dimensions = is_measure ? (List){ 0 } : one;
    query->measures = is_measure ? one : query->measures;
    /* Tidying would show a row by its label. */
    changed.shows_keys = TRUE;
    return query_formula(block, &changed);
}

static const Formula *
exact_formula(const LiftBlock *block, const LiftedSelect *select, guint index)
{
    const LiftedColumn *column = list_at(select->columns, index);
    const Formula *formula = column != NULL && column->formulas.len == 1 ? column->formulas.pdata[0] : NULL;
    if (formula == NULL || column->is_rounded ||
        (column->is_respelt && !(value_is_time(block, formula) && formula->op != OP_GRAIN)) ||
        (column->fallback != NULL && column->may_be_missing))
        return block_refuse(block, "a value that a subquery has reworded or rounded");
    return formula;
}

const Query *
query_as_source(const LiftBlock *block, const LiftedSelect *select)
{
    LiftedSelect source = *select;
    source.shows_keys = TRUE;
    /* It may show only a constant. */
    if (source.query.dimensions.len + source.query.measures.len == 0) {
        source.query.dimensions = source.query.unshown;
        source.query.unshown = (List){ 0 };
    }
    return query_formula(block, &source)->query;
}

/* Only beside other measures is a query's sum of nothing 0. */
static gboolean
is_lone_sum(const Query *query, const Formula *formula)
{
    return formula_find(formula, OP_ROLLUP) == NULL && query->measures.len == 1 &&
           (query->filter == NULL || !formula_is_aggregated(query->filter));
}

static const Formula *
lift_result(const LiftBlock *block, Placed value, const Formula *formula)
{
    const LiftedSelect *select = value.origin->lifted;
    const LiftedColumn *own = select->columns.pdata[value.index];
    int index = formulas_find(query_outputs(block->arena, &select->query), formula);
    /* SQL's sum of no rows is NULL, which an average would skip. */
    if (index < 0 || (own->presence.len > 0 && !is_lone_sum(&select->query, formula)))
        return block_refuse(block, "a subquery's sum that may have no rows");
    return formula_new(block->arena, (Formula){ OP_RESULT, .count = index });
}

/* Whether `inner = outer` says that a row of the subquery leads to a row that the outer one has. */
static gboolean
match_keys(const LiftBlock *block, const LiftedSelect *select, const Formula *inner, const Formula *outer,
           KeyMatch *match)
{
    List from_inner = { 0 };
    List from_outer = { 0 };
    if (!formula_identifies(block->lifter->context, select->root, inner, &from_inner) ||
        !formula_identifies(block->lifter->context, block->root->table, outer, &from_outer) ||
        from_inner.len == 0 || from_outer.len < entity_hops(block, outer->entity).len)
        return FALSE;
    const ForeignKey *keys[] = { key_of_column(inner->column), key_of_column(outer->column) };
    if ((keys[0] != NULL ? keys[0]->to_columns->pdata[0] : inner->column) !=
        (keys[1] != NULL ? keys[1]->to_columns->pdata[0] : outer->column))
        return FALSE;
    FOR_EACH (const Hop, hop, &from_inner) {
        if (hop_fans_out(*hop))
            return FALSE;
    }
    Entity reached = entity_along(block, select->root, from_inner);
    *match = (KeyMatch){ entity_along(block, block->root->table, from_outer), reached.via, from_inner.len };
    return reached.table == match->anchor.table;
}

static gboolean
keeps_all_groups(const Query *query)
{
    return query->limit == 0 && query->from == NULL &&
           (query->filter == NULL || !formula_is_aggregated(query->filter));
}

/* That `outer` is among the subquery's values of `inner`. */
static const Formula *
is_among(const LiftBlock *block, const LiftedSelect *select, const Formula *inner, const Formula *outer)
{
    KeyMatch match;
    Query rows = select->query;
    rows.filter = select->filter;
    /* A join that the SQL makes once may be far slower when it is made for each outer row. */
    if (!keeps_all_groups(&rows) || !match_keys(block, select, inner, outer, &match) ||
        (select->inner == NULL && match.hops > 1))
        return formula_op(block->arena, OP_IN, outer, query_showing(block, select, inner));
    Formula exists = *formula_op(block->arena, OP_EXISTS, rows.filter, NULL);
    exists.entity = match.anchor;
    exists.related = (Entity){ select->root, match.via };
    return formula_new(block->arena, exists);
}

typedef struct {
    const LiftBlock *block;
    const LiftedSelect *select;
    KeyMatch match;
} RollupPlace;

static const Formula *
roll_to_place(const Formula *measure, gpointer data)
{
    const RollupPlace *place = data;
    Arena *arena = place->block->arena;
    Scaled scaled = scaled_of(arena, measure);
    if (!formula_is_aggregated(measure) || formula_is_condition(measure))
        return block_refuse(place->block, "this value of a subquery");
    List args =
        list_append(arena, (List){ 0 }, formula_where(arena, scaled.core, place->select->query.filter));
    scaled.core =
        formula_new(arena, (Formula){ OP_ROLLUP, args, place->match.anchor, { .via = place->match.via } });
    return scaled_formula(arena, scaled);
}

/* The subquery's column over those of its rows where `inner = outer`. */
static const Formula *
rollup_of(LiftBlock *block, const LiftedSelect *select, guint index, const Formula *inner,
          const Formula *outer)
{
    const LiftedColumn *column = select->columns.pdata[index];
    RollupPlace place = { block, select };
    if (!keeps_all_groups(&select->query) || !match_keys(block, select, inner, outer, &place.match))
        return block_refuse(block, "a subquery that is tied to the outer row by no key");
    if (formula_find(column->formulas.pdata[0], OP_SHARE) != NULL)
        return block_refuse(block, "a share in a subquery");
    add_moved_presence(block, column->presence, roll_to_place, &place);
    return roll_to_place(column->formulas.pdata[0], &place);
}

static void
add_presence(LiftBlock *block, const Formula *condition)
{
    block->presence = list_append(block->arena, block->presence, condition);
}

const Formula *
rollup_exists(LiftBlock *block, const FromItem *item)
{
    return is_among(block, item->lifted, item->lifted->keys.pdata[0], lift_value(block, item->anchor));
}

/* `formula` is the subquery's own for that column. */
static const Formula *
lift_column_formula(LiftBlock *block, Placed column, const Formula *formula)
{
    const FromItem *item = column.origin;
    if (item->kind == FROM_RESULTS)
        return lift_result(block, column, formula);
    if (item->kind == FROM_SIDE)
        return lift_side_column(block, column, formula);
    if (item->kind == FROM_SINGLE)
        return item->lifted->query.filter == NULL || !formula_is_aggregated(item->lifted->query.filter)
                   ? query_showing(block, item->lifted, formula)
                   : block_refuse(block, "a join to a row that may be absent");
    if (item->is_optional)
        add_presence(block, rollup_exists(block, item));
    const Formula *anchor = lift_value(block, item->anchor);
    if (formula_equal(formula, item->lifted->keys.pdata[0]))
        return anchor;
    /* An inner join has dropped the rows whose groups the subquery's own tests have. */
    LiftedSelect rows = *item->lifted;
    rows.query.filter = item->is_optional ? rows.filter : filter_part(block->arena, rows.filter, FALSE);
    rows.query.limit = item->is_optional ? rows.query.limit : 0;
    return rollup_of(block, &rows, column.index, rows.keys.pdata[0], anchor);
}

const Formula *
lift_subquery_column(LiftBlock *block, Placed column)
{
    return lift_column_formula(block, column, exact_formula(block, column.origin->lifted, column.index));
}

const Formula *
lift_shown_column(LiftBlock *block, Placed value, LiftedColumn *shown)
{
    const LiftedColumn *own = value.origin->lifted->columns.pdata[value.index];
    gboolean is_result = value.origin->kind == FROM_RESULTS;
    if (own->formulas.len != 1 || own->fallback != NULL || own->is_partial || (own->is_rounded && is_result))
        return lift_value(block, value);
    shown->is_respelt = own->is_respelt;
    shown->is_resorted = own->is_resorted;
    shown->places = own->is_rounded && !shown->is_rounded ? own->places : shown->places;
    shown->is_rounded |= own->is_rounded;
    return lift_column_formula(block, value, own->formulas.pdata[0]);
}

const Formula *
lift_subquery(LiftBlock *block, Placed subquery)
{
    const LiftedSelect *select = lift_select(block->lifter, subquery.expr->query, subquery.frame);
    const Formula *value = exact_formula(block, select, 0);
    if (!block_take_step(block))
        return value;
    if (select->inner == NULL && block->root->kind == FROM_SIDE && block->keys.len + select->keys.len == 0) {
        block->reads_zero |= select->lacks_zero;
        return side_measure(block, select, value, NULL);
    }
    if (select->inner == NULL) {
        Scaled scaled = scaled_of(block->arena, value);
        if (scaled.core == NULL || select->query.order.len > 0)
            return query_showing(block, select, value);
        scaled.core = query_showing(block, select, scaled.core);
        return scaled_formula(block->arena, scaled);
    }
    const Formula *outer = lift_value(block, select->outer);
    if (select->keys.len > 0)
        return block_refuse(block, "a subquery that has groups for each outer row");
    /* With no rows a rollup is 0 or missing, never a figure such as that of COUNT(*) + 1. */
    const Formula *core = scaled_of(block->arena, value).core;
    if (core != NULL && core->op >= OP_ADD && core->op <= OP_MULTIPLY &&
        !value_is_zero_for_no_rows(block, value))
        return block_refuse(block, "this value of a subquery");
    return rollup_of(block, select, 0, select->inner, outer);
}

const Formula *
lift_exists(LiftBlock *block, Placed subquery)
{
    if (subquery.expr == NULL || subquery.expr->kind != EXPR_QUERY)
        return block_refuse(block, "exists");
    LiftedSelect select = *lift_select(block->lifter, subquery.expr->query, subquery.frame);
    if (select.inner == NULL || select.query.table == NULL || select.query.per.len + select.query.offset > 0)
        return block_refuse(block, "a test for rows that are tied to the outer row by no key");
    select.query = (Query){ select.query.table, .filter = select.query.filter };
    return is_among(block, &select, select.inner, lift_value(block, select.outer));
}

const Formula *
lift_in_subquery(LiftBlock *block, Placed value, Placed subquery, gboolean negated)
{
    const LiftedSelect *select = lift_select(block->lifter, subquery.expr->query, subquery.frame);
    const Formula *inner = exact_formula(block, select, 0);
    const Formula *outer = lift_value(block, value);
    if (select->inner != NULL || !block_take_step(block))
        return block_refuse(block, "a list that differs for each outer row");
    const Formula *among = is_among(block, select, inner, outer);
    if (!negated)
        return among;
    /* One NULL in the list would make NOT IN unknown for every row. */
    List conjuncts = formula_conjuncts(block->arena, select->query.filter);
    if (((const LiftedColumn *)select->columns.pdata[0])->may_be_missing &&
        formulas_find(conjuncts, formula_present(block->arena, inner)) < 0)
        return block_refuse(block, "NOT IN over a list that may hold a NULL");
    /* And a NULL is outside the list just where that is empty. */
    if (value_may_be_missing(block, outer))
        return block_refuse(block, "NOT IN of a value that may be NULL");
    return formula_not(block->arena, among);
}
