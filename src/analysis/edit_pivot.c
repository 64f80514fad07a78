/* Arranges a query's groups for a pivot. */
#include "analysis/edit.h"
#include "analysis/groups.h"
#include "base/array.h"
#include "catalog/profile.h"
#include "semantic/tables.h"

static gboolean
is_of_time(const Formula *dimension)
{
    return dimension->op == OP_GRAIN || dimension->op == OP_PART;
}

/* Months down and years across must not both name the year, or each row would have one figure. */
static const Formula *
repeating_part(Arena *arena, const Formula *down, const Formula *across)
{
    if (down->op != OP_GRAIN || across->op != OP_GRAIN || down->period.fiscal || across->period.fiscal)
        return down;
    Formula part = { OP_PART, down->args };
    if (across->unit == UNIT_YEAR && (down->unit == UNIT_MONTH || down->unit == UNIT_QUARTER))
        part.part = down->unit == UNIT_MONTH ? PART_MONTH : PART_QUARTER;
    else if (down->unit == UNIT_DAY && (across->unit == UNIT_WEEK || across->unit == UNIT_MONTH))
        part.part = across->unit == UNIT_WEEK ? PART_WEEKDAY : PART_DAY;
    else
        return down;
    return formula_new(arena, part);
}

/* The keys that a row needs beside its name, since a pivot would else put namesakes in one line. */
static List
keys_needed(QueryContext *context, const Formula *group)
{
    List labels = group->op == OP_ROW ? table_labels(context->arena, group->entity.table) : (List){ 0 };
    gboolean has_namesakes = labels.len > 0;
    FOR_EACH (const Column, label, &labels) {
        const ColumnSample *sample = &profile_of(context->registry, label)->sample;
        has_namesakes =
            has_namesakes && !label->unique && !(sample->complete && sample->distinct == sample->sampled);
    }
    return has_namesakes ? entity_keys(context->arena, group->entity) : (List){ 0 };
}

static List
all_but(Arena *arena, List formulas, List unwanted)
{
    List rest = { 0 };
    FOR_EACH (const Formula, formula, &formulas)
        rest = formulas_find(unwanted, formula) < 0 ? list_append(arena, rest, formula) : rest;
    return rest;
}

/* Of two groups, the one of the same sort makes room for a third, or else the last. */
static const Formula *
group_to_replace(List groups, const Formula *new)
{
    if (groups.len < 2)
        return NULL;
    const Formula *last = groups.pdata[groups.len - 1];
    return is_of_time(groups.pdata[0]) == is_of_time(new) && is_of_time(last) != is_of_time(new)
               ? groups.pdata[0]
               : last;
}

Query
edit_pivot(QueryContext *context, Query query, List groups)
{
    Arena *arena = context->arena;
    List before = query.table == NULL ? query.dimensions : (List){ 0 };
    FOR_EACH (const Formula, group, &before)
        query.dimensions = all_but(arena, query.dimensions, keys_needed(context, group));
    FOR_EACH (const Formula, group, &groups) {
        List others = query.table == NULL ? all_but(arena, query.dimensions, groups) : (List){ 0 };
        if (query.table != NULL || formulas_find(query.dimensions, group) < 0)
            query = edit_group(context, query,
                               groups.len > 1 ? list_at(others, 0) : group_to_replace(others, group), group);
    }
    query.dimensions = list_concat(arena, all_but(arena, query.dimensions, groups), groups);
    if (query.dimensions.len != 2)
        return query;
    const Formula *down = query.dimensions.pdata[0];
    query = edit_group(context, query, down, repeating_part(arena, down, query.dimensions.pdata[1]));
    List with_keys = list_concat(arena, (List){ query.dimensions.pdata, 1 }, keys_needed(context, down));
    query.dimensions = list_append(arena, with_keys, query.dimensions.pdata[1]);
    return query;
}
