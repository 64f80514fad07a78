#include "store/copy.h"
#include "store/fixture.h"
#include "store/guesses.h"
#include "store/keys.h"
#include "store/schedules.h"
#include "store/sessions.h"
#include "unit.h"

#define HOUR 3600

static Store *
store_with_users(void)
{
    Store *store = fixture_store();
    ck_assert(account_put_groups(store, "ana", (char *[]){ "north", "staff", NULL }, NULL));
    ck_assert(account_put_groups(store, "ben", (char *[]){ NULL }, NULL));
    ck_assert(account_set_password(store, "ana", "first", NULL));
    return store;
}

/* Takes `account`. */
static gboolean
is_ana(Account *account)
{
    g_autoptr(Account) taken = account;
    return taken != NULL && g_str_equal(taken->name, "ana") && g_strv_length(taken->groups) == 2;
}

static const struct {
    const char *list, *groups;
} lists[] = { { "", "" }, { " , ,", "" }, { "b, a ,b,,Sales team", "Sales team|a|b" } };

START_TEST(groups_are_tidied)
{
    g_auto(GStrv) groups = account_parse_groups(lists[_i].list);
    g_autofree char *joined = g_strjoinv("|", groups);
    ck_assert_str_eq(joined, lists[_i].groups);
}
END_TEST

START_TEST(a_key_acts_until_its_owner_revokes_it)
{
    g_autoptr(Store) store = store_with_users();
    g_autoptr(Store) elsewhere = fixture_store_again();
    g_autoptr(json_object) key = key_add(store, "ana", " Weekly\nreport ", NULL);
    const char *id = json_get_string(key, "id"), *secret = json_get_string(key, "key");
    ck_assert(json_get(key, "used_at") == NULL && is_ana(key_use(elsewhere, secret, NULL)));
    ck_assert_ptr_null(key_add(store, "ana", "Weekly report", NULL));
    ck_assert_ptr_null(key_add(store, "cy", "Weekly report", NULL));

    g_autoptr(json_object) all = keys_list(store, NULL, NULL);
    g_autoptr(json_object) bens = keys_list(store, "ben", NULL);
    ck_assert(json_get(json_at(all, 0), "used_at") != NULL && json_length(bens) == 0);
    ck_assert(!key_revoke(store, "ben", id, NULL) && key_revoke(store, "ana", id, NULL));
    ck_assert_ptr_null(key_use(elsewhere, secret, NULL));
}
END_TEST

START_TEST(keys_are_limited)
{
    g_autoptr(Store) store = store_with_users();
    g_autoptr(StoreTransaction) transaction = store_begin(store, NULL);
    for (int i = 0; i <= KEYS_PER_USER; i++) {
        g_autofree char *name = g_strdup_printf("%d", i);
        g_autoptr(json_object) key = key_add(store, "ana", name, NULL);
        ck_assert((key != NULL) == (i < KEYS_PER_USER));
    }
}
END_TEST

START_TEST(a_session_ends_with_its_time_or_its_password)
{
    g_autoptr(Store) store = store_with_users();
    g_autofree char *token = session_start(store, "ana", "first", HOUR, NULL);
    ck_assert(is_ana(session_find(store, token, HOUR, NULL)));
    ck_assert_ptr_null(session_find(store, token, -1, NULL));

    g_autoptr(Account) before = account_find(store, "ana", NULL);
    ck_assert(account_replace_password(store, before, "second", NULL));
    ck_assert_ptr_null(session_find(store, token, HOUR, NULL));
    /* As requests would that verified the old password just before. */
    ck_assert_ptr_null(session_start(store, "ana", "first", HOUR, NULL));
    ck_assert(!account_replace_password(store, before, "third", NULL));
}
END_TEST

