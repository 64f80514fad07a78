#include <math.h>

#include "analysis/dimensions.h"
#include "analysis/why/steps.h"
#include "base/array.h"
#include "english/names.h"
#include "english/periods.h"
#include "semantic/measure.h"
#include "semantic/reading.h"
#include "semantic/tables.h"

#define FIRST_DIMENSIONS 4
#define LATER_DIMENSION 0.97
#define STAGE_SCORE 0.2
#define STAGE_DAYS 45 /* for which rows may still be on their way */
#define LEAST_GROWTH 0.005
#define ROUNDING 0.002 /* by which groups may miss their total */

/* The numerator, which for a sum is the figure itself, and the divisor. */
typedef struct {
    double top_now, top_before, bottom_now, bottom_before;
} Amounts;

double
why_number(const Rows *rows, gsize row, guint from_end)
{
    const char *text = rows_cell(rows, row, rows->column_count - from_end)->text;
    return text != NULL ? g_ascii_strtod(text, NULL) : NAN;
}

static double
or_zero(double number)
{
    return isnan(number) ? 0 : number;
}

static gboolean
has_risen(const Why *why)
{
    return why->now > why->before;
}

/* The figure and the same in the baseline, after the same for a ratio's two parts. */
static Query
query_of_amounts(Arena *arena, const Why *why)
{
    Query query = why->totals;
    query.measures = (List){ 0 };
    const Formula *const figures[] = { why->numerator, why->divisor, why->measure };
    for (gsize i = why->divisor != NULL ? 0 : 2; i < G_N_ELEMENTS(figures); i++) {
        query.measures = list_append(arena, query.measures, figures[i]);
        query.measures = list_append(arena, query.measures, formula_op(arena, OP_EARLIER, figures[i], NULL));
    }
    return query;
}

static Amounts
read_amounts(const Why *why, const Rows *rows, gsize row)
{
    if (why->divisor == NULL)
        return (Amounts){ or_zero(why_number(rows, row, 2)), or_zero(why_number(rows, row, 1)) };
    return (Amounts){ or_zero(why_number(rows, row, 6)), or_zero(why_number(rows, row, 5)),
                      or_zero(why_number(rows, row, 4)), or_zero(why_number(rows, row, 3)) };
}

/*
 * A ratio is the sum of each group's weight times its rate. The change of each factor counts at the average
 * of the other, so that mix and rate add up to the whole change.
 */
static WhyGroup
weigh(const Why *why, Amounts total, Amounts own)
{
    if (why->divisor == NULL)
        return (WhyGroup){ .weight_before = CLAMP(own.top_before / total.top_before, 0, 1),
                           .weight_now = total.top_now != 0 ? CLAMP(own.top_now / total.top_now, 0, 1) : 0,
                           .change = own.top_now - own.top_before };
    double before = total.top_before / total.bottom_before, now = total.top_now / total.bottom_now;
    double scale = now != before ? (why->now - why->before) / (now - before) : 0;
    WhyGroup group = { .weight_before = own.bottom_before / total.bottom_before,
                       .weight_now = own.bottom_now / total.bottom_now };
    double gain = group.weight_now - group.weight_before;
    group.change = scale * (own.top_now / total.bottom_now - own.top_before / total.bottom_before -
                            gain * (before + now) / 2);
    /* A group that came or went has no change of rate. */
    group.mix = own.bottom_now == 0 || own.bottom_before == 0
                    ? group.change
                    : scale * gain *
                          (own.top_now / own.bottom_now + own.top_before / own.bottom_before - before - now) /
                          2;
    return group;
}

static gboolean
is_nothing(Amounts rest, Amounts total)
{
    double top = ROUNDING * (fabs(total.top_now) + fabs(total.top_before));
    double bottom = ROUNDING * (fabs(total.bottom_now) + fabs(total.bottom_before));
    return fabs(rest.top_now) + fabs(rest.top_before) <= top &&
           fabs(rest.bottom_now) + fabs(rest.bottom_before) <= bottom;
}

static gint
by_change(gconstpointer a, gconstpointer b, gpointer why)
{
    double first = (*(const WhyGroup *const *)a)->change, second = (*(const WhyGroup *const *)b)->change;
    return ((first > second) - (first < second)) * (has_risen(why) ? -1 : 1);
}

