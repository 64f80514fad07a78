#include <string.h>

#include "english/words.h"
#include "link/schemas.h"
#include "pipeline/schema/evidence.h"

#define LIKE_MEASURE 0.7F
#define LIKE_INITIALS 0.6F
/* A minor keyword is not worth a guess. */
#define LIKE_MINOR 0.75F
/* What a word counts for in a name of which the question has nothing else. */
#define LONE_WORD_SHARE 0.4F

#define INITIALS 3
#define MAX_JOINED_BYTES 64

/* A keyword, and a word of the schema that it may mean. */
typedef struct {
    QuestionKeyword *keyword;
    AlikeWord alike;
} KeywordReading;

static void
add_reading(GArray *readings, QuestionKeyword *keyword, guint32 word, float likeness)
{
    KeywordReading reading = { keyword, { word, likeness, 1 } };
    if (keyword != NULL && word != DICTIONARY_ABSENT)
        g_array_append_val(readings, reading);
}

static void
read_keyword(const Vocabulary *vocabulary, QuestionKeyword *keyword, GArray *alike, GArray *readings)
{
    g_array_set_size(alike, 0);
    vocabulary_match(vocabulary, keyword->word, keyword->stem, alike);
    for (guint i = 0; i < alike->len; i++) {
        KeywordReading reading = { keyword, g_array_index(alike, AlikeWord, i) };
        if (!keyword->minor || reading.alike.likeness > LIKE_MINOR)
            g_array_append_val(readings, reading);
    }
    if (word_expand(keyword->word) != NULL)
        add_reading(readings, keyword, vocabulary_find(vocabulary, word_expand(keyword->word)), 1);
    if (word_measure(keyword->word) != NULL)
        add_reading(readings, keyword, vocabulary_find(vocabulary, word_measure(keyword->word)),
                    LIKE_MEASURE);
}

static void
read_together(Evidence *evidence, char *const *words, guint count, const char *as, float likeness,
              GArray *readings)
{
    guint32 word = vocabulary_find(evidence->names->vocabulary, as);
    for (guint i = 0; word != DICTIONARY_ABSENT && i < count; i++)
        add_reading(readings, evidence_keyword(evidence, words[i]), word, likeness);
}

/* "zip codes" as "zipcode", and "value added tax" as "vat". */
static void
read_neighbours(Evidence *evidence, GArray *readings)
{
    char *const *words = (char **)evidence->words->pdata;
    for (guint i = 0; i + 1 < evidence->words->len; i++) {
        if (evidence_keyword(evidence, words[i]) == NULL)
            continue;
        char joined[MAX_JOINED_BYTES];
        g_strlcpy(joined, words[i], sizeof joined);
        g_strlcat(joined, words[i + 1], sizeof joined);
        g_autofree char *singular = word_singular(joined);
        read_together(evidence, words + i, 2, singular, 1, readings);

        if (i + INITIALS <= evidence->words->len && evidence_keyword(evidence, words[i + 2]) != NULL) {
            char initials[] = { words[i][0], words[i + 1][0], words[i + 2][0], '\0' };
            read_together(evidence, words + i, INITIALS, initials, LIKE_INITIALS, readings);
        }
    }
}

/* For each name, the mass of its words that the question has. */
static float *
weigh_names(const NameIndex *index, const GArray *readings)
{
    float *masses = g_new0(float, index->names->len);
    g_autofree float *counted = g_new0(float, index->words->len);
    for (guint i = 0; i < readings->len; i++) {
        AlikeWord alike = g_array_index(readings, KeywordReading, i).alike;
        const LinkNameWord *word = &g_array_index(index->words, LinkNameWord, alike.word);
        float more = MIN(alike.share, 1 - counted[alike.word]);
        if (more <= 0)
            continue;
        counted[alike.word] += more;
        for (guint j = 0; j < word->names->len; j++)
            masses[g_array_index(word->names, guint32, j)] += more * word->mass;
    }
    return masses;
}

void
match_names(Evidence *evidence)
{
    const NameIndex *index = evidence->names;
    g_autoptr(GArray) readings = g_array_sized_new(FALSE, FALSE, sizeof(KeywordReading), 32);
    g_autoptr(GArray) alike = g_array_sized_new(FALSE, FALSE, sizeof(AlikeWord), 16);
    for (guint i = 0; i < evidence->keyword_count; i++)
        read_keyword(index->vocabulary, &evidence->keywords[i], alike, readings);
    read_neighbours(evidence, readings);

    g_autofree float *masses = weigh_names(index, readings);
    for (guint i = 0; i < readings->len; i++) {
        const KeywordReading *reading = &g_array_index(readings, KeywordReading, i);
        const GArray *names = g_array_index(index->words, LinkNameWord, reading->alike.word).names;
        reading->keyword->best = MAX(reading->keyword->best, reading->alike.likeness);
        for (guint j = 0; j < names->len; j++) {
            guint32 number = g_array_index(names, guint32, j);
            const LinkName *name = &g_array_index(index->names, LinkName, number);
            float covered = name->mass > 0 ? masses[number] / name->mass : 1;
            evidence_add(evidence, reading->keyword, name->table, name->column,
                         name->weight * reading->alike.likeness *
                             (LONE_WORD_SHARE + (1 - LONE_WORD_SHARE) * covered));
        }
    }
}

void
match_schema(Evidence *evidence)
{
    NamedSchema named = schema_named_in(evidence->registry, evidence->question);
    for (guint i = 0; named.name != NULL && i < evidence->table_count; i++) {
        if (!schema_rules_out(&named, evidence->registry->schema->tables->pdata[i]))
            continue;
        evidence->table_bonuses[i] = 0;
        for (guint k = 0; k < evidence->keyword_count; k++)
            evidence->keywords[k].strengths[i] = 0;
    }
}
