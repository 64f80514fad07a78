/*
 * What people call things in a select list: measures and computed values become terms, columns get synonyms.
 */
#include "base/array.h"
#include "catalog/joins.h"
#include "english/names.h"
#include "english/words.h"
#include "semantic/paths.h"
#include "semantic/terms.h"
#include "teach/mine/miner.h"

#define EMPTY_WORDS                                                                                          \
    "total|tot|sum|count|cnt|num|number|nb|no|of|avg|average|mean|min|minimum|max|maximum|value|val|amount|" \
    "amt|"                                                                                                   \
    "result|res|col|column|expr|agg|aggregate|row|record|tmp|temp|metric|measure|all|name|label|id|key|"     \
    "date|"                                                                                                  \
    "first|last|latest|earliest|lowest|highest|distinct|unique|diff|difference|ratio|pct|percent|rate|"      \
    "share|data"

/* The parts of an item of the select list. */
typedef struct {
    List tables;
    List columns;
    gboolean is_measure;
    gboolean counts_rows; /* of all that the query joins */
    gboolean is_unusable;
} ItemParts;

static void
find_parts(Miner *miner, const Expr *expr, ItemParts *parts)
{
    const Column *column = expr->kind == EXPR_COLUMN ? mined_column(expr) : NULL;
    if (column != NULL) {
        parts->columns = list_append(miner->arena, parts->columns, column);
        parts->tables = list_has(parts->tables, column->table)
                            ? parts->tables
                            : list_append(miner->arena, parts->tables, column->table);
    }
    parts->is_measure |= expr_is_aggregate(expr);
    parts->counts_rows |= expr->kind == EXPR_STAR;
    parts->is_unusable |= (expr->kind == EXPR_COLUMN && column == NULL) || expr->window != NULL ||
                          (expr_is_aggregate(expr) && !words_have("sum|count|avg|min|max", expr->text));
    FOR_EACH (const Expr, arg, expr->args)
        find_parts(miner, arg, parts);
}

/* Rounding, a cast and a 0 for no rows are how one query shows a measure, and no part of it. */
static const Expr *
without_dressing(const Expr *expr)
{
    expr = mined_without_casts(expr);
    gboolean is_filled = (expr_is(expr, "coalesce") || expr_is(expr, "ifnull")) && expr->args->len == 2 &&
                         expr_is_aggregate(expr_arg(expr, 0)) && expr_arg(expr, 1)->args->len == 0;
    return is_filled || (expr_is(expr, "round") && expr->args->len > 0) ? without_dressing(expr_arg(expr, 0))
                                                                        : expr;
}

/* Whether the alias says more than "total" and the names of what it is made from, which the planner reads. */
static gboolean
says_something(const char *name, const ItemParts *parts)
{
    g_autoptr(GPtrArray) words = words_split(name);
    FOR_EACH (const char, word, words) {
        g_autofree char *singular = word_singular(word);
        gboolean is_known = strlen(word) < 3 || g_ascii_isdigit(*word) || words_have(EMPTY_WORDS, singular);
        FOR_EACH (const Column, column, &parts->columns)
            is_known = is_known || (parts->columns.len == 1 && name_has_word(column->name, word));
        FOR_EACH (const Table, table, &parts->tables)
            is_known = is_known || name_has_word(table->name, word) || name_has_word(table->name, singular);
        if (!is_known)
            return TRUE;
    }
    return FALSE;
}

/* Empty if it reads a table twice or reads a subquery, whose rows a term could not name. */
static List
tables_read(Miner *miner, const Select *select)
{
    List tables = { 0 };
    FOR_EACH (const Relation, relation, select->relations) {
        if (relation->table == NULL || list_has(tables, relation->table))
            return (List){ 0 };
        tables = list_append(miner->arena, tables, relation->table);
    }
    return tables;
}

/* By a known key, or by one of this query's joins to a unique column. */
static gboolean
leads_to_one(Miner *miner, const Select *select, const Table *from, const Table *to)
{
    g_autoptr(GPtrArray) conditions = mined_conditions(select, FALSE);
    FOR_EACH (const Expr, condition, conditions) {
        for (guint side = 0; side < 2 && expr_is(condition, "="); side++) {
            const Column *own = mined_column(expr_arg(condition, side));
            const Column *other = mined_column(expr_arg(condition, 1 - side));
            if (own != NULL && other != NULL && own->table == from && other->table == to && other->unique)
                return TRUE;
        }
    }
    return from == to || path_leads_to_one(miner->context, from, to);
}

static const Table *
finest_of(Miner *miner, const Select *select, List tables)
{
    FOR_EACH (const Table, table, &tables) {
        gboolean is_finest = TRUE;
        FOR_EACH (const Table, other, &tables)
            is_finest = is_finest && leads_to_one(miner, select, table, other);
        if (is_finest)
            return table;
    }
    return NULL;
}

