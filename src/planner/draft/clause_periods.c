/* Finds what each period of a clause is said of: the rows in hand, an event of theirs, or related rows. */
#include "base/array.h"
#include "english/names.h"
#include "planner/business.h"
#include "planner/draft/statements.h"
#include "semantic/tables.h"

static Statement *
statement_of(const Sorting *sorting, const Item *item)
{
    Statement *found = NULL;
    FOR_EACH (Statement, statement, &sorting->statements) {
        const Path *path =
            statement->related.table != NULL
                ? path_find(sorting->draft->context, statement->related.table, (Entity){ item->table })
                : NULL;
        if (statement->first == item ||
            (found == NULL && path != NULL && !passes_table(path, sorting->draft->base) &&
             item->table != sorting->draft->base))
            found = statement;
    }
    return found;
}

/* The event with a date of its own that a period is said of: "shipped in May". */
const Item *
dated_event(const Sorting *sorting, const Item *period)
{
    const Item *found = NULL;
    const Item *before = NULL;
    FOR_EACH (const Item, item, &sorting->clause->items) {
        if (list_has(sorting->draft->taken, item))
            continue;
        if (item == period && before != NULL && before->kind == ITEM_CONDITION && before->time != NULL)
            return before;
        gboolean is_own = item->table == sorting->draft->base ||
                          !path_leads_to_one(sorting->draft->context, sorting->draft->base,
                                             item->table != NULL ? item->table : sorting->draft->base);
        if (item->kind == ITEM_CONDITION && item->time != NULL && is_own &&
            (found == NULL || period == NULL || item->start < period->start))
            found = item;
        /* In "who joined in 2024 and had a visit in 2026" the visit is nearer. */
        if (period != NULL && found != NULL && found->table == sorting->draft->base &&
            item->start > found->end && item->start < period->start && item->table != NULL &&
            item_is(item, ITEM_THING, ITEM_EVENT) && item->table != found->table &&
            !path_leads_to_one(sorting->draft->context, sorting->draft->base, item->table))
            found = NULL;
        before = item;
    }
    return found;
}

static Statement *
related_event(const Sorting *sorting, const Item *period)
{
    Draft *draft = sorting->draft;
    gboolean base_is_event = table_is_event(draft->context, draft->base);
    Statement *found = NULL;
    FOR_EACH (Statement, statement, &sorting->statements) {
        gboolean has_time = statement->related.table != NULL &&
                            time_of_table(draft->context, statement->related.table) != NULL;
        if (has_time && (statement->is_named || !base_is_event) &&
            (statement->first->start < period->start || (found == NULL && !base_is_event)))
            found = statement;
    }
    return found;
}

gboolean
is_of_whole_query(const Sorting *sorting)
{
    return !sorting->clause->is_negated && !sorting->clause->is_part;
}

gboolean
sort_period(Sorting *sorting, const Item *period)
{
    Draft *draft = sorting->draft;
    /* "Last month's signups" are dated by themselves, whatever follows. */
    const Item *subject = draft->sketch->subject;
    gboolean is_of_subject =
        subject != NULL && subject->start >= period->end && subject->start <= period->end + 1;
    const Item *dated = dated_event(sorting, period);
    dated = is_of_subject && dated != NULL && dated->start > subject->start && dated->table != subject->table
                ? NULL
                : dated;
    FOR_EACH (const Item, state, &sorting->clause->items) {
        /* A term such as "under warranty" is about today already. */
        if (item_says(draft->parse, period, "today") && state->kind == ITEM_CONDITION &&
            state->time == NULL && state->formula->op == OP_TERM &&
            !table_is_event(draft->context, state->table) && state->end == period->start)
            return TRUE;
        if (dated != NULL || state->kind != ITEM_CONDITION || !state->is_verb || state->mention == NULL ||
            state->mention->kind != MENTION_VALUE || state->end + 1 < period->start ||
            state->end > period->start)
            continue;
        if (!table_is_event(draft->context, state->table))
            return draft_refuse(draft, "The data does not say when a row became “%s”.",
                                (const char *)state->mention->values.pdata[0]);
        parse_remark(
            draft->parse,
            arena_printf(draft->arena,
                         "The data does not say when a row became “%s”, so the period goes by its own date.",
                         (const char *)state->mention->values.pdata[0]));
    }

    Statement *statement = dated != NULL   ? statement_of(sorting, dated)
                           : is_of_subject ? NULL
                                           : related_event(sorting, period);
    /* Customers with no date of their own are those of a period if they bought in it. */
    const Table *sales = sales_table(draft->context);
    if (statement == NULL && dated == NULL && draft->sketch->novelty == NULL &&
        parse_find(draft->parse, ITEM_VERB) == NULL && table_holds_buyers(draft->base) &&
        time_of_table(draft->context, draft->base) == NULL && sales != NULL &&
        path_leads_to_one(draft->context, sales, draft->base) && draft->context->registry->terms->len > 0) {
        statement = add_statement(sorting, period, (Entity){ sales });
        statement->is_named = TRUE;
        parse_remark(draft->parse,
                     arena_printf(draft->arena, "The period was taken to mean those with %s in it.",
                                  arena_take(draft->arena, name_in_plural(sales->name))));
    }
    gboolean leads = sorting->statements.len == 0 ||
                     period->start < ((const Statement *)sorting->statements.pdata[0])->first->start;
    gboolean is_own = dated != NULL ? dated->table == draft->base : statement == NULL;
    /* When people joined says nothing of when they were seen, or had something done. */
    gboolean is_of_verb = sorting->clause->is_negated ? parse_find(draft->parse, ITEM_VERB) != NULL : FALSE;
    FOR_EACH (const Statement, other, &sorting->statements)
        is_of_verb |= other->related.table != NULL && other->first->start < period->start && !is_of_subject;
    if (is_own && dated == NULL && is_of_verb && draft->sketch->novelty == NULL &&
        table_holds_people(draft->base))
        return FALSE;
    if (is_own &&
        (is_of_whole_query(sorting) || (dated == NULL && !leads && sorting->clause->is_negated) ||
         (sorting->clause->is_part && !leads && (dated == NULL || period->start > dated->end + 1)))) {
        draft_add(draft, &draft->periods, period);
        return TRUE;
    }
    /* A state holds now anyway: "paying customers today". */
    if (statement != NULL && dated == NULL && !statement->is_named &&
        item_says(draft->parse, period, "today"))
        return TRUE;
    statement = statement != NULL ? statement : add_statement(sorting, period, (Entity){ 0 });
    const Formula *time = dated != NULL ? dated->time
                                        : time_of_table(draft->context, statement->related.table != NULL
                                                                            ? statement->related.table
                                                                            : draft->base);
    if (time == NULL || statement->has_period)
        return FALSE;
    statement->has_period = TRUE;
    statement->condition =
        formula_and(draft->arena, statement->condition, formula_during(draft->arena, time, period->period));
    return TRUE;
}
