/* Names a LiftBlock's tables as a query does: with the way from the root, unless it is the shortest. */
#include "base/array.h"
#include "semantic/lift/lifter.h"
#include "semantic/tables.h"

gboolean
hops_start_with(List hops, List start)
{
    gboolean starts = hops.len >= start.len;
    for (guint i = 0; starts && i < start.len; i++) {
        const Hop *a = hops.pdata[i];
        const Hop *b = start.pdata[i];
        starts = a->key == b->key && a->forward == b->forward;
    }
    return starts;
}

static gboolean
leads_along(const LiftBlock *block, const Table *from, Entity entity, List hops)
{
    const Path *path = path_find(block->lifter->context, from, entity);
    return path != NULL && path->rival == NULL && path->hops.len == hops.len &&
           hops_start_with(path->hops, hops);
}

Entity
entity_along(const LiftBlock *block, const Table *from, List hops)
{
    const Hop *last = list_at(hops, hops.len - 1);
    Entity entity = { last != NULL ? hop_end(*last) : from };
    if (leads_along(block, from, entity, hops))
        return entity;
    for (guint i = hops.len; i-- > 0;) {
        const ForeignKey *key = ((const Hop *)hops.pdata[i])->key;
        Entity by_one = { entity.table, list_append(block->arena, (List){ 0 }, key) };
        if (leads_along(block, from, by_one, hops))
            return by_one;
        entity.via = list_concat(block->arena, by_one.via, entity.via);
    }
    if (!leads_along(block, from, entity, hops))
        block_refuse(block, "this way from %s to %s", from->display, entity.table->display);
    return entity;
}

List
block_hops(const LiftBlock *block, const FromItem *from, const FromItem *to)
{
    List hops = { 0 };
    List steps = block_route(block, from, to);
    FOR_EACH (const RouteStep, step, &steps)
        hops = list_append(block->arena, hops, &step->hop);
    return hops;
}

Entity
block_entity(const LiftBlock *block, const FromItem *item)
{
    if (block->is_term)
        return (Entity){ item->table };
    return entity_along(block, block->root->table, block_hops(block, block->root, item));
}

static List
hops_from(QueryContext *context, const Table *root, Entity entity)
{
    const Path *path = root != NULL ? path_find(context, root, entity) : NULL;
    return path != NULL ? path->hops : (List){ 0 };
}

List
entity_hops(const LiftBlock *block, Entity entity)
{
    return hops_from(block->lifter->context, block->root->table, entity);
}

const ForeignKey *
key_of_column(const Column *column)
{
    for (guint i = 0; column != NULL && i < column->table->keys->len; i++) {
        const ForeignKey *key = column->table->keys->pdata[i];
        if (key->from_columns->len == 1 && key->from_columns->pdata[0] == column &&
            !hop_fans_out((Hop){ key, TRUE }))
            return key;
    }
    return NULL;
}

gboolean
formula_identifies(QueryContext *context, const Table *root, const Formula *formula, List *hops)
{
    if (formula->op != OP_COLUMN || root == NULL)
        return FALSE;
    const Column *column = formula->column;
    const GPtrArray *identity = table_identity(column->table);
    *hops = hops_from(context, root, formula->entity);
    if ((identity->len == 1 && identity->pdata[0] == column) || (column->unique && !column->nullable))
        return TRUE;
    Hop hop = { key_of_column(column), TRUE };
    if (hop.key == NULL)
        return FALSE;
    /* The key may lead back to the row that the way came from. */
    const Hop *last = list_at(*hops, hops->len - 1);
    *hops = last != NULL && last->key == hop.key && !last->forward
                ? list_without(context->arena, *hops, hops->len - 1)
                : list_append(context->arena, *hops, arena_copy(context->arena, &hop));
    return TRUE;
}

static gboolean
determines_row(const LiftBlock *block, Entity entity)
{
    List hops = entity_hops(block, entity);
    FOR_EACH (const Formula, key, &block->keys) {
        List start = { 0 };
        gboolean does = formula_identifies(block->lifter->context, block->root->table, key, &start) &&
                        hops_start_with(hops, start);
        for (guint i = start.len; does && i < hops.len; i++)
            does = !hop_fans_out(*(const Hop *)hops.pdata[i]);
        if (does)
            return TRUE;
    }
    return FALSE;
}

gboolean
block_determines(const LiftBlock *block, const Formula *formula)
{
    if (formulas_find(block->keys, formula) >= 0 ||
        (formula->op >= OP_COUNT && formula->op <= OP_MOVING_AVERAGE) ||
        (formula->op == OP_TERM && formula_is_aggregated(formula)))
        return TRUE;
    if (formula->entity.table != NULL)
        return determines_row(block, formula->entity);
    gboolean determines = formula->op != OP_RESULT;
    FOR_EACH (const Formula, arg, &formula->args)
        determines = determines && block_determines(block, arg);
    return determines;
}
