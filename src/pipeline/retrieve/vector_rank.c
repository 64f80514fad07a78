#include "pipeline/retrieve/vector_rank.h"

#include "catalog/passages/corpus.h"
#include "catalog/passages/passages.h"
#include "pipeline/prompts/calls.h"
#include "search/ranking.h"
#include "sql/tree/embed.h"

#define MOST_EMBEDDED_AT_ONCE 128
/* Some passage is always the nearest. Those far behind it are only noise. */
#define LEAST_SHARE_OF_BEST 0.5F

gboolean
topic_vector(Run *run, TopicVector *meaning)
{
    const Embedder embedder = calls_embedder(run);
    const char *topic =
        *run->retrieval->topic != '\0' ? run->retrieval->topic : run->question_asked->question;
    g_autoptr(GError) error = NULL;
    meaning->vector = embed_question(topic, &embedder, &meaning->dimensions, &error);
    if (meaning->vector == NULL)
        retrieval_fall_short(run->retrieval, "The passages were ranked by their words alone, because %s.",
                             error->message);
    return meaning->vector != NULL;
}

/* The numbers of the first passages that have no vector. Sets `*missing` to how many there are in all. */
static GArray *
choose_to_embed(const PassagePool *pool, const guint8 *has_vector, const GArray *by_words, guint *missing)
{
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autofree guint8 *seen = g_new0(guint8, pool->texts.count);
    for (guint i = 0; i < by_words->len + pool->texts.count; i++) {
        guint32 number = i < by_words->len ? ranking_at(by_words, i)->item : i - by_words->len;
        if (has_vector[number] || seen[number])
            continue;
        seen[number] = TRUE;
        if (++*missing <= MOST_EMBEDDED_AT_ONCE)
            g_array_append_val(chosen, number);
    }
    return chosen;
}

static gboolean
embed_now(Run *run, const TopicVector *meaning, const PassagePool *pool, const GArray *chosen, float *cosines)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (guint i = 0; i < chosen->len; i++)
        g_ptr_array_add(texts, (gpointer)dictionary_text(&pool->texts, g_array_index(chosen, guint32, i)));
    const Embedder embedder = calls_embedder(run);
    g_autoptr(GError) error = NULL;
    g_autofree float *vectors = embed_texts(texts, CONTENT_ROWS, meaning->dimensions, &embedder, &error);
    if (vectors == NULL) {
        trace_note(&run->trace, "Could not embed the new passages: %s.", error->message);
        return FALSE;
    }
    g_autoptr(GArray) nearest =
        ranking_of_vectors(vectors, texts->len, meaning->dimensions, meaning->vector, VECTOR_RANK_DEPTH);
    for (guint i = 0; i < nearest->len; i++)
        cosines[g_array_index(chosen, guint32, ranking_at(nearest, i)->item)] = ranking_at(nearest, i)->score;
    return TRUE;
}

static void
score_new_passages(Run *run, const TopicVector *meaning, const PassagePool *pool, const guint8 *has_vector,
                   const GArray *by_words, float *cosines)
{
    guint missing = 0;
    g_autoptr(GArray) chosen = choose_to_embed(pool, has_vector, by_words, &missing);
    if (missing > 0 && embed_now(run, meaning, pool, chosen, cosines))
        missing -= chosen->len;
    if (missing > 0)
        retrieval_fall_short(
            run->retrieval,
            "%u of the %u passages are not embedded yet, and were ranked by their words alone.", missing,
            pool->texts.count);
}

