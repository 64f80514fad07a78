/* Tells an item that documents the value "hidden", as of a review's status, from one that hides something. */
#include "base/regex.h"
#include "knowledge/notes/reader.h"
#include "knowledge/phrases.h"

/* How far to look for the other items of a list, so that a long one takes no quadratic time. */
#define MOST_NEIGHBOURS 50

static Regex word_gaps = REGEX("[\\s,;]+");

/* What surrounds the item. */
typedef struct {
    gboolean has_state;    /* another item is a word such as "published" */
    gboolean has_value;    /* another item may be a value */
    gboolean is_announced; /* the line before the list speaks of values */
} ListContext;

static gboolean
names_something(const NotesReader *reader, const char *name)
{
    if (reader->table != NULL && names_find_column(reader->table, name) != NULL)
        return TRUE;
    return names_find_table(reader->schema, name) != NULL;
}

static void
note_sibling(const NotesReader *reader, const Block *block, ListContext *context)
{
    static Regex state =
        REGEX("^\\W*(?:visible|shown|published|unpublished|public|listed|unlisted|live|active|draft|"
              "pending|approved|rejected|flagged|archived|deleted|removed)\\W*$");
    static Regex attribute =
        REGEX("^(?:roles?|type|description|meaning|also called|synonyms?|notes?|owner|label|"
              "searchable|vector|timestamp|references\\b.*)$|\\s.*\\s");
    g_autofree char *meaning = NULL;
    g_autofree char *name = phrases_split_entry(block->text, &meaning);
    if (names_something(reader, name))
        return;
    context->has_state |= regex_matches(&state, name);
    context->has_value |= !regex_matches(&attribute, name);
}

static gboolean
is_within_list(const Block *block, const Block *item)
{
    return block->kind != BLOCK_HEADING && block->level >= item->level;
}

/* The index of the first Block of the list that has the item at `at`. */
static guint
list_start(const GPtrArray *blocks, guint at)
{
    guint first = at;
    while (first > 0 && at - first < MOST_NEIGHBOURS &&
           is_within_list(blocks->pdata[first - 1], blocks->pdata[at]))
        first--;
    return first;
}

static ListContext
read_context(const NotesReader *reader, const GPtrArray *blocks, guint at)
{
    static Regex announces =
        REGEX("\\b(?:status(?:es)?|states?|values|one of|either|can be|may be|visibility)\\b");
    const Block *const *all = (const Block *const *)blocks->pdata;
    guint first = list_start(blocks, at);
    ListContext context = { .is_announced = first > 0 && regex_matches(&announces, all[first - 1]->text) };
    for (guint i = first; i < MIN(blocks->len, at + MOST_NEIGHBOURS) && is_within_list(all[i], all[at]);
         i++) {
        if (i != at && all[i]->kind == BLOCK_ITEM && all[i]->level == all[at]->level)
            note_sibling(reader, all[i], &context);
    }
    return context;
}

/* "yes", or names, as in "hidden: salary, ssn" and "hidden: staff.salary". */
static gboolean
is_rule(const NotesReader *reader, GStrv words)
{
    static Regex rule = REGEX("^(?:yes|true)\\W*$|\\w\\.\\w");
    static Regex full_stop = REGEX("\\.$");
    if (words[0] == NULL)
        return FALSE;
    g_autofree char *first = regex_replace(&full_stop, words[0], "");
    return regex_matches(&rule, first) || names_something(reader, first);
}

static gboolean
is_value_hidden(const NotesReader *reader, const GPtrArray *blocks, guint at)
{
    static Regex separator = REGEX("^[-:—–=\\s]+");
    static Regex prose = REGEX("^[^\\s,_]+ (?!and )[^\\s,_]+ \\S");
    const Block *block = blocks->pdata[at];
    if (block->kind != BLOCK_ITEM ||
        g_ascii_tolower(block->text[strcspn(block->text, G_CSET_a_2_z G_CSET_A_2_Z)]) != 'h')
        return FALSE;
    g_autofree char *rest = NULL;
    g_autofree char *name = phrases_split_entry(block->text, &rest);
    if (!hidden_is_all_of(name) || (block->level == 1 && names_something(reader, name)))
        return FALSE;
    g_autofree char *plain = phrases_plain(rest != NULL ? rest : "");
    g_autofree char *meaning = regex_replace(&separator, plain, "");
    g_auto(GStrv) words = regex_split(&word_gaps, meaning);
    if (is_rule(reader, words))
        return FALSE;
    ListContext context = read_context(reader, blocks, at);
    gboolean is_prose = regex_matches(&prose, meaning);
    return context.has_state || (context.is_announced && (context.has_value || is_prose)) ||
           (is_prose && reader->section == SECTION_TITLE);
}

/* The other values of such a list are no misspelt columns either. */
gboolean
item_documents_value(const NotesReader *reader, const GPtrArray *blocks, guint at)
{
    static Regex hidden = REGEX("\\bhidden\\b");
    const Block *const *all = (const Block *const *)blocks->pdata;
    if (all[at]->kind != BLOCK_ITEM)
        return FALSE;
    if (is_value_hidden(reader, blocks, at))
        return TRUE;
    gboolean is_beside = FALSE;
    guint end = MIN(blocks->len, at + MOST_NEIGHBOURS);
    for (guint i = list_start(blocks, at); !is_beside && i < end && is_within_list(all[i], all[at]); i++)
        is_beside = all[i]->level == all[at]->level && is_value_hidden(reader, blocks, i);
    if (!is_beside)
        return FALSE;
    ListContext own = { 0 };
    note_sibling(reader, all[at], &own);
    g_autofree char *normal = hidden_normalize(all[at]->text);
    return own.has_value && !regex_matches(&hidden, normal);
}
