#include "search/bm25.h"

#include <math.h>
#include <string.h>

#include "base/array.h"
#include "english/words.h"
#include "search/dictionary.h"

/* The customary k1 and b. */
#define SATURATION 1.2F
#define LENGTH_EFFECT 0.75F

typedef struct {
    guint32 text;
    guint32 occurrences;
} Posting;

struct Bm25 {
    Dictionary stems;
    GPtrArray *postings; /* for each stem, a GArray of Posting */
    GArray *lengths;     /* guint32, for each text */
    gsize total_length;
};

Bm25 *
bm25_new(void)
{
    Bm25 *index = g_new0(Bm25, 1);
    dictionary_init(&index->stems);
    index->postings = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    index->lengths = g_array_new(FALSE, FALSE, sizeof(guint32));
    return index;
}

void
bm25_free(Bm25 *index)
{
    dictionary_clear(&index->stems);
    g_ptr_array_unref(index->postings);
    g_array_unref(index->lengths);
    g_free(index);
}

GPtrArray *
bm25_stems(const char *text)
{
    g_autoptr(GPtrArray) words = words_split(text);
    GPtrArray *stems = g_ptr_array_new_full(words->len, g_free);
    FOR_EACH (const char, word, words) {
        if (!word_is_filler(word))
            g_ptr_array_add(stems, word_stem(word));
    }
    return stems;
}

void
bm25_add(Bm25 *index, const char *text)
{
    g_autoptr(GPtrArray) stems = bm25_stems(text);
    Posting first = { index->lengths->len, 1 };
    FOR_EACH (const char, stem, stems) {
        guint32 number = dictionary_add(&index->stems, stem, strlen(stem));
        if (number == index->postings->len)
            g_ptr_array_add(index->postings, g_array_new(FALSE, FALSE, sizeof(Posting)));
        GArray *postings = g_ptr_array_index(index->postings, number);
        if (postings->len > 0 && g_array_index(postings, Posting, postings->len - 1).text == first.text)
            g_array_index(postings, Posting, postings->len - 1).occurrences++;
        else
            g_array_append_val(postings, first);
    }
    g_array_append_val(index->lengths, stems->len);
    index->total_length += stems->len;
}

static void
add_scores(const Bm25 *index, const GArray *postings, float *scores)
{
    float texts = index->lengths->len;
    float rarity = logf(1 + (texts - postings->len + 0.5F) / (postings->len + 0.5F));
    for (guint i = 0; i < postings->len; i++) {
        Posting posting = g_array_index(postings, Posting, i);
        float length = g_array_index(index->lengths, guint32, posting.text) * texts / index->total_length;
        scores[posting.text] +=
            rarity * posting.occurrences * (SATURATION + 1) /
            (posting.occurrences + SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * length));
    }
}

GArray *
bm25_search(const Bm25 *index, const GPtrArray *stems, gsize most)
{
    g_autofree float *scores = g_new0(float, index->lengths->len);
    FOR_EACH (const char, stem, stems) {
        guint32 number = dictionary_find(&index->stems, stem, strlen(stem));
        if (number != DICTIONARY_ABSENT)
            add_scores(index, g_ptr_array_index(index->postings, number), scores);
    }
    return ranking_of_scores(scores, index->lengths->len, most);
}