START_TEST(removal_takes_every_way_in)
{
    g_autoptr(Store) store = store_with_users();
    g_autofree char *token = session_start(store, "ana", "first", HOUR, NULL);
    g_autoptr(json_object) key = key_add(store, "ana", "Reports", NULL);
    json_object_put(schedule_add(store, &(NewSchedule){ "ana", "@daily", "UTC", "any", "{}" }, 1, NULL));
    json_object_put(schedule_add(store, &(NewSchedule){ "ben", "@daily", "UTC", "any", "{}" }, 1, NULL));
    ck_assert(!account_remove(store, "cy", NULL) && !account_restore(store, "ana", NULL));
    ck_assert(account_remove(store, "ana", NULL));
    ck_assert_int_eq(fixture_store_number(store, "SELECT COUNT(*) FROM schedules"), 1);
    ck_assert(!account_set_password(store, "ana", "second", NULL) &&
              key_add(store, "ana", "More", NULL) == NULL);
    ck_assert(account_put_groups(store, "ana", (char *[]){ "staff", NULL }, NULL));

    g_autoptr(json_object) users = accounts_list(store, NULL);
    ck_assert(json_get(json_at(users, 0), "removed_at") != NULL && account_restore(store, "ana", NULL));
    g_autoptr(Account) ana = account_find(store, "ana", NULL);
    ck_assert(!ana->removed && ana->groups[0] == NULL && ana->password_hash == NULL);
    ck_assert_ptr_null(session_find(store, token, HOUR, NULL));
    ck_assert_ptr_null(key_use(store, json_get_string(key, "key"), NULL));
}
END_TEST

static gint64
try_guess(Store *store, const char *name, const char *address, double window)
{
    return guess_count(store, &(Guess){ name, address, 2, 3, window }, NULL);
}

START_TEST(guesses_count_by_name_and_by_address)
{
    g_autoptr(Store) store = fixture_store();
    g_autoptr(Store) elsewhere = fixture_store_again();
    ck_assert(try_guess(store, "ana", "here", HOUR) == 0 && try_guess(elsewhere, "ana", NULL, HOUR) == 0);
    gint64 wait = try_guess(store, "ana", "there", HOUR);
    ck_assert(wait > HOUR / 2 && wait <= HOUR);

    ck_assert(try_guess(store, "ben", "here", HOUR) == 0 && try_guess(store, "cy", "here", HOUR) == 0);
    ck_assert(try_guess(store, "di", "here", HOUR) > 0 && try_guess(store, "di", "there", HOUR) == 0);

    ck_assert(guesses_forgive(store, "ana", "there", NULL) && try_guess(store, "ana", "there", HOUR) > 0);
    ck_assert(guesses_forgive(store, "ana", NULL, NULL) && try_guess(store, "ana", "here", HOUR) == 0);
    ck_assert_int_eq(try_guess(store, "di", "here", -1), 0);
    ck_assert_int_eq(fixture_store_number(store, "SELECT COUNT(*) FROM password_attempts"), 1);
}
END_TEST

START_TEST(a_copy_has_the_keys_and_the_sessions)
{
    g_autoptr(Store) store = store_with_users();
    g_autofree char *token = session_start(store, "ana", "first", HOUR, NULL);
    g_autoptr(json_object) key = key_add(store, "ana", "Reports", NULL);
    g_autoptr(Store) copy = fixture_store();
    ck_assert_int_eq(store_copy(store, copy, NULL), 4);
    ck_assert(is_ana(session_find(copy, token, HOUR, NULL)) &&
              is_ana(key_use(copy, json_get_string(key, "key"), NULL)));
}
END_TEST

UNIT_CASE(accounts)
{
    unit_add_table(tests, groups_are_tidied, lists);
    tcase_add_test(tests, a_key_acts_until_its_owner_revokes_it);
    tcase_add_test(tests, keys_are_limited);
    tcase_add_test(tests, a_session_ends_with_its_time_or_its_password);
    tcase_add_test(tests, removal_takes_every_way_in);
    tcase_add_test(tests, guesses_count_by_name_and_by_address);
    tcase_add_test(tests, a_copy_has_the_keys_and_the_sessions);
}
