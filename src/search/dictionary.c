#include "search/dictionary.h"

#include <sodium.h>
#include <string.h>

G_STATIC_ASSERT(DICTIONARY_SEED_BYTES == crypto_shorthash_KEYBYTES);

/* The slot that holds the text, or the empty one where it belongs. */
static guint32 *
find_slot(const Dictionary *dictionary, const char *text, gsize length)
{
    guint64 hash = 0;
    crypto_shorthash((guchar *)&hash, (const guchar *)text, length, dictionary->seed);
    for (;; hash++) {
        guint32 *slot = &dictionary->slots[hash & (dictionary->slot_count - 1)];
        if (*slot == 0 || (dictionary_length(dictionary, *slot - 1) == length &&
                           memcmp(dictionary_text(dictionary, *slot - 1), text, length) == 0))
            return slot;
    }
}

static void
resize(Dictionary *dictionary, guint32 slot_count)
{
    g_free(dictionary->slots);
    dictionary->slot_count = slot_count;
    dictionary->slots = g_new0(guint32, slot_count);
    dictionary->starts = g_renew(guint32, dictionary->starts, slot_count / 2 + 1);
    for (guint32 i = 0; i < dictionary->count; i++)
        *find_slot(dictionary, dictionary_text(dictionary, i), dictionary_length(dictionary, i)) = i + 1;
}

void
dictionary_init(Dictionary *dictionary)
{
    *dictionary = (Dictionary){ 0 };
    randombytes_buf(dictionary->seed, sizeof dictionary->seed);
    resize(dictionary, 32);
    dictionary->starts[0] = 0;
}

void
dictionary_clear(Dictionary *dictionary)
{
    g_free(dictionary->slots);
    g_free(dictionary->starts);
    g_free(dictionary->texts);
}

guint32
dictionary_find(const Dictionary *dictionary, const char *text, gsize length)
{
    guint32 slot = *find_slot(dictionary, text, length);
    return slot == 0 ? DICTIONARY_ABSENT : slot - 1;
}

guint32
dictionary_add(Dictionary *dictionary, const char *text, gsize length)
{
    if (dictionary->count == dictionary->slot_count / 2)
        resize(dictionary, 2 * dictionary->slot_count);
    guint32 *slot = find_slot(dictionary, text, length);
    if (*slot != 0)
        return *slot - 1;

    gsize start = dictionary->starts[dictionary->count];
    gsize end = start + length + 1;
    if (end > dictionary->text_room) {
        dictionary->text_room = 2 * end;
        dictionary->texts = g_realloc(dictionary->texts, dictionary->text_room);
    }
    memcpy(dictionary->texts + start, text, length);
    dictionary->texts[end - 1] = '\0';
    *slot = ++dictionary->count;
    dictionary->starts[dictionary->count] = (guint32)end;
    return *slot - 1;
}
