#include "planner/tag.h"

#include "base/array.h"
#include "planner/english.h"

#define MAX_RIVALS 10
#define MAX_NAMED 16

enum { TABLE_NAMED = 2, TABLE_NEARBY = 4, TABLE_FAR = 5 };

Span *
tagging_span(const Tagging *tagging, guint index)
{
    return &g_array_index(tagging->spans, Span, index);
}

int
tagging_table_cost(const Tagging *tagging, const Table *table)
{
    if (table == NULL)
        return 0;
    if (tagging->named->len == 0 || array_has(tagging->named, table))
        return TABLE_NAMED;
    if (g_hash_table_contains(tagging->nearby, table))
        return TABLE_NEARBY;
    return TABLE_FAR;
}

static gboolean
fits_pins(const Tagging *tagging, const Span *span)
{
    for (guint i = span->start; i < span->end; i++) {
        const char *pin = tagging->question->words[i].pin;
        if (pin == NULL)
            continue;
        if (span->table == NULL)
            return FALSE;
        g_autofree char *own = span_pin(span);
        if (g_ascii_strcasecmp(pin, own) != 0)
            return FALSE;
    }
    return TRUE;
}

char *
span_pin(const Span *span)
{
    const char *part = span->term != NULL     ? span->term->name
                       : span->column != NULL ? span->column->name
                                              : "*";
    return g_strconcat(span->table->display, ".", part, NULL);
}

static gboolean
means_the_same(const Span *a, const Span *b)
{
    return a->argument == b->argument && a->table == b->table && a->column == b->column &&
           a->partner == b->partner && a->term == b->term;
}

void
tagging_add(Tagging *tagging, Span span)
{
    if (span.column != NULL)
        span.table = span.column->table;
    if (!fits_pins(tagging, &span))
        return;
    const Word *last = &tagging->question->words[span.end - 1];
    for (guint i = span.start; i < span.end; i++) {
        const Word *word = &tagging->question->words[i];
        span.plural |=
            word->kind == WORD_PLAIN && word->text[0] != '\'' && !g_str_equal(word->folded, word->singular);
    }
    const Word *verb = span.end > span.start + 1 && english_is(WORDS_SILENT, last->folded) ? last - 1 : last;
    span.verb |= (g_str_has_suffix(verb->folded, "ed") && !g_str_has_suffix(verb->folded, "eed")) ||
                 english_is(WORDS_IRREGULAR_VERBS, verb->folded);

    guint rivals = 0;
    Span *weakest = NULL;
    int weakest_cost = span.cost + tagging_table_cost(tagging, span.table);
    /* Taggers go from word to word, so a span's rivals are among the latest. */
    for (guint i = tagging->spans->len; i-- > 0 && tagging_span(tagging, i)->start == span.start;) {
        Span *rival = tagging_span(tagging, i);
        if (rival->end != span.end || rival->kind != span.kind)
            continue;
        if (means_the_same(rival, &span)) {
            if (span.cost < rival->cost)
                *rival = span;
            return;
        }
        int cost = rival->cost + tagging_table_cost(tagging, rival->table);
        rivals++;
        if (cost > weakest_cost) {
            weakest = rival;
            weakest_cost = cost;
        }
    }
    if (rivals < MAX_RIVALS)
        g_array_append_val(tagging->spans, span);
    else if (weakest != NULL)
        *weakest = span;
}

gboolean
tagging_covers(const Tagging *tagging, guint word)
{
    for (guint i = 0; i < tagging->spans->len; i++)
        if (tagging_span(tagging, i)->start <= word && word < tagging_span(tagging, i)->end)
            return TRUE;
    return FALSE;
}

static int
compare_starts(gconstpointer a, gconstpointer b)
{
    return (int)((const Span *)a)->start - (int)((const Span *)b)->start;
}

/* A table is named by its best match: "items" names order_items only if there is no table of items. */
static void
note_named_tables(Tagging *tagging)
{
    for (guint i = 0; i < tagging->spans->len && tagging->named->len < MAX_NAMED; i++) {
        const Span *span = tagging_span(tagging, i);
        gboolean best = span->table != NULL;
        for (guint j = 0; j < tagging->spans->len && best; j++) {
            const Span *other = tagging_span(tagging, j);
            best = other->start > span->start || other->end < span->end || other->cost >= span->cost;
        }
        if (best)
            array_add_once(tagging->named, span->table);
    }
}

Tagging *
tag_question(const Registry *registry, const Question *question, const GDate *today, const GPtrArray *context)
{
    Tagging *tagging = g_new(Tagging, 1);
    *tagging = (Tagging){ registry,
                          lexicon_of(registry),
                          question,
                          today,
                          g_array_sized_new(FALSE, FALSE, sizeof(Span), 64),
                          g_ptr_array_new(),
                          g_hash_table_new(NULL, NULL) };
    tag_tables_and_terms(tagging);
    note_named_tables(tagging);
    if (context != NULL)
        g_ptr_array_extend(tagging->named, (GPtrArray *)context, NULL, NULL);
    FOR_EACH (Table, table, tagging->named)
        FOR_EACH (ForeignKey, key, table->keys)
            g_hash_table_add(tagging->nearby, key->from == table ? key->to : key->from);
    tag_columns(tagging);
    tag_values(tagging);
    tag_english(tagging);
    tag_misspelt_names(tagging);
    tag_misspelt_values(tagging);
    g_array_sort(tagging->spans, compare_starts);
    return tagging;
}

void
tagging_free(Tagging *tagging)
{
    g_array_unref(tagging->spans);
    g_ptr_array_unref(tagging->named);
    g_hash_table_unref(tagging->nearby);
    g_free(tagging);
}

GPtrArray *
tagging_unknown_words(const Tagging *tagging)
{
    GPtrArray *unknown = g_ptr_array_new_with_free_func(g_free);
    for (guint start = 0, end = 0; start < tagging->question->count; start = ++end) {
        while (end < tagging->question->count && !tagging_covers(tagging, end))
            end++;
        if (end > start)
            g_ptr_array_add(unknown, g_strdup(question_excerpt(tagging->question, start, end)));
    }
    return unknown;
}
