#include "analysis/dimensions.h"

#include "base/array.h"
#include "catalog/people.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "semantic/measure.h"
#include "semantic/paths.h"
#include "semantic/reading.h"
#include "semantic/tables.h"
#include "semantic/terms.h"

#define MAX_HOPS 4
#define MAX_PARENTS 40
#define FEW_VALUES 30
#define MANY_VALUES 300
#define MAX_NUMBER_VALUES 10
#define CATEGORY_WORDS                                                                                       \
    "status|state|type|kind|category|class|group|segment|tier|channel|region|country|method"

/* What counts against a dimension. */
enum { COST_HOP = 2, COST_UNKNOWN = 4, COST_FLAG = 3, COST_SPARSE = 3, COST_NUMBER = 12, COST_OVER_FEW = 6 };

typedef struct {
    Dimension dimension; /* first, so that a pointer to this is one to that */
    int cost;
} RankedDimension;

/* A table that each row leads to, with every key on the way in `via`. */
typedef struct {
    Entity entity;
    gboolean is_own_parent; /* the way passes a key from a table to itself */
} ReachedParent;

static int
cost_of_size(gsize values)
{
    return values == 0 ? COST_UNKNOWN : COST_OVER_FEW * ((values > FEW_VALUES) + (values > MANY_VALUES));
}

/* Whether its values could name groups, going by what kind of column it is. */
static gboolean
may_hold_categories(const Column *column, const Profile *profile)
{
    gboolean is_text_or_whole =
        profile->type == TYPE_TEXT || profile->type == TYPE_BOOLEAN || profile->type == TYPE_INTEGER;
    return is_text_or_whole && column->roles == 0 && !column->unique && profile->dates == DATES_NONE &&
           profile->list == LIST_NONE && profile->mark == MARK_NONE &&
           (!column_is_key(column) || (profile->codes != NULL && profile->codes->len > 0));
}

/* The cost of grouping by the column, or -1 if it holds no categories. */
static int
cost_of_column(const Column *column, const Profile *profile)
{
    const ColumnSample *sample = &profile->sample;
    if (!may_hold_categories(column, profile) || (sample->distinct == 1 && sample->nulls == 0))
        return -1;
    int cost = cost_of_size(sample->distinct) + (sample_is_sparse(sample) ? COST_SPARSE : 0);
    if (profile->codes != NULL && profile->codes->len > 0)
        return cost;
    if (profile->type == TYPE_BOOLEAN)
        return cost + COST_FLAG;
    gboolean is_named_so = name_has_word(column->name, CATEGORY_WORDS);
    if (sample->sampled == 0)
        return is_named_so ? cost : -1;
    gsize filled = sample->sampled - sample->nulls;
    gboolean repeats = sample->distinct <= FEW_VALUES ? sample->distinct < filled || is_named_so
                                                      : sample->distinct * 2 <= filled;
    if (sample->distinct == 0 || sample->distinct > MANY_VALUES || !repeats)
        return -1;
    if (profile->type == TYPE_INTEGER && !profile->is_code && !is_named_so)
        return sample->distinct <= MAX_NUMBER_VALUES ? cost + COST_NUMBER : -1;
    return cost + (column_names_people(column) ? COST_OVER_FEW : 0);
}

static void
add_dimension(QueryContext *context, GPtrArray *found, const Formula *formula, gsize values, int cost)
{
    RankedDimension ranked = { { formula, formula_in_words(context, formula), values }, cost };
    g_ptr_array_add(found, arena_copy(context->arena, &ranked));
}

static gboolean
follows_keys(const Path *path, List keys)
{
    gboolean follows = path != NULL && path->rival == NULL && path->hops.len == keys.len;
    for (guint i = 0; follows && i < keys.len; i++)
        follows = ((const Hop *)path->hops.pdata[i])->key == keys.pdata[i];
    return follows;
}

/* The same entity with as few keys named as still lead the same way, since that is how people word it. */
static Entity
shortest_name(QueryContext *context, const Table *start, Entity entity)
{
    for (guint named = 0; named < entity.via.len; named++) {
        Entity shorter = { entity.table, { entity.via.pdata + entity.via.len - named, named } };
        if (follows_keys(path_find(context, start, shorter), entity.via))
            return shorter;
    }
    return entity;
}

static void
add_of_parent(QueryContext *context, GPtrArray *found, const Table *start, const ReachedParent *parent)
{
    const Table *table = parent->entity.table;
    Entity entity = shortest_name(context, start, parent->entity);
    int distance = COST_HOP * (int)(parent->entity.via.len + entity.via.len);
    List labels = table_labels(context->arena, table);
    if (parent->entity.via.len > 0 && labels.len > 0 &&
        (table_has_names(table) || table_column_with_role(table, ROLE_LABEL) == NULL)) {
        gsize sampled = profile_of(context->registry, labels.pdata[0])->sample.sampled;
        gsize rows = MAX(sampled, (gsize)MAX(table->row_estimate, 0));
        /* A look-up table's name is as near as a column beside its key. */
        add_dimension(context, found, formula_row(context->arena, entity), rows,
                      distance - COST_HOP + cost_of_size(rows));
    }
    FOR_EACH (const Column, column, table->columns) {
        const Profile *profile = profile_of(context->registry, column);
        int cost = parent->is_own_parent ? -1 : cost_of_column(column, profile);
        if (cost >= 0)
            add_dimension(
                context, found,
                formula_new(context->arena, (Formula){ OP_COLUMN, .entity = entity, .column = column }),
                profile->sample.distinct, distance + cost);
    }
}