GArray *
vector_rank(Run *run, const TopicVector *meaning, const PassagePool *pool, const GArray *by_words)
{
    guint32 count = pool->texts.count;
    g_autofree guint8 *has_vector = g_new0(guint8, count);
    g_autofree float *cosines = g_new0(float, count);
    const VectorSearch search = { &pool->texts,      meaning->vector, meaning->dimensions,
                                  VECTOR_RANK_DEPTH, cosines,         has_vector };
    g_autoptr(GError) error = NULL;
    if (!passages_search(run->source, run->services->models, &search, run->question_asked->deadline,
                         &error)) {
        retrieval_fall_short(run->retrieval, "The passages were ranked by their words alone, because %s.",
                             error->message);
        return NULL;
    }
    score_new_passages(run, meaning, pool, has_vector, by_words, cosines);

    GArray *ranking = ranking_of_scores(cosines, count, VECTOR_RANK_DEPTH);
    while (ranking->len > 0 &&
           ranking_at(ranking, ranking->len - 1)->score < ranking_at(ranking, 0)->score * LEAST_SHARE_OF_BEST)
        g_array_set_size(ranking, ranking->len - 1);
    return ranking;
}

typedef enum { NEAREST_BY_INDEX, NEAREST_EXACTLY, WITHOUT_VECTOR } VectorRows;

/* Adds some of the filtered rows to the pool. */
static gboolean
read_rows(Run *run, const TopicVector *meaning, const FilteredRows *filtered, VectorRows which,
          PassagePool *pool, GError **error)
{
    g_autoptr(SqlTree) tree = sql_tree_new(filtered->schema);
    const Relation *from = filtered_rows_select(tree, filtered, run->winner->rows);
    Expr *column = sql_column(from, corpus_vector_column(filtered->table, filtered->schema->dialect)->name);
    select_where(from->select, sql_is_null(tree, column, which != WITHOUT_VECTOR));
    if (which != WITHOUT_VECTOR) {
        Expr *distance = sql_vector_distance(tree, column, meaning->vector, meaning->dimensions);
        /* Adding 0 keeps the engine from using an index. */
        if (which == NEAREST_EXACTLY)
            distance = sql_operator(tree, "+", distance, sql_integer(tree, 0), NULL);
        select_order_by(from->select, sql_sort_key(tree, distance, FALSE, FALSE));
        select_limit(from->select, VECTOR_RANK_DEPTH, 0);
    }
    g_autoptr(FilteredRows) rows = filtered_rows_of_select(from);
    return pool_read(pool, run, rows, error);
}

/*
 * An approximate index finds its few nearest rows first and filters them afterwards, so it may leave too few
 * or none. Then the filtered rows are compared one by one.
 */
static gboolean
read_nearest(Run *run, const TopicVector *meaning, const FilteredRows *filtered, PassagePool *pool,
             GError **error)
{
    if (!read_rows(run, meaning, filtered, NEAREST_BY_INDEX, pool, error))
        return FALSE;
    if (pool->rows == VECTOR_RANK_DEPTH)
        return TRUE;
    trace_note(&run->trace, "Fewer than %d rows came by the index, so all were compared.", VECTOR_RANK_DEPTH);
    pool_empty(pool);
    return read_rows(run, meaning, filtered, NEAREST_EXACTLY, pool, error);
}

GArray *
vector_rank_in_database(Run *run, const TopicVector *meaning, const FilteredRows *filtered, PassagePool *pool,
                        GError **error)
{
    if (!read_nearest(run, meaning, filtered, pool, error))
        return NULL;
    guint32 near_passages = pool->texts.count;
    guint32 near_rows = pool->rows;

    if (!read_rows(run, meaning, filtered, WITHOUT_VECTOR, pool, error))
        return NULL;
    if (pool->rows > near_rows)
        retrieval_note(run->retrieval, "Rows with no vector in %s (%u) were ranked by their words alone.",
                       corpus_vector_column(filtered->table, filtered->schema->dialect)->name,
                       pool->rows - near_rows);

    g_autofree float *nearness = g_new(float, near_passages);
    for (guint32 i = 0; i < near_passages; i++)
        nearness[i] = 1 / (1 + (float)pool_passage(pool, i)->row);
    return ranking_of_scores(nearness, near_passages, VECTOR_RANK_DEPTH);
}
