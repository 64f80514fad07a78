#include "web/answer/sorting.h"

#include "base/text.h"

#define LARGEST_EXPONENT 1000000000

/* In rising order. NaN is text, and so follows Infinity, as it does in PostgreSQL. */
typedef enum { RANK_MINUS_INFINITY, RANK_NEGATIVE, RANK_ZERO, RANK_POSITIVE, RANK_TEXT, RANK_NULL } Rank;

/* A number is 0.`text` times ten to the `exponent`, with no zero at either end of the text. */
typedef struct {
    json_object *row;
    Rank rank;
    gint64 exponent;
    char *text;
} Key;

static void
read_number(const char *number, Key *key)
{
    GString *digits = g_string_new(NULL);
    gboolean in_fraction = FALSE;
    const char *at = number + strspn(number, "+-");
    for (; g_ascii_isdigit(*at) || *at == '.'; at++) {
        if (*at == '.') {
            in_fraction = TRUE;
        } else if (*at == '0' && digits->len == 0) {
            key->exponent -= in_fraction;
        } else {
            g_string_append_c(digits, *at);
            key->exponent += !in_fraction;
        }
    }
    gint64 written = *at == '\0' ? 0 : g_ascii_strtoll(at + 1, NULL, 10);
    key->exponent += CLAMP(written, -LARGEST_EXPONENT, LARGEST_EXPONENT);
    while (digits->len > 0 && digits->str[digits->len - 1] == '0')
        g_string_truncate(digits, digits->len - 1);

    key->rank = digits->len == 0 ? RANK_ZERO : *number == '-' ? RANK_NEGATIVE : RANK_POSITIVE;
    key->text = g_string_free(digits, FALSE);
}

static Key
key_of(json_object *row, gsize column, gboolean numeric)
{
    const char *text = json_object_get_string(json_at(row, column));
    Key key = { .row = row, .rank = RANK_TEXT };
    if (text == NULL)
        key.rank = RANK_NULL;
    else if (numeric && g_str_equal(text, "-Infinity"))
        key.rank = RANK_MINUS_INFINITY;
    else if (numeric && text_is_number(text))
        read_number(text, &key);
    else
        key.text = text_fold(text);
    return key;
}

static int
compare_rising(const Key *a, const Key *b)
{
    if (a->rank != b->rank || a->rank == RANK_ZERO)
        return (int)a->rank - (int)b->rank;
    int order = a->exponent == b->exponent ? g_strcmp0(a->text, b->text) : a->exponent < b->exponent ? -1 : 1;
    return a->rank == RANK_NEGATIVE ? -order : order;
}

static int
compare_keys(gconstpointer first, gconstpointer second, gpointer descending)
{
    const Key *a = first;
    const Key *b = second;
    gboolean reversed = *(gboolean *)descending && a->rank != RANK_NULL && b->rank != RANK_NULL;
    return reversed ? compare_rising(b, a) : compare_rising(a, b);
}

json_object *
sorted_json_rows(json_object *rows, gsize column, gboolean numeric, gboolean descending)
{
    gsize count = json_length(rows);
    g_autofree Key *keys = g_new(Key, count);
    for (gsize i = 0; i < count; i++)
        keys[i] = key_of(json_at(rows, i), column, numeric);
    g_qsort_with_data(keys, (int)count, sizeof *keys, compare_keys, &descending);

    json_object *sorted = json_object_new_array();
    for (gsize i = 0; i < count; i++) {
        json_object_array_add(sorted, json_object_get(keys[i].row));
        g_free(keys[i].text);
    }
    return sorted;
}
