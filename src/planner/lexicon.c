#include "planner/lexicon.h"

#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "catalog/infer/infer.h"
#include "english/words.h"
#include "planner/english.h"
#include "planner/names.h"

enum { OMIT_NAME = 1, OMIT_GENERIC = 2, OMIT_MODIFIER = 3, OMIT_HEAD = 5, OMIT_PAST = 9 };

struct Lexicon {
    GPtrArray *names;
    GHashTable *postings; /* a word to its Postings */
    GHashTable *stems;    /* a word to its stem: schemas repeat their words */
};

static const Postings *
post(Lexicon *lexicon, const char *word, Name *name)
{
    Postings *postings = g_hash_table_lookup(lexicon->postings, word);
    if (postings == NULL) {
        postings = g_ptr_array_new();
        g_hash_table_insert(lexicon->postings, g_strdup(word), postings);
    }
    if (postings->len == 0 || postings->pdata[postings->len - 1] != name)
        g_ptr_array_add(postings, name);
    return postings;
}

static const char *
stem_of(Lexicon *lexicon, const char *word)
{
    char *stem = g_hash_table_lookup(lexicon->stems, word);
    if (stem == NULL) {
        stem = word_stem(word);
        g_hash_table_insert(lexicon->stems, g_strdup(word), stem);
    }
    return stem;
}

static GPtrArray *
singular_words(const char *text, gboolean expand)
{
    GPtrArray *singulars = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) words = words_split(text);
    FOR_EACH (char, word, words) {
        const char *long_form = expand ? word_expand(word) : NULL;
        if (long_form != NULL)
            g_ptr_array_extend_and_steal(singulars, singular_words(long_form, FALSE));
        else
            g_ptr_array_add(singulars, word_singular(word));
    }
    return singulars;
}

/* "customer" and "cust" repeat the name of the table of customers. */
static gboolean
repeats(const GPtrArray *table_words, const char *word)
{
    FOR_EACH (char, own, table_words)
        if (g_str_equal(own, word) || (g_str_has_prefix(own, word) && !english_is(WORDS_GENERIC, word) &&
                                       !english_list_has("id|age", word)))
            return TRUE;
    return FALSE;
}

static void
add_name(Lexicon *lexicon, Name meaning, const GPtrArray *words, const GPtrArray *table_words)
{
    if (words->len == 0 || words->len > NAME_MAX_WORDS)
        return;
    Name *name = g_memdup2(&meaning, sizeof meaning);
    g_ptr_array_add(lexicon->names, name);
    name->count = words->len;
    gboolean head_found = FALSE;
    for (guint i = words->len; i-- > 0;) {
        const char *text = words->pdata[i];
        NameWord *word = &name->words[i];
        word->singular = post(lexicon, text, name);
        word->stem = post(lexicon, stem_of(lexicon, text), name);
        word->of_table = table_words != NULL && repeats(table_words, text);
        if (word->of_table || english_is(WORDS_SILENT, text))
            continue;
        word->telling = TRUE;
        if (english_is(WORDS_GENERIC, text) || g_str_equal(text, "id"))
            word->omission = g_str_equal(text, "name") ? OMIT_NAME : OMIT_GENERIC;
        else if (head_found)
            word->omission = OMIT_MODIFIER;
        else {
            /* What is in "stock_history" need not be in stock. */
            word->omission = meaning.column == NULL && english_is(WORDS_PAST, text) ? OMIT_PAST : OMIT_HEAD;
            head_found = TRUE;
        }
    }
}

/* Parts the words of "unitprice", "customerid" and "orderstatus". */
static gboolean
part_words(GPtrArray *words, const Column *column, const GPtrArray *table_words)
{
    for (guint i = 0; i < words->len; i++) {
        char *word = words->pdata[i];
        gsize length = strlen(word);
        for (gsize cut = 1; cut + 2 <= length && g_str_is_ascii(word); cut++) {
            g_autofree char *start = g_strndup(word, cut);
            gboolean known_end =
                english_is(WORDS_NAME_ENDS, word + cut) && (cut + 2 < length || column_is_key(column));
            gboolean known_start =
                cut + 3 <= length &&
                g_ptr_array_find_with_equal_func((GPtrArray *)table_words, start, g_str_equal, NULL);
            if (known_end || known_start) {
                g_ptr_array_insert(words, i + 1, g_strdup(word + cut));
                word[cut] = '\0';
                return TRUE;
            }
        }
    }
    return FALSE;
}

static void
add_names(Lexicon *lexicon, Name meaning, const char *own, const GPtrArray *synonyms,
          const GPtrArray *table_words)
{
    g_autoptr(GPtrArray) plain = singular_words(own, FALSE);
    g_autoptr(GPtrArray) expanded = singular_words(own, TRUE);
    add_name(lexicon, meaning, expanded, table_words);
    for (guint i = 0; i < plain->len; i++) {
        if (i >= expanded->len || !g_str_equal(plain->pdata[i], expanded->pdata[i])) {
            add_name(lexicon, meaning, plain, table_words);
            break;
        }
    }
    if (meaning.column != NULL && part_words(expanded, meaning.column, table_words))
        add_name(lexicon, meaning, expanded, table_words);
    FOR_EACH (char, synonym, synonyms) {
        g_autoptr(GPtrArray) words = singular_words(synonym, FALSE);
        add_name(lexicon, meaning, words, table_words);
    }
}

