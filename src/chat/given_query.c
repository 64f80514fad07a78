#include "chat/given_query.h"

#include "pipeline/saved.h"
#include "semantic/change.h"
#include "semantic/reading.h"

#define LONGEST_WORDS 300
#define MOST_COLUMNS_NAMED 3

static const Query *blank_query(Arena *arena, const Query *query);

static const Formula *
blank_values(const Formula *formula, gpointer arena)
{
    Formula blank = *formula_change_args(arena, formula, blank_values, arena);
    blank.query = blank_query(arena, blank.query);
    if (blank.op == OP_TEXT || blank.op == OP_NUMBER)
        blank.text = "…";
    return formula_new(arena, blank);
}

static const Query *
blank_query(Arena *arena, const Query *query)
{
    if (query == NULL)
        return NULL;
    Query blank = query_change(arena, *query, blank_values, arena);
    blank.from = blank_query(arena, blank.from);
    return arena_copy(arena, &blank);
}

char *
query_as_heading(QueryContext *context, const Query *query)
{
    Query brief = *query;
    /* A list is named by its rows: its columns are in plain sight. */
    if (brief.table != NULL && brief.dimensions.len > MOST_COLUMNS_NAMED && !brief.distinct) {
        brief.dimensions =
            list_append(context->arena, (List){ 0 }, formula_row(context->arena, (Entity){ brief.table }));
        brief.order = brief.limit > 0 ? brief.order : (List){ 0 };
    }
    char *words = text_shorten(query_in_words(context, &brief), LONGEST_WORDS);
    *words = g_ascii_toupper(*words);
    return words;
}

gboolean
query_words_find(Services *services, const Question *question, QueryWords *words, GError **error)
{
    Source *source = catalog_open(services->catalog, question->user, question->source, error);
    g_autoptr(Registry) registry = source != NULL ? source_registry(source, question->deadline, error) : NULL;
    if (registry == NULL)
        return FALSE;
    g_autoptr(QueryContext) context = query_context_new(registry, clock_now(NULL, 0));
    const Query *query = saved_query(context, question->meaning, error);
    CompiledQuery compiled;
    if (query == NULL || !query_compile(context, query, &compiled, error))
        return FALSE;
    *words = (QueryWords){ query_as_heading(context, query),
                           query_as_heading(context, blank_query(context->arena, query)) };
    return TRUE;
}

void
query_words_clear(QueryWords *words)
{
    g_free(words->in_full);
    g_free(words->without_values);
}
