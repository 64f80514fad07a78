#include "pipeline/schema/recall.h"

#include <stdatomic.h>

#include "base/array.h"
#include "base/text.h"
#include "catalog/share/share.h"
#include "search/bm25.h"
#include "search/ranking.h"

#define MAX_TERMS 6 /* more only if the question names them */
#define MAX_EXAMPLES 3
/* How deep the two rankings are read before they are fused. */
#define FUSION_DEPTH 20
/* An embedding model helps, but no question should wait long for it. */
#define EMBEDDING_SECONDS 10

typedef struct {
    gsize dimensions;
    float *values;
} Vectors;

typedef struct {
    Bm25 *terms;
    Bm25 *examples;
    GPtrArray *texts;          /* char *: the terms', then the examples', as a model may see them */
    GHashTable *example_stems; /* Example → the stems of its question */
    Vectors *_Atomic vectors;  /* of `texts`; NULL until a question has needed them */
} RecallIndex;

static void
add_term(RecallIndex *knowledge, const Term *term)
{
    GString *text = g_string_new(term->name);
    FOR_EACH (const char, synonym, term->synonyms)
        g_string_append_printf(text, ", %s", synonym);
    if (term->meaning != NULL)
        g_string_append_printf(text, ": %s", term->meaning);
    bm25_add(knowledge->terms, text->str);
    g_ptr_array_add(knowledge->texts, g_string_free(text, FALSE));
}

static gpointer
build(const Registry *registry)
{
    RecallIndex *knowledge = g_new0(RecallIndex, 1);
    knowledge->terms = bm25_new();
    knowledge->examples = bm25_new();
    knowledge->texts = g_ptr_array_new_with_free_func(g_free);
    knowledge->example_stems = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    FOR_EACH (const Term, term, registry->terms)
        add_term(knowledge, term);
    FOR_EACH (const Example, example, registry->examples) {
        bm25_add(knowledge->examples, example->question);
        g_ptr_array_add(knowledge->texts,
                        share_example_question(registry->source->embedding_share, registry, example));
        g_hash_table_insert(knowledge->example_stems, (gpointer)example, bm25_stems(example->question));
    }
    return knowledge;
}

static void
vectors_free(Vectors *vectors)
{
    if (vectors != NULL)
        g_free(vectors->values);
    g_free(vectors);
}

static void
free_knowledge(gpointer data)
{
    RecallIndex *knowledge = data;
    bm25_free(knowledge->terms);
    bm25_free(knowledge->examples);
    g_ptr_array_unref(knowledge->texts);
    g_hash_table_unref(knowledge->example_stems);
    vectors_free(knowledge->vectors);
    g_free(knowledge);
}

static RecallIndex *
knowledge_of(const Registry *registry)
{
    static const Attachment attachment = { build, free_knowledge };
    return registry_attachment(registry, &attachment);
}

const GPtrArray *
recall_example_stems(const Registry *registry, const Example *example)
{
    return g_hash_table_lookup(knowledge_of(registry)->example_stems, example);
}

static const float *
load_vectors(RecallIndex *knowledge, gsize dimensions, const Embedder *embedder, GError **error)
{
    if (knowledge->vectors == NULL) {
        Vectors loaded = { dimensions,
                           embed_texts(knowledge->texts, CONTENT_WORDS, dimensions, embedder, error) };
        if (loaded.values == NULL)
            return NULL;
        Vectors *none = NULL;
        Vectors *mine = g_memdup2(&loaded, sizeof loaded);
        if (!atomic_compare_exchange_strong(&knowledge->vectors, &none, mine))
            vectors_free(mine);
    }
    if (knowledge->vectors->dimensions != dimensions)
        return fail_null(error, ERROR_MODEL_REPLY,
                         "the size of the model's vectors has changed; reload Rowsay");
    return knowledge->vectors->values;
}

typedef struct {
    const GPtrArray *stems;
    float *vector; /* or NULL */
    gsize dimensions;
    const float *others; /* what is left of the knowledge's vectors; NULL without embeddings */
} RecallQuery;

static void
embed_query(RecallQuery *query, Link *link, const char *question, Embedder embedder)
{
    embedder.deadline = deadline_within(embedder.deadline, EMBEDDING_SECONDS);
    g_autoptr(GError) error = NULL;
    query->vector = embed_question(question, &embedder, &query->dimensions, &error);
    if (query->vector != NULL)
        query->others = load_vectors(knowledge_of(link->registry), query->dimensions, &embedder, &error);
    if (error != NULL)
        link->note = g_strdup_printf("Terms and examples were ranked without embeddings: %s", error->message);
}

/* One word that a question shares with a term's meaning, and not with its names, is mostly chance. */
static gboolean
may_bear_on(const Term *term, const GPtrArray *stems)
{
    g_autofree char *synonyms = text_list(term->synonyms, "or");
    g_autofree char *names = g_strjoin(" ", term->name, synonyms, NULL);
    g_autoptr(GPtrArray) of_names = bm25_stems(names);
    g_autoptr(GPtrArray) of_meaning = bm25_stems(term->meaning != NULL ? term->meaning : "");
    guint shared = 0;
    FOR_EACH (const char, stem, stems) {
        shared += array_has_text(of_names, stem) ? 2 : array_has_text(of_meaning, stem);
    }
    return shared >= 2;
}

/* Fills `found` up to `most` from `items`, whose vectors are the next in the query. */
static void
add_nearest(RecallQuery *query, const Bm25 *index, const GPtrArray *items, guint most, GPtrArray *found)
{
    g_autoptr(GArray) ranking = bm25_search(index, query->stems, FUSION_DEPTH);
    if (query->others != NULL) {
        g_autoptr(GArray) by_words = g_steal_pointer(&ranking);
        g_autoptr(GArray) by_vector =
            ranking_of_vectors(query->others, items->len, query->dimensions, query->vector, FUSION_DEPTH);
        ranking = ranking_fuse(by_words, by_vector, items->len, FUSION_DEPTH);
        query->others += items->len * query->dimensions;
    }
    for (guint i = 0; i < ranking->len && found->len < most; i++)
        array_add_once(found, g_ptr_array_index(items, ranking_at(ranking, i)->item));
}

void
recall_knowledge(Link *link, const char *question, const GPtrArray *stems, const LinkOptions *options)
{
    const Registry *registry = link->registry;
    const RecallIndex *knowledge = knowledge_of(registry);
    link->terms = g_ptr_array_copy(link->named_terms, NULL, NULL);
    link->examples = g_ptr_array_new();

    RecallQuery query = { stems };
    if (options->embedder != NULL && knowledge->texts->len > 0)
        embed_query(&query, link, question, *options->embedder);
    add_nearest(&query, knowledge->terms, registry->terms, MAX_TERMS, link->terms);
    for (guint i = link->terms->len; query.others == NULL && i-- > link->named_terms->len;) {
        if (!may_bear_on(link->terms->pdata[i], stems))
            g_ptr_array_remove_index(link->terms, i);
    }
    add_nearest(&query, knowledge->examples, registry->examples, MAX_EXAMPLES, link->examples);
    /* A model would copy their stale dates. */
    for (guint i = link->examples->len; i-- > 0;) {
        if (((const Example *)link->examples->pdata[i])->meaning != NULL)
            g_ptr_array_remove_index(link->examples, i);
    }
    g_free(query.vector);
}
