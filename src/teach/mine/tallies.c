/* Counts the queries that speak for each thing, and words that as evidence. */
#include "base/array.h"
#include "knowledge/record_names.h"
#include "teach/mine/miner.h"

#define LEAST_RUNS 3
#define MAX_VARIANTS 50 /* of one name; further ones only count against the others */

void
support_add(Support *support, const Support *current)
{
    if (support->last == current->last)
        return;
    support->last = current->last;
    support->queries++;
    support->runs += current->runs;
    support->view = support->view != NULL ? support->view : current->view;
}

gboolean
support_suffices(const Support *support)
{
    return support->view != NULL || support->queries > 1 || support->runs >= LEAST_RUNS;
}

const char *
support_in_words(Miner *miner, const Support *support)
{
    if (support->queries == 1 && support->view != NULL)
        return arena_printf(miner->arena, "the view %s", support->view);
    GString *words = g_string_new(NULL);
    g_string_printf(words, "%u %s", support->queries, support->queries == 1 ? "query" : "queries");
    if (support->runs > support->queries)
        g_string_append_printf(words, " (run %" G_GUINT64_FORMAT " times)", support->runs);
    if (support->view != NULL)
        g_string_append_printf(words, ", among them the view %s", support->view);
    return arena_take(miner->arena, g_string_free(words, FALSE));
}

Variant *
tally_count(Miner *miner, Tallies *tallies, const char *name, const char *key)
{
    Occurrence *tally = g_hash_table_lookup(tallies->by_name, name);
    if (tally == NULL) {
        tally = arena_copy(miner->arena, &(Occurrence){ arena_printf(miner->arena, "%s", name) });
        g_hash_table_insert(tallies->by_name, (gpointer)tally->name, tally);
        g_ptr_array_add(tallies->all, tally);
    }
    support_add(&tally->support, &miner->current);
    Variant *found = NULL;
    FOR_EACH (Variant, variant, &tally->variants)
        found = g_str_equal(variant->key, key) ? variant : found;
    if (found == NULL) {
        found = arena_copy(miner->arena, &(Variant){ key });
        if (tally->variants.len < MAX_VARIANTS)
            tally->variants = list_append(miner->arena, tally->variants, found);
    }
    support_add(&found->support, &miner->current);
    return found;
}

/* A digest hides its values. It speaks for a query that is like it but for them, and not for itself. */
static guint
votes_for(const Occurrence *tally, const Variant *variant)
{
    guint votes = variant->support.queries;
    FOR_EACH (const Variant, other, &tally->variants) {
        if (other == variant || variant->shape == NULL || g_strcmp0(other->shape, variant->shape) != 0)
            continue;
        if (variant->record == NULL && other->record != NULL)
            return 0;
        votes += other->record == NULL ? other->support.queries : 0;
    }
    return votes;
}

const Variant *
tally_winner(const Occurrence *tally)
{
    const Variant *winner = NULL;
    FOR_EACH (const Variant, variant, &tally->variants) {
        if (votes_for(tally, variant) * 3 < tally->support.queries * 2)
            continue;
        /* One query may hold both. */
        if (winner != NULL)
            return NULL;
        winner = variant;
    }
    return winner;
}

Record *
miner_draft(Miner *miner, RecordKind kind, const char *subject)
{
    Record *record = record_new(kind, subject, "mined");
    g_ptr_array_add(miner->drafts, record);
    return record;
}

Record *
miner_suggest(Miner *miner, const Record *draft, const char *evidence, ...)
{
    Record *record = record_copy(draft);
    va_list arguments;
    va_start(arguments, evidence);
    record->evidence = g_strdup_vprintf(evidence, arguments);
    va_end(arguments);
    g_ptr_array_add(miner->harvest->records, record);
    return record;
}

const char *
miner_subject(Miner *miner, const Column *column)
{
    return arena_take(miner->arena, column_full_name(column));
}
