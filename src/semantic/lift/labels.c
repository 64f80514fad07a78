/* A row that is told apart by its key and shown by its label is one dimension to a query. */
#include "base/array.h"
#include "semantic/lift/lifter.h"
#include "semantic/tables.h"

typedef struct {
    Arena *arena;
    const Formula *row;
    const Formula *key; /* that the query groups by, or NULL */
    List labels;        /* Formula */
    gboolean is_needed; /* the key or a label is used in a way that the row cannot stand in for */
} LabelledRow;

static gboolean
is_key_of(QueryContext *context, const Table *root, const Formula *key, Entity entity)
{
    List hops = { 0 };
    const Path *path = path_find(context, root, entity);
    return formula_identifies(context, root, key, &hops) && column_is_key(key->column) && path != NULL &&
           path->hops.len == hops.len && hops_start_with(hops, path->hops);
}

static const Formula *
find_use(const Formula *formula, gpointer data)
{
    LabelledRow *labelled = data;
    labelled->is_needed |=
        formula_equal(formula, labelled->key) || formulas_find(labelled->labels, formula) >= 0;
    if (op_is_aggregate(formula->op) || formula->op == OP_WHERE)
        return formula;
    return formula_change_args(labelled->arena, formula, find_use, data);
}

/* The place from which the dimensions are the row's labels, in their order; or -1. */
static int
find_labels(List dimensions, List labels)
{
    int first = formulas_find(dimensions, list_at(labels, 0));
    for (guint i = 1; first >= 0 && i < labels.len; i++)
        first = formula_equal(list_at(dimensions, first + i), labels.pdata[i]) ? first : -1;
    return first;
}

static List
replace(Arena *arena, List formulas, guint first, guint count, const Formula *new)
{
    List before = list_append(arena, (List){ formulas.pdata, first }, new);
    return list_concat(arena, before, (List){ formulas.pdata + first + count, formulas.len - first - count });
}

static Query
name_row(QueryContext *context, const Table *root, Query query, Entity entity)
{
    Arena *arena = context->arena;
    LabelledRow labelled = { arena, formula_row(arena, entity) };
    List columns = table_labels(arena, entity.table);
    FOR_EACH (const Column, column, &columns) {
        if (profile_of(context->registry, column)->codes != NULL &&
            profile_of(context->registry, column)->codes->len > 0)
            return query;
        labelled.labels =
            list_append(arena, labelled.labels,
                        formula_new(arena, (Formula){ OP_COLUMN, .entity = entity, .column = column }));
    }
    FOR_EACH (const Formula, key, &query.unshown)
        labelled.key = is_key_of(context, root, key, entity) ? key : labelled.key;
    int first = find_labels(query.dimensions, labelled.labels);
    if (first < 0 || (query.table != NULL ? query.distinct : labelled.key == NULL))
        return query;

    Query named = query;
    named.dimensions = replace(arena, query.dimensions, first, labelled.labels.len, labelled.row);
    if (query.table != NULL)
        return named;
    named.unshown = list_without(arena, query.unshown, formulas_find(query.unshown, labelled.key));
    int per = formulas_find(query.per, labelled.key);
    named.per = per >= 0 ? replace(arena, query.per, per, 1, labelled.row) : query.per;
    named.order = (List){ 0 };
    FOR_EACH (const SortKey, key, &query.order) {
        gboolean is_label = labelled.labels.len == 1 && formula_equal(key->formula, labelled.labels.pdata[0]);
        query_sort_by(arena, &named, is_label ? labelled.row : key->formula, key->descending);
    }
    Query of_groups = named;
    of_groups.filter = filter_part(arena, named.filter, TRUE);
    query_change(arena, of_groups, find_use, &labelled);
    return labelled.is_needed ? query : named;
}

Query
query_name_rows(QueryContext *context, const Table *root, Query query)
{
    List dimensions = query.dimensions;
    FOR_EACH (const Formula, dimension, &dimensions) {
        if (dimension->op == OP_COLUMN)
            query = name_row(context, root, query, dimension->entity);
    }
    return query;
}
