#include "store/chat/links.h"

#include "store/copy.h"
#include "store/fixture.h"
#include "store/runs/token_budget.h"
#include "unit.h"

static const SavedQuery query = { "shop", "How many?", "SELECT 1" };

START_TEST(a_link_is_made_once_and_revoked_by_its_owner_or_an_administrator)
{
    g_autoptr(Store) store = fixture_store();
    g_autoptr(json_object) link = link_add(store, "ana", &query, NULL);
    g_autoptr(json_object) again = link_add(store, "ana", &query, NULL);
    g_autoptr(json_object) other = link_add(store, "ben", &query, NULL);
    g_autoptr(json_object) own = links_list(store, "ana", NULL);
    const char *id = json_get_string(link, "id");
    ck_assert_str_eq(json_get_string(again, "id"), id);
    ck_assert_uint_eq(json_length(own), 1);

    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(link_delete(store, (Viewer){ "ben" }, id, &error));
    ck_assert(error_is(error, ERROR_NOT_FOUND));
    g_autoptr(json_object) by_owner = link_delete(store, (Viewer){ "ana" }, id, NULL);
    g_autoptr(json_object) by_admin =
        link_delete(store, (Viewer){ "root", TRUE }, json_get_string(other, "id"), NULL);
    ck_assert(json_object_equal(by_owner, link) && json_object_equal(by_admin, other));
    ck_assert_ptr_null(link_get(store, id, NULL));
}
END_TEST

START_TEST(a_user_has_only_so_many)
{
    g_autoptr(Store) store = fixture_store();
    g_autoptr(json_object) first = link_add(store, "ana", &query, NULL);
    ck_assert(store_execute(
        store,
        "WITH RECURSIVE n (i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < $1)"
        " INSERT INTO links SELECT 'id' || i, 'ana', 'shop', 'Q', 'SELECT ' || i, 0, NULL, NULL, NULL FROM n",
        STORE_ARGS(LINKS_MAX), NULL));
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(link_add(store, "ana", &(SavedQuery){ "shop", "More?", "SELECT 2" }, &error));
    assert_contains(error->message, "revoke one first");
    g_autoptr(json_object) known = link_add(store, "ana", &query, NULL);
    ck_assert(json_object_equal(known, first));
}
END_TEST

START_TEST(a_copy_carries_links_and_budgets)
{
    g_autoptr(Store) store = fixture_store();
    g_autoptr(json_object) link = link_add(store, NULL, &query, NULL);
    const Hold hold = { "ana", 20000, 10, 0 };
    ck_assert_int_eq(token_budget_hold(store, &hold, 100, NULL), TOKEN_BUDGET_HELD);
    ck_assert(token_budget_release(store, &hold, 42, NULL));

    g_autoptr(Store) copy = fixture_store();
    ck_assert_int_eq(store_copy(store, copy, NULL), 2);
    g_autoptr(json_object) copied = link_get(copy, json_get_string(link, "id"), NULL);
    ck_assert(json_object_equal(copied, link));
    ck_assert_int_eq(token_budget_spent(copy, "ana", hold.day, NULL), 42);
}
END_TEST

UNIT_CASE(links)
{
    tcase_add_test(tests, a_link_is_made_once_and_revoked_by_its_owner_or_an_administrator);
    tcase_add_test(tests, a_user_has_only_so_many);
    tcase_add_test(tests, a_copy_carries_links_and_budgets);
}
