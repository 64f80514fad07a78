/* Reads a status by its stored values: a cancelled order and a failed payment bring in no money. */
#include "base/array.h"
#include "base/text.h"
#include "english/names.h"
#include "sql/tree/fragment.h"
#include "teach/obvious/guesser.h"

#define UNDONE                                                                                               \
    "cancelled|canceled|void|voided|failed|declined|rejected|draft|refunded|reversed|chargeback|bounced|"    \
    "abandoned|expired|deleted|error|cart|quote|show"
#define SETTLED "paid|succeeded|successful|success|completed|complete|captured|settled|cleared|received"
#define LONGEST_CODE 3 /* letters */

/* A stored value, and what it says. */
typedef struct {
    const char *stored;
    const char *meaning;
} StatusValue;

/* Empty if some value is only a code. */
static List
status_values(Guesser *guesser, const Column *status)
{
    List values = { 0 };
    FOR_EACH (const CodeMeaning, code, profile_of(guesser->registry, status)->codes)
        values = list_append(guesser->arena, values,
                             arena_copy(guesser->arena, (&(StatusValue){ code->code, code->meaning })));
    g_autoptr(GArray) commonest = values_commonest(guesser->registry->values, status);
    gboolean has_words = values.len > 0;
    for (guint i = 0, coded = values.len; coded == 0 && i < commonest->len; i++) {
        const char *value = g_array_index(commonest, ValueCount, i).value;
        has_words |= strlen(value) > LONGEST_CODE + 1 || name_has_word(value, UNDONE "|" SETTLED "|open");
        values =
            list_append(guesser->arena, values, arena_copy(guesser->arena, (&(StatusValue){ value, value })));
    }
    return has_words ? values : (List){ 0 };
}

/* A "state" beside a city is a place. */
const Column *
guess_status(const Guesser *guesser, const Table *table)
{
    const Column *state = NULL;
    gboolean has_address = FALSE;
    FOR_EACH (const Column, column, table->columns) {
        g_autofree char *name = name_without_id(column->name);
        if (name_ends_in(name, "status") || (name_ends_in(name, "code") && name_has_word(name, "status")))
            return column;
        has_address |= name_has_word(column->name, "city|country|zip|postal|postcode");
        state =
            name_ends_in(column->name, "state") && profile_of(guesser->registry, column)->sample.distinct < 12
                ? column
                : state;
    }
    return has_address ? NULL : state;
}

/* `named` gets the meanings. */
static const char *
status_test(Guesser *guesser, const Column *status, const char *words, gboolean negated, GPtrArray *named)
{
    List stored = { 0 };
    List values = status_values(guesser, status);
    FOR_EACH (const StatusValue, value, &values) {
        if (!name_has_word(value->meaning, words) ||
            name_has_word(value->meaning, "partially|partly|part|not|un"))
            continue;
        stored = list_append(guesser->arena, stored, value->stored);
        if (named != NULL)
            g_ptr_array_add(named, name_in_words(value->meaning));
    }
    const char *column = guess_column_sql(guesser, status);
    const char *test = stored.len > 0
                           ? arena_take(guesser->arena, fragment_of_test(guesser->registry->schema->dialect,
                                                                         status, stored, negated))
                           : NULL;
    return test != NULL && negated && profile_of(guesser->registry, status)->sample.nulls > 0
               ? guess_printf(guesser, "(%s OR %s IS NULL)", test, column)
               : test;
}

const char *
guess_status_is(Guesser *guesser, const Column *status, const char *words)
{
    return status_test(guesser, status, words, FALSE, NULL);
}

CountedRows
rows_that_count(Guesser *guesser, const Table *table)
{
    const Column *status = guess_status(guesser, table);
    const char *things = arena_take(guesser->arena, name_in_plural(table->name));
    if (status == NULL) {
        const Column *undone =
            guess_date(guesser, table, "(date )?(cancell?ed|voided|refunded)( at| on| date)?");
        /* On a refund, such a date says when it was made. */
        return undone == NULL || !undone->nullable || name_ends_in(table->name, "refund")
                   ? (CountedRows){ .words = "" }
                   : (CountedRows){ guess_printf(guesser, "%s IS NULL", guess_column_sql(guesser, undone)),
                                    guess_printf(guesser, " Without %s that were undone.", things) };
    }
    if (status_values(guesser, status).len == 0)
        return (CountedRows){ .words = "",
                              .unread = profile_of(guesser->registry, status)->sample.distinct > 1 ? status
                                                                                                   : NULL };
    g_autoptr(GPtrArray) named = g_ptr_array_new_with_free_func(g_free);
    const char *settled = name_ends_in(table->name, "payment|charge|transaction|refund")
                              ? status_test(guesser, status, SETTLED, FALSE, named)
                              : NULL;
    const char *condition = settled != NULL ? settled : status_test(guesser, status, UNDONE, TRUE, named);
    g_autofree char *states = text_list(named, "and");
    return (CountedRows){ condition, condition == NULL
                                         ? ""
                                         : guess_printf(guesser, " %s %s %s.",
                                                        settled != NULL ? "Of" : "Without", states, things) };
}
