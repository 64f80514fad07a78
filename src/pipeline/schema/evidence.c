#include "pipeline/schema/evidence.h"

#include "english/words.h"

QuestionKeyword *
evidence_keyword(Evidence *evidence, const char *word)
{
    for (guint i = 0; i < evidence->keyword_count; i++) {
        if (evidence->keywords[i].word[0] == word[0] && g_str_equal(evidence->keywords[i].word, word))
            return &evidence->keywords[i];
    }
    return NULL;
}

static void
add_keyword(Evidence *evidence, const char *word, gboolean minor)
{
    if (evidence->keyword_count < MAX_KEYWORDS && evidence_keyword(evidence, word) == NULL)
        evidence->keywords[evidence->keyword_count++] =
            (QuestionKeyword){ word, word_stem(word), minor,
                               .strengths = g_new0(float, evidence->table_count) };
}

void
evidence_init(Evidence *evidence, const Registry *registry, const Utterance *question)
{
    evidence->registry = registry;
    evidence->question = question;
    evidence->names = names_of(registry);
    evidence->table_count = registry->schema->tables->len;
    evidence->words = words_split(question->text);
    evidence->keyword_count = 0;
    evidence->column_scores = g_new0(float, evidence->names->first_columns[evidence->table_count] + 1);
    evidence->table_bonuses = g_new0(float, evidence->table_count);

    for (guint i = 0; i < evidence->words->len; i++) {
        const char *word = g_ptr_array_index(evidence->words, i);
        if (!word_is_filler(word))
            add_keyword(evidence, word,
                        word_is_operation(word) || g_ascii_isdigit(word[0]) || word[1] == '\0');
        else if (i > 0 && vocabulary_find(evidence->names->vocabulary, word) != DICTIONARY_ABSENT)
            add_keyword(evidence, word,
                        TRUE); /* "list" or "return" may be a noun, but not as the first word */
    }
}

void
evidence_clear(Evidence *evidence)
{
    for (guint i = 0; i < evidence->keyword_count; i++) {
        g_free(evidence->keywords[i].stem);
        g_free(evidence->keywords[i].strengths);
    }
    g_ptr_array_unref(evidence->words);
    g_free(evidence->column_scores);
    g_free(evidence->table_bonuses);
}

void
evidence_add(Evidence *evidence, QuestionKeyword *keyword, guint32 table, guint32 column, float strength)
{
    keyword->strengths[table] = MAX(keyword->strengths[table], strength);
    if (column != NO_COLUMN)
        evidence->column_scores[column] += strength;
}
