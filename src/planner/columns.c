#include "planner/columns.h"

#include <string.h>

#include "base/array.h"
#include "english/words.h"
#include "planner/english.h"
#include "planner/names.h"

static gboolean
profile_of(const Registry *registry, const Column *column, ColumnProfile *profile)
{
    return registry->values != NULL && values_profile(registry->values, column, profile);
}

ValueType
column_holds(const Registry *registry, const Column *column)
{
    /* SQLite keeps anything in a column declared to hold dates. */
    gboolean dated = column->type == TYPE_DATE || column->type == TYPE_TIMESTAMP;
    gboolean unsure = column->type == TYPE_TEXT ||
                      (registry->schema->dialect == &dialect_sqlite && (dated || column->type == TYPE_OTHER));
    ColumnProfile profile;
    if (unsure && profile_of(registry, column, &profile) && profile.sampled > profile.nulls)
        return profile.holds;
    return column->type;
}

gboolean
column_holds_numbers(const Registry *registry, const Column *column)
{
    return value_type_is_number(column_holds(registry, column));
}

gboolean
column_is_measure(const Registry *registry, const Column *column)
{
    return column_holds_numbers(registry, column) && !column_is_key(column);
}

gboolean
column_counts_things(const Registry *registry, const Column *column)
{
    g_autoptr(GPtrArray) words = words_split(column->name);
    gboolean counts = column_is_called(column, english_class(WORDS_COUNTS));
    FOR_EACH (char, word, words) {
        g_autofree char *singular = word_singular(word);
        counts |= !g_str_equal(word, singular);
    }
    return counts && column_is_measure(registry, column);
}

const char *
column_truth(const Registry *registry, const Column *column)
{
    ColumnProfile profile;
    gboolean sampled = profile_of(registry, column, &profile);
    if (column->type == TYPE_BOOLEAN)
        return registry->schema->dialect != &dialect_sqlite || (sampled && profile.holds != TYPE_TEXT)
                   ? "TRUE"
                   : NULL;
    if (!sampled || profile.distinct > 2)
        return NULL;
    if (column->type == TYPE_INTEGER)
        return column_is_called(column, english_class(WORDS_FLAGS)) ? "1" : NULL;
    const char *truth = NULL;
    FOR_EACH (char, example, column->examples) {
        g_autofree char *folded = g_ascii_strdown(example, -1);
        if (english_is(WORDS_YES, folded))
            truth = example;
        else if (!english_is(WORDS_NO, folded))
            return NULL;
    }
    return truth;
}

gboolean
column_holds_dates(const Registry *registry, const Column *column)
{
    ValueType type = column_holds(registry, column);
    return type == TYPE_DATE || type == TYPE_TIMESTAMP;
}

gboolean
column_holds_years(const Registry *registry, const Column *column)
{
    return column_holds_numbers(registry, column) && column_is_called(column, "year");
}

gboolean
column_has_nulls(const Registry *registry, const Column *column)
{
    ColumnProfile profile;
    return profile_of(registry, column, &profile) && profile.nulls > 0;
}

gboolean
column_may_hold_more(const Registry *registry, const Column *column)
{
    ColumnProfile profile;
    return registry->values != NULL && !(profile_of(registry, column, &profile) && profile.complete);
}

gboolean
column_is_called(const Column *column, const char *words)
{
    return name_has_word(column->name, words);
}

gboolean
column_identifies(const Column *column)
{
    return column->unique || (column->roles & ROLE_LABEL) != 0;
}

const ForeignKey *
column_foreign_key(const Column *column)
{
    FOR_EACH (ForeignKey, key, column->table->keys)
        if (key->from_columns->len == 1 && key->from_columns->pdata[0] == column)
            return key;
    return NULL;
}

gboolean
table_refers_to(const Table *from, const Table *to)
{
    FOR_EACH (ForeignKey, key, from->keys)
        if (key->from == from && key->to == to && from != to)
            return TRUE;
    return FALSE;
}

gboolean
table_holds_people(const Table *table)
{
    return name_ends_in(table->name, english_class(WORDS_PEOPLE));
}

const Column *
table_time_column(const Registry *registry, const Table *table)
{
    const Column *timestamp = table_column_with_role(table, ROLE_TIMESTAMP);
    if (timestamp != NULL && column_holds_dates(registry, timestamp))
        return timestamp;
    FOR_EACH (Column, column, table->columns)
        if (strcasestr(column->name, "year") != NULL && column_holds_years(registry, column))
            return column;
    return NULL;
}

const Column *
table_period_column(const Registry *registry, const Table *table, const Period *period)
{
    const Column *year = table_find_column(table, "year");
    gboolean by_year = year != NULL && column_holds_years(registry, year) && !period->relative &&
                       period_is_whole_years(period);
    return by_year ? year : table_time_column(registry, table);
}

/* "sale_price" in the table of sales, but not "list_price" or "total_items". */
static gboolean
is_plain_amount(const Column *column, const char *amount)
{
    g_autoptr(GPtrArray) words = words_split(column->name);
    FOR_EACH (char, word, words)
        if (!name_has_word(word, "grand|total|amount|price") && !name_has_word(column->table->name, word))
            return FALSE;
    return column_is_called(column, amount);
}

const Column *
table_amount_column(const Registry *registry, const Table *table)
{
    /* Beside a quantity, a price is that of one unit. */
    const char *amount =
        table_measure_called(registry, table, "quantity") != NULL ? "total|amount" : "total|amount|price";
    const Column *found = NULL;
    FOR_EACH (Column, column, table->columns) {
        if (!column_is_measure(registry, column) || !is_plain_amount(column, amount))
            continue;
        if (found != NULL)
            return NULL;
        found = column;
    }
    return found;
}

const Column *
table_measure_called(const Registry *registry, const Table *table, const char *words)
{
    FOR_EACH (Column, column, table->columns)
        if (column_is_measure(registry, column) && column_is_called(column, words))
            return column;
    return NULL;
}