/* A sum of paid orders that is called "revenue" is not the sum of all, so its tests of states go with it. */
static void
count_term(Miner *miner, const char *name, const Expr *expr, const ItemParts *parts)
{
    const Table *rows = finest_of(miner, expr->select, parts->tables);
    if (rows == NULL)
        return;
    const char *key = arena_printf(miner->arena, "%s of %s", mined_key(miner, expr), rows->display);
    const char *shape = key;
    const char *condition = NULL;
    const char *fault =
        mined_can_be_kept(miner, expr) ? NULL : "it holds values that are parameters or may be personal";
    List tests = parts->is_measure ? state_tests(miner, expr->select, name) : (List){ 0 };
    FOR_EACH (const StateTest, test, &tests) {
        key = arena_printf(miner->arena, "%s where %s", key, test->key);
        shape = arena_printf(miner->arena, "%s where %s", shape, miner_subject(miner, test->column));
        if (test->is_unknown || !leads_to_one(miner, expr->select, rows, test->column->table)) {
            fault = arena_printf(miner->arena, "it comes with a test of %s that cannot be kept",
                                 miner_subject(miner, test->column));
            continue;
        }
        const char *sql = state_test_sql(miner, test);
        condition = condition != NULL ? arena_printf(miner->arena, "%s AND %s", condition, sql) : sql;
    }
    Variant *variant = tally_count(miner, &miner->terms, name, key);
    variant->fault = fault;
    variant->shape = shape;
    if (variant->record == NULL && fault == NULL) {
        variant->record = miner_draft(miner, RECORD_TERM, name);
        record_set_text(variant->record, "sql", mined_sql(miner, expr, condition, rows));
    }
}

static void
count_synonym(Miner *miner, const char *name, const Column *column)
{
    FOR_EACH (const Column, other, column->table->columns) {
        if (name_has_all_words(other->name, name))
            return;
    }
    if (column_is_key(column) || (column->roles & ROLE_LABEL) || name_has_all_words(name, column->name))
        return;
    Variant *variant = tally_count(miner, &miner->synonyms, name, miner_subject(miner, column));
    if (variant->record == NULL) {
        variant->record = miner_draft(miner, RECORD_COLUMN, variant->key);
        record_add_item(variant->record, "synonyms", name);
    }
}

static gboolean
is_arithmetic(const Miner *miner, const Expr *expr, const ItemParts *parts)
{
    gboolean is_of_quantities = expr->kind == EXPR_OPERATOR && words_have("+|-|*|/", expr->text);
    FOR_EACH (const Column, column, &parts->columns)
        is_of_quantities = is_of_quantities && column_is_quantity(miner->registry, column);
    return is_of_quantities;
}

void
aliases_read(Miner *miner, const Select *select)
{
    List tables = tables_read(miner, select);
    FOR_EACH (const Expr, item, select->items) {
        if (item->alias == NULL || tables.len == 0 || strpbrk(item->alias, "(@'") != NULL)
            continue;
        g_autofree char *name = name_in_words(item->alias);
        const Expr *expr = without_dressing(item);
        ItemParts parts = { 0 };
        find_parts(miner, expr, &parts);
        parts.tables = parts.counts_rows ? tables : parts.tables;
        if (parts.is_unusable || !says_something(name, &parts))
            continue;
        if (item->kind == EXPR_COLUMN)
            count_synonym(miner, name, item->column);
        else if (parts.is_measure || is_arithmetic(miner, expr, &parts))
            count_term(miner, name, expr, &parts);
    }
}

static int
compare_support(gconstpointer a, gconstpointer b)
{
    return (int)(*(const Occurrence *const *)b)->support.queries -
           (int)(*(const Occurrence *const *)a)->support.queries;
}

/* Of several names for one expression, the commonest names the term and the others are its synonyms. */
static void
suggest_terms(Miner *miner)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    g_ptr_array_sort(miner->terms.all, compare_support);
    FOR_EACH (const Occurrence, tally, miner->terms.all) {
        const Variant *winner = tally_winner(tally);
        if (!support_suffices(winner != NULL ? &winner->support : &tally->support) ||
            term_find(miner->registry, tally->name) != NULL)
            continue;
        Record *same = winner != NULL ? g_hash_table_lookup(by_key, winner->key) : NULL;
        if (winner == NULL || winner->record == NULL)
            harvest_leave_out(miner->harvest, "measure", tally->name,
                              winner != NULL ? winner->fault : "queries do not agree on what it is");
        else if (same != NULL)
            record_add_item(same, "synonyms", tally->name);
        else
            g_hash_table_insert(
                by_key, (gpointer)winner->key,
                miner_suggest(miner, winner->record, "Called so in %s%s.",
                              support_in_words(miner, &winner->support),
                              tally->variants.len > 1 ? "; fewer mean something else by it" : ""));
    }
}

void
aliases_suggest(Miner *miner)
{
    suggest_terms(miner);
    FOR_EACH (const Occurrence, tally, miner->synonyms.all) {
        const Variant *winner = tally_winner(tally);
        if (winner != NULL && support_suffices(&winner->support) &&
            !g_hash_table_contains(miner->terms.by_name, tally->name))
            miner_suggest(miner, winner->record, "Called “%s” in %s.", tally->name,
                          support_in_words(miner, &winner->support));
    }
}
