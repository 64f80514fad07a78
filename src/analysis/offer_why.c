#include "analysis/edit.h"
#include "analysis/offers.h"
#include "analysis/settle.h"
#include "base/array.h"
#include "semantic/baseline.h"
#include "semantic/reading.h"

const Offer *
offer_why(QueryContext *context, const Query *query)
{
    DayRange days = period_days(&query->period, &context->clock);
    if (query->measures.len == 0 || query->from != NULL || query_grain(query) != NULL || days.from == 0 ||
        days.until == 0 || days.from > context->clock.today)
        return NULL;
    Query figure = { .measures =
                         list_append(context->arena, (List){ 0 }, measure_base(query->measures.pdata[0])),
                     .period = query->period,
                     .time = query->time,
                     .all_rows = query->all_rows };
    List tests = formula_conjuncts(context->arena, query->filter);
    FOR_EACH (const Formula, test, &tests) {
        if (!formula_is_aggregated(test) && !test_goes_without_saying(context->arena, query, test))
            figure.filter = formula_and(context->arena, figure.filter, test);
    }
    figure = edit_comparison(context, figure,
                             query_has_baseline(query) ? query->baseline
                                                       : baseline_before(query, &context->clock));
    List offers = offers_add(context, (List){ 0 }, NULL, (Offer){ "Ask", WHY_OFFER, figure, TRUE });
    return list_at(offers, 0);
}
