/* Holds the finished query against what the question's words ask for. One that does not fit was misread. */
#include "base/array.h"
#include "catalog/people.h"
#include "english/names.h"
#include "planner/draft/draft.h"
#include "planner/traits.h"
#include "semantic/balances.h"
#include "semantic/measure.h"
#include "semantic/paths.h"
#include "semantic/reading.h"
#include "semantic/tables.h"

static gboolean
has_words(const Utterance *utterance, const char *first, const char *second)
{
    for (guint at = 0; at < utterance->count; at++) {
        if (utterance_has(utterance, at, first) &&
            (second == NULL || utterance_has(utterance, at + 1, second)))
            return TRUE;
    }
    return FALSE;
}

/* "In total", "how much last year" and "by month" want figures, and no list of rows. */
static gboolean
gives_figures_if_asked(Draft *draft)
{
    const Query *query = &draft->query;
    const Utterance *utterance = draft->parse->utterance;
    const Item *group = list_at(draft->sketch->groups, 0);
    if (query->table == NULL)
        return TRUE;
    const Formula *last = list_at(query->dimensions, query->dimensions.len - 1);
    if ((has_words(utterance, "in", "total") || has_words(utterance, "altogether|combined", NULL) ||
         has_words(utterance, "across", "all")) &&
        formula_find(last, OP_ROLLUP) == NULL)
        return FALSE;
    gboolean spans_events =
        (table_is_event(draft->context, query->table) && query->period.kind != PERIOD_NONE) ||
        (query->filter != NULL && formula_find(query->filter, OP_EXISTS) != NULL);
    if (spans_events && ((utterance_has(utterance, 0, "how") && utterance_has(utterance, 1, "much")) ||
                         has_words(utterance, "cost", "us")))
        return FALSE;
    if (group != NULL && group->is_series && group->formula->op == OP_GRAIN && query->limit == 0)
        return FALSE;
    return !draft->sketch->is_breakdown || query->limit > 0 ||
           (query_grain(query) == NULL &&
            (group == NULL ||
             (group->formula->op != OP_PART && !(formula_is_quantity(draft->context, group->formula) &&
                                                 utterance_has(utterance, group->start - 1, "per")))));
}

/* "Which rep …" wants one, and "in each store" a ranking within each. Else a word that picks them was lost.
 */
static gboolean
ranks_if_asked(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    const Query *query = &draft->query;
    const Item *group = list_at(sketch->groups, 0);
    if (query->limit > 0)
        return query->per.len > 0 || group == NULL || group == sketch->ranked || sketch->rank == NULL ||
               draft->rank_filters || !utterance_has(draft->parse->utterance, group->start - 1, "each|every");
    gboolean asks_for_one = (sketch->asks_which || sketch->asks_who) && sketch->head != NULL &&
                            !sketch->head->is_plural && sketch->head->start <= 2 &&
                            parse_find(draft->parse, ITEM_AND) == NULL;
    return !asks_for_one || query->table != NULL || query->dimensions.len == 0 ||
           (query->filter != NULL && formula_is_aggregated(query->filter));
}

/* The answer to "who" has a name in it. */
static gboolean
names_who(Draft *draft)
{
    gboolean has_name = FALSE;
    FOR_EACH (const Formula, output, &draft->query.dimensions) {
        const Table *table = output->entity.table;
        has_name |= table != NULL &&
                    (table_holds_people(table) ||
                     (output->op == OP_ROW ? table_has_names(table)
                                           : output->op == OP_COLUMN && output->column->type == TYPE_TEXT &&
                                                 output->column->examples->len == 0 &&
                                                 !table_is_event(draft->context, table)));
    }
    return has_name || !draft->sketch->asks_who;
}

/* "Monthly plans by quarter" has one grain, and "at the end of each year" asks for a level. */
static gboolean
has_one_clock(Draft *draft)
{
    guint grains = 0;
    FOR_EACH (const Formula, dimension, &draft->query.dimensions)
        grains += dimension->op == OP_GRAIN && formula_arg(dimension, 0)->op == OP_TIME;
    gboolean has_series = FALSE;
    FOR_EACH (const Item, group, &draft->sketch->groups) {
        has_series |= group->is_series;
        if (group->is_series && has_words(draft->parse->utterance, "end", NULL) &&
            draft->sketch->window == NULL)
            return FALSE;
    }
    return grains < 2 || !has_series;
}

