#include "pipeline/schema/names.h"

#include <math.h>
#include <string.h>

#include "base/array.h"
#include "english/words.h"

#define WEIGHT_TABLE 1.0F
#define WEIGHT_COLUMN 0.75F
#define WEIGHT_TABLE_PROSE 0.5F
#define WEIGHT_COLUMN_PROSE 0.4F
#define WEIGHT_PREFIX 0.4F

/* Shorter fillers and numbers are left out of names. Longer ones may be the point: "return_date". */
#define LEAST_MINOR_WORD 4

static void
add_word(NameIndex *index, const char *word, gboolean in_name)
{
    guint32 number = vocabulary_add(index->vocabulary, word, in_name);
    if (number == index->words->len) {
        LinkNameWord added = { g_array_new(FALSE, FALSE, sizeof(guint32)) };
        g_array_append_val(index->words, added);
    }
    GArray *names = g_array_index(index->words, LinkNameWord, number).names;
    guint32 name = index->names->len;
    if (names->len == 0 || g_array_index(names, guint32, names->len - 1) != name)
        g_array_append_val(names, name);
}

static void
add_name(NameIndex *index, LinkName name, const char *text)
{
    g_autoptr(GPtrArray) words = words_split(text);
    FOR_EACH (const char, word, words) {
        if (strlen(word) < LEAST_MINOR_WORD && (word_is_filler(word) || g_ascii_isdigit(word[0])))
            continue;
        add_word(index, word, TRUE);
        if (word_expand(word) != NULL)
            add_word(index, word_expand(word), TRUE);
    }
    name.mass = FLT_MIN; /* weigh_words() adds the rest */
    g_array_append_val(index->names, name);
}

static void
add_prose(NameIndex *index, LinkName name, const char *text)
{
    if (text == NULL)
        return;
    g_autoptr(GPtrArray) words = words_split(text);
    FOR_EACH (const char, word, words) {
        if (!word_is_filler(word))
            add_word(index, word, FALSE);
    }
    g_array_append_val(index->names, name);
}

gsize
name_prefix_length(const char *name)
{
    /* A single letter after it is a suffix, as in Salesforce's "Invoice__c". */
    const char *mark = g_strrstr_len(name, MAX((gssize)strlen(name) - 2, 0), "__");
    return mark == NULL ? 0 : mark - name;
}

static void
add_table(NameIndex *index, const Table *table, guint32 number)
{
    gsize prefix_length = name_prefix_length(table->name);
    g_autofree char *prefix = g_strndup(table->name, prefix_length);
    add_name(index, (LinkName){ number, NO_COLUMN, WEIGHT_TABLE }, table->name + prefix_length);
    FOR_EACH (const char, synonym, table->synonyms)
        add_name(index, (LinkName){ number, NO_COLUMN, WEIGHT_TABLE }, synonym);
    if (prefix_length > 0)
        add_name(index, (LinkName){ number, NO_COLUMN, WEIGHT_PREFIX }, prefix);
    if (table->needs_schema)
        add_name(index, (LinkName){ number, NO_COLUMN, WEIGHT_PREFIX }, table->schema);
    add_prose(index, (LinkName){ number, NO_COLUMN, WEIGHT_TABLE_PROSE }, table->description);
    g_hash_table_insert(index->numbers, (gpointer)table, GUINT_TO_POINTER(number));

    guint32 next = index->first_columns[number];
    FOR_EACH (const Column, column, table->columns) {
        add_name(index, (LinkName){ number, next, WEIGHT_COLUMN }, column->name);
        FOR_EACH (const char, synonym, column->synonyms)
            add_name(index, (LinkName){ number, next, WEIGHT_COLUMN }, synonym);
        add_prose(index, (LinkName){ number, next, WEIGHT_COLUMN_PROSE }, column->description);
        g_hash_table_insert(index->numbers, (gpointer)column, GUINT_TO_POINTER(next++));
    }
    index->first_columns[number + 1] = next;
}

static void
weigh_words(NameIndex *index)
{
    for (guint i = 0; i < index->words->len; i++) {
        LinkNameWord *word = &g_array_index(index->words, LinkNameWord, i);
        word->mass = logf(1 + (float)index->names->len / word->names->len);
        for (guint j = 0; j < word->names->len; j++) {
            LinkName *name = &g_array_index(index->names, LinkName, g_array_index(word->names, guint32, j));
            name->mass += name->mass > 0 ? word->mass : 0;
        }
    }
}

static gpointer
build(const Registry *registry)
{
    const GPtrArray *tables = registry->schema->tables;
    NameIndex *index = g_new(NameIndex, 1);
    *index = (NameIndex){ vocabulary_new(), g_array_new(FALSE, FALSE, sizeof(LinkNameWord)),
                          g_array_new(FALSE, FALSE, sizeof(LinkName)), g_new0(guint32, tables->len + 1),
                          g_hash_table_new(NULL, NULL) };
    for (guint i = 0; i < tables->len; i++)
        add_table(index, g_ptr_array_index(tables, i), i);
    weigh_words(index);
    return index;
}

static void
free_index(gpointer data)
{
    NameIndex *index = data;
    for (guint i = 0; i < index->words->len; i++)
        g_array_unref(g_array_index(index->words, LinkNameWord, i).names);
    g_array_unref(index->words);
    g_array_unref(index->names);
    vocabulary_free(index->vocabulary);
    g_free(index->first_columns);
    g_hash_table_unref(index->numbers);
    g_free(index);
}

const NameIndex *
names_of(const Registry *registry)
{
    static const Attachment attachment = { build, free_index };
    return registry_attachment(registry, &attachment);
}

guint32
names_number(const NameIndex *index, gconstpointer table_or_column)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(index->numbers, table_or_column));
}