/* FALSE if its groups do not add up to the whole, as those of a distinct count may not. */
static gboolean
read_groups(QueryContext *context, const Why *why, Amounts total, WhyBreakdown *breakdown)
{
    const Rows *rows = breakdown->rows;
    Amounts rest = total;
    gconstpointer *groups = arena_alloc(context->arena, rows->row_count * sizeof *groups);
    for (gsize row = 0; row < rows->row_count; row++) {
        Amounts own = read_amounts(why, rows, row);
        rest = (Amounts){ rest.top_now - own.top_now, rest.top_before - own.top_before,
                          rest.bottom_now - own.bottom_now, rest.bottom_before - own.bottom_before };
        WhyGroup group = weigh(why, total, own);
        group.row = row;
        group.now = why_number(rows, row, 2);
        group.before = why_number(rows, row, 1);
        breakdown->mix += group.mix;
        groups[row] = arena_copy(context->arena, &group);
    }
    g_qsort_with_data(groups, (gint)rows->row_count, sizeof *groups, by_change, (gpointer)why);
    breakdown->groups = (List){ groups, (guint)rows->row_count };
    if (!rows->truncated && rows->row_count < WHY_MAX_GROUPS)
        return is_nothing(rest, total);
    breakdown->mix += why->divisor != NULL ? weigh(why, total, rest).mix : 0;
    return why->divisor == NULL
               ? measure_is_additive(context, why->measure)
               : measure_is_additive(context, why->numerator) && measure_is_additive(context, why->divisor);
}

/*
 * A status is as of today. So fewer of last month's orders are "delivered", and many more are "pending", only
 * because they are younger.
 */
static gboolean
is_stage(QueryContext *context, const Why *why, const WhyBreakdown *breakdown)
{
    const Formula *dimension = breakdown->dimension;
    if (dimension->op != OP_COLUMN || !name_ends_in(dimension->column->name, "status|state|stage|phase") ||
        table_has_names(dimension->column->table) ||
        period_days(&why->totals.period, &context->clock).until + STAGE_DAYS < context->clock.today)
        return FALSE;
    FOR_EACH (const WhyGroup, group, &breakdown->groups) {
        if (group->weight_now > 0 && group->weight_before < group->weight_now / 10)
            return TRUE;
    }
    return FALSE;
}

static WhyBreakdown *
break_down(const WhyRequest *request, Why *why, Amounts total, const Formula *dimension)
{
    Arena *arena = request->context->arena;
    Query query = query_of_amounts(arena, why);
    query.dimensions = list_append(arena, (List){ 0 }, dimension);
    query_sort_by(arena, &query, formula_op(arena, OP_CHANGE, query.measures.pdata[0], NULL), has_risen(why));
    query.limit = WHY_MAX_GROUPS;
    WhyBreakdown breakdown = { dimension, arena_copy(arena, &query) };
    breakdown.rows = request->run(breakdown.query, request->data);
    why->untried += breakdown.rows == NULL;
    if (breakdown.rows == NULL || breakdown.rows->row_count < 2 ||
        !read_groups(request->context, why, total, &breakdown))
        return NULL;
    why_score(arena, why, &breakdown);
    breakdown.is_stage = is_stage(request->context, why, &breakdown);
    breakdown.score *= breakdown.is_stage ? STAGE_SCORE : 1;
    return arena_copy(arena, &breakdown);
}

static gint
by_score(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    const WhyBreakdown *first = *(const WhyBreakdown *const *)a, *second = *(const WhyBreakdown *const *)b;
    if ((first->shape == SHAPE_SPREAD) != (second->shape == SHAPE_SPREAD))
        return first->shape == SHAPE_SPREAD ? 1 : -1;
    return (first->score < second->score) - (first->score > second->score);
}

/*
 * The likeliest first. Customers and products are many, and so come late among dimensions, but often matter.
 */
static List
list_dimensions(QueryContext *context, const Why *why)
{
    List reached = dimensions_reached(context, &why->totals);
    List first = { 0 }, later = { 0 };
    FOR_EACH (const Dimension, dimension, &reached) {
        const Formula *formula = dimension->formula;
        /* That a refund rate rose because more were refunded tells nobody anything. */
        if (formula->op == OP_COLUMN && formula_names_column(why->measure, formula->column))
            continue;
        List *place =
            first.len < FIRST_DIMENSIONS || (formula->op == OP_ROW && first.len < WHY_MAX_DIMENSIONS * 2 / 3)
                ? &first
                : &later;
        *place = list_append(context->arena, *place, formula);
    }
    return list_concat(context->arena, first, later);
}

