#include "pipeline/schema/choose.h"

#include <math.h>

#include "base/array.h"
#include "catalog/joins.h"
#include "pipeline/schema/graph.h"

#define MINOR_WEIGHT 0.3F
#define RARITY_FLOOR 1.0F
/* How much a table's own matches count beside those of its surroundings, which include them. */
#define OWN_SHARE 0.25F
/* Tables that score less than this share of the best are not worth their tokens. */
#define LEAST_SCORE 0.25F
#define LEAST_ANCHOR_GAIN 0.1F
/* What a whole column name says: no source is to seem a worse fit for having fewer tables. */
#define FULL_STRENGTH 0.75F
/* Only a table's own name, or a term that reads it, says more than this. */
#define NAMING_STRENGTH 0.8F

#define MAX_ANCHORS 6
#define MAX_JOIN_HOPS 5

typedef struct {
    const Evidence *evidence;
    float weights[MAX_KEYWORDS];
    float *scores; /* for each table */
    float *chosen; /* for each table: its score if it is chosen, else 0 */
    guint room;
} Choice;

/* A keyword that points to few tables says more. */
static float
weigh(const QuestionKeyword *keyword, guint table_count)
{
    float total = 0;
    float most = 0;
    for (guint i = 0; i < table_count; i++) {
        total += keyword->strengths[i];
        most = MAX(most, keyword->strengths[i]);
    }
    if (most == 0)
        return 0;
    return (keyword->minor ? MINOR_WEIGHT : 1) * (RARITY_FLOOR + logf(table_count * most / total));
}

static float
highest(const float *numbers, guint count)
{
    float most = 0;
    for (guint i = 0; i < count; i++)
        most = MAX(most, numbers[i]);
    return most;
}

/* Adds the keywords from `first` on, as many as there are lanes, to the scores and to what is `covered`. */
static void
score_keywords(Choice *choice, guint first, float *covered)
{
    const Evidence *evidence = choice->evidence;
    const QuestionKeyword *keywords = evidence->keywords + first;
    guint lanes = MIN(evidence->keyword_count - first, LANES);
    g_autofree Strengths *near = g_new0(Strengths, evidence->table_count);
    for (guint i = 0; i < evidence->table_count; i++) {
        for (guint k = 0; k < lanes; k++)
            near[i].of[k] = keywords[k].strengths[i];
    }
    graph_spread(graph_of(evidence->registry), near);
    for (guint k = 0; k < lanes; k++) {
        float weight = choice->weights[first + k] = weigh(&keywords[k], evidence->table_count);
        for (guint i = 0; i < evidence->table_count; i++) {
            choice->scores[i] += weight * (near[i].of[k] + OWN_SHARE * keywords[k].strengths[i]);
            covered[i] += keywords[k].minor ? 0 : MIN(near[i].of[k], FULL_STRENGTH);
        }
    }
}

/* Scores a table by how much of the question it and those around it account for. Returns the affinity. */
static double
score_tables(Choice *choice)
{
    const Evidence *evidence = choice->evidence;
    g_autofree float *covered = g_new0(float, evidence->table_count);
    for (guint first = 0; first < evidence->keyword_count; first += LANES)
        score_keywords(choice, first, covered);
    guint major = 0;
    for (guint k = 0; k < evidence->keyword_count; k++)
        major += !evidence->keywords[k].minor;
    return major == 0 ? 0 : highest(covered, evidence->table_count) / (FULL_STRENGTH * major);
}

static void
normalise(float *scores, guint count)
{
    float best = highest(scores, count);
    for (guint i = 0; best > 0 && i < count; i++)
        scores[i] /= best;
}

static void
take(Choice *choice, guint32 table, float score)
{
    if (choice->chosen[table] == 0 && choice->room == 0)
        return;
    choice->room -= choice->chosen[table] == 0;
    choice->chosen[table] = MAX(choice->chosen[table], MAX(score, FLT_MIN));
}

/* How much of the question a table explains better than `explained` has it. */
static float
gain_of(const Choice *choice, guint32 table, const float *explained)
{
    float gain = 0;
    for (guint k = 0; k < choice->evidence->keyword_count; k++)
        gain += choice->weights[k] * MAX(choice->evidence->keywords[k].strengths[table] - explained[k], 0);
    return gain * choice->scores[table] * choice->scores[table];
}

