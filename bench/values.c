/* The value index with a million distinct values: its size, its build time, and lookups with one typo. */
#include <stdio.h>
#include <string.h>

#include "catalog/values/format.h"
#include "scratch.h"

#define LOOKUPS 2000

typedef struct {
    const char *title;
    const char *table;
    guint count;
    guint vocabulary;
    int least_words, most_words; /* 1 and 1: all words are equally likely */
} Kind;

static const Kind kinds[] = {
    { "200,000 of one word", "places", 200000, 400000, 1, 1 },
    { "500,000 of two words", "people", 500000, 30000, 2, 2 },
    { "300,000 of three to five", "products", 300000, 3000, 3, 5 },
};

static GPtrArray *
make_values(GRand *random, const Kind *kind, GHashTable *taken)
{
    g_autoptr(GPtrArray) words = scratch_words(random, kind->vocabulary);
    GPtrArray *values = g_ptr_array_new();
    for (guint next = 0; values->len < kind->count; next++) {
        GString *value =
            g_string_new(kind->most_words == 1 ? words->pdata[next] : scratch_pick(random, words));
        for (int more = g_rand_int_range(random, kind->least_words, kind->most_words + 1); more > 1; more--)
            g_string_append(g_string_append_c(value, ' '), scratch_pick(random, words));
        gboolean is_new = !g_hash_table_contains(taken, value->str);
        char *text = g_string_free(value, !is_new);
        if (is_new && g_hash_table_add(taken, text))
            g_ptr_array_add(values, text);
    }
    return values;
}

static void
append_table(GString *script, const Kind *kind, const GPtrArray *values)
{
    g_string_append_printf(script, "CREATE TABLE %s (name TEXT);", kind->table);
    for (guint i = 0; i < values->len; i++)
        g_string_append_printf(script, "INSERT INTO %s VALUES ('%s');", kind->table,
                               (char *)values->pdata[i]);
}

/* A letter added, dropped, changed or swapped with the next. */
static char *
misspell(GRand *random, const char *value)
{
    GString *text = g_string_new(value);
    int place = g_rand_int_range(random, 0, (int)text->len - 1);
    int kind = g_rand_int_range(random, 0, 4);
    if (kind > 0)
        g_string_erase(text, place, 1);
    if (kind == 3)
        g_string_insert_c(text, place + 1, value[place]);
    else if (kind != 1)
        g_string_insert_c(text, place, (char)g_rand_int_range(random, 'a', 'z' + 1));
    return g_string_free(text, FALSE);
}

static gboolean
has_value(const GArray *matches, const char *value)
{
    for (guint i = 0; i < matches->len; i++) {
        if (g_str_equal(g_array_index(matches, ValueMatch, i).value, value))
            return TRUE;
    }
    return FALSE;
}

static void
measure(GRand *random, const ValueIndex *index, const Kind *kind, const GPtrArray *values)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    guint found = 0;
    for (guint i = 0; i < LOOKUPS; i++) {
        const char *value = values->pdata[g_rand_int_range(random, 0, (int)values->len)];
        g_autofree char *misspelt = misspell(random, value);
        double start = scratch_processor_ms();
        g_autoptr(GArray) matches = values_find(index, misspelt, VALUES_SIMILAR);
        double ms = scratch_processor_ms() - start;
        g_array_append_val(times, ms);
        found += has_value(matches, value);
    }
    double start = scratch_processor_ms();
    for (guint i = 0; i < values->len; i++)
        g_array_unref(values_find(index, values->pdata[i], VALUES_SAME));
    double same_ms = (scratch_processor_ms() - start) / values->len;
    printf("| %s | %.1f%% | %.2f | %.2f | %.1f |\n", kind->title, 100.0 * found / LOOKUPS,
           scratch_percentile(times, 0.5), scratch_percentile(times, 0.95), 1000 * same_ms);
}

int
main(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GString) script = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_ptr_array_add(values, make_values(random, &kinds[i], taken));
        append_table(script, &kinds[i], values->pdata[i]);
    }

    g_autoptr(Scratch) scratch = scratch_new(script->str, "# Values");
    const ValueIndex *index = scratch->registry->values;
    printf("\n| Values in the index | MB | Building it, s |\n|---|---|---|\n| %u | %.0f | %.1f |\n",
           index->file.header->value_count, index_file_size(index->file.header) / 1e6,
           scratch->index_seconds);
    puts("\n| Values looked up | Found despite a typo | Median, ms | p95, ms | With no typo, µs "
         "|\n|---|---|---|---|---|");
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        measure(random, index, &kinds[i], values->pdata[i]);
    return 0;
}
