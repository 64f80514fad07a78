#include "analysis/drill.h"

#include "analysis/dimensions.h"
#include "analysis/edit.h"
#include "analysis/settle.h"
#include "base/array.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "semantic/measure.h"
#include "semantic/paths.h"
#include "semantic/reading.h"
#include "semantic/tables.h"

#define MOST_COLUMNS 12
#define MOST_STEPS 120 /* of a grain within the period */

static List
add_drill(QueryContext *context, List offers, const Slice *slice, Offer offer)
{
    offer.query = slice_keep_marks(context, slice, offer.query);
    return offers_add(context, offers, NULL, offer);
}

/* The named row that a key of one column leads to; else the column itself. */
static const Formula *
column_for_people(QueryContext *context, const Column *column)
{
    Arena *arena = context->arena;
    FOR_EACH (const ForeignKey, key, column->table->keys) {
        if (key->from_columns->len != 1 || key->from_columns->pdata[0] != column || !table_has_names(key->to))
            continue;
        const Path *path = path_find(context, key->from, (Entity){ key->to });
        gboolean is_only_way =
            path->rival == NULL && path->hops.len == 1 && ((const Hop *)path->hops.pdata[0])->key == key;
        return formula_row(
            arena, (Entity){ key->to, is_only_way ? (List){ 0 } : list_append(arena, (List){ 0 }, key) });
    }
    return formula_column(arena, column);
}

List
table_shown_columns(QueryContext *context, const Table *table)
{
    Arena *arena = context->arena;
    List labels = table_labels(arena, table);
    const GPtrArray *identity = table_identity(table);
    gboolean has_own = labels.len > 0 || identity->len == 1;
    List columns =
        has_own ? list_append(arena, (List){ 0 }, formula_row(arena, (Entity){ table })) : (List){ 0 };
    const Formula *time = time_of_table(context, table);
    if (time != NULL)
        columns = list_append(arena, columns, time);
    FOR_EACH (const Column, column, table->columns) {
        RowMark mark = profile_of(context->registry, column)->mark;
        gboolean is_shown = (time != NULL && column == time->column) || list_has(labels, column) ||
                            (identity->len == 1 && identity->pdata[0] == column);
        if (!is_shown && column->type != TYPE_BYTES && !(column->roles & ROLE_VECTOR) &&
            mark != MARK_DELETED && mark != MARK_TEST)
            columns = list_append(arena, columns, column_for_people(context, column));
    }
    return columns;
}

/* Adds the columns that `formula` reads, so that the figure can be checked against its rows. */
static List
add_columns_read(Arena *arena, List columns, const Formula *formula)
{
    if (formula == NULL || formula->op == OP_ROLLUP || formula->op == OP_EXISTS)
        return columns;
    if (formula->op == OP_COLUMN || (formula->op == OP_TERM && !formula_is_condition(formula))) {
        Formula plain = *formula;
        plain.as_stored = FALSE;
        return formulas_find(columns, &plain) < 0 ? list_append(arena, columns, formula_new(arena, plain))
                                                  : columns;
    }
    FOR_EACH (const Formula, arg, &formula->args)
        columns = add_columns_read(arena, columns, arg);
    return columns;
}

/* Whether a term's own SQL chooses among the rows, as COUNT(CASE WHEN … END) does. */
static gboolean
chooses_in_sql(const Measure *measure)
{
    const Formula *value = formula_find(formula_arg(measure->aggregate, 0), OP_SQL);
    return formula_find(measure->filter, OP_SQL) != NULL ||
           (value != NULL && strcasestr(value->text, "case") != NULL);
}

/* A query cannot spell a term's SQL, but it can ask for the rows that the term comes to something for. */
static const Formula *
counted_by(QueryContext *context, const Formula *measure, const Query *rows)
{
    Arena *arena = context->arena;
    if (table_identity(rows->table)->len != 1 || measure_tables(context, measure).len != 1)
        return NULL;
    const Formula *key = formula_column(arena, table_identity(rows->table)->pdata[0]);
    Query counted = { .dimensions = list_append(arena, (List){ 0 }, key),
                      .measures = list_append(arena, (List){ 0 }, measure),
                      .all_rows = rows->all_rows };
    const Formula *zero = formula_number(arena, "0");
    counted.filter = measure_is_zero_for_no_rows(context, measure)
                         ? formula_or(arena, formula_op(arena, OP_GREATER, measure, zero),
                                      formula_op(arena, OP_LESS, measure, zero))
                         : formula_not(arena, formula_op(arena, OP_MISSING, measure, NULL));
    return formula_op(arena, OP_IN, key,
                      formula_new(arena, (Formula){ OP_QUERY, .query = arena_copy(arena, &counted) }));
}