static const Column *
column_ending_in(const Table *table, WordClass class)
{
    FOR_EACH (Column, column, table->columns) {
        if (strcasestr(column->name, "name") == NULL)
            continue;
        g_autoptr(GPtrArray) words = words_split(column->name);
        const char *last = words->pdata[words->len - 1];
        g_autofree char *pair = g_strconcat(words->len > 1 ? words->pdata[words->len - 2] : "", last, NULL);
        if (english_is(class, last) || english_is(class, pair))
            return column;
    }
    return NULL;
}

gboolean
table_person_name(const Table *table, const Column **first, const Column **last)
{
    *first = column_ending_in(table, WORDS_FIRST_NAME);
    *last = *first != NULL ? column_ending_in(table, WORDS_LAST_NAME) : NULL;
    return *last != NULL;
}

static void
add_phrase(Lexicon *lexicon, Name meaning, const char *phrase)
{
    g_autoptr(GPtrArray) words = singular_words(phrase, FALSE);
    add_name(lexicon, meaning, words, NULL);
}

/* What people call the columns that name a row, whatever the table calls them. */
static void
add_labels(Lexicon *lexicon, const Table *table)
{
    Name meaning = { .table = table };
    if (table_person_name(table, &meaning.column, &meaning.partner)) {
        add_phrase(lexicon, meaning, "full name");
        add_phrase(lexicon, meaning, "first and last name");
        add_phrase(lexicon, (Name){ table, meaning.column }, "first name");
        add_phrase(lexicon, (Name){ table, meaning.partner }, "last name");
        add_phrase(lexicon, (Name){ table, meaning.partner }, "surname");
        meaning.cost = 1;
        add_phrase(lexicon, meaning, "name");
    } else if ((meaning.column = table_column_with_role(table, ROLE_LABEL)) != NULL) {
        meaning.cost = 1;
        add_phrase(lexicon, meaning, "name");
    }
    if (table->primary_key->len == 1) {
        const Column *key = table->primary_key->pdata[0];
        add_phrase(lexicon, (Name){ table, key, .cost = key->type == TYPE_TEXT ? 3 : 1 }, "id");
        add_phrase(lexicon, (Name){ table, key, .cost = 4 }, "number");
    }
}

static void
add_table(Lexicon *lexicon, const Table *table, gsize table_prefix)
{
    g_autoptr(GPtrArray) table_words = singular_words(table->name, TRUE);
    g_autoptr(GPtrArray) no_synonyms = g_ptr_array_new();
    gsize column_prefix = infer_column_prefix(table, INFER_LEAST_SHARING);
    add_names(lexicon, (Name){ .table = table }, table->name, table->synonyms, NULL);
    if (table_prefix > 0)
        add_names(lexicon, (Name){ .table = table }, table->name + table_prefix, no_synonyms, NULL);
    FOR_EACH (Column, column, table->columns) {
        if (column->type == TYPE_BYTES || (column->roles & ROLE_VECTOR) != 0)
            continue;
        add_names(lexicon, (Name){ table, column }, column->name, column->synonyms, table_words);
        if (column_prefix > 0)
            add_names(lexicon, (Name){ table, column }, column->name + column_prefix, no_synonyms,
                      table_words);
    }
    add_labels(lexicon, table);
}

/* The one that no other of them refers to. */
static const Table *
finest(const GPtrArray *tables)
{
    FOR_EACH (Table, table, tables) {
        gboolean referred_to = FALSE;
        FOR_EACH (ForeignKey, key, table->keys)
            referred_to |= key->to == table && key->from != table && array_has(tables, key->from);
        if (!referred_to)
            return table;
    }
    return NULL;
}

static void
add_term(Lexicon *lexicon, const Term *term)
{
    const Table *table = finest(term->tables);
    gboolean has_noun = table != NULL && term->kind == TERM_CONDITION;
    g_autoptr(GPtrArray) table_words = has_noun ? singular_words(table->name, TRUE) : NULL;
    add_names(lexicon, (Name){ .table = table, .term = term }, term->name, term->synonyms, table_words);
}

static gpointer
lexicon_build(const Registry *registry)
{
    Lexicon *lexicon = g_new0(Lexicon, 1);
    lexicon->names = g_ptr_array_new_with_free_func(g_free);
    lexicon->postings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    lexicon->stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    gsize prefix = infer_table_prefix(registry->schema);
    FOR_EACH (Table, table, registry->schema->tables)
        add_table(lexicon, table, prefix);
    FOR_EACH (Term, term, registry->terms)
        add_term(lexicon, term);
    return lexicon;
}

static void
lexicon_free(gpointer data)
{
    Lexicon *lexicon = data;
    g_ptr_array_unref(lexicon->names);
    g_hash_table_unref(lexicon->postings);
    g_hash_table_unref(lexicon->stems);
    g_free(lexicon);
}

const Lexicon *
lexicon_of(const Registry *registry)
{
    static const Attachment attachment = { lexicon_build, lexicon_free };
    return registry_attachment(registry, &attachment);
}

const Postings *
lexicon_find(const Lexicon *lexicon, const char *word)
{
    return g_hash_table_lookup(lexicon->postings, word);
}

const char *
lexicon_correct(const Lexicon *lexicon, const char *word)
{
    const char *found = NULL;
    gsize length = strlen(word);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, lexicon->stems);
    for (char *known; g_hash_table_iter_next(&iterator, (gpointer *)&known, NULL);) {
        if (known[0] != word[0] || strlen(known) + 1 - length > 2 || text_distance(known, word) != 1)
            continue;
        if (found != NULL)
            return NULL;
        found = known;
    }
    return found;
}
