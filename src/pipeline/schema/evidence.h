/* What each keyword of a question says for each table. The match_… steps add to it; choose.h reads it. */
#pragma once

#include "pipeline/schema/link.h"
#include "pipeline/schema/names.h"

#define MAX_KEYWORDS 64

typedef struct {
    const char *word;
    char *stem;
    gboolean minor;   /* a number, or a word such as "highest": it may match, but need not */
    gboolean is_name; /* see noise.h */
    float best;       /* how surely it means anything in this source, from 0 to 1 */
    float *strengths; /* for each table, from 0 to 1 */
} QuestionKeyword;

typedef struct {
    const Registry *registry;
    const Utterance *question;
    const NameIndex *names;
    guint table_count;
    GPtrArray *words; /* char *: all of the question's, in order */
    QuestionKeyword keywords[MAX_KEYWORDS];
    guint keyword_count;
    float *column_scores; /* by the columns' numbers */
    float *table_bonuses; /* what terms and examples add, as a share of the best table's score */
} Evidence;

/* Finds the question's keywords, with nothing matched yet. */
void evidence_init(Evidence *evidence, const Registry *registry, const Utterance *question);
void evidence_clear(Evidence *evidence);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Evidence, evidence_clear)

/* NULL if the folded `word` is no keyword. */
QuestionKeyword *evidence_keyword(Evidence *evidence, const char *word);

/* Notes that `keyword` points to a table, and to one of its columns unless that is NO_COLUMN. */
void evidence_add(Evidence *evidence, QuestionKeyword *keyword, guint32 table, guint32 column,
                  float strength);

/* Below this, a keyword counts as unmatched. */
#define LEAST_CERTAINTY 0.55F

/* Names, synonyms and descriptions. */
void match_names(Evidence *evidence);

typedef struct {
    char *phrase;
    float weight;
    GArray *matches; /* ValueMatch, in any table */
    guint32 *tables; /* the number of each one's table */
} FoundValues;

/* Stored values. Looks for typos only in words that nothing else has matched. Returns FoundValues. */
GPtrArray *match_values(Evidence *evidence);

/* Comes last. If the question names one of several like schemas, the others lose their evidence. */
void match_schema(Evidence *evidence);

/* Sets the terms, the examples and the note of `link`. */
void match_knowledge(Evidence *evidence, const LinkOptions *options, Link *link);
