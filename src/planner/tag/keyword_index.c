#include <pthread.h>

#include "base/text.h"
#include "planner/tag/keywords.h"

#define LEAST_MISSPELT 6

static GHashTable *by_phrase; /* to a GPtrArray */

static GPtrArray *
entries_of(const char *phrase)
{
    GPtrArray *entries = g_hash_table_lookup(by_phrase, phrase);
    if (entries == NULL)
        g_hash_table_insert(by_phrase, g_strdup(phrase), entries = g_ptr_array_new());
    return entries;
}

static void
build_index(void)
{
    by_phrase = g_hash_table_new(g_str_hash, g_str_equal);
    for (const Keyword *keyword = keyword_table; keyword->phrases != NULL; keyword++) {
        g_auto(GStrv) phrases = g_strsplit(keyword->phrases, "|", -1);
        for (GStrv phrase = phrases; *phrase != NULL; phrase++) {
            g_ptr_array_add(entries_of(*phrase), (gpointer)keyword);
            for (char *space; (space = strrchr(*phrase, ' ')) != NULL; entries_of(*phrase))
                *space = '\0';
        }
    }
}

const GPtrArray *
keywords_of(const char *phrase)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_index);
    return g_hash_table_lookup(by_phrase, phrase);
}

/* Verbs are left out: one that is a letter away from another is too often a word of its own. */
const char *
keyword_correct(const char *word)
{
    const char *found = NULL;
    gsize length = strlen(word);
    for (gsize i = 1; length >= 4 && i + 1 < length; i++) {
        g_autofree char *swapped = g_strdup(word);
        swapped[i] = word[i + 1];
        swapped[i + 1] = word[i];
        const GPtrArray *same = keywords_of(swapped);
        if (same != NULL && same->len > 0 && ((const Keyword *)same->pdata[0])->kind != ITEM_VERB &&
            g_hash_table_lookup_extended(by_phrase, swapped, (gpointer *)&found, NULL))
            return found;
    }
    GHashTableIter iterator;
    keywords_of("");
    g_hash_table_iter_init(&iterator, by_phrase);
    const char *known = NULL;
    const GPtrArray *entries = NULL;
    while (length >= LEAST_MISSPELT &&
           g_hash_table_iter_next(&iterator, (gpointer *)&known, (gpointer *)&entries)) {
        if (known[0] != word[0] || strlen(known) + 1 - length > 2 || entries->len == 0 ||
            ((const Keyword *)entries->pdata[0])->kind < ITEM_AGGREGATE || text_distance(known, word) != 1)
            continue;
        if (found != NULL)
            return NULL;
        found = known;
    }
    return found;
}
