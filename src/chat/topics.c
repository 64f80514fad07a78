#include "chat/topics.h"

#include "base/array.h"
#include "english/words.h"

GPtrArray *
topics_of(const char *text)
{
    GPtrArray *topics = g_ptr_array_new_null_terminated(8, g_free, TRUE);
    g_autoptr(GPtrArray) words = words_split(text);
    FOR_EACH (const char, word, words) {
        /* "My" is kept, so that "my region" differs from "region". */
        if (!word_is_filler(word) || g_str_equal(word, "my"))
            g_ptr_array_add(topics, word_stem(word));
    }
    return topics;
}

guint
topics_shared(const GPtrArray *topics, const GPtrArray *others)
{
    guint shared = 0;
    FOR_EACH (const char, topic, topics)
        shared += array_has_text(others, topic);
    return shared;
}

char *
topics_join(const GPtrArray *topics)
{
    return g_strjoinv(" ", (GStrv)topics->pdata);
}
