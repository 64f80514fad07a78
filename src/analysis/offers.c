#include "analysis/offers.h"

#include "analysis/dimensions.h"
#include "analysis/edit.h"
#include "analysis/settle.h"
#include "base/array.h"
#include "catalog/profile.h"
#include "english/periods.h"
#include "semantic/balances.h"
#include "semantic/measure.h"
#include "semantic/paths.h"
#include "semantic/reading.h"
#include "semantic/terms.h"

#define MOST_TABLES 12
#define MOVING_PERIODS 3

typedef struct {
    QueryContext *context;
    const Query *query;
    const Formula *old; /* the piece's */
    List offers;
} Offering;

List
offers_add(QueryContext *context, List offers, const Query *before, Offer offer)
{
    FOR_EACH (const Offer, known, &offers) {
        if (g_str_equal(known->heading, offer.heading) && g_str_equal(known->name, offer.name))
            return offers;
    }
    CompiledQuery compiled;
    if (offers.len == MOST_OFFERS || query_equal(&offer.query, before) ||
        (query_balance_fault(context, &offer.query) != NULL &&
         (before == NULL || query_balance_fault(context, before) == NULL)) ||
        !query_compile(context, &offer.query, &compiled, NULL))
        return offers;
    return list_append(context->arena, offers, arena_copy(context->arena, &offer));
}

static void
offer(Offering *offering, const char *heading, const char *name, Query query)
{
    offering->offers =
        offers_add(offering->context, offering->offers, offering->query, (Offer){ heading, name, query });
}

/* The query's tables, then those that they have one row of; with `any`, then all that keys lead to. */
static List
tables_near(QueryContext *context, const Query *query, gboolean any)
{
    List tables = query_tables(context, query);
    for (int round = 0; round <= any; round++) {
        for (guint i = 0; i < tables.len; i++) {
            const Table *table = tables.pdata[i];
            FOR_EACH (const ForeignKey, key, table->keys) {
                const Table *other = key->from == table || round == 0 ? key->to : key->from;
                if (tables.len < MOST_TABLES && !list_has(tables, other))
                    tables = list_append(context->arena, tables, other);
            }
        }
    }
    return tables;
}

static List
columns_reached(QueryContext *context, const Query *query,
                gboolean (*is_wanted)(const Registry *, const Column *))
{
    List tables = tables_near(context, query, FALSE);
    List columns = { 0 };
    FOR_EACH (const Table, table, &tables) {
        FOR_EACH (const Column, column, table->columns) {
            const Formula *formula = formula_column(context->arena, column);
            if (is_wanted(context->registry, column) && dimension_fits(context, query, formula))
                columns = list_append(context->arena, columns, formula);
        }
    }
    return columns;
}

static gboolean
holds_dates(const Registry *registry, const Column *column)
{
    const Profile *profile = profile_of(registry, column);
    return profile->dates != DATES_NONE && profile->mark == MARK_NONE;
}

List
times_reached(QueryContext *context, const Query *query)
{
    return columns_reached(context, query, holds_dates);
}

List
quantities_reached(QueryContext *context, const Query *query)
{
    List quantities = columns_reached(context, query, column_is_quantity);
    FOR_EACH (const Term, term, context->registry->terms) {
        const Formula *value = term->kind == TERM_EXPRESSION ? term_formula(context->registry, term) : NULL;
        if (value != NULL && dimension_fits(context, query, value))
            quantities = list_append(context->arena, quantities, value);
    }
    return quantities;
}

/* Whether the groups and tests say something of a table's rows: reviews have little to do with a payment. */
static gboolean
bears_on(QueryContext *context, const Table *table, const Formula *formula)
{
    if (formula == NULL || formula_is_aggregated(formula))
        return TRUE;
    if (formula->entity.table != NULL) {
        const Path *path = path_find(context, table, formula->entity);
        return path != NULL && !path->turns;
    }
    gboolean bears = TRUE;
    FOR_EACH (const Formula, arg, &formula->args)
        bears = bears && bears_on(context, table, arg);
    return bears;
}

