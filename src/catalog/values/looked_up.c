#include "catalog/values/looked_up.h"

#include "base/array.h"
#include "base/text.h"
#include "catalog/values/values.h"

struct LookedUp {
    GStringChunk *texts;
    GHashTable *by_value; /* a folded text → a GArray of ValueMatch */
    GHashTable *by_part;  /* likewise */
    GPtrArray *unfinished;
};

LookedUp *
looked_up_new(void)
{
    LookedUp *found = g_new(LookedUp, 1);
    *found =
        (LookedUp){ g_string_chunk_new(256),
                    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
                    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
                    g_ptr_array_new() };
    return found;
}

void
looked_up_free(LookedUp *found)
{
    g_string_chunk_free(found->texts);
    g_hash_table_unref(found->by_value);
    g_hash_table_unref(found->by_part);
    g_ptr_array_unref(found->unfinished);
    g_free(found);
}

static GArray *
matches_under(GHashTable *table, const char *text)
{
    g_autofree char *folded = text_fold(text);
    return g_hash_table_lookup(table, folded);
}

static void
file_under(GHashTable *table, const char *text, ValueMatch match)
{
    GArray *matches = matches_under(table, text);
    if (matches == NULL) {
        matches = g_array_new(FALSE, FALSE, sizeof(ValueMatch));
        g_hash_table_insert(table, text_fold(text), matches);
    }
    value_matches_add(matches, match);
}

void
looked_up_add(LookedUp *found, const Column *column, const char *value, const char *part)
{
    ValueMatch match = { column, g_string_chunk_insert_const(found->texts, value), VALUE_SCORE_SAME };
    file_under(found->by_value, value, match);
    if (part != NULL)
        file_under(found->by_part, part, match);
}

void
looked_up_add_unfinished(LookedUp *found, const Table *table)
{
    array_add_once(found->unfinished, table);
}

const GArray *
looked_up_values(const LookedUp *found, const char *phrase)
{
    return found != NULL ? matches_under(found->by_value, phrase) : NULL;
}

const GArray *
looked_up_names_with(const LookedUp *found, const char *part)
{
    return found != NULL ? matches_under(found->by_part, part) : NULL;
}

const GPtrArray *
looked_up_unfinished(const LookedUp *found)
{
    return found->unfinished;
}
