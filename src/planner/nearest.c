#include "planner/nearest.h"

#include "base/array.h"

#include "semantic/reading.h"

#define MAX_TRIES 16
#define MAX_WORDS 30

/* Words that start a phrase which a question can do without. */
#define PHRASE_STARTS "in|for|from|by|per|with|without|who|that|which|where|whose|and|but|on|at|to|since|vs|,"

typedef struct {
    guint start, end;
} Span;

static void
add_span(GArray *spans, Span span)
{
    g_array_append_val(spans, span);
}

static gboolean
starts_with_words(const Utterance *question, guint at, const char *words)
{
    return g_str_has_prefix(question->text + question->words[at].start, words);
}

/* Where the first unknown words are. With none, an empty span at the end. */
static Span
unknown_span(const Utterance *question, const Plan *plan)
{
    const char *words = list_at(plan->unknown_words, 0);
    Span span = { 0 };
    while (span.start < question->count && (words == NULL || !starts_with_words(question, span.start, words)))
        span.start++;
    span.end = span.start < question->count ? span.start + utterance_read(question->arena, words)->count
                                            : span.start;
    return span;
}

static int
compare_lengths(gconstpointer a, gconstpointer b)
{
    const Span *first = a;
    const Span *second = b;
    return (int)(first->end - first->start) - (int)(second->end - second->start);
}

/* What to try dropping, the shortest first: the unknown words, and the phrases that hold them or else any. */
static GArray *
spans_to_drop(const Utterance *question, Span unknown)
{
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(Span));
    gboolean has_unknown = unknown.end > unknown.start;
    if (has_unknown)
        add_span(spans, unknown);
    for (guint start = 1; start < question->count; start++) {
        if (!utterance_has(question, start, PHRASE_STARTS) && !(has_unknown && start == unknown.start))
            continue;
        for (guint end = start + 2; end <= question->count; end++) {
            if ((end == question->count || utterance_has(question, end, PHRASE_STARTS)) &&
                (!has_unknown || (start <= unknown.start && end >= unknown.end)))
                add_span(spans, (Span){ start, end });
        }
    }
    g_array_sort(spans, compare_lengths);
    return spans;
}

static const Plan *
plan_text(QueryContext *context, const char *text)
{
    return planner_plan(context, utterance_read(context->arena, text), NULL);
}

/* A reading is whole English, which what is left of a question may not be. */
static void
add_reading(QueryContext *context, const Query *query, GPtrArray *questions)
{
    g_autofree char *reading = g_strdup(query_in_words(context, query));
    reading[0] = g_ascii_toupper(reading[0]);
    if (!g_ptr_array_find_with_equal_func(questions, reading, g_str_equal, NULL) &&
        query_equal(plan_text(context, arena_printf(context->arena, "%s", reading))->query, query))
        g_ptr_array_add(questions, g_steal_pointer(&reading));
}

static void
add_nearest(QueryContext *context, const Utterance *question, const Plan *plan, guint count, guint *tries,
            GPtrArray *questions)
{
    g_autoptr(GArray) spans = spans_to_drop(question, unknown_span(question, plan));
    for (guint i = 0; i < spans->len && questions->len < count && *tries < MAX_TRIES; i++) {
        Span span = g_array_index(spans, Span, i);
        const Utterance *rest = utterance_read(
            context->arena,
            arena_printf(context->arena, "%.*s%s", (int)question->words[span.start].start, question->text,
                         question->text + question->words[MIN(span.end, question->count) - 1].end));
        const Plan *shorter = planner_plan(context, rest, NULL);
        ++*tries;
        if (shorter->status == PLAN_READY)
            add_reading(context, shorter->query, questions);
        else if (shorter->unknown_words.len > 0 && i == 0)
            add_nearest(context, rest, shorter, count, tries, questions);
    }
}

void
nearest_questions(QueryContext *context, const Utterance *question, guint count, GPtrArray *questions)
{
    guint tries = 0;
    const Plan *plan = question->count <= MAX_WORDS ? planner_plan(context, question, NULL) : NULL;
    if (plan != NULL && plan->status == PLAN_DECLINED)
        add_nearest(context, question, plan, count, &tries, questions);
}