static void
offer_measure(Offering *offering, const char *heading, const Formula *measure)
{
    QueryContext *context = offering->context;
    const Query *query = offering->query;
    if (offering->offers.len == MOST_OFFERS || formulas_find(query->measures, measure) >= 0)
        return;
    Query edited = edit_measure(context, *query, offering->old, measure);
    List tables = query_tables(context, &edited);
    List formulas = query_formulas(context->arena, &edited);
    gboolean makes_sense = formulas_find(edited.measures, measure) >= 0;
    FOR_EACH (const Table, table, &tables) {
        FOR_EACH (const Formula, formula, &formulas)
            makes_sense = makes_sense && bears_on(context, table, formula);
    }
    if (makes_sense)
        offer(offering, heading, formula_in_words(context, measure), edited);
}

static void
offer_derived(Offering *offering, const Formula *measure)
{
    Arena *arena = offering->context->arena;
    for (Op op = OP_SHARE; op <= OP_MOVING_AVERAGE; op++) {
        Formula derived = { op, list_append(arena, (List){ 0 }, measure),
                            .count = op == OP_MOVING_AVERAGE ? MOVING_PERIODS : 0 };
        if (op != OP_SHARE || measure_is_additive(offering->context, measure))
            offer_measure(offering, "Worked out", formula_new(arena, derived));
    }
}

static void
offer_aggregates(Offering *offering, const char *heading, const Table *table, const Formula *value, Op last)
{
    for (Op op = OP_SUM; op <= last; op++) {
        Formula aggregate = *formula_aggregate(offering->context->arena, op, table, value);
        aggregate.count = op == OP_PERCENTILE ? 50 : 0;
        offer_measure(offering, heading, formula_new(offering->context->arena, aggregate));
    }
}

static void
offer_measures(Offering *offering)
{
    QueryContext *context = offering->context;
    const Formula *old = offering->old;
    const Formula *first = old != NULL ? old : list_at(offering->query->measures, 0);
    if (old != NULL && old->op >= OP_SUM && old->op <= OP_PERCENTILE)
        offer_aggregates(offering, "Of the same column", old->entity.table, formula_arg(old, 0),
                         OP_PERCENTILE);
    if (first != NULL && (old == NULL || measure_is_derived(old)))
        offer_derived(offering, measure_base(first));
    FOR_EACH (const Term, term, context->registry->terms) {
        const Formula *measure = term->kind == TERM_METRIC ? term_formula(context->registry, term) : NULL;
        if (measure != NULL)
            offer_measure(offering, "Defined", measure);
    }
    List tables = tables_near(context, offering->query, TRUE);
    FOR_EACH (const Table, table, &tables)
        offer_measure(offering, "Counts", formula_aggregate(context->arena, OP_COUNT, table, NULL));
    FOR_EACH (const Table, table, &tables) {
        FOR_EACH (const Column, column, table->columns) {
            if (column_is_quantity(context->registry, column) &&
                (old == NULL || old->op < OP_SUM || old->op > OP_PERCENTILE ||
                 formula_arg(old, 0)->column != column))
                offer_aggregates(offering, "Totals and averages", table,
                                 formula_column(context->arena, column), OP_AVERAGE);
        }
    }
}

static void
offer_group(Offering *offering, const char *heading, Formula fields)
{
    QueryContext *context = offering->context;
    const Formula *group = formula_new(context->arena, fields);
    if (offering->query->table != NULL || formulas_find(offering->query->dimensions, group) < 0)
        offer(offering, heading, formula_in_words(context, group),
              edit_group(context, *offering->query, offering->old, group));
}

static void
offer_times(Offering *offering)
{
    Arena *arena = offering->context->arena;
    const Formula *old = offering->old;
    gboolean was_time = old != NULL && (old->op == OP_GRAIN || old->op == OP_PART);
    List time =
        was_time ? old->args : list_append(arena, (List){ 0 }, formula_new(arena, (Formula){ OP_TIME }));
    gboolean has_other_grain = query_grain(offering->query) != NULL && query_grain(offering->query) != old;
    for (TimeUnit unit = UNIT_DAY; unit <= UNIT_YEAR && !has_other_grain; unit++) {
        offer_group(offering, "Over time", (Formula){ OP_GRAIN, time, .unit = unit });
        if (unit >= UNIT_QUARTER && offering->context->clock.fiscal_start > 1)
            offer_group(offering, "Over time",
                        (Formula){ OP_GRAIN, time, .unit = unit, .period.fiscal = TRUE });
    }
    for (DatePart part = PART_HOUR; part <= PART_MONTH; part++)
        offer_group(offering, "Over time", (Formula){ OP_PART, time, .part = part });
}

