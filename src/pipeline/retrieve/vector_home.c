#include "pipeline/retrieve/vector_home.h"

#include "catalog/passages/corpus.h"

/* Leaves the pool empty if the database cannot rank: the model may not be the one that filled the column. */
static gboolean
try_database(Hunt *hunt, GError **error)
{
    Run *run = hunt->run;
    if (run->settings->embedding_model == NULL || !topic_vector(run, &hunt->meaning))
        return TRUE;
    g_autoptr(GError) failure = NULL;
    hunt->by_vector = vector_rank_in_database(run, &hunt->meaning, hunt->filtered, hunt->pool, &failure);
    hunt->in_database = hunt->by_vector != NULL;
    if (hunt->in_database)
        return TRUE;
    if (!error_blames_query(failure)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    retrieval_fall_short(run->retrieval,
                         "The passages were ranked by their words alone, because the database could not rank "
                         "them by its vectors: %s.",
                         failure->message);
    pool_empty(hunt->pool);
    return TRUE;
}

static gboolean
read_filtered_rows(Hunt *hunt, GError **error)
{
    const Candidate *filter = hunt->run->winner;
    gboolean at_hand = !filter->rows->truncated && g_str_has_prefix(filter->sql, hunt->filtered->sql);
    if (at_hand)
        pool_add_rows(hunt->pool, hunt->filtered, filter->rows);
    return at_hand || pool_read(hunt->pool, hunt->run, hunt->filtered, error);
}

static gboolean
gather_nearest_rows(Hunt *hunt, GError **error)
{
    return try_database(hunt, error) && (hunt->in_database || read_filtered_rows(hunt, error));
}

static void
rank_in_store(Hunt *hunt)
{
    if (hunt->pool->texts.count > 0 && topic_vector(hunt->run, &hunt->meaning))
        hunt->by_vector = vector_rank(hunt->run, &hunt->meaning, hunt->pool, hunt->by_words);
}

const VectorHome *
vector_home_of(const Hunt *hunt)
{
    static const VectorHome in_column = { gather_nearest_rows };
    static const VectorHome in_store = { read_filtered_rows, rank_in_store };
    static const VectorHome nowhere = { read_filtered_rows };
    if (corpus_vector_column(hunt->filtered->table, hunt->filtered->schema->dialect) != NULL)
        return &in_column;
    return source_settings(hunt->run->source)->embed ? &in_store : &nowhere;
}
