/* Finds the stored names that a run of words is a part of: "Lopez" for "Maria Lopez". */
#include "base/array.h"
#include "catalog/people.h"
#include "catalog/values/categories.h"
#include "english/names.h"
#include "english/words.h"
#include "link/mentions.h"

#define MAX_PART_WORDS 4
#define MAX_TABLES_SEARCHED 200
#define LEAST_LETTERS 4 /* for a part that only the index is asked about */
#define COST_PART 2

typedef struct {
    const Registry *registry;
    const Utterance *utterance;
    guint start, end;
    List found;
} PartFinder;

/* Whether the index lists all the column's values among its commonest. */
static gboolean
has_few_names(const ValueIndex *index, const Column *column)
{
    g_autoptr(GArray) names = values_commonest(index, column);
    ColumnSample sample;
    return values_sample(index, column, &sample) && sample.complete && sample.distinct == names->len;
}

/* "Wholesale customers" are not the one called "Acme Wholesale", nor is "revenue from Canada" Air Canada's.
 */
static gboolean
stands_as_name(const PartFinder *finder, const Column *column)
{
    const Utterance *utterance = finder->utterance;
    const char *next = utterance_word(utterance, finder->end);
    g_autofree char *singular = word_singular(next);
    if (!g_str_equal(next, singular) && name_ends_in(column->table->name, singular))
        return FALSE;
    if (finder->start > 0 && name_ends_in(column->table->name, utterance_word(utterance, finder->start - 1)))
        return TRUE;
    /* In a short list of kinds, "dairy" is "Dairy Products". */
    if (name_ends_in(column->table->name, "category|type|genre|kind|stage|status|plan") &&
        has_few_names(finder->registry->values, column))
        return TRUE;
    /* "Payers" are hardly the campaign "Lookalike Payers". */
    const Word *first = &utterance->words[finder->start];
    if (!first->is_capitalized && finder->end == finder->start + 1 && !table_holds_people(column->table) &&
        g_str_has_suffix(first->folded, "ers"))
        return FALSE;
    if (utterance_has(utterance, finder->start - 1, "in") ||
        category_is_well_known(mention_phrase(utterance, finder->start, finder->end)))
        return FALSE;
    return utterance->words[finder->start].is_capitalized || utterance_has(utterance, finder->end, "'s") ||
           utterance_has(utterance, finder->start - 1, "of|for|from|by|to|did|does|has|named|called") ||
           has_few_names(finder->registry->values, column);
}

static int
compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* One name is taken, unless there may be others; several are a guess, to be asked about. */
static void
add_names(PartFinder *finder, const Column *column, GPtrArray *names, gboolean may_have_more)
{
    if (names->len == 0)
        return;
    Arena *arena = finder->utterance->arena;
    g_ptr_array_sort(names, compare_texts);
    Mention mention = { MENTION_VALUE,
                        finder->start,
                        finder->end,
                        COST_PART,
                        column->table,
                        column,
                        .values = list_concat(arena, (List){ (gconstpointer *)names->pdata, names->len },
                                              (List){ 0 }),
                        .score = VALUE_SCORE_PLURAL,
                        .is_guess = names->len > 1 || may_have_more || !stands_as_name(finder, column),
                        .may_have_more = may_have_more };
    finder->found = list_append(arena, finder->found, arena_copy(arena, &mention));
}

static void
add_looked_up(PartFinder *finder, const LookedUp *looked_up, const char *part)
{
    const GArray *found = looked_up_names_with(looked_up, part);
    if (found == NULL)
        return;
    const ValueMatch *matches = (const ValueMatch *)found->data;
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    for (guint i = 0; i < found->len; i++)
        array_add_once(columns, matches[i].column);
    FOR_EACH (const Column, column, columns) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        for (guint i = 0; i < found->len; i++) {
            if (matches[i].column == column)
                g_ptr_array_add(names, (gpointer)matches[i].value);
        }
        add_names(finder, column, names, array_has(looked_up_unfinished(looked_up), column->table));
    }
}

/* With no look-up, only short lists of names are searched. "Maria Berg" is no way to say "Maria Lopez". */
static void
add_indexed(PartFinder *finder, const char *part)
{
    const Utterance *utterance = finder->utterance;
    const GPtrArray *tables = finder->registry->schema->tables;
    if (strlen(part) < LEAST_LETTERS ||
        (finder->start > 0 && utterance->words[finder->start - 1].is_capitalized) ||
        (finder->end < utterance->count && utterance->words[finder->end].is_capitalized))
        return;
    for (guint i = 0; i < MIN(tables->len, MAX_TABLES_SEARCHED); i++) {
        const Column *label = table_column_with_role(tables->pdata[i], ROLE_LABEL);
        if (label == NULL || !has_few_names(finder->registry->values, label))
            continue;
        g_autoptr(GArray) all = values_commonest(finder->registry->values, label);
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        for (guint k = 0; k < all->len; k++) {
            if (name_has_all_words(g_array_index(all, ValueCount, k).value, part))
                g_ptr_array_add(names, (gpointer)g_array_index(all, ValueCount, k).value);
        }
        add_names(finder, label, names, FALSE);
    }
}

List
mentions_of_name_parts(const Registry *registry, const Utterance *utterance, guint at)
{
    PartFinder finder = { registry, utterance };
    const LookedUp *looked_up = values_looked_up(registry->values);
    for (finder.start = at - MIN(at, MAX_PART_WORDS - 1); finder.start <= at; finder.start++) {
        for (finder.end = at + 1; finder.end <= MIN(utterance->count, finder.start + MAX_PART_WORDS);
             finder.end++) {
            if (looked_up != NULL)
                add_looked_up(&finder, looked_up, mention_phrase(utterance, finder.start, finder.end));
            else if (finder.start == at && finder.end <= at + 2 &&
                     utterance->words[finder.end - 1].kind == WORD_PLAIN)
                add_indexed(&finder, mention_phrase(utterance, finder.start, finder.end));
        }
    }
    return finder.found;
}
