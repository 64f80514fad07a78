/* An equality between two tables is a key, if one side of it names a single row. */
#include "catalog/joins.h"

#include "base/array.h"
#include "catalog/infer/infer.h"
#include "teach/mine/miner.h"

typedef struct {
    const Relation *relations[2];
    const Column *columns[2];
} JoinedPair;

static List
add_pair(Miner *miner, List pairs, JoinedPair pair)
{
    if (pair.columns[0] == NULL || pair.columns[1] == NULL || pair.columns[0] == pair.columns[1] ||
        pair.relations[0] == pair.relations[1] || !infer_types_fit(pair.columns[0], pair.columns[1]))
        return pairs;
    JoinedPair back = { { pair.relations[1], pair.relations[0] }, { pair.columns[1], pair.columns[0] } };
    return list_append(miner->arena, list_append(miner->arena, pairs, arena_copy(miner->arena, &pair)),
                       arena_copy(miner->arena, &back));
}

static List
add_using(Miner *miner, List pairs, const Relation *relation, const Expr *name)
{
    FOR_EACH (const Expr, arg, name->args)
        pairs = add_using(miner, pairs, relation, arg);
    FOR_EACH (const Relation, earlier, relation->select->relations) {
        if (earlier == relation || name->args->len > 0 || name->text == NULL)
            break;
        const Column *other = earlier->table != NULL ? table_find_column(earlier->table, name->text) : NULL;
        if (other != NULL)
            return add_pair(miner, pairs,
                            (JoinedPair){ { earlier, relation },
                                          { other, table_find_column(relation->table, name->text) } });
    }
    return pairs;
}

/* Each in both directions. A column may come through a subquery. */
static List
joined_pairs(Miner *miner, const Select *select)
{
    List pairs = { 0 };
    g_autoptr(GPtrArray) conditions = mined_conditions(select, TRUE);
    FOR_EACH (const Expr, condition, conditions) {
        if ((!expr_is(condition, "=") && !expr_is(condition, "in")) || condition->args->len != 2)
            continue;
        const Expr *left = mined_without_casts(expr_arg(condition, 0));
        const Expr *right = mined_without_casts(expr_arg(condition, 1));
        if (right->kind == EXPR_QUERY && right->query->items->len == 1)
            right = right->query->items->pdata[0];
        if (left->kind == EXPR_COLUMN && right->kind == EXPR_COLUMN)
            pairs = add_pair(
                miner, pairs,
                (JoinedPair){ { left->relation, right->relation }, { left->column, right->column } });
    }
    FOR_EACH (const Relation, relation, select->relations) {
        if (relation->using != NULL && relation->table != NULL)
            pairs = add_using(miner, pairs, relation, relation->using);
    }
    return pairs;
}

static void
count_key(Miner *miner, const char *from, const char *to)
{
    Variant *variant = tally_count(miner, &miner->joins, from, to);
    if (variant->record != NULL)
        return;
    variant->record = miner_draft(miner, RECORD_KEY, from);
    record_set_text(variant->record, "references", to);
}

/* Where the pairs cover a primary key of several columns, whose first is that of `first`. */
static void
count_composite(Miner *miner, List pairs, const JoinedPair *first)
{
    const char *from = NULL;
    const char *to = NULL;
    FOR_EACH (const Column, part, first->columns[1]->table->primary_key) {
        const Column *holder = NULL;
        FOR_EACH (const JoinedPair, pair, &pairs) {
            if (memcmp(pair->relations, first->relations, sizeof pair->relations) == 0 &&
                pair->columns[1] == part)
                holder = pair->columns[0];
        }
        if (holder == NULL || holder->table != first->columns[0]->table)
            return;
        from = from == NULL ? miner_subject(miner, holder)
                            : arena_printf(miner->arena, "%s,%s", from, holder->name);
        to = to == NULL ? miner_subject(miner, part) : arena_printf(miner->arena, "%s,%s", to, part->name);
    }
    count_key(miner, from, to);
}

static gboolean
is_whole_key(const Column *column)
{
    return column->table->primary_key->len == 1 && column->table->primary_key->pdata[0] == column;
}

/*
 * A view, or a table that a pipeline built, declares no key. The check of a suggestion then reads all rows.
 */
static gboolean
seems_unique(const Miner *miner, const Column *column)
{
    const ColumnSample *sample = &profile_of(miner->registry, column)->sample;
    return column->unique || (column->table->primary_key->len == 0 &&
                              sample->distinct >= MIN(sample->sampled - sample->nulls, 1000));
}

void
joins_read(Miner *miner, const Select *select)
{
    List pairs = joined_pairs(miner, select);
    FOR_EACH (const JoinedPair, pair, &pairs) {
        const Column *from = pair->columns[0];
        const Column *to = pair->columns[1];
        const ForeignKey *held = joins_key_from(from);
        if (joins_pair(from, to))
            continue;
        if (to->table->primary_key->len > 1 && to->table->primary_key->pdata[0] == to)
            count_composite(miner, pairs, pair);
        else if ((held == NULL || held->origin == KEY_INFERRED) && seems_unique(miner, to) &&
                 !is_whole_key(from) && (!from->unique || is_whole_key(to)))
            count_key(miner, miner_subject(miner, from), miner_subject(miner, to));
    }
}

void
joins_suggest(Miner *miner)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Occurrence, tally, miner->joins.all) {
        const Variant *winner = tally_winner(tally);
        if (winner == NULL)
            harvest_leave_out(miner->harvest, "key", tally->name, "queries join it to different tables");
        /* Of two columns that are both unique, only one refers to the other. */
        if (winner == NULL || !support_suffices(&winner->support) ||
            g_strcmp0(g_hash_table_lookup(taken, winner->key), tally->name) == 0)
            continue;
        g_hash_table_insert(taken, (gpointer)tally->name, (gpointer)winner->key);
        miner_suggest(miner, winner->record, "Joined so in %s.", support_in_words(miner, &winner->support));
    }
}
