#include "base/array.h"
#include "pipeline/retrieve/vector_home.h"
#include "pipeline/stages.h"
#include "search/bm25.h"

#define MOST_EVIDENCE 8
#define MOST_UNSIFTED 2000
#define STEM_START 4

static void
text_search_clear(TextSearch *search)
{
    pool_free(search->pool);
    g_free(search->meaning.vector);
    g_clear_pointer(&search->by_words, g_array_unref);
    g_clear_pointer(&search->by_vector, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TextSearch, text_search_clear)

/* A word starts as its stem does, but for accents and a few forms such as "mice". */
static gboolean
may_have_stem(const char *text, const GPtrArray *stems)
{
    FOR_EACH (const char, stem, stems) {
        char start[STEM_START + 1];
        g_strlcpy(start, stem, CLAMP(strlen(stem), 2, sizeof start));
        if (strcasestr(text, start) != NULL)
            return TRUE;
    }
    return !g_str_is_ascii(text);
}

/* Stemming is the slow part, so a large pool is sifted first. */
static GArray *
rank_by_words(const PassagePool *pool, const char *topic)
{
    g_autoptr(GPtrArray) stems = bm25_stems(topic);
    g_autoptr(Bm25) index = bm25_new();
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 i = 0; stems->len > 0 && i < pool->texts.count; i++) {
        const char *text = dictionary_text(&pool->texts, i);
        if (pool->texts.count > MOST_UNSIFTED && !may_have_stem(text, stems))
            continue;
        bm25_add(index, text);
        g_array_append_val(numbers, i);
    }
    GArray *ranking = bm25_search(index, stems, VECTOR_RANK_DEPTH);
    for (guint i = 0; i < ranking->len; i++)
        g_array_index(ranking, Ranked, i).item =
            g_array_index(numbers, guint32, ranking_at(ranking, i)->item);
    return ranking;
}

static gboolean
gather_and_rank(TextSearch *search, GError **error)
{
    const VectorHome *home = vector_home_of(search);
    if (!home->gather(search, error))
        return FALSE;
    search->by_words = rank_by_words(search->pool, search->run->retrieval->topic);
    if (home->rank != NULL)
        home->rank(search);
    return TRUE;
}

static void
add_evidence(const TextSearch *search, guint32 passage, double score)
{
    json_object *entry = json_push_object(search->run->retrieval->evidence);
    pool_describe(search->pool, passage, search->filtered->schema, entry);
    json_set_rounded(entry, "score", score);
}

/* Scores are shares of the best. With nothing to rank by, passages are spread over all that there are. */
static void
choose_evidence(const TextSearch *search)
{
    Retrieval *retrieval = search->run->retrieval;
    guint32 count = search->pool->texts.count;
    retrieval->ranked = *retrieval->topic != '\0' || search->by_vector != NULL;
    guint shown = MIN(count, MOST_EVIDENCE);
    for (guint i = 0; !retrieval->ranked && i < shown; i++)
        add_evidence(search, (guint64)i * count / shown, 0);

    g_autoptr(GArray) best = search->by_vector != NULL
                                 ? ranking_fuse(search->by_words, search->by_vector, count, MOST_EVIDENCE)
                                 : g_array_ref(search->by_words);
    for (guint i = 0; i < MIN(best->len, MOST_EVIDENCE); i++)
        add_evidence(search, ranking_at(best, i)->item,
                     ranking_at(best, i)->score / ranking_at(best, 0)->score);
}

static void
tell_plan(const TextSearch *search)
{
    Retrieval *retrieval = search->run->retrieval;
    const char *table = retrieval->table;
    g_autofree char *rows = retrieval_count(search->pool->rows, "row");
    g_autofree char *passages = retrieval_count(search->pool->texts.count, "passage");
    const char *topic = *retrieval->topic != '\0' ? retrieval->topic : search->run->question_asked->question;
    if (search->in_database)
        retrieval_step(retrieval, "Had the database find the %s of %s nearest to “%s”%s.", rows, table, topic,
                       retrieval->strategy == STRATEGY_VECTOR_ONLY ? "" : ", among those that the SQL picks");
    else if (retrieval->strategy == STRATEGY_VECTOR_ONLY)
        retrieval_step(retrieval, "Read %s of %s, with no filter.", rows, table);
    else
        retrieval_step(retrieval, "Filtered %s by SQL, which left %s.", table, rows);

    if (retrieval->ranked)
        retrieval_step(retrieval, "Ranked %s for “%s”, by %s.", passages, topic,
                       search->by_vector != NULL ? "meaning and words" : "words");
    else
        retrieval_step(retrieval, "Took a sample of %s, as the question names no topic.", passages);
    if (search->pool->overflowed)
        retrieval_note(retrieval, "Only the first %s were searched, and there are more. Narrow the question.",
                       rows);
}

/* A query that gives no texts may still be the answer, if Rowsay only guessed that texts were meant. */
static void
give_up(Run *run)
{
    Origin origin = run->winner->origin;
    if (origin == ORIGIN_USER || (run->question_asked->strategy == STRATEGY_ANY && origin == ORIGIN_MODEL))
        g_clear_pointer(&run->retrieval, retrieval_free);
    else
        run_conclude(
            run, ANSWER_UNANSWERED,
            "I could not answer, because the query does not give the rows of %s that are to be searched.",
            run->retrieval->table);
}

gboolean
stage_retrieve(Run *run, GError **error)
{
    Retrieval *retrieval = run->retrieval;
    const Schema *schema = run->registry->schema;
    g_autoptr(FilteredRows) filtered =
        filtered_rows_find(schema, retrieval_table(retrieval, schema), run->winner->sql, run->winner->rows);
    if (filtered == NULL) {
        give_up(run);
        return TRUE;
    }
    g_free(retrieval->table);
    retrieval->table = g_strdup(filtered->table->display);

    g_auto(TextSearch) search = { run, filtered,
                                  pool_new(filtered->table, filtered_rows_have_key(filtered)) };
    g_autoptr(GError) failure = NULL;
    if (gather_and_rank(&search, &failure)) {
        retrieval->rows = search.pool->rows;
        retrieval->passages = search.pool->texts.count;
        choose_evidence(&search);
        tell_plan(&search);
    } else if (error_blames_query(failure)) {
        run_conclude(run, ANSWER_UNANSWERED, "I could not answer, because the texts could not be read: %s.",
                     failure->message);
    } else {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    return TRUE;
}
