#include "pipeline/retrieve/vector_home.h"

#include "catalog/passages/corpus.h"

/* Leaves the pool empty if the database cannot rank: the model may not be the one that filled the column. */
static gboolean
try_database(TextSearch *search, GError **error)
{
    Run *run = search->run;
    if (run->settings->embedding_model == NULL || !topic_vector(run, &search->meaning))
        return TRUE;
    g_autoptr(GError) failure = NULL;
    search->by_vector =
        vector_rank_in_database(run, &search->meaning, search->filtered, search->pool, &failure);
    search->in_database = search->by_vector != NULL;
    if (search->in_database)
        return TRUE;
    if (!error_blames_query(failure)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    retrieval_fall_short(run->retrieval,
                         "The passages were ranked by their words alone, because the database could not rank "
                         "them by its vectors: %s.",
                         failure->message);
    pool_empty(search->pool);
    return TRUE;
}

static gboolean
read_filtered_rows(TextSearch *search, GError **error)
{
    const Candidate *filter = search->run->winner;
    gboolean at_hand = !filter->rows->truncated && g_str_has_prefix(filter->sql, search->filtered->sql);
    if (at_hand)
        pool_add_rows(search->pool, search->filtered, filter->rows);
    return at_hand || pool_read(search->pool, search->run, search->filtered, error);
}

static gboolean
gather_nearest_rows(TextSearch *search, GError **error)
{
    return try_database(search, error) && (search->in_database || read_filtered_rows(search, error));
}

static void
rank_in_store(TextSearch *search)
{
    if (search->pool->texts.count > 0 && topic_vector(search->run, &search->meaning))
        search->by_vector = vector_rank(search->run, &search->meaning, search->pool, search->by_words);
}

const VectorHome *
vector_home_of(const TextSearch *search)
{
    static const VectorHome in_column = { gather_nearest_rows };
    static const VectorHome in_store = { read_filtered_rows, rank_in_store };
    static const VectorHome nowhere = { read_filtered_rows };
    if (corpus_vector_column(search->filtered->table, search->filtered->schema->dialect) != NULL)
        return &in_column;
    return source_settings(search->run->source)->embed ? &in_store : &nowhere;
}