/* The table itself and its parents, the nearest first. Nothing is sought beyond a manager or the like. */
static List
find_parents(Arena *arena, const Table *table)
{
    ReachedParent self = { { table } };
    List parents = list_append(arena, (List){ 0 }, arena_copy(arena, &self));
    for (guint i = 0; i < parents.len; i++) {
        const ReachedParent *child = parents.pdata[i];
        if (child->is_own_parent || child->entity.via.len == MAX_HOPS)
            continue;
        FOR_EACH (const ForeignKey, key, child->entity.table->keys) {
            gboolean goes_round = key->to == table && key->from != table;
            FOR_EACH (const ForeignKey, passed, &child->entity.via)
                goes_round = goes_round || passed->from == key->to;
            if (key->from != child->entity.table || goes_round || hop_fans_out((Hop){ key, TRUE }) ||
                parents.len > MAX_PARENTS)
                continue;
            ReachedParent parent = { { key->to, list_append(arena, child->entity.via, key) },
                                     key->to == key->from };
            parents = list_append(arena, parents, arena_copy(arena, &parent));
        }
    }
    return parents;
}

static int
compare_dimensions(gconstpointer a, gconstpointer b)
{
    return (*(RankedDimension *const *)a)->cost - (*(RankedDimension *const *)b)->cost;
}

static List
dimensions_of_table(QueryContext *context, const Table *table)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    List parents = find_parents(context->arena, table);
    FOR_EACH (const ReachedParent, parent, &parents)
        add_of_parent(context, found, table, parent);
    g_ptr_array_sort(found, compare_dimensions);

    /* Two ways may end in one name. Nobody could tell those apart, so the better one stands. */
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    List dimensions = { 0 };
    FOR_EACH (const Dimension, dimension, found) {
        if (g_hash_table_add(names, (gpointer)dimension->name))
            dimensions = list_append(context->arena, dimensions, dimension);
    }
    return dimensions;
}

List
query_tables(QueryContext *context, const Query *query)
{
    Arena *arena = context->arena;
    List tables = { 0 };
    if (query->from != NULL)
        return tables;
    List formulas = query_formulas(arena, query);
    FOR_EACH (const Formula, formula, &formulas) {
        List own = query->table == NULL ? measure_tables(context, formula) : (List){ 0 };
        FOR_EACH (const Table, table, &own)
            tables = list_has(tables, table) ? tables : list_append(arena, tables, table);
    }
    const Table *only = query->table != NULL ? query->table
                        : tables.len == 0    ? table_of_values(context, query->dimensions)
                                             : NULL;
    return only != NULL ? list_append(arena, tables, only) : tables;
}

static gboolean
has_one_value(QueryContext *context, const Table *table, const Formula *formula)
{
    if (formula->op == OP_TERM)
        return has_one_value(context, table, term_expand(context, formula));
    if (formula->entity.table != NULL) {
        const Path *path = path_find(context, table, formula->entity);
        return path != NULL && !path->fans_out && path->rival == NULL;
    }
    gboolean has_one = TRUE;
    FOR_EACH (const Formula, arg, &formula->args)
        has_one = has_one && has_one_value(context, table, arg);
    return has_one;
}

gboolean
dimension_fits(QueryContext *context, const Query *query, const Formula *formula)
{
    List tables = query_tables(context, query);
    gboolean fits = tables.len > 0;
    FOR_EACH (const Table, table, &tables)
        fits = fits && has_one_value(context, table, formula);
    return fits;
}

List
dimensions_reached(QueryContext *context, const Query *query)
{
    List tables = query_tables(context, query);
    List all = tables.len > 0 ? dimensions_of_table(context, tables.pdata[0]) : (List){ 0 };
    List fitting = { 0 };
    FOR_EACH (const Dimension, dimension, &all) {
        if (dimension_fits(context, query, dimension->formula))
            fitting = list_append(context->arena, fitting, dimension);
    }
    return fitting;
}

const Formula *
query_time(QueryContext *context, const Query *query)
{
    const Formula *time = query->time;
    List tables = time == NULL ? query_tables(context, query) : (List){ 0 };
    for (guint i = 0; i < tables.len; i++) {
        const Formula *own = time_of_table(context, tables.pdata[i]);
        if (i > 0 && !formula_equal(own, time))
            return NULL;
        time = own;
    }
    return time;
}

List
dimensions_to_offer(QueryContext *context, const Query *query)
{
    List tables = query_tables(context, query);
    List marks = tables.len > 0 ? table_marks(context, tables.pdata[0], (List){ 0 }) : (List){ 0 };
    List dimensions = { 0 };
    FOR_EACH (const Formula, mark, &marks) {
        const Profile *profile = profile_of(context->registry, mark->column);
        Dimension dimension = { mark, formula_in_words(context, mark), profile->sample.distinct };
        if (profile->mark == MARK_STATED && profile->type != TYPE_BOOLEAN && profile->dates == DATES_NONE &&
            dimension_fits(context, query, mark))
            dimensions = list_append(context->arena, dimensions, arena_copy(context->arena, &dimension));
    }
    return list_concat(context->arena, dimensions, dimensions_reached(context, query));
}