/* The outer filters of `whole` without the SQL of its term, which `counted_by()` stands for. */
static const Formula *
own_filter(QueryContext *context, const Formula *whole, const Measure *measure, const Query *rows)
{
    Arena *arena = context->arena;
    if (!chooses_in_sql(measure))
        return measure->filter;
    const Formula *filter = NULL;
    List conjuncts = formula_conjuncts(arena, measure->filter);
    FOR_EACH (const Formula, test, &conjuncts)
        filter = formula_find(test, OP_SQL) == NULL ? formula_and(arena, filter, test) : filter;
    /* Of a rate, such as the share that is late, all rows count. */
    Measures parts = { context };
    measures_lower(&parts, whole);
    return formula_and(arena, filter, parts.all.len == 1 ? counted_by(context, whole, rows) : NULL);
}

static Offer
rows_of(QueryContext *context, const Query *sliced, const Formula *whole, const Measure *measure)
{
    Arena *arena = context->arena;
    const Table *table = measure->aggregate->entity.table;
    const Formula *value = formula_arg(measure->aggregate, 0);
    Query rows = { table, table_shown_columns(context, table), .period = sliced->period,
                   .time = measure->time != NULL ? measure->time : sliced->time,
                   .all_rows = sliced->all_rows };
    rows.filter = formula_and(arena, sliced->filter, own_filter(context, whole, measure, &rows));
    rows.dimensions.len = MIN(rows.dimensions.len, MOST_COLUMNS);
    rows.dimensions = add_columns_read(arena, add_columns_read(arena, rows.dimensions, value), rows.time);
    const char *name = table->name;

    Op op = measure->aggregate->op;
    if (value != NULL && op <= OP_COUNT_DISTINCT && formula_find(value, OP_SQL) == NULL) {
        Formula counted = *value;
        counted.as_stored = FALSE;
        value = formula_new(arena, counted);
        rows.filter =
            formula_and(arena, rows.filter, formula_not(arena, formula_op(arena, OP_MISSING, value, NULL)));
        if (op == OP_COUNT_DISTINCT) {
            value = value->op == OP_COLUMN && value->entity.table == table
                        ? column_for_people(context, value->column)
                        : value;
            rows.dimensions = list_append(arena, (List){ 0 }, value);
            rows.distinct = TRUE;
            name = formula_in_words(context, value);
        }
    }
    const Formula *time = rows.time != NULL ? rows.time : time_of_table(context, table);
    if (time != NULL && !rows.distinct)
        query_sort_by(arena, &rows, time, TRUE);
    name = arena_take(arena, name_in_plural(name));
    if (measure->filter != NULL && !chooses_in_sql(measure))
        name = arena_printf(arena, "%s where %s", name, formula_in_words(context, measure->filter));
    if (measure->time != NULL)
        name = arena_printf(arena, "%s, going by %s", name, formula_in_words(context, measure->time));
    return (Offer){ "See the rows", name, rows };
}

static List
drill_rows(QueryContext *context, const Slice *slice)
{
    List offers = { 0 };
    FOR_EACH (const Formula, figure, &slice->query.measures) {
        Measures measures = { context };
        measures_lower(&measures, measure_base(figure));
        FOR_EACH (const Measure, measure, &measures.all) {
            offers = add_drill(context, offers, slice,
                               rows_of(context, &slice->query, measure_base(figure), measure));
        }
    }
    return offers;
}

static List
add_breakdown(QueryContext *context, List offers, const Slice *slice, const Formula *dimension)
{
    Query query = slice->query;
    query.dimensions = list_append(context->arena, (List){ 0 }, dimension);
    /* Only the periods that have rows now are listed, so earlier figures would not add up. */
    if (dimension->op == OP_GRAIN)
        query.baseline = (Baseline){ 0 };
    query = query_settle(context, query);
    return formulas_find(slice->groups, dimension) >= 0
               ? offers
               : add_drill(context, offers, slice,
                           (Offer){ dimension->op == OP_GRAIN || dimension->op == OP_PART
                                        ? "See it over time, by"
                                        : "Break it down by",
                                    formula_in_words(context, dimension), query });
}

