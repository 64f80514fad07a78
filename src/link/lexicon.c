#include "link/lexicon.h"

#include "base/array.h"
#include "base/regex.h"
#include "base/text.h"
#include "catalog/infer/infer.h"
#include "english/names.h"
#include "english/words.h"
#include "link/prose_names.h"
#include "semantic/terms.h"

/* Words of names that say nothing, that say little, and that end names which are written without a break. */
#define SILENT_WORDS "of|the|in|at|on|by|is|a|up|to|was|has|yn|flag|flg|tbl|ref|dim|fact|fct|cent|pence|p|utc"
#define GENERIC_WORDS                                                                                        \
    "name|code|number|date|time|amount|count|total|value|type|info|detail|list|all|address|other|kg|km|cm|"  \
    "lb|cbm|usd|eur|gbp|percent"
#define NAME_ENDS "name|date|time|type|code|price|number|year|count|location|description|id"
#define UNIT_WORDS "second|minute|hour|day|week|month|year"

enum { OMIT_NAME = 1, OMIT_GENERIC = 2, OMIT_MODIFIER = 3, OMIT_HEAD = 5, OMIT_PAST = 9 };

struct Lexicon {
    GPtrArray *names;
    GHashTable *postings; /* a word to its Postings */
    GHashTable *roots;    /* a word to its root: schemas repeat their words */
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
root_of(Lexicon *lexicon, const char *word)
{
    char *root = g_hash_table_lookup(lexicon->roots, word);
    if (root == NULL) {
        root = word_root(word);
        g_hash_table_insert(lexicon->roots, g_strdup(word), root);
    }
    return root;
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
        if (g_str_equal(own, word) ||
            (g_str_has_prefix(own, word) && !words_have(GENERIC_WORDS, word) && !words_have("id|age", word)))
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
        word->root = post(lexicon, root_of(lexicon, text), name);
        word->of_table = table_words != NULL && repeats(table_words, text);
        if (word->of_table || words_have(SILENT_WORDS, text))
            continue;
        /* "Kept" will do for "days kept". */
        if (words->len > 1 && words_have(UNIT_WORDS, text) && (meaning.term != NULL || i + 1 == words->len)) {
            word->omission = OMIT_GENERIC;
            continue;
        }
        /* So will "bottles" for "bottles sold". */
        if (meaning.term != NULL && meaning.term->kind == TERM_METRIC && i > 0 && g_str_equal(text, "sold")) {
            word->omission = OMIT_NAME;
            continue;
        }
        word->telling = TRUE;
        if (words_have(GENERIC_WORDS, text) || g_str_equal(text, "id"))
            word->omission = g_str_equal(text, "name") ? OMIT_NAME : OMIT_GENERIC;
        else if (head_found)
            word->omission = OMIT_MODIFIER;
        else {
            /* What is in "stock_history" need not be in stock. */
            word->omission =
                meaning.column == NULL &&
                        words_have("snapshot|history|archive|backup|team|group|method|category|status", text)
                    ? OMIT_PAST
                    : OMIT_HEAD;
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
                words_have(NAME_ENDS, word + cut) && (cut + 2 < length || column_is_key(column));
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

/* Messages keep "B2B", "P1" and "eCPM" whole. */
static void
add_as_one_word(Lexicon *lexicon, Name meaning, const char *text)
{
    static Regex mixed = REGEX("^[a-z]+[0-9][a-z0-9]*$|(?-i)^(?:[a-z]{1,2}|[A-Z][a-z])[A-Z]+$");
    if (!regex_matches(&mixed, text))
        return;
    g_autoptr(GPtrArray) word = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(word, g_ascii_strdown(text, -1));
    add_name(lexicon, meaning, word, NULL);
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
        add_as_one_word(lexicon, meaning, synonym);
    }
    add_as_one_word(lexicon, meaning, own);
}

static const Column *
column_ending_in(const Table *table, const char *endings)
{
    FOR_EACH (Column, column, table->columns) {
        if (strcasestr(column->name, "name") == NULL)
            continue;
        g_autoptr(GPtrArray) words = words_split(column->name);
        const char *last = words->pdata[words->len - 1];
        g_autofree char *pair = g_strconcat(words->len > 1 ? words->pdata[words->len - 2] : "", last, NULL);
        if (words_have(endings, last) || words_have(endings, pair))
            return column;
    }
    return NULL;
}

gboolean
table_person_name(const Table *table, const Column **first, const Column **last)
{
    *first = column_ending_in(table, "firstname|fname|forename|givenname");
    *last = *first != NULL ? column_ending_in(table, "lastname|lname|surname|familyname") : NULL;
    return *last != NULL;
}

void
lexicon_add(Lexicon *lexicon, Name meaning, const char *phrase)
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
        lexicon_add(lexicon, meaning, "full name");
        lexicon_add(lexicon, meaning, "first and last name");
        lexicon_add(lexicon, (Name){ table, meaning.column }, "first name");
        lexicon_add(lexicon, (Name){ table, meaning.partner }, "last name");
        lexicon_add(lexicon, (Name){ table, meaning.partner }, "surname");
        lexicon_add(lexicon, (Name){ table, meaning.partner }, "family name");
        meaning.cost = 1;
        lexicon_add(lexicon, meaning, "name");
    } else if ((meaning.column = table_column_with_role(table, ROLE_LABEL)) != NULL) {
        meaning.cost = 1;
        lexicon_add(lexicon, meaning, "name");
    }
    if (table->primary_key->len == 1) {
        const Column *key = table->primary_key->pdata[0];
        lexicon_add(lexicon, (Name){ table, key, .cost = key->type == TYPE_TEXT ? 3 : 1 }, "id");
        lexicon_add(lexicon, (Name){ table, key, .cost = 4 }, "number");
    }
}