/*
 * People have a date of their own, on which they joined. In "how many donors gave last year" and "donors and
 * calls last year", the period is that of something else.
 */
static gboolean
dates_people_rightly(Draft *draft)
{
    const Query *query = &draft->query;
    if ((query->period.kind == PERIOD_NONE && query_grain(query) == NULL) || query->time != NULL ||
        draft->sketch->novelty != NULL)
        return TRUE;
    List tables = query->table != NULL ? list_append(draft->arena, (List){ 0 }, query->table)
                                       : draft_measured_tables(draft);
    const Item *verb = parse_find(draft->parse, ITEM_VERB);
    gboolean has_people = FALSE;
    FOR_EACH (const Table, table, &tables) {
        gboolean has_term = FALSE;
        FOR_EACH (const Formula, measure, &query->measures) {
            const Formula *term = formula_find(measure, OP_TERM);
            has_term |= term != NULL && list_has(measure_tables(draft->context, term), table);
        }
        has_people |= (table_holds_people(table) || (tables.len > 1 && table_has_names(table))) && !has_term;
    }
    return !has_people ||
           ((verb == NULL ||
             (!verb->argument && !item_says(draft->parse, verb, "see|saw|seen|send|sent|booked"))) &&
            !has_words(draft->parse->utterance, "unique|different|distinct", NULL) &&
            (tables.len == 1 || has_words(draft->parse->utterance, "signups|joiners", NULL)));
}

/* "Only …" narrows the answer before, and "… instead" and "… too" keep it a matter of figures. */
static gboolean
edits_as_asked(Draft *draft)
{
    const Query *before = draft->parse->before;
    const Query *query = &draft->query;
    if (!sketch_follows_up(draft->sketch))
        return TRUE;
    if (before->table == NULL && query->table != NULL &&
        (draft->sketch->adds || has_words(draft->parse->utterance, "instead", NULL)) &&
        !draft->sketch->has_pronoun)
        return FALSE;
    return parse_find(draft->parse, ITEM_ONLY) == NULL || !formula_equal(query->filter, before->filter) ||
           query->limit != before->limit || draft_find(draft, ITEM_PERIOD) != NULL || before->table != NULL ||
           query->table != NULL;
}

/* The value of stock is money, and not its number of units. */
static gboolean
gives_money_if_asked(Draft *draft)
{
    const Formula *measure = draft->query.measures.len == 1 ? draft->query.measures.pdata[0] : NULL;
    const Column *added = measure != NULL && measure->op == OP_SUM ? formula_arg(measure, 0)->column : NULL;
    return added == NULL || !name_ends_in(added->name, "stock|inventory|hand|quantity") ||
           !has_words(draft->parse->utterance, "value|worth", NULL);
}

static gboolean
check_levels(Draft *draft)
{
    const Query *query = &draft->query;
    DayRange days = period_days(&query->period, &draft->context->clock);
    gboolean is_today =
        query_grain(query) == NULL && days.from == draft->context->clock.today && days.until == days.from + 1;
    List measures = draft->rank_key != NULL && formula_is_aggregated(draft->rank_key)
                        ? list_append(draft->arena, query->measures, draft->rank_key)
                        : query->measures;
    FOR_EACH (const Formula, measure, &measures) {
        if (is_today && measures.len == 1 && balance_kind(draft->context, measure) == BALANCE_PRESENT)
            draft->query.period = (Period){ 0 };
        const char *fault = balance_fault(draft->context, query, measure);
        if (fault != NULL)
            return draft_refuse(draft, "%c%s.", g_ascii_toupper(*fault), fault + 1);
    }
    return TRUE;
}

gboolean
draft_fits_question(Draft *draft)
{
    static gboolean (*const checks[])(Draft *) = {
        gives_figures_if_asked, ranks_if_asked,       names_who,   has_one_clock, dates_people_rightly,
        edits_as_asked,         gives_money_if_asked, check_levels
    };
    for (gsize i = 0; i < G_N_ELEMENTS(checks); i++) {
        if (!checks[i](draft))
            return FALSE;
    }
    return TRUE;
}
