/* Reads a status by its stored values: a cancelled order and a failed payment bring in no money. */
#include "base/array.h"
#include "base/text.h"
#include "english/names.h"
#include "english/words.h"
#include "sql/tree/fragment.h"
#include "teach/obvious/guesser.h"

#define UNDONE                                                                                               \
    "cancelled|canceled|void|voided|failed|declined|rejected|draft|refunded|reversed|chargeback|bounced|"    \
    "abandoned|expired|deleted|error|cart|quote|show"
#define SETTLED "paid|succeeded|successful|success|completed|complete|captured|settled|cleared|received"
#define CANCEL_CODES "x|can|canc|cxl|cnl"
#define UNDONE_FLAG "void|voided|reversed|cancelled|canceled"
#define DOCUMENTS "order|invoice|sale|receipt|shipment|bill"
#define LONGEST_CODE 3 /* letters */

/* A stored value, and what it says. */
typedef struct {
    const char *stored;
    const char *meaning;
} StatusValue;

/* The stored code, such as X, that by custom means cancelled, if it is not the commonest; or NULL. */
static const char *
cancel_code(const Guesser *guesser, const Column *status)
{
    g_autoptr(GArray) commonest = values_commonest(guesser->registry->values, status);
    const GPtrArray *taught = profile_of(guesser->registry, status)->codes;
    for (guint i = 1; (taught == NULL || taught->len == 0) && i < commonest->len; i++) {
        const char *value = g_array_index(commonest, ValueCount, i).value;
        g_autofree char *code = g_ascii_strdown(value, -1);
        if (words_have(CANCEL_CODES, code))
            return value;
    }
    return NULL;
}

/* Empty if its values are only codes. */
static List
status_values(Guesser *guesser, const Column *status)
{
    List values = { 0 };
    FOR_EACH (const CodeMeaning, code, profile_of(guesser->registry, status)->codes)
        values = list_append(guesser->arena, values,
                             arena_copy(guesser->arena, (&(StatusValue){ code->code, code->meaning })));
    g_autoptr(GArray) commonest = values_commonest(guesser->registry->values, status);
    const char *cancelled = cancel_code(guesser, status);
    gboolean has_words = values.len > 0 || cancelled != NULL;
    for (guint i = 0, coded = values.len; coded == 0 && i < commonest->len; i++) {
        const char *value = g_array_index(commonest, ValueCount, i).value;
        has_words |= strlen(value) > LONGEST_CODE + 1 || name_has_word(value, UNDONE "|" SETTLED "|open");
        values = list_append(
            guesser->arena, values,
            arena_copy(guesser->arena, (&(StatusValue){ value, value == cancelled ? "cancelled" : value })));
    }
    return has_words ? values : (List){ 0 };
}

static gboolean
holds_two_letters(const Guesser *guesser, const Column *column)
{
    g_autoptr(GArray) commonest = values_commonest(guesser->registry->values, column);
    return commonest->len > 0 && strlen(g_array_index(commonest, ValueCount, 0).value) == strlen("TX");
}

/* A "state" beside a city, or one such as TX, is a place. */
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
    return has_address || state == NULL || holds_two_letters(guesser, state) ? NULL : state;
}

/* The stored values that mean one of `words`. `named`, if given, gets the meanings. */
static List
stored_for(Guesser *guesser, const Column *status, const char *words, GPtrArray *named)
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
    return stored;
}

static const char *
status_test(Guesser *guesser, const Column *status, const char *words, gboolean negated, GPtrArray *named)
{
    List stored = stored_for(guesser, status, words, named);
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

/* A flag whose whole name is one of `words`, with or without "is"; or NULL. */
static const Column *
flag_named(const Guesser *guesser, const Table *table, const char *words)
{
    FOR_EACH (const Column, column, table->columns) {
        g_autofree char *name = name_in_words(column->name);
        if (profile_of(guesser->registry, column)->type == TYPE_BOOLEAN &&
            words_have(words, name + (g_str_has_prefix(name, "is ") ? strlen("is ") : 0)))
            return column;
    }
    return NULL;
}

static const char *
flag_is_unset(Guesser *guesser, const Column *flag)
{
    const Profile *profile = profile_of(guesser->registry, flag);
    const char *column = guess_column_sql(guesser, flag);
    const char *test =
        profile->yes != NULL
            ? arena_take(guesser->arena,
                         fragment_of_test(guesser->registry->schema->dialect, flag,
                                          list_append(guesser->arena, (List){ 0 }, profile->yes), TRUE))
            : guess_printf(guesser, "NOT %s", column);
    return profile->sample.nulls > 0 ? guess_printf(guesser, "(%s OR %s IS NULL)", test, column) : test;
}

CountedRows
rows_that_count(Guesser *guesser, const Table *table)
{
    const Column *status = guess_status(guesser, table);
    const char *things = arena_take(guesser->arena, name_in_plural(table->name));
    const Column *flag = status == NULL ? flag_named(guesser, table, UNDONE_FLAG) : NULL;
    if (flag != NULL)
        return (CountedRows){ flag_is_unset(guesser, flag),
                              guess_printf(guesser, " Without %s that were undone.", things) };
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

static Record *
suggest_about(Guesser *guesser, RecordKind kind, const Column *column, const char *evidence)
{
    Record *record = record_new(kind, guess_place(guesser, column), "schema");
    record->evidence = g_strdup(evidence);
    g_ptr_array_add(guesser->harvest->records, record);
    return record;
}

/* A cancelled booking or subscription did happen, and people count it. A void document never was. */
static void
suggest_of_status(Guesser *guesser, const Column *status)
{
    const char *code = cancel_code(guesser, status);
    if (code != NULL)
        record_add_meaning(suggest_about(guesser, RECORD_CODE, status,
                                         guess_printf(guesser, "%s is a customary code for that.", code)),
                           code, "cancelled");
    List stored = stored_for(
        guesser, status,
        name_ends_in(status->table->name, DOCUMENTS) ? "void|voided|draft|cancelled|canceled" : "void|voided",
        NULL);
    if (stored.len == 0 || profile_of(guesser->registry, status)->mark != MARK_NONE)
        return;
    Record *filter =
        suggest_about(guesser, RECORD_DEFAULT_FILTER, status, "Such rows are usually left out of figures.");
    FOR_EACH (const char, value, &stored)
        record_add_item(filter, "values", value);
}

void
guess_states(Guesser *guesser)
{
    FOR_EACH (const Table, table, &guesser->tables) {
        const Column *status = guess_status(guesser, table);
        if (status != NULL)
            suggest_of_status(guesser, status);
        const Column *flag = flag_named(
            guesser, table,
            name_ends_in(table->name, DOCUMENTS) ? UNDONE_FLAG : "void|voided|reversed|spam|duplicate");
        if (flag != NULL && profile_of(guesser->registry, flag)->mark == MARK_NONE)
            suggest_about(guesser, RECORD_DEFAULT_FILTER, flag,
                          "Rows with such a flag are usually left out of figures.");
    }
}
