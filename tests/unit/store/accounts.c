#include "store/accounts/keys.h"
#include "store/accounts/known_clients.h"
#include "store/accounts/login_throttle.h"
#include "store/accounts/sessions.h"
#include "store/copy.h"
#include "store/fixture.h"
#include "store/queue/schedules.h"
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

#define ATTEMPTS 10

static gint64
try_guess(Store *store, LoginAttempt guess)
{
    guess.attempts = ATTEMPTS;
    guess.window = HOUR;
    return login_throttle_count(store, &guess, NULL);
}

/* How many wrong passwords it gets in before it must wait. */
static int
tries_left(Store *store, LoginAttempt guess)
{
    int tries = 0;
    while (try_guess(store, guess) == 0)
        tries++;
    return tries;
}

static void
pass_time(Store *store, gint64 seconds)
{
    ck_assert(
        store_execute(store, "UPDATE password_attempts SET at = at - $1", STORE_ARGS(seconds * 1000), NULL));
}

START_TEST(a_guesser_waits_ever_longer)
{
    g_autoptr(Store) store = fixture_store();
    g_autoptr(Store) elsewhere = fixture_store_again();
    LoginAttempt guess = { "ana", _i == 0 ? "here" : NULL };
    ck_assert_int_eq(tries_left(store, guess), ATTEMPTS);
    for (int share = 64; share > 1; share /= 2) {
        gint64 wait = try_guess(elsewhere, guess);
        ck_assert(wait > HOUR / share / 2 && wait <= HOUR / share + 1);
        pass_time(store, wait);
        ck_assert_int_ge(tries_left(store, guess), 1);
    }
    pass_time(store, HOUR);
    ck_assert_int_eq(tries_left(store, guess), ATTEMPTS);
    ck_assert_int_eq(fixture_store_number(store, "SELECT COUNT(*) FROM password_attempts"), ATTEMPTS);
    ck_assert(login_throttle_reset(store, "ana", NULL) && tries_left(store, guess) == ATTEMPTS);
}
END_TEST

START_TEST(many_addresses_share_a_limit_that_spares_the_owner)
{
    g_autoptr(Store) store = fixture_store();
    int total = 0;
    for (int i = 0; i < 50; i++) {
        g_autofree char *address = g_strdup_printf("address %d", i);
        int tries = tries_left(store, (LoginAttempt){ "ana", address });
        ck_assert_int_eq(tries, i == 0 ? ATTEMPTS : total < 10 * ATTEMPTS ? 3 : 0);
        total += tries;
    }
    ck_assert_int_eq(tries_left(store, (LoginAttempt){ "ana", "home", .address_is_known = TRUE }), ATTEMPTS);
    ck_assert_int_eq(tries_left(store, (LoginAttempt){ "ana", "address 0", .browser = "laptop" }), ATTEMPTS);
    ck_assert_int_eq(tries_left(store, (LoginAttempt){ "ana", "address 0", .browser = "phone" }), ATTEMPTS);
    ck_assert_int_eq(tries_left(store, (LoginAttempt){ "ben", "address 0" }), ATTEMPTS);
}
END_TEST

START_TEST(known_clients_are_limited_and_go_with_the_password)
{
    g_autoptr(Store) store = store_with_users();
    g_autoptr(StoreTransaction) for_speed = store_begin(store, NULL);
    for (int i = 0; i <= KNOWN_CLIENTS_PER_USER; i++) {
        g_autofree char *client = g_strdup_printf("%d", i);
        ck_assert(known_clients_add(store, "ana", client, NULL) &&
                  known_clients_add(store, "ben", "one", NULL));
    }
    g_auto(GStrv) known = known_clients_list(store, "ana", NULL);
    ck_assert_int_eq(g_strv_length(known), KNOWN_CLIENTS_PER_USER);
    ck_assert(account_set_password(store, "ana", "second", NULL));
    ck_assert_int_eq(fixture_store_number(store, "SELECT COUNT(*) FROM known_clients"), 1);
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
    tcase_add_loop_test(tests, a_guesser_waits_ever_longer, 0, 2);
    tcase_add_test(tests, many_addresses_share_a_limit_that_spares_the_owner);
    tcase_add_test(tests, known_clients_are_limited_and_go_with_the_password);
    tcase_add_test(tests, a_copy_has_the_keys_and_the_sessions);
}
