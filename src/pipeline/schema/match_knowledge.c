#include "base/array.h"
#include "english/words.h"
#include "link/mentions.h"
#include "pipeline/schema/evidence.h"
#include "pipeline/schema/noise.h"
#include "pipeline/schema/recall.h"
#include "search/bm25.h"

#define STRENGTH_TERM 1.0F
#define STRENGTH_EXAMPLE 0.4F
#define BONUS_NAMED_TERM 0.5F
#define BONUS_EXAMPLE 0.5F /* for one that has all of the question's words */
#define BONUS_RETRIEVED 0.1F
#define MAX_TERM_COST 1 /* another form or order of its words, but no mere synonym */

/* As bm25_stems() would give them, but borrowed. */
static GPtrArray *
question_stems(Evidence *evidence)
{
    GPtrArray *stems = g_ptr_array_sized_new(evidence->words->len);
    FOR_EACH (const char, word, evidence->words) {
        const QuestionKeyword *keyword = evidence_keyword(evidence, word);
        if (keyword != NULL && !word_is_filler(word))
            g_ptr_array_add(stems, keyword->stem);
    }
    return stems;
}

static void
add_bonus(Evidence *evidence, const GPtrArray *tables, float bonus)
{
    FOR_EACH (const Table, table, tables) {
        float *own = &evidence->table_bonuses[names_number(evidence->names, table)];
        *own = MAX(*own, bonus);
    }
}

/* Points each keyword that is among `stems` to `tables`, and returns what share of the keywords that is. */
static float
explain_keywords(Evidence *evidence, const GPtrArray *stems, const GPtrArray *tables, float strength)
{
    float explained = 0;
    for (guint i = 0; i < evidence->keyword_count; i++) {
        QuestionKeyword *keyword = &evidence->keywords[i];
        if (!array_has_text(stems, keyword->stem))
            continue;
        explained++;
        keyword->best = MAX(keyword->best, MAX(strength, LEAST_CERTAINTY));
        FOR_EACH (const Table, table, tables)
            evidence_add(evidence, keyword, names_number(evidence->names, table), NO_COLUMN, strength);
    }
    return explained / MAX(evidence->keyword_count, 1);
}

static void
add_named_term(Evidence *evidence, const Term *term, const char *words)
{
    g_autoptr(GPtrArray) stems = bm25_stems(words);
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    g_ptr_array_extend(tables, term->tables, NULL, NULL);
    FOR_EACH (const Column, column, term->columns) {
        array_add_once(tables, column->table);
        evidence->column_scores[names_number(evidence->names, column)] += STRENGTH_TERM;
    }
    explain_keywords(evidence, stems, tables, STRENGTH_TERM);
    add_bonus(evidence, tables, BONUS_NAMED_TERM);
}

/* A model's SQL must use a named term, so "late" alone does not name "late order". */
static void
match_terms(Evidence *evidence, const Utterance *words, GPtrArray *terms)
{
    List mentions = mentions_of_terms(evidence->registry, words);
    FOR_EACH (const Mention, mention, &mentions) {
        if (mention->omits_table || mention->cost > MAX_TERM_COST || array_has(terms, mention->term) ||
            term_is_noise(evidence->registry, words, mention))
            continue;
        g_ptr_array_add(terms, (gpointer)mention->term);
        add_named_term(evidence, mention->term, utterance_excerpt(words, mention->start, mention->end));
    }
    for (guint at = 0; at < words->count; at++) {
        if (words->words[at].kind == WORD_QUOTED)
            match_terms(evidence, utterance_read(words->arena, words->words[at].text), terms);
    }
}

void
match_knowledge(Evidence *evidence, const LinkOptions *options, Link *link)
{
    g_autoptr(GPtrArray) stems = question_stems(evidence);
    link->named_terms = g_ptr_array_new();
    if (evidence->registry->terms->len > 0)
        match_terms(evidence, evidence->question, link->named_terms);
    recall_knowledge(link, evidence->question->text, stems, options);

    FOR_EACH (const Term, term, link->terms)
        add_bonus(evidence, term->tables, BONUS_RETRIEVED);
    FOR_EACH (const Example, example, link->examples) {
        const GPtrArray *its_stems = recall_example_stems(evidence->registry, example);
        float share = explain_keywords(evidence, its_stems, example->tables, STRENGTH_EXAMPLE);
        add_bonus(evidence, example->tables, MAX(BONUS_RETRIEVED, share * BONUS_EXAMPLE));
    }
}
