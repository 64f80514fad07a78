#include "store/runs/token_budget.h"

#include <pthread.h>

#include "store/fixture.h"
#include "store/runs/run_table.h"
#include "unit.h"

#define BUDGET 1000
#define RIVALS 8

static Store *store;

static void
set_up(void)
{
    store = fixture_store();
}

static void
tear_down(void)
{
    store_free(store);
}

static Hold
hold_of(const char *user, gint64 tokens)
{
    return (Hold){ user, store_now() / DAY_MS, tokens, store_now() + HOUR_MS };
}

static TokenBudgetState
take(const Hold *hold)
{
    g_autoptr(GError) error = NULL;
    TokenBudgetState verdict = token_budget_hold(store, hold, BUDGET, &error);
    assert_no_error(error);
    return verdict;
}

static void
record(RunRecord run)
{
    char id[ID_LENGTH + 1];
    runs_new_id(id);
    run.id = id;
    run.kind = "ask";
    g_autoptr(GPtrArray) batch = g_ptr_array_new();
    g_ptr_array_add(batch, &run);
    ck_assert(runs_insert(store, batch, 1, NULL, NULL));
}

START_TEST(a_hold_ties_up_tokens_until_it_is_settled)
{
    Hold hold = hold_of("ana", 600);
    ck_assert_int_eq(take(&hold), TOKEN_BUDGET_HELD);
    ck_assert_int_eq(take(&hold), TOKEN_BUDGET_HELD);
    ck_assert_int_eq(take(&hold), TOKEN_BUDGET_TIED_UP);
    ck_assert(token_budget_release(store, &hold, 300, NULL));
    ck_assert_int_eq(take(&hold), TOKEN_BUDGET_HELD);
    ck_assert(token_budget_release(store, &hold, 700, NULL));
    ck_assert_int_eq(take(&hold), TOKEN_BUDGET_SPENT);
    ck_assert_int_eq(token_budget_spent(store, "ana", hold.day, NULL), BUDGET);

    Hold nameless = hold_of(NULL, 600);
    ck_assert_int_eq(take(&nameless), TOKEN_BUDGET_HELD);
    hold.day++;
    ck_assert_int_eq(take(&hold), TOKEN_BUDGET_HELD);
}
END_TEST

START_TEST(the_hold_of_a_dead_process_lapses)
{
    Hold lapsed = hold_of("ana", BUDGET);
    lapsed.until = store_now() - 1;
    Hold hold = hold_of("ana", BUDGET - 1);
    ck_assert_int_eq(take(&lapsed), TOKEN_BUDGET_HELD);
    ck_assert_int_eq(take(&hold), TOKEN_BUDGET_HELD);
    ck_assert_int_eq(take(&hold), TOKEN_BUDGET_HELD);
    ck_assert_int_eq(take(&hold), TOKEN_BUDGET_TIED_UP);
}
END_TEST

static void *
try_for_all(void *won)
{
    Hold hold = hold_of("ana", BUDGET);
    *(gboolean *)won = token_budget_hold(store, &hold, BUDGET, NULL) == TOKEN_BUDGET_HELD;
    return NULL;
}

START_TEST(one_of_many_rivals_gets_the_rest)
{
    pthread_t threads[RIVALS];
    gboolean won[RIVALS];
    for (int i = 0; i < RIVALS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, try_for_all, &won[i]), 0);
    int winners = 0;
    for (int i = 0; i < RIVALS; i++) {
        pthread_join(threads[i], NULL);
        winners += won[i];
    }
    ck_assert_int_eq(winners, 1);
}
END_TEST

START_TEST(a_new_budget_counts_the_day_so_far_once)
{
    record((RunRecord){ .owner = "ana", .status = "answered", .tokens_in = 300, .tokens_out = 100 });
    Hold hold = hold_of("ana", 500);
    ck_assert_int_eq(take(&hold), TOKEN_BUDGET_HELD);
    ck_assert(token_budget_release(store, &hold, 50, NULL));
    record((RunRecord){ .owner = "ana", .status = "answered", .tokens_in = 50 });
    ck_assert_int_eq(token_budget_spent(store, "ana", hold.day, NULL), 450);
}
END_TEST

START_TEST(retention_leaves_today_alone)
{
    record((RunRecord){ .owner = "ana", .status = RUN_LIMITED });
    record((RunRecord){ .owner = "ana", .status = RUN_REFUSED, .tokens_in = 5 });
    record((RunRecord){ .status = "answered", .tokens_in = 9 });
    Hold today = hold_of("ana", 1);
    Hold yesterday = today;
    yesterday.day--;
    take(&today);
    take(&yesterday);
    ck_assert_int_ge(runs_expire(store, &(ServerSettings){ 0 }, NULL), 0);
    ck_assert_int_eq(fixture_store_number(store, "SELECT sum(day) FROM ledger"), today.day);

    g_autoptr(json_object) users = user_totals_list(store, today.day * DAY_MS, 10, NULL);
    ck_assert_str_eq(json_text(users),
                     "[{\"user\":null,\"runs\":1,\"refused\":0,\"limited\":0,\"tokens\":9,\"cost\":0.0},"
                     "{\"user\":\"ana\",\"runs\":2,\"refused\":1,\"limited\":1,\"tokens\":5,\"cost\":0.0}]");
    g_autoptr(json_object) idle = user_totals_of(store, "ben", 0, NULL);
    ck_assert_str_eq(json_text(idle), "{\"runs\":0,\"refused\":0,\"limited\":0,\"tokens\":0,\"cost\":0.0}");
}
END_TEST

UNIT_CASE(token_budget)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_hold_ties_up_tokens_until_it_is_settled);
    tcase_add_test(tests, the_hold_of_a_dead_process_lapses);
    tcase_add_test(tests, one_of_many_rivals_gets_the_rest);
    tcase_add_test(tests, a_new_budget_counts_the_day_so_far_once);
    tcase_add_test(tests, retention_leaves_today_alone);
}
