#include "link/word_forms.h"

#include "base/regex.h"
#include "english/names.h"
#include "english/synonyms.h"
#include "english/words.h"

#define LEAST_MISSPELT 6 /* letters: shorter words are too often other words */

static void
add_form(const Lexicon *lexicon, WordForms *forms, const char *text, WordForm form)
{
    form.postings = lexicon_find(lexicon, text);
    form.width = MAX(form.width, 1);
    for (guint i = 0; i < forms->count; i++) {
        if (forms->forms[i].postings == form.postings)
            return;
    }
    if (form.postings != NULL && forms->count < MAX_FORMS)
        forms->forms[forms->count++] = form;
}

static void
add_synonyms(const Lexicon *lexicon, WordForms *forms, const char *word)
{
    const GPtrArray *synonyms = word_synonyms(word);
    for (guint i = 0; synonyms != NULL && i < synonyms->len; i++)
        add_form(lexicon, forms, synonyms->pdata[i], (WordForm){ .cost = COST_SYNONYM });
}

/* "Directed" may be said of a director, and "assigned" of an assignee. */
static void
add_agent_forms(const Lexicon *lexicon, WordForms *forms, const Word *word)
{
    static const char *const endings[] = { "ed", "er", "or", "ee" };
    gsize length = strlen(word->singular);
    for (gsize i = 0;
         length >= 5 && words_have("ed|er|or", word->singular + length - 2) && i < G_N_ELEMENTS(endings);
         i++) {
        g_autofree char *other = g_strdup_printf("%.*s%s", (int)length - 2, word->singular, endings[i]);
        add_form(lexicon, forms, other, (WordForm){ .cost = COST_SYNONYM });
    }
}

void
word_forms_find(const Lexicon *lexicon, const Utterance *utterance, guint at, WordForms *forms)
{
    const Word *word = &utterance->words[at];
    if (word->kind == WORD_QUOTED)
        return;
    add_form(lexicon, forms, word->singular, (WordForm){ 0 });
    add_form(lexicon, forms, word->root, (WordForm){ .cost = COST_ROOT });
    if (at + 1 < utterance->count) {
        g_autofree char *joined = g_strconcat(word->folded, word[1].singular, NULL);
        add_form(lexicon, forms, joined, (WordForm){ .width = 2 });
        g_autofree char *joined_roots = g_strconcat(word->root, word[1].singular, NULL);
        add_form(lexicon, forms, joined_roots, (WordForm){ .cost = COST_ROOT, .width = 2 });
    }
    /* In a script without spaces, a name's words are its overlapping pairs of characters. */
    if (at > 0 && character_is_unspaced(g_utf8_get_char(word->folded))) {
        g_autofree char *pair = g_strconcat(word[-1].folded, word->folded, NULL);
        add_form(lexicon, forms, pair, (WordForm){ 0 });
    }
    if (word_expand(word->singular) != NULL)
        add_form(lexicon, forms, word_expand(word->singular), (WordForm){ .cost = 1 });
    if (g_str_equal(word->folded, "%")) {
        add_form(lexicon, forms, "percent", (WordForm){ .cost = 1 });
        if (at > 0 && utterance_has(utterance, at + 1, "|by|per|for|in|?|this|last"))
            add_form(lexicon, forms, "rate", (WordForm){ .cost = 1 });
    }
    /* "Signups" are of "signed_up_on". */
    static Regex particle = REGEX("^(\\w{4,})up$");
    g_autofree char *verb = regex_capture(&particle, word->singular);
    if (verb != NULL)
        add_form(lexicon, forms, verb, (WordForm){ .cost = COST_ROOT });
    add_synonyms(lexicon, forms, word->singular);
    add_synonyms(lexicon, forms, word->root);
    add_agent_forms(lexicon, forms, word);
}

/* A word that a table has in the plural is whole: "class" in "classes" is not short for "classroom". */
static gboolean
is_whole_noun(const Lexicon *lexicon, const char *word)
{
    const Postings *names = lexicon_find(lexicon, word);
    for (guint i = 0; names != NULL && i < names->len; i++) {
        const Name *name = names->pdata[i];
        if (name->column == NULL && name->term == NULL && g_str_has_suffix(name->table->name, "s") &&
            name_ends_in(name->table->name, word))
            return TRUE;
    }
    return FALSE;
}

void
word_forms_guess(const Lexicon *lexicon, const Utterance *utterance, guint at, WordForms *forms)
{
    const Word *word = &utterance->words[at];
    gsize length = strlen(word->singular);
    gsize prefix = g_str_has_prefix(word->folded, "non")                                          ? 3
                   : g_str_has_prefix(word->folded, "un") || g_str_has_prefix(word->folded, "in") ? 2
                                                                                                  : 0;
    *forms = (WordForms){ 0 };
    if (prefix > 0 && length >= prefix + 4) {
        g_autofree char *root = word_root(word->folded + prefix);
        add_form(lexicon, forms, word->folded + prefix, (WordForm){ .cost = 1, .is_negated = TRUE });
        add_form(lexicon, forms, root, (WordForm){ .cost = 1, .is_negated = TRUE });
    }
    const char *meant =
        forms->count == 0 && length >= LEAST_MISSPELT ? lexicon_correct(lexicon, word->singular) : NULL;
    if (meant != NULL)
        add_form(lexicon, forms, meant, (WordForm){ .cost = COST_GUESS, .is_guess = TRUE });
    /* Only nouns are shortened in names. */
    gboolean is_noun = !word_is_participle(word->folded) && !g_str_has_suffix(word->folded, "iest");
    for (gsize kept = 3; forms->count == 0 && is_noun && kept <= 5 && kept + 3 <= length; kept++) {
        g_autofree char *start = g_strndup(word->singular, kept);
        if (!is_whole_noun(lexicon, start))
            add_form(lexicon, forms, start, (WordForm){ .cost = COST_GUESS + 1, .is_guess = TRUE });
    }
}