static void
add_codes(Lexicon *lexicon, const Registry *registry, const Column *column)
{
    FOR_EACH (const CodeMeaning, code, profile_of(registry, column)->codes) {
        lexicon_add(lexicon, (Name){ column->table, column, .code = code }, code->meaning);
        for (guint i = 0; code->also != NULL && code->also[i] != NULL; i++)
            lexicon_add(lexicon, (Name){ column->table, column, .code = code }, code->also[i]);
    }
}

static void
add_table(Lexicon *lexicon, const Registry *registry, const Table *table, gsize table_prefix)
{
    g_autoptr(GPtrArray) table_words = singular_words(table->name, TRUE);
    g_autoptr(GPtrArray) no_synonyms = g_ptr_array_new();
    gsize column_prefix = infer_column_prefix(table, INFER_LEAST_SHARING);
    add_names(lexicon, (Name){ .table = table }, table->name, table->synonyms, NULL);
    prose_name_table(lexicon, table);
    if (table_prefix > 0)
        add_names(lexicon, (Name){ .table = table }, table->name + table_prefix, no_synonyms, NULL);
    FOR_EACH (Column, column, table->columns) {
        if (column->type == TYPE_BYTES || (column->roles & ROLE_VECTOR) != 0)
            continue;
        add_names(lexicon, (Name){ table, column }, column->name, column->synonyms, table_words);
        if (column->description != NULL || g_hash_table_contains(registry->lessons, column))
            add_codes(lexicon, registry, column);
        if (column->description != NULL)
            prose_name_column(lexicon, registry, column);
        if (column_prefix > 0)
            add_names(lexicon, (Name){ table, column }, column->name + column_prefix, no_synonyms,
                      table_words);
    }
    add_labels(lexicon, table);
}

/* If residents are tenants, a "current resident" is a "current tenant". */
static void
add_with_other_nouns(Lexicon *lexicon, const Registry *registry, Name meaning)
{
    const char *space = strrchr(meaning.term->name, ' ');
    FOR_EACH (const Table, table, registry->schema->tables) {
        g_autofree char *noun =
            space != NULL && table->synonyms->len > 0 ? name_in_singular(table->name) : NULL;
        for (guint i = 0;
             noun != NULL && g_ascii_strcasecmp(noun, space + 1) == 0 && i < table->synonyms->len; i++) {
            g_autofree char *phrase =
                g_strdup_printf("%.*s %s", (int)(space - meaning.term->name), meaning.term->name,
                                (const char *)table->synonyms->pdata[i]);
            if (table != meaning.table)
                lexicon_add(lexicon, meaning, phrase);
        }
    }
}

static void
add_term(Lexicon *lexicon, const Registry *registry, const Term *term)
{
    const Formula *formula = term_formula(registry, term);
    Name meaning = { .table = formula != NULL ? formula->entity.table : NULL, .term = term };
    /* A condition's name may include its noun, as "late order" does. */
    g_autoptr(GPtrArray) table_words =
        term->kind == TERM_CONDITION && formula != NULL ? singular_words(meaning.table->name, TRUE) : NULL;
    for (guint i = 0; table_words != NULL && i < meaning.table->synonyms->len; i++)
        g_ptr_array_extend_and_steal(table_words, singular_words(meaning.table->synonyms->pdata[i], FALSE));
    add_names(lexicon, meaning, term->name, term->synonyms, table_words);
    if (term->kind != TERM_METRIC)
        add_with_other_nouns(lexicon, registry, meaning);
    prose_name_term(lexicon, meaning);
}

static gpointer
lexicon_build(const Registry *registry)
{
    Lexicon *lexicon = g_new0(Lexicon, 1);
    lexicon->names = g_ptr_array_new_with_free_func(g_free);
    lexicon->postings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    lexicon->roots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    gsize prefix = infer_table_prefix(registry->schema);
    FOR_EACH (Table, table, registry->schema->tables)
        add_table(lexicon, registry, table, prefix);
    FOR_EACH (Term, term, registry->terms)
        add_term(lexicon, registry, term);
    return lexicon;
}

static void
lexicon_free(gpointer data)
{
    Lexicon *lexicon = data;
    g_ptr_array_unref(lexicon->names);
    g_hash_table_unref(lexicon->postings);
    g_hash_table_unref(lexicon->roots);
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
    g_hash_table_iter_init(&iterator, lexicon->roots);
    for (char *known; g_hash_table_iter_next(&iterator, (gpointer *)&known, NULL);) {
        if (known[0] != word[0] || strlen(known) + 1 - length > 2 || text_distance(known, word) != 1)
            continue;
        if (found != NULL)
            return NULL;
        found = known;
    }
    return found;
}
