#include "pipeline/schema/link.h"

#include <string.h>

#include "base/array.h"
#include "pipeline/schema/choose.h"

#define MAX_VALUES 24
#define MAX_VALUES_OF_PHRASE 4

static void
linked_table_free(gpointer data)
{
    LinkedTable *linked = data;
    g_ptr_array_unref(linked->columns);
    g_free(linked);
}

static LinkedTable *
link_table(const Evidence *evidence, Ranked ranked)
{
    const Table *table = g_ptr_array_index(evidence->registry->schema->tables, ranked.item);
    const float *scores = evidence->column_scores + evidence->names->first_columns[ranked.item];
    guint count = table->columns->len;
    g_autoptr(GArray) matched = ranking_of_scores(scores, count, count);

    LinkedTable *linked = g_new(LinkedTable, 1);
    *linked = (LinkedTable){ table, ranked.score > FLT_MIN ? ranked.score : 0, g_ptr_array_sized_new(count),
                             matched->len };
    for (guint i = 0; i < matched->len; i++)
        g_ptr_array_add(linked->columns, g_ptr_array_index(table->columns, ranking_at(matched, i)->item));
    for (guint i = 0; i < count; i++) {
        if (scores[i] == 0)
            g_ptr_array_add(linked->columns, g_ptr_array_index(table->columns, i));
    }
    return linked;
}

/* Negative for a value of a table that is not linked. */
static double
worth_of(const Link *link, const LinkedValue *value)
{
    FOR_EACH (const LinkedTable, linked, link->tables) {
        if (linked->table == value->match.column->table)
            return value->match.score * (1 + linked->score);
    }
    return -1;
}

static int
compare_values(gconstpointer a, gconstpointer b, gpointer link)
{
    double difference = worth_of(link, *(LinkedValue *const *)b) - worth_of(link, *(LinkedValue *const *)a);
    return (difference > 0) - (difference < 0);
}

static void
keep_best_values(Link *link)
{
    GPtrArray *values = link->values;
    g_ptr_array_sort_with_data(values, compare_values, link);
    guint kept = 0;
    for (guint i = 0; i < values->len && kept < MAX_VALUES; i++) {
        LinkedValue *value = g_ptr_array_index(values, i);
        guint alike = 0;
        gboolean repeats = FALSE;
        for (guint j = 0; j < kept; j++) {
            const LinkedValue *better = g_ptr_array_index(values, j);
            alike += g_str_equal(better->phrase, value->phrase);
            repeats |= better->match.value == value->match.value;
        }
        if (!repeats && alike < MAX_VALUES_OF_PHRASE && worth_of(link, value) >= 0) {
            values->pdata[i] = values->pdata[kept];
            values->pdata[kept++] = value;
        }
    }
    g_ptr_array_set_size(values, (int)kept);
}

static void
list_keywords(const Evidence *evidence, Link *link)
{
    link->keywords = g_ptr_array_new_full(evidence->keyword_count, g_free);
    link->unmatched = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < evidence->keyword_count; i++) {
        const Keyword *keyword = &evidence->keywords[i];
        if (!keyword->minor)
            g_ptr_array_add(link->keywords, g_strdup(keyword->word));
        if (!keyword->minor && keyword->best < LEAST_CERTAINTY)
            g_ptr_array_add(link->unmatched, g_strdup(keyword->word));
    }
}

Link *
link_question(const Registry *registry, const char *question, const LinkOptions *options)
{
    Link *link = g_new0(Link, 1);
    link->registry = registry;

    g_auto(Evidence) evidence;
    evidence_init(&evidence, registry, question);
    match_names(&evidence);
    match_knowledge(&evidence, question, options, link);
    link->values = match_values(&evidence, question);

    g_autoptr(GArray) chosen = choose_tables(&evidence, options->max_tables, &link->affinity);
    link->tables = g_ptr_array_new_full(chosen->len, linked_table_free);
    for (guint i = 0; i < chosen->len; i++)
        g_ptr_array_add(link->tables, link_table(&evidence, *ranking_at(chosen, i)));
    keep_best_values(link);
    list_keywords(&evidence, link);
    return link;
}

void
link_free(Link *link)
{
    if (link == NULL)
        return;
    g_ptr_array_unref(link->tables);
    g_ptr_array_unref(link->values);
    g_ptr_array_unref(link->terms);
    g_ptr_array_unref(link->named_terms);
    g_ptr_array_unref(link->examples);
    g_ptr_array_unref(link->keywords);
    g_ptr_array_unref(link->unmatched);
    g_free(link->note);
    g_free(link);
}
