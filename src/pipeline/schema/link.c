#include "pipeline/schema/link.h"

#include "base/array.h"
#include "catalog/values/categories.h"
#include "pipeline/schema/choose.h"
#include "pipeline/schema/noise.h"

#define MAX_VALUES 24
#define MAX_VALUES_OF_PHRASE 4

static void
linked_table_free(gpointer data)
{
    LinkedTable *linked = data;
    g_ptr_array_unref(linked->columns);
    g_free(linked);
}

/* A look-up table only spells out the codes in a column of the table that refers to it. */
static gboolean
is_needed(const Table *table, const GPtrArray *needed)
{
    gboolean is_referred_to = FALSE;
    FOR_EACH (const ForeignKey, key, table->keys)
        is_referred_to = is_referred_to || (key->to == table && array_has(needed, key->from));
    return array_has(needed, table) || (is_referred_to && categories_are_listed_in(table));
}

static LinkedTable *
link_table(const Evidence *evidence, Ranked ranked, const GPtrArray *needed)
{
    const Table *table = g_ptr_array_index(evidence->registry->schema->tables, ranked.item);
    const float *scores = evidence->column_scores + evidence->names->first_columns[ranked.item];
    guint count = table->columns->len;
    g_autoptr(GArray) matched = ranking_of_scores(scores, count, count);

    LinkedTable *linked = g_new(LinkedTable, 1);
    *linked = (LinkedTable){ table, ranked.score > FLT_MIN ? ranked.score : 0, g_ptr_array_sized_new(count),
                             matched->len, is_needed(table, needed) };
    for (guint i = 0; i < matched->len; i++)
        g_ptr_array_add(linked->columns, g_ptr_array_index(table->columns, ranking_at(matched, i)->item));
    for (guint i = 0; i < count; i++) {
        if (scores[i] == 0)
            g_ptr_array_add(linked->columns, g_ptr_array_index(table->columns, i));
    }
    return linked;
}

static void
linked_value_free(gpointer data)
{
    LinkedValue *value = data;
    g_free(value->phrase);
    g_free(value);
}

static gboolean
has_value(const Link *link, const ValueMatch *match)
{
    FOR_EACH (const LinkedValue, value, link->values) {
        if (value->match.value == match->value)
            return TRUE;
    }
    return FALSE;
}

static void
link_value(Link *link, const char *phrase, const ValueMatch *match)
{
    LinkedValue value = { g_strdup(phrase), *match };
    g_ptr_array_add(link->values, g_memdup2(&value, sizeof value));
}

/* A phrase such as "open" may be stored in hundreds of tables. The most relevant of the `chosen` get it. */
static void
link_phrase(Link *link, Evidence *evidence, const GArray *chosen, const FoundValues *found)
{
    guint most = MIN(link->values->len + MAX_VALUES_OF_PHRASE, MAX_VALUES);
    for (guint place = 0; place < chosen->len; place++) {
        guint32 table = ranking_at(chosen, place)->item;
        for (guint i = 0; i < found->matches->len; i++) {
            if (found->tables[i] != table)
                continue;
            const ValueMatch *match = &g_array_index(found->matches, ValueMatch, i);
            evidence->column_scores[names_number(evidence->names, match->column)] += found->weight;
            if (link->values->len < most && !has_value(link, match))
                link_value(link, found->phrase, match);
        }
    }
}

static void
drop_noise(Evidence *evidence, const GPtrArray *all)
{
    FOR_EACH (FoundValues, found, all) {
        guint kept = 0;
        for (guint i = 0; i < found->matches->len; i++) {
            ValueMatch match = g_array_index(found->matches, ValueMatch, i);
            if (value_is_noise(evidence, all, found, &match))
                continue;
            found->tables[kept] = found->tables[i];
            g_array_index(found->matches, ValueMatch, kept++) = match;
        }
        g_array_set_size(found->matches, kept);
    }
}

static void
list_keywords(const Evidence *evidence, Link *link)
{
    link->keywords = g_ptr_array_new_full(evidence->keyword_count, g_free);
    link->unmatched = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < evidence->keyword_count; i++) {
        const QuestionKeyword *keyword = &evidence->keywords[i];
        if (!keyword->minor)
            g_ptr_array_add(link->keywords, g_strdup(keyword->word));
        if (!keyword->minor && keyword->best < LEAST_CERTAINTY)
            g_ptr_array_add(link->unmatched, g_strdup(keyword->word));
    }
}

Link *
link_question(const Registry *registry, const Utterance *question, const LinkOptions *options)
{
    Link *link = g_new0(Link, 1);
    link->registry = registry;

    g_auto(Evidence) evidence;
    evidence_init(&evidence, registry, question);
    match_names(&evidence);
    match_knowledge(&evidence, options, link);
    noise_note_names(&evidence);
    g_autoptr(GPtrArray) found_values = match_values(&evidence);
    match_schema(&evidence);
    if (!options->is_search)
        drop_noise(&evidence, found_values);

    g_autoptr(GPtrArray) needed = g_ptr_array_new();
    for (guint i = 0; options->also != NULL && i < options->also->len; i++)
        array_add_once(needed, options->also->pdata[i]);
    g_autoptr(GArray) chosen = choose_tables(&evidence, options->max_tables, &link->affinity, needed);
    link->values = g_ptr_array_new_with_free_func(linked_value_free);
    FOR_EACH (const FoundValues, found, found_values)
        link_phrase(link, &evidence, chosen, found);
    link->tables = g_ptr_array_new_full(chosen->len, linked_table_free);
    for (guint i = 0; i < chosen->len; i++)
        g_ptr_array_add(link->tables, link_table(&evidence, *ranking_at(chosen, i), needed));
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
