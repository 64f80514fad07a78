/* Finds the values that a few typed letters may be the start of. */
#include <string.h>

#include "catalog/values/format.h"

#define MAX_MATCHES 200
#define MAX_KEYS_TRIED 20000
#define MAX_VISIBILITY_CHECKS 8

typedef struct {
    const ValueIndex *index;
    ValueTest *is_wanted;
    GArray *matches;
    guint visibility_checks;
} PrefixSearch;

/* The key whose text has the byte at `offset`. */
static guint32
key_at(const Dictionary *keys, gsize offset)
{
    guint32 low = 0;
    for (guint32 high = keys->count; high - low > 1;) {
        guint32 middle = low + (high - low) / 2;
        *(keys->starts[middle] <= offset ? &low : &high) = middle;
    }
    return low;
}

static gboolean
may_show(PrefixSearch *search, const ValueMatch *match)
{
    if (match->column == NULL || !search->is_wanted(match->column, match->value))
        return FALSE;
    ValueVisibility *visibility = search->index->visibility;
    return !table_hides_rows(match->column->table) ||
           (visibility != NULL && search->visibility_checks++ < MAX_VISIBILITY_CHECKS &&
            value_is_visible(visibility, match->column, match->value));
}

static void
add_values(PrefixSearch *search, guint32 key)
{
    const IndexFile *file = &search->index->file;
    for (guint32 i = file->key_values[key];
         i < file->key_values[key + 1] && search->matches->len < MAX_MATCHES; i++) {
        ValueMatch match = { search->index->columns[file->values[i].column],
                             file->texts + file->values[i].text };
        if (may_show(search, &match))
            g_array_append_val(search->matches, match);
    }
}

GArray *
values_starting_with(const ValueIndex *index, const char *folded, ValueTest *is_wanted)
{
    PrefixSearch search = { index, is_wanted, g_array_new(FALSE, FALSE, sizeof(ValueMatch)) };
    if (index == NULL || *folded == '\0')
        return search.matches;
    /*
     * The keys lie end to end, those of small tables first, so one pass over them needs no index of its own.
     */
    const Dictionary *keys = &index->file.keys;
    const char *end = keys->texts + index->file.header->key_bytes;
    const char *at = keys->texts;
    for (guint tried = 0; tried < MAX_KEYS_TRIED && search.matches->len < MAX_MATCHES &&
                          (at = memmem(at, end - at, folded, strlen(folded))) != NULL;) {
        if (at > keys->texts && at[-1] != '\0' && at[-1] != ' ') {
            at++;
            continue;
        }
        add_values(&search, key_at(keys, at - keys->texts));
        at += strlen(at);
        tried++;
    }
    return search.matches;
}
