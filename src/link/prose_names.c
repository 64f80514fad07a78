#include "link/prose_names.h"

#include "base/regex.h"

/* "Empty while the job is open" says what an open job is, and "1 if they opted out" what a flag says. */
static void
add_states(Lexicon *lexicon, const Registry *registry, const Column *column)
{
    static Regex missing =
        REGEX("\\b(?:empty|null|blank) (?:(?:while|if) (?:the \\w+ is |it is |they are )?(?:still )?"
              "(?!none|nobody|unknown|not\\b)|for (?=\\w+ ?\\w*(?:[.;]|$)))((?<=for )\\w+ \\w+|(?:in "
              ")?\\w+)(?:[.;]|$)");
    static Regex set = REGEX("^(?:1|Y|yes|true) if (?:it is |it was |they are |they |it )?(?!not\\b)(\\w+(?: "
                             "\\w+)?)(?:[.;,]| to |$)");
    static Regex unset = REGEX(
        "(?:^|, (?:or )?)(?:0|N|no|false) if (?:(?:it|their \\w+) (?:is|was) |they are )?(\\w+ed)(?:[.;]|$)");
    gboolean is_flag = profile_of(registry, column)->type == TYPE_BOOLEAN;
    g_autofree char *opposite = is_flag ? regex_capture(&unset, column->description) : NULL;
    if (opposite != NULL)
        lexicon_add(lexicon, (Name){ column->table, column, .is_missing = TRUE, .cost = 1 }, opposite);
    g_autofree char *words = regex_capture(is_flag ? &set : &missing, column->description);
    if (words != NULL)
        lexicon_add(lexicon, (Name){ column->table, column, .is_missing = !is_flag, .cost = 1 }, words);
}

/* A description may open with another name: "The age rating, such as PG-13". */
static void
add_opening_noun(Lexicon *lexicon, Name meaning, const char *description)
{
    static Regex noun =
        REGEX("^(?:the|our) (?!(?:same|present|current|actual|top|bottom|sum|part|one|whole|last|first)\\b)"
              "([a-z]+(?: [a-z]+)?)(?<!ed)(?:[,;.:]|$)");
    g_autofree char *words = description != NULL ? regex_capture(&noun, description) : NULL;
    meaning.cost = 1;
    if (words != NULL)
        lexicon_add(lexicon, meaning, words);
}

/* "ARR is 12 times this", in what is said of MRR, names a multiple of it. */
static void
add_multiples(Lexicon *lexicon, Name meaning)
{
    static Regex multiple =
        REGEX("(?:^|[.;] )([\\w ]+?) (?:is|=) (\\d+) ?(?:times|x|\\*|×) ?(?:this|that|it)\\b");
    g_auto(GStrv) parts =
        meaning.term->meaning != NULL ? regex_groups(&multiple, meaning.term->meaning) : NULL;
    if (parts == NULL)
        return;
    meaning.factor = (int)MIN(g_ascii_strtoull(parts[2], NULL, 10), G_MAXINT);
    lexicon_add(lexicon, meaning, parts[1]);
}

GStrv
term_derivation(const Term *term)
{
    static Regex derivation = REGEX("(?:^|[.;] )([\\w ]+?) is this ((?:as a|per|divided by|minus) [^.;]+)");
    return term->meaning != NULL ? regex_groups(&derivation, term->meaning) : NULL;
}

static void
add_derived(Lexicon *lexicon, Name meaning)
{
    g_auto(GStrv) parts = term_derivation(meaning.term);
    meaning.is_derived = TRUE;
    if (parts != NULL)
        lexicon_add(lexicon, meaning, parts[1]);
}

void
prose_name_table(Lexicon *lexicon, const Table *table)
{
    add_opening_noun(lexicon, (Name){ .table = table }, table->description);
}

void
prose_name_column(Lexicon *lexicon, const Registry *registry, const Column *column)
{
    add_states(lexicon, registry, column);
    add_opening_noun(lexicon, (Name){ column->table, column }, column->description);
}

void
prose_name_term(Lexicon *lexicon, Name meaning)
{
    const Term *term = meaning.term;
    if (term->kind == TERM_METRIC) {
        add_multiples(lexicon, meaning);
        add_derived(lexicon, meaning);
    }
    /* "An account that has one is a paying customer" gives a condition a second name. */
    static Regex second_name = REGEX("\\b(?:is|counts as|is called) an? (\\w+ \\w+)\\.");
    g_autofree char *phrase = term->kind == TERM_CONDITION && term->meaning != NULL
                                  ? regex_capture(&second_name, term->meaning)
                                  : NULL;
    if (phrase != NULL)
        lexicon_add(lexicon, meaning, phrase);
}
