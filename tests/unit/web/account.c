#include "exchange.h"
#include "unit.h"
#include "web/account/cookie.h"
#include "web/account/password.h"
#include "web/account/proxy.h"
#include "web/account/recognise.h"

START_TEST(a_password_matches_however_its_accents_are_composed)
{
    g_autofree char *hash = password_hash("caf\u00e9 con leche", NULL);
    ck_assert(g_str_has_prefix(hash, "$argon2id$"));
    ck_assert(password_matches("cafe\u0301 con leche", hash));
    ck_assert(!password_matches("cafe con leche", hash) && !password_matches("", NULL));

    g_autofree char *endless = g_strnfill(PASSWORD_MAX_CHARS + 1, 'a');
    ck_assert_ptr_null(password_hash(endless, NULL));
    ck_assert_ptr_null(password_hash("ééééééééé", NULL));
    ck_assert_ptr_null(password_hash("caf\xe9 con leche", NULL));
}
END_TEST

static const struct {
    const char *address, *network;
} addresses[] = {
    { "192.0.2.7", "192.0.2.7" },
    { "::ffff:192.0.2.7", "192.0.2.7" },
    { "2001:DB8:1:2:3:4:5:6", "2001:db8:1:2::" },
    { "unix:", NULL },
    { "", NULL },
};

START_TEST(guesses_count_by_network)
{
    g_autofree char *network = recognise_network(addresses[_i].address);
    ck_assert_pstr_eq(network, addresses[_i].network);
}
END_TEST

static const struct {
    const char *header, *token;
} cookies[] = {
    { "HTTP_COOKIE=", NULL },
    { "HTTP_COOKIE=not_rowsay_session=a; b=rowsay_session=c", NULL },
    { "HTTP_COOKIE=\xff; rowsay_session=near ;rowsay_session=far", "near" },
};

START_TEST(the_cookie_is_found_among_others)
{
    g_autoptr(Exchange) exchange = exchange_new(NULL, cookies[_i].header, "");
    g_autofree char *token = cookie_token(&exchange->request);
    ck_assert_pstr_eq(token, cookies[_i].token);
}
END_TEST

static gboolean
is_let_in(Services *services, const char *variables)
{
    g_autoptr(Exchange) exchange = exchange_new(services, variables, "");
    g_autoptr(Account) account = proxy_account(&exchange->request, NULL);
    return account != NULL;
}

START_TEST(a_proxys_groups_are_written_only_when_they_change)
{
    g_autofree char *folder = unit_folder();
    g_autoptr(Shm) shm = shm_attach(folder, 1, NULL);
    shm_remove(shm);
    g_autoptr(Store) store = store_new(folder, NULL, NULL);
    Services services = { .shm = shm, .store = store };
    ck_assert(is_let_in(&services, "REMOTE_USER=ana\nREMOTE_GROUPS=a,b"));
    ck_assert(store_execute(store,
                            "CREATE TRIGGER count_writes AFTER UPDATE OF group_names ON users"
                            " BEGIN INSERT INTO source_news VALUES (new.group_names, 0, 0); END",
                            STORE_NO_ARGS, NULL));
    proxy_forget(shm, "ana");
    ck_assert(is_let_in(&services, "REMOTE_USER=ana\nREMOTE_GROUPS=b, a"));
    ck_assert(is_let_in(&services, "REMOTE_USER=ana\nREMOTE_GROUPS=b"));
    g_autoptr(StoreRows) writes = store_query(store, "SELECT source FROM source_news", STORE_NO_ARGS, NULL);
    ck_assert(store_row_count(writes) == 1 && store_next(writes));
    ck_assert_str_eq(store_text(writes, 0), "b");

    ck_assert(account_remove(store, "ana", NULL));
    ck_assert(!is_let_in(&services, "REMOTE_USER=ana\nREMOTE_GROUPS=c"));
    ck_assert(!is_let_in(&services, "REMOTE_USER=ana\nREMOTE_GROUPS=b"));
}
END_TEST

UNIT_CASE(account)
{
    tcase_add_test(tests, a_password_matches_however_its_accents_are_composed);
    unit_add_table(tests, guesses_count_by_network, addresses);
    unit_add_table(tests, the_cookie_is_found_among_others, cookies);
    tcase_add_test(tests, a_proxys_groups_are_written_only_when_they_change);
}