static void
offer_groups(Offering *offering)
{
    const Formula *old = offering->old;
    gboolean was_time = old != NULL && (old->op == OP_GRAIN || old->op == OP_PART);
    if (was_time)
        offer_times(offering);
    List dimensions = dimensions_to_offer(offering->context, offering->query);
    dimensions.len = MIN(dimensions.len, MOST_OFFERS - 2 * (UNIT_YEAR + 1));
    FOR_EACH (const Dimension, dimension, &dimensions)
        offer_group(offering, "Categories", *dimension->formula);
    if (!was_time)
        offer_times(offering);
}

static void
offer_periods(Offering *offering)
{
    static const Period periods[] = {
        { PERIOD_CALENDAR, .unit = UNIT_DAY, .count = 1, .offset = -1 },
        { PERIOD_ROLLING, .unit = UNIT_DAY, .count = 1, .offset = -7 },
        { PERIOD_ROLLING, .unit = UNIT_DAY, .count = 1, .offset = -30 },
        { PERIOD_CALENDAR, .unit = UNIT_MONTH, .count = 1 },
        { PERIOD_CALENDAR, .unit = UNIT_MONTH, .count = 1, .offset = -1 },
        { PERIOD_CALENDAR, .unit = UNIT_QUARTER, .count = 1 },
        { PERIOD_CALENDAR, .unit = UNIT_QUARTER, .count = 1, .offset = -1 },
        { PERIOD_CALENDAR, .unit = UNIT_YEAR, .count = 1 },
        { PERIOD_CALENDAR, .unit = UNIT_YEAR, .count = 1, .offset = -1 },
    };
    QueryContext *context = offering->context;
    for (gsize i = 0; i < G_N_ELEMENTS(periods); i++)
        offer(offering, "Common periods", arena_take(context->arena, period_in_words(&periods[i])),
              edit_period(context, *offering->query, periods[i]));
    List times =
        offering->query->period.kind != PERIOD_NONE ? times_reached(context, offering->query) : (List){ 0 };
    FOR_EACH (const Formula, time, &times) {
        if (!formula_equal(time, query_time(context, offering->query)))
            offer(offering, "Go by another date", formula_in_words(context, time),
                  edit_time(context, *offering->query, time));
    }
}

static void
offer_baselines(Offering *offering)
{
    QueryContext *context = offering->context;
    const Formula *grain = query_grain(offering->query);
    const Baseline baselines[] = { baseline_before(offering->query, &context->clock),
                                   { .unit = grain != NULL ? grain->unit : UNIT_YEAR, .count = 1 },
                                   { .unit = UNIT_YEAR, .count = 1 } };
    for (gsize i = 0; i < G_N_ELEMENTS(baselines); i++) {
        if (baselines[i].count > 0)
            offer(offering, "Earlier periods", baseline_in_words(context->arena, &baselines[i]),
                  edit_comparison(context, *offering->query, baselines[i]));
    }
}

static void
offer_filters(Offering *offering)
{
    QueryContext *context = offering->context;
    const Formula *old = offering->old;
    if (old != NULL) {
        const Formula *opposite = old->op == OP_NOT ? formula_arg(old, 0) : formula_not(context->arena, old);
        offer(offering, "The opposite", formula_in_words(context, opposite),
              edit_filter(context, *offering->query, old, opposite));
        return;
    }
    FOR_EACH (const Term, term, context->registry->terms) {
        const Formula *test = term->kind == TERM_CONDITION ? term_formula(context->registry, term) : NULL;
        if (test != NULL && dimension_fits(context, offering->query, test))
            offer(offering, "Defined", term->name, edit_filter(context, *offering->query, NULL, test));
    }
}

List
offers_for(QueryContext *context, const Query *query, const Piece *piece)
{
    static void (*const offerers[PIECE_MARKS + 1])(Offering *) = {
        [PIECE_MEASURE] = offer_measures,     [PIECE_GROUP] = offer_groups,
        [PIECE_PERIOD] = offer_periods,       [PIECE_FILTER] = offer_filters,
        [PIECE_COMPARISON] = offer_baselines,
    };
    Offering offering = { context, query, piece->formula };
    if (offerers[piece->kind] != NULL)
        offerers[piece->kind](&offering);
    return offering.offers;
}
