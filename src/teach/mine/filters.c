/* Tests of a row's state. One that nearly every query of its table makes becomes a default filter. */
#include "base/array.h"
#include "english/names.h"
#include "english/words.h"
#include "sql/tree/fragment.h"
#include "teach/mine/miner.h"

#define LEAST_QUERIES 5
#define LEAST_PERCENT 90

static int
compare_values(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static int
compare_tests(gconstpointer a, gconstpointer b)
{
    return strcmp((*(const StateTest *const *)a)->key, (*(const StateTest *const *)b)->key);
}

/* Those of an IN list, or of = ANY (ARRAY[…]). FALSE if there is anything but literals. */
static gboolean
add_values(Miner *miner, StateTest *test, const Expr *expr)
{
    expr = mined_without_casts(expr);
    if (expr->kind == EXPR_STRING || expr->kind == EXPR_NUMBER || expr->kind == EXPR_KEYWORD) {
        if (mined_value_is_safe(miner, test->column, expr) && test->values.len < RECORD_MAX_ITEMS)
            test->values =
                list_append(miner->arena, test->values, arena_printf(miner->arena, "%s", expr->text));
        else
            test->is_unknown = TRUE;
        return TRUE;
    }
    gboolean is_list =
        expr->kind != EXPR_COLUMN && expr->text != NULL && words_have(",|any|all|array|[", expr->text);
    FOR_EACH (const Expr, arg, expr->args)
        is_list = is_list && add_values(miner, test, arg);
    return is_list;
}

/* `flag = 0` and `flag IS NOT TRUE` say what NOT flag does. */
static void
settle_flag(const Profile *profile, StateTest *test)
{
    const char *value = list_at(test->values, 0);
    if (test->values.len != 1 || (profile->type != TYPE_BOOLEAN && !g_str_equal(value, "null")))
        return;
    gboolean is_set = g_strcmp0(value, profile->yes) == 0 || words_have("1|t|true", value);
    test->keeps = test->keeps == is_set;
    test->values = (List){ 0 };
}

static gboolean
read_test(Miner *miner, const Expr *expr, StateTest *test)
{
    test->keeps = !expr->negated;
    if (expr_is(expr, "not")) {
        gboolean is_read = read_test(miner, expr_arg(expr, 0), test);
        test->keeps = !test->keeps;
        return is_read;
    }
    test->column = mined_column(expr->kind == EXPR_COLUMN ? expr : expr_arg(expr, 0));
    if (test->column == NULL || expr->kind == EXPR_COLUMN)
        return test->column != NULL;
    if (!expr_is(expr, "=") && !expr_is(expr, "<>") && !expr_is(expr, "in") && !expr_is(expr, "is"))
        return FALSE;
    test->keeps = test->keeps != expr_is(expr, "<>");
    for (guint i = 1; i < expr->args->len; i++) {
        if (!add_values(miner, test, expr_arg(expr, i)))
            return FALSE;
    }
    if (test->values.len > 1)
        qsort(test->values.pdata, test->values.len, sizeof(gpointer), compare_values);
    settle_flag(profile_of(miner->registry, test->column), test);
    return expr->args->len > 1;
}

/* A country or a product chooses what one query is about. A status says which rows count at all. */
static gboolean
is_about_state(const Miner *miner, const StateTest *test, const char *name)
{
    const Profile *profile = profile_of(miner->registry, test->column);
    if (profile->type == TYPE_BOOLEAN ||
        name_ends_in(test->column->name, "status|state|stage|type|kind|outcome"))
        return TRUE;
    if (test->values.len == 0)
        return !test->is_unknown && profile->dates != DATES_NONE;
    return name != NULL && !test->is_unknown && name_has_all_words(name, test->values.pdata[0]);
}

List
state_tests(Miner *miner, const Select *select, const char *name)
{
    List tests = { 0 };
    g_autoptr(GPtrArray) conditions = mined_conditions(select, FALSE);
    FOR_EACH (const Expr, condition, conditions) {
        StateTest test = { .expr = condition };
        if (!read_test(miner, condition, &test) || !is_about_state(miner, &test, name))
            continue;
        GString *key = g_string_new(miner_subject(miner, test.column));
        g_string_append(key, test.is_unknown ? "?" : test.keeps ? "=" : "!");
        for (guint i = 0; !test.is_unknown && i < test.values.len; i++)
            g_string_append_printf(key, "%s,", (const char *)test.values.pdata[i]);
        test.key = arena_take(miner->arena, g_string_free(key, FALSE));
        tests = list_append(miner->arena, tests, arena_copy(miner->arena, &test));
    }
    if (tests.len > 1)
        qsort(tests.pdata, tests.len, sizeof(gpointer), compare_tests);
    return tests;
}

const char *
state_test_sql(Miner *miner, const StateTest *test)
{
    return test->values.len == 0
               ? mined_sql(miner, test->expr, NULL, NULL)
               : arena_take(miner->arena, fragment_of_test(miner->registry->schema->dialect, test->column,
                                                           test->values, !test->keeps));
}

void
filters_read(Miner *miner, const Select *select)
{
    FOR_EACH (const Relation, relation, select->relations) {
        if (relation->table != NULL && !g_hash_table_contains(miner->readings, relation->table))
            g_hash_table_insert(miner->readings, (gpointer)relation->table,
                                arena_alloc(miner->arena, sizeof(Support)));
        if (relation->table != NULL)
            support_add(g_hash_table_lookup(miner->readings, relation->table), &miner->current);
    }
    List tests = state_tests(miner, select, NULL);
    FOR_EACH (const StateTest, test, &tests) {
        Variant *variant = tally_count(miner, &miner->filters, miner_subject(miner, test->column), test->key);
        variant->target = test->column;
        if (variant->record != NULL || test->is_unknown)
            continue;
        variant->record = miner_draft(miner, RECORD_DEFAULT_FILTER, miner_subject(miner, test->column));
        FOR_EACH (const char, value, &test->values)
            record_add_item(variant->record, "values", value);
        if (test->keeps)
            record_set_flag(variant->record, "only");
    }
}

void
filters_suggest(Miner *miner)
{
    FOR_EACH (const Occurrence, tally, miner->filters.all) {
        const Variant *winner = tally_winner(tally);
        const Support *all =
            winner != NULL ? g_hash_table_lookup(miner->readings, winner->target->table) : NULL;
        if (all == NULL || winner->support.queries < LEAST_QUERIES ||
            winner->support.queries * 100 < all->queries * LEAST_PERCENT ||
            profile_of(miner->registry, winner->target)->mark != MARK_NONE)
            continue;
        if (winner->record != NULL)
            miner_suggest(miner, winner->record, "%u of the %u queries that read %s have this filter.",
                          winner->support.queries, all->queries, winner->target->table->display);
        else
            harvest_leave_out(miner->harvest, "filter on", tally->name,
                              "nearly every query has one, but its values are parameters or may be personal");
    }
}
