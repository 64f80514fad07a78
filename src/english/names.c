#include "english/names.h"

#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "english/words.h"

static const char uncounted[] =
    "staff|personnel|faculty|data|info|information|equipment|feedback|inventory|stock|"
    "spending|funding|marketing|attendance|history|aircraft|media|news|series|species|made|paid|sent|sold";

char *
name_in_words(const char *name)
{
    g_autoptr(GPtrArray) words = words_split(name);
    if (words->len == 0 || !g_str_is_ascii(name))
        return g_strdelimit(g_strdup(name), "_", ' ');
    g_ptr_array_add(words, NULL);
    return g_strjoinv(" ", (char **)words->pdata);
}

static gboolean
takes_plural(const char *name)
{
    g_autoptr(GPtrArray) words = words_split(name);
    if (words->len == 0 || !g_str_is_ascii(name))
        return FALSE;
    const char *last = words->pdata[words->len - 1];
    gboolean participle = g_str_has_suffix(last, "ed") && !g_str_has_suffix(last, "eed") && words->len > 1;
    if (participle || !g_ascii_isalpha(*last) || word_is_filler(last) ||
        g_ptr_array_find_with_equal_func(words, "of", g_str_equal, NULL) || words_have(uncounted, last))
        return FALSE;
    g_autofree char *singular = word_singular(last);
    return g_str_equal(last, singular);
}

char *
name_in_plural(const char *name)
{
    g_autofree char *words = name_in_words(name);
    if (!takes_plural(name))
        return g_steal_pointer(&words);
    int length = (int)strlen(words);
    if (length > 1 && words[length - 1] == 'y' && strchr("aeiou", words[length - 2]) == NULL)
        return g_strdup_printf("%.*sies", length - 1, words);
    gboolean hisses = strchr("sx", words[length - 1]) != NULL || g_str_has_suffix(words, "ch") ||
                      g_str_has_suffix(words, "sh");
    return g_strconcat(words, hisses ? "es" : "s", NULL);
}

static gboolean
is_among(const char *word, const char *words)
{
    g_autofree char *singular = word_singular(word_expand(word) != NULL ? word_expand(word) : word);
    return words_have(words, singular);
}

gboolean
name_has_word(const char *name, const char *words)
{
    g_autoptr(GPtrArray) own = words_split(name);
    FOR_EACH (char, word, own)
        if (is_among(word, words))
            return TRUE;
    return FALSE;
}

gboolean
name_ends_in(const char *name, const char *words)
{
    g_autoptr(GPtrArray) own = words_split(name);
    return own->len > 0 && is_among(own->pdata[own->len - 1], words);
}

char *
name_in_singular(const char *name)
{
    g_autofree char *words = name_in_words(name);
    const char *space = strrchr(words, ' ');
    const char *last = space != NULL ? space + 1 : words;
    g_autofree char *singular = word_singular(last);
    return g_strdup_printf("%.*s%s", (int)(last - words), words, singular);
}

char *
name_without_id(const char *name)
{
    char *words = name_in_words(name);
    char *space = strrchr(words, ' ');
    if (space != NULL && words_have("id|key|fk|code|no|number|uuid", space + 1))
        *space = '\0';
    return words;
}

gboolean
name_has_all_words(const char *name, const char *part)
{
    /* Folded first, or "McKay" would be two words and "mckay" one. */
    g_autofree char *folded_name = text_fold(name);
    g_autofree char *folded_part = text_fold(part);
    g_autoptr(GPtrArray) own = words_split(folded_name);
    g_autoptr(GPtrArray) sought = words_split(folded_part);
    FOR_EACH (const char, word, sought) {
        if (!g_ptr_array_find_with_equal_func(own, word, g_str_equal, NULL))
            return FALSE;
    }
    return sought->len > 0;
}
