#include "catalog/values/tally.h"

#include <string.h>

#include "catalog/values/sensitive.h"
#include "db/mask.h"

/*
 * A value takes its text twice and VALUE_OVERHEAD. Past the first limit a column gets only FEW_VALUES, so
 * that categorical columns stay whole however large the tables before them were.
 */
#define VALUE_OVERHEAD 90
#define BYTES_FOR_ANY_COLUMN (192 << 20)
#define BYTES_IN_ALL (256 << 20)
#define FEW_VALUES 1000

#define MAX_CATEGORIES 50
#define MAX_EXAMPLES 12

Tally *
tally_new(const Column *column, gsize *spent)
{
    Tally *tally = g_new(Tally, 1);
    *tally = (Tally){ .column = column,
                      .is_secret = column_is_secret(column),
                      .may_hold_lists = column_may_hold_lists(column),
                      .spent = spent,
                      .counts = g_array_new(FALSE, TRUE, sizeof(guint32)) };
    dictionary_init(&tally->values);
    return tally;
}

void
tally_free(Tally *tally)
{
    dictionary_clear(&tally->values);
    g_array_unref(tally->counts);
    g_free(tally);
}

gboolean
column_is_textual(const Column *column)
{
    return column->type == TYPE_TEXT || column->type == TYPE_OTHER;
}

static gboolean
has_room(const Tally *tally)
{
    if (tally->values.count < FEW_VALUES)
        return *tally->spent < BYTES_IN_ALL;
    return column_is_textual(tally->column) && *tally->spent < BYTES_FOR_ANY_COLUMN;
}

static gboolean
may_keep(const Cell *cell)
{
    return cell->type != TYPE_BYTES && strlen(cell->text) == cell->length &&
           (cell->length <= VALUE_MAX_CHARS || g_utf8_strlen(cell->text, -1) <= VALUE_MAX_CHARS) &&
           !value_is_secret(cell->text) && !g_str_equal(cell->text, CREDENTIAL_MASK);
}

gsize
tally_cost(gsize length)
{
    return 2 * length + VALUE_OVERHEAD;
}

static void
keep(Tally *tally, const Cell *cell)
{
    guint32 number = dictionary_find(&tally->values, cell->text, cell->length);
    if (number == DICTIONARY_ABSENT) {
        if (!has_room(tally) || !may_keep(cell)) {
            tally->missed_some = TRUE;
            return;
        }
        number = dictionary_add(&tally->values, cell->text, cell->length);
        g_array_set_size(tally->counts, number + 1);
        gsize cost = tally_cost(cell->length);
        tally->claimed += cost;
        *tally->spent += cost;
    }
    g_array_index(tally->counts, guint32, number)++;
}

/* Questions name one tag, not a row's whole list of them. */
static void
keep_items(Tally *tally, const Cell *cell)
{
    g_auto(GStrv) items = value_shape_split(&tally->shape, cell->text);
    gboolean is_cut = g_utf8_strlen(cell->text, -1) > VALUE_MAX_CHARS;
    tally->missed_some |= is_cut || g_strv_length(items) > 1;
    for (GStrv item = items; *item != NULL && (item[1] != NULL || !is_cut); item++) {
        if (**item != '\0')
            keep(tally, &(Cell){ *item, strlen(*item), TYPE_TEXT });
    }
}

void
tally_add(Tally *tally, const Cell *cell)
{
    credential_evidence_add(&tally->evidence, cell);
    if (tally->is_secret)
        return;
    tally->rows++;
    if (cell->text == NULL) {
        tally->nulls++;
        return;
    }
    ValueType type = value_shape_add(&tally->shape, cell);
    if (cell->length > 0)
        tally->shapes |= 1U << (tally->may_hold_lists && type >= TYPE_JSON ? TYPE_TEXT : type);
    if (tally->may_hold_lists && type != TYPE_INTEGER && type != TYPE_DECIMAL)
        keep_items(tally, cell);
    else
        keep(tally, cell);
}

static ValueType
held_type(const Tally *tally)
{
    if (tally->shapes == 0)
        return tally->column->type;
    if (tally->shapes == (1U << TYPE_INTEGER | 1U << TYPE_DECIMAL))
        return TYPE_DECIMAL;
    if (tally->shapes == (1U << TYPE_DATE | 1U << TYPE_TIMESTAMP))
        return TYPE_TIMESTAMP;
    return __builtin_popcount(tally->shapes) == 1 ? (ValueType)__builtin_ctz(tally->shapes) : TYPE_TEXT;
}

/* Codes made of digits are asked for by name; dates and amounts are not. */
static gboolean
is_indexed(const Tally *tally)
{
    ValueType held = held_type(tally);
    return held == TYPE_TEXT || (held == TYPE_INTEGER && column_is_textual(tally->column));
}

ColumnSample
tally_sample(const Tally *tally)
{
    return (ColumnSample){ tally->rows,         tally->nulls,
                           tally->values.count, !tally->missed_some && is_indexed(tally),
                           held_type(tally),    tally->shape };
}

gboolean
tally_settle(Tally *tally)
{
    if (!is_indexed(tally))
        *tally->spent -= tally->claimed;
    return is_indexed(tally);
}

/* The rows that hold one of the values that were kept, other than the empty one. */
static gsize
rows_kept(const Tally *tally)
{
    gsize kept = 0;
    for (guint32 i = 0; i < tally->values.count; i++) {
        if (dictionary_length(&tally->values, i) > 0)
            kept += g_array_index(tally->counts, guint32, i);
    }
    return kept;
}

gboolean
tally_repeats(const Tally *tally)
{
    return rows_kept(tally) >= 2 * (gsize)tally->values.count;
}

static gboolean
has_few_values(const Tally *tally)
{
    if (!is_indexed(tally) || tally->values.count > MAX_CATEGORIES || column_is_contact(tally->column))
        return FALSE;
    for (guint32 i = 0; i < tally->values.count; i++) {
        if (value_is_contact(dictionary_text(&tally->values, i)))
            return FALSE;
    }
    /* The short values that were kept must not be the exceptions among long ones. */
    return !tally->missed_some || 2 * rows_kept(tally) >= tally->rows - tally->nulls;
}

static int
compare_counts(gconstpointer a, gconstpointer b, gpointer data)
{
    const Tally *tally = data;
    guint32 first = *(const guint32 *)a;
    guint32 second = *(const guint32 *)b;
    int more = (int)g_array_index(tally->counts, guint32, second) -
               (int)g_array_index(tally->counts, guint32, first);
    return more != 0
               ? more
               : strcmp(dictionary_text(&tally->values, first), dictionary_text(&tally->values, second));
}

GArray *
tally_examples(const Tally *tally)
{
    GArray *examples = g_array_new(FALSE, FALSE, sizeof(guint32));
    if (!has_few_values(tally))
        return examples;
    for (guint32 i = 0; i < tally->values.count; i++)
        g_array_append_val(examples, i);
    g_array_sort_with_data(examples, compare_counts, (gpointer)tally);
    return g_array_set_size(examples, MIN(examples->len, MAX_EXAMPLES));
}
