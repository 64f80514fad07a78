#include <string.h>

#include "base/text.h"
#include "catalog/values/format.h"
#include "catalog/values/spelling.h"
#include "english/words.h"

/* Fuller buckets are skipped: they hold what many values share, and a value's other buckets still find it. */
#define MAX_BUCKET_MEMBERS 20000
#define MAX_COMPARISONS 2000
#define MAX_VISIBILITY_CHECKS 12 /* matches of one phrase that the database is asked about */

typedef struct {
    const ValueIndex *index;
    GArray *matches;
    GHashTable *seen; /* keys, plus 1 */
} ValueLookup;

static void
add_values(const ValueLookup *search, guint32 key, double score)
{
    const IndexFile *file = &search->index->file;
    for (guint32 i = file->key_values[key]; i < file->key_values[key + 1]; i++) {
        ValueMatch match = { search->index->columns[file->values[i].column],
                             file->texts + file->values[i].text, score };
        if (match.column != NULL)
            g_array_append_val(search->matches, match);
    }
}

static gboolean
first_sight(const ValueLookup *search, guint32 key)
{
    return search->seen == NULL || g_hash_table_add(search->seen, GUINT_TO_POINTER(key + 1));
}

static void
find_text(const ValueLookup *search, const char *folded, double score)
{
    guint32 key = dictionary_find(&search->index->file.keys, folded, strlen(folded));
    if (key != DICTIONARY_ABSENT && first_sight(search, key))
        add_values(search, key, score);
}

/* The phrase with its last word in the singular, or in the plural. */
static void
find_other_number(const ValueLookup *search, const char *folded)
{
    static const struct {
        gsize dropped;
        const char *added;
    } plurals[] = {
        { 0, "" }, { 0, "s" }, { 0, "es" }, { 1, "ies" }, { 1, "ves" }, { 2, "ves" }, { 2, "en" }
    };

    const char *space = strrchr(folded, ' ');
    gsize start = space == NULL ? 0 : space + 1 - folded;
    g_autofree char *singular = word_singular(folded + start);
    gsize length = strlen(singular);
    g_autoptr(GString) form = g_string_new(folded);
    for (gsize i = 0; length > 2 && i < G_N_ELEMENTS(plurals); i++) {
        g_string_truncate(form, start);
        g_string_append_len(form, singular, (gssize)(length - plurals[i].dropped));
        g_string_append(form, plurals[i].added);
        if (!values_may_hold(search->index, form->str, form->len))
            continue;
        g_autofree char *its_singular = word_singular(form->str + start);
        if (g_str_equal(its_singular, singular))
            find_text(search, form->str, VALUE_SCORE_PLURAL);
    }
}

static int
compare_sizes(gconstpointer a, gconstpointer b)
{
    const guint32 *first = *(const guint32 *const *)a;
    const guint32 *second = *(const guint32 *const *)b;
    return (int)(first[1] - first[0]) - (int)(second[1] - second[0]);
}

static void
find_misspelt(const ValueLookup *search, const char *folded)
{
    const IndexFile *file = &search->index->file;
    Spelling sought;
    spelling_init(&sought, folded);
    guint32 signatures[SPELLING_MAX_SIGNATURES];
    const guint32 *buckets[SPELLING_MAX_SIGNATURES];
    guint count = spelling_sought_signatures(&sought, signatures);
    for (guint i = 0; i < count; i++)
        buckets[i] = &file->buckets[signatures[i] % file->header->bucket_count];
    qsort(buckets, count, sizeof *buckets, compare_sizes);

    guint comparisons = 0;
    for (guint i = 0; i < count && buckets[i][1] - buckets[i][0] <= MAX_BUCKET_MEMBERS; i++) {
        for (guint32 member = buckets[i][0]; member < buckets[i][1]; member++) {
            guint32 key = file->members[member];
            if (!spelling_may_match(&sought, file->key_sketches[key]) || !first_sight(search, key))
                continue;
            double score = spelling_score(&sought, dictionary_text(&file->keys, key));
            if (score > 0)
                add_values(search, key, score);
            if (++comparisons == MAX_COMPARISONS)
                return;
        }
    }
}

/* Ties go by place in the file, so that the order does not depend on the buckets. */
static int
compare_matches(gconstpointer a, gconstpointer b)
{
    const ValueMatch *first = a;
    const ValueMatch *second = b;
    if (first->score != second->score)
        return first->score > second->score ? -1 : 1;
    return (first->value > second->value) - (first->value < second->value);
}

static void
drop_unseen(const ValueIndex *index, GArray *matches)
{
    guint kept = 0;
    for (guint i = 0, asked = 0; i < matches->len; i++) {
        ValueMatch match = g_array_index(matches, ValueMatch, i);
        if (!table_hides_rows(match.column->table) ||
            (index->visibility != NULL && asked++ < MAX_VISIBILITY_CHECKS &&
             value_is_visible(index->visibility, match.column, match.value)))
            g_array_index(matches, ValueMatch, kept++) = match;
    }
    g_array_set_size(matches, kept);
}

void
value_matches_add(GArray *matches, ValueMatch match)
{
    for (guint i = 0; i < matches->len; i++) {
        const ValueMatch *known = &g_array_index(matches, ValueMatch, i);
        if (known->column == match.column && g_str_equal(known->value, match.value))
            return;
    }
    g_array_append_val(matches, match);
}

/* They were found with the user's own rights, so none is unseen. */
static void
add_looked_up(const ValueIndex *index, const char *phrase, GArray *matches)
{
    const GArray *found = looked_up_values(index->looked_up, phrase);
    for (guint i = 0; found != NULL && i < found->len; i++)
        value_matches_add(matches, g_array_index(found, ValueMatch, i));
    if (found != NULL)
        g_array_sort(matches, compare_matches);
}

GArray *
values_find(const ValueIndex *index, const char *phrase, ValueSearch reach)
{
    ValueLookup search = { index, g_array_new(FALSE, FALSE, sizeof(ValueMatch)), NULL };
    if (index == NULL)
        return search.matches;
    g_autofree char *folded = text_fold(phrase);
    g_autoptr(GHashTable) seen = search.seen = reach == VALUES_SIMILAR ? g_hash_table_new(NULL, NULL) : NULL;
    find_text(&search, folded, VALUE_SCORE_SAME);
    if (reach == VALUES_SIMILAR && g_utf8_strlen(folded, -1) <= VALUE_MAX_CHARS) {
        find_other_number(&search, folded);
        find_misspelt(&search, folded);
        g_array_sort(search.matches, compare_matches);
    }
    drop_unseen(index, search.matches);
    add_looked_up(index, phrase, search.matches);
    return search.matches;
}

gboolean
values_may_hold(const ValueIndex *index, const char *folded, gsize length)
{
    return index != NULL && dictionary_find(&index->file.keys, folded, length) != DICTIONARY_ABSENT;
}
