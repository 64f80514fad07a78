#include "web/answer/sorting.h"

#include "base/text.h"
#include "present/decimal.h"

/* In rising order. NaN is text, and so follows Infinity, as it does in PostgreSQL. */
typedef enum { RANK_MINUS_INFINITY, RANK_NUMBER, RANK_TEXT, RANK_NULL } Rank;

typedef struct {
    gsize row;
    Rank rank;
    Decimal number;
    char *text;
} Key;

static Key
key_of(const Rows *rows, gsize row, guint column, const Format *format)
{
    const char *text = rows_cell(rows, row, column)->text;
    Key key = { row, text == NULL ? RANK_NULL : RANK_NUMBER };
    if (text == NULL)
        return key;
    gboolean numeric = value_type_is_number(rows->columns[column].type) || format_is_amount(format);
    int place = format->kind == FORMAT_PART
                    ? MAX(text_choice(text, month_names), text_choice(text, weekday_names))
                    : -1;
    if (place >= 0)
        decimal_of_double(place, &key.number);
    else if (numeric && g_str_equal(text, "-Infinity"))
        key.rank = RANK_MINUS_INFINITY;
    else if (!numeric || !decimal_read(text, &key.number))
        key = (Key){ row, RANK_TEXT, .text = text_fold(text) };
    return key;
}

static int
compare_rising(const Key *a, const Key *b)
{
    if (a->rank != b->rank)
        return (int)a->rank - (int)b->rank;
    return a->rank == RANK_NUMBER ? decimal_compare(&a->number, &b->number) : g_strcmp0(a->text, b->text);
}

static int
compare_keys(gconstpointer first, gconstpointer second, gpointer descending)
{
    const Key *a = first;
    const Key *b = second;
    gboolean reversed = *(gboolean *)descending && a->rank != RANK_NULL && b->rank != RANK_NULL;
    return reversed ? compare_rising(b, a) : compare_rising(a, b);
}

gsize *
sorted_rows(const Rows *rows, guint column, const Format *format, gboolean descending)
{
    gsize count = rows->row_count;
    g_autofree Key *keys = g_new(Key, count);
    for (gsize i = 0; i < count; i++)
        keys[i] = key_of(rows, i, column, format);
    g_qsort_with_data(keys, (int)count, sizeof *keys, compare_keys, &descending);

    gsize *sorted = g_new(gsize, count);
    for (gsize i = 0; i < count; i++) {
        sorted[i] = keys[i].row;
        g_free(keys[i].text);
    }
    return sorted;
}