static List
add_times(QueryContext *context, List offers, const Slice *slice)
{
    Arena *arena = context->arena;
    const Formula *time =
        slice->grain != NULL ? formula_arg(slice->grain, 0) : formula_new(arena, (Formula){ OP_TIME });
    DayRange days = slice->days;
    days.until = days.until != 0 ? days.until : context->clock.today + 1;
    gint64 seconds = days.from != 0 ? ((gint64)days.until - days.from) * time_unit_seconds(UNIT_DAY) : -1;
    for (TimeUnit unit = UNIT_YEAR; unit >= UNIT_DAY; unit--) {
        gint64 steps = 10 * seconds / time_unit_seconds(unit);
        Formula grain = { OP_GRAIN, list_append(arena, (List){ 0 }, time), .unit = unit };
        grain.period.fiscal = unit >= UNIT_QUARTER && slice->grain != NULL && slice->grain->period.fiscal;
        if (days.from == 0 ? unit >= UNIT_MONTH : steps >= 15 && steps <= 10 * (gint64)MOST_STEPS)
            offers = add_breakdown(context, offers, slice, formula_new(arena, grain));
    }
    Formula hour = { OP_PART, list_append(arena, (List){ 0 }, time), .part = PART_HOUR };
    return seconds == time_unit_seconds(UNIT_DAY)
               ? add_breakdown(context, offers, slice, formula_new(arena, hour))
               : offers;
}

/* Whether the slice has one value of it anyway: a customer has one country, and "Germany" is one. */
static gboolean
is_settled(QueryContext *context, const Slice *slice, const Formula *dimension)
{
    FOR_EACH (const Formula, group, &slice->groups) {
        if (group->op == OP_ROW &&
            (entity_equal(group->entity, dimension->entity) ||
             (dimension->entity.via.len == 0 && group->entity.via.len == 0 &&
              path_leads_to_one(context, group->entity.table, dimension->entity.table))))
            return TRUE;
    }
    List conjuncts = formula_conjuncts(context->arena, slice->query.filter);
    FOR_EACH (const Formula, test, &conjuncts) {
        if (test->op == OP_EQUAL && formula_equal(formula_arg(test, 0), dimension))
            return TRUE;
    }
    return FALSE;
}

static List
add_dimensions(QueryContext *context, List offers, const Slice *slice)
{
    List dimensions = dimensions_to_offer(context, &slice->query);
    dimensions.len = MIN(dimensions.len, MOST_OFFERS / 2);
    FOR_EACH (const Dimension, dimension, &dimensions) {
        if (!is_settled(context, slice, dimension->formula))
            offers = add_breakdown(context, offers, slice, dimension->formula);
    }
    return offers;
}

/* A clicked period is set against the answer's own baseline, or else against the period before it. */
static List
add_why(QueryContext *context, List offers, const Slice *slice)
{
    if (!slice->is_period || slice->is_running)
        return offers;
    Query figure = slice->query;
    Baseline baseline = figure.baseline.period.kind != PERIOD_NONE
                            ? figure.baseline
                            : (Baseline){ .unit = slice->grain->unit, .count = 1 };
    figure.measures = list_append(context->arena, (List){ 0 }, measure_base(figure.measures.pdata[0]));
    return add_drill(context, offers, slice,
                     (Offer){ "Ask", WHY_OFFER, edit_comparison(context, figure, baseline), TRUE });
}

List
drill_offers(QueryContext *context, const Query *query, const Slice *slice)
{
    List offers = add_dimensions(
        context, add_times(context, add_why(context, drill_rows(context, slice), slice), slice), slice);
    if (slice->test == NULL)
        return offers;
    if (slice->is_period)
        offers = offers_add(context, offers, query,
                            (Offer){ "Filter this answer", "keep only this group",
                                     edit_filter(context, *query, NULL, slice->test) });
    const Formula *others =
        slice->test->op == OP_NOT ? formula_arg(slice->test, 0) : formula_not(context->arena, slice->test);
    return offers_add(
        context, offers, query,
        (Offer){ "Filter this answer", "leave this group out", edit_filter(context, *query, NULL, others) });
}