/* Takes a few tables that between them explain the most, so that one topic cannot crowd out another. */
static GPtrArray *
take_anchors(Choice *choice)
{
    const Evidence *evidence = choice->evidence;
    GPtrArray *anchors = g_ptr_array_new();
    float explained[MAX_KEYWORDS] = { 0 };
    for (float least_gain = 0; anchors->len < MAX_ANCHORS && choice->room > 0;) {
        Ranked best = { 0, least_gain };
        for (guint32 i = 0; i < evidence->table_count; i++) {
            float gain = choice->scores[i] < LEAST_SCORE ? 0 : gain_of(choice, i, explained);
            best = gain > best.score ? (Ranked){ i, gain } : best;
        }
        if (best.score == least_gain)
            break;
        least_gain = MAX(least_gain, best.score * LEAST_ANCHOR_GAIN);
        take(choice, best.item, choice->scores[best.item]);
        g_ptr_array_add(anchors, g_ptr_array_index(evidence->registry->schema->tables, best.item));
        for (guint k = 0; k < evidence->keyword_count; k++)
            explained[k] = MAX(explained[k], evidence->keywords[k].strengths[best.item]);
    }
    return anchors;
}

/* A table between two anchors is needed as much as they are, though the question never names it. */
static void
take_join_paths(Choice *choice, const GPtrArray *anchors)
{
    const NameIndex *names = choice->evidence->names;
    float least = 1;
    FOR_EACH (const Table, anchor, anchors)
        least = MIN(least, choice->scores[names_number(names, anchor)]);
    g_autoptr(GPtrArray) keys = joins_connect(anchors, MAX_JOIN_HOPS);
    FOR_EACH (const ForeignKey, key, keys) {
        guint32 ends[] = { names_number(names, key->from), names_number(names, key->to) };
        for (gsize i = 0; i < G_N_ELEMENTS(ends); i++)
            take(choice, ends[i], MAX(choice->scores[ends[i]], least));
    }
}

static void
take_best(Choice *choice, guint most)
{
    g_autoptr(GArray) ranking = ranking_of_scores(choice->scores, choice->evidence->table_count, most);
    for (guint i = 0; i < ranking->len && ranking_at(ranking, i)->score >= LEAST_SCORE; i++)
        take(choice, ranking_at(ranking, i)->item, ranking_at(ranking, i)->score);
}

/* With nothing to go by, the tables with the most keys are the heart of a schema. */
static void
take_central(Choice *choice)
{
    const GPtrArray *tables = choice->evidence->registry->schema->tables;
    for (guint i = 0; i < tables->len; i++)
        choice->scores[i] = 1 + ((const Table *)g_ptr_array_index(tables, i))->keys->len;
    g_autoptr(GArray) ranking = ranking_of_scores(choice->scores, tables->len, choice->room);
    for (guint i = 0; i < ranking->len; i++)
        take(choice, ranking_at(ranking, i)->item, 0);
}

static gboolean
is_named(const Evidence *evidence, guint32 table)
{
    for (guint k = 0; k < evidence->keyword_count; k++) {
        if (!evidence->keywords[k].minor && evidence->keywords[k].strengths[table] >= NAMING_STRENGTH)
            return TRUE;
    }
    return FALSE;
}

static void
find_needed(const Choice *choice, const GPtrArray *anchors, GPtrArray *needed)
{
    const Evidence *evidence = choice->evidence;
    FOR_EACH (const Table, anchor, anchors)
        array_add_once(needed, anchor);
    for (guint32 i = 0; i < evidence->table_count; i++) {
        if (choice->chosen[i] > 0 && is_named(evidence, i))
            array_add_once(needed, g_ptr_array_index(evidence->registry->schema->tables, i));
    }
    g_autoptr(GPtrArray) keys = joins_connect(needed, MAX_JOIN_HOPS);
    FOR_EACH (const ForeignKey, key, keys) {
        array_add_once(needed, key->from);
        array_add_once(needed, key->to);
    }
}

GArray *
choose_tables(const Evidence *evidence, guint most, double *affinity, GPtrArray *needed)
{
    guint count = evidence->table_count;
    *affinity = 0;
    if (count == 0)
        return ranking_of_scores(NULL, 0, most);

    g_autofree float *scores = g_new0(float, count);
    g_autofree float *chosen = g_new0(float, count);
    Choice choice = { evidence, .scores = scores, .chosen = chosen, .room = most };
    *affinity = score_tables(&choice);
    normalise(scores, count);
    for (guint i = 0; i < count; i++)
        scores[i] += evidence->table_bonuses[i];
    normalise(scores, count);

    FOR_EACH (const Table, table, needed)
        take(&choice, names_number(evidence->names, table), 1);
    g_autoptr(GPtrArray) anchors = take_anchors(&choice);
    if (count <= most) {
        for (guint i = 0; i < count; i++)
            take(&choice, i, scores[i]);
    } else if (highest(scores, count) == 0 && needed->len == 0) {
        take_central(&choice);
    } else {
        take_join_paths(&choice, anchors);
        take_best(&choice, most);
    }
    find_needed(&choice, anchors, needed);
    return ranking_of_scores(chosen, count, most);
}