static void
break_all_down(const WhyRequest *request, Why *why, Amounts total)
{
    Arena *arena = request->context->arena;
    List dimensions = list_dimensions(request->context, why);
    List guessed = { 0 };
    const Formula *suspect = why_find_suspect(request, dimensions, &guessed);
    if (suspect != NULL) {
        int place = formulas_find(dimensions, suspect);
        dimensions = list_concat(arena, list_append(arena, (List){ 0 }, suspect),
                                 place >= 0 ? list_without(arena, dimensions, (guint)place) : dimensions);
    }
    why->untried = dimensions.len - MIN(dimensions.len, WHY_MAX_DIMENSIONS);
    dimensions.len -= why->untried;
    FOR_EACH (const Formula, dimension, &dimensions) {
        WhyBreakdown *breakdown = break_down(request, why, total, dimension);
        if (breakdown == NULL)
            continue;
        /* Further down the list are dimensions, such as the title of an order's clerk, that seldom matter. */
        breakdown->score *= pow(LATER_DIMENSION, why->breakdowns.len);
        why->breakdowns = list_append(arena, why->breakdowns, breakdown);
        why->suspect = dimension == suspect ? breakdown : why->suspect;
    }
    why->guess = why->suspect != NULL ? why_find_guess(why->suspect, guessed) : NULL;
    g_qsort_with_data(why->breakdowns.pdata, (gint)why->breakdowns.len, sizeof(gpointer), by_score, NULL);
}

const Why *
why_explain(const WhyRequest *request)
{
    Arena *arena = request->context->arena;
    Why why = { WHY_NO_PARTS };
    if (!why_settle_subject(request, &why))
        return NULL;
    gboolean has_parts = why_split_measure(request->context, &why);
    Query amounts = query_of_amounts(arena, &why);
    const Formula *count = has_parts ? why_count_rows(request->context, &why) : NULL;
    gconstpointer counts[] = { count, formula_op(arena, OP_EARLIER, count, NULL) };
    if (count != NULL && formulas_find(amounts.measures, count) != 0)
        amounts.measures = list_concat(arena, (List){ counts, 2 }, amounts.measures);
    const Rows *rows = request->run(arena_copy(arena, &amounts), request->data);
    if (rows == NULL || rows->row_count != 1)
        return NULL;

    const Cell *figure = rows_cell(rows, 0, rows->column_count - 2);
    if (figure->text != NULL && !value_type_is_number(figure->type))
        return NULL;
    why.now = why_number(rows, 0, 2);
    why.before = why_number(rows, 0, 1);
    why.rows = why_number(rows, 0, rows->column_count) + why_number(rows, 0, rows->column_count - 1);
    gboolean is_sum = has_parts && why.divisor == NULL;
    if (isnan(why.now) || (is_sum && why.now == 0))
        why.outcome = WHY_NO_FIGURE;
    else if (isnan(why.before) || (is_sum && why.before == 0))
        why.outcome = WHY_NO_BASELINE;
    else if (fabs(why.now - why.before) <= LEAST_GROWTH * fabs(why.before))
        why.outcome = WHY_UNCHANGED;
    else if (has_parts)
        break_all_down(request, &why, read_amounts(&why, rows, 0));
    why.outcome = why.breakdowns.len > 0 ? WHY_EXPLAINED : why.outcome;
    return arena_copy(arena, &why);
}

const char *
why_question(QueryContext *context, const Query *query)
{
    return arena_printf(context->arena, "Why did %s change %s?",
                        formula_in_words(context, query->measures.pdata[0]),
                        period_in_phrase(context->arena, &query->period));
}

const Query *
why_breakdown_query(QueryContext *context, const Why *why, const WhyBreakdown *breakdown, guint most)
{
    Query query = why->totals;
    query.dimensions = breakdown->query->dimensions;
    query.measures.len = 3;
    gboolean is_cut = breakdown->groups.len > most;
    /* A small group's ratio may swing far, and still matter little. */
    query_sort_by(context->arena, &query, query.measures.pdata[2], has_risen(why));
    query.limit = is_cut && why->divisor == NULL ? most : 0;
    return arena_copy(context->arena, &query);
}
