#include "base/array.h"
#include "db/mask.h"
#include "fixture.h"
#include "unit.h"

#define BCRYPT "$2b$12$abcdefghijklmnopqrstuuABCDEFGHIJKLMNOPQRSTUVWXYZ01234"

static const struct {
    const char *table, *column, *type;
    gboolean is_credential;
} names[] = {
    { "users", "password", "TEXT", TRUE },
    { "users", "PasswordHash", "BLOB", TRUE },
    { "users", "encrypted_password", "TEXT", TRUE },
    { "users", "passwd", "TEXT", TRUE },
    { "users", "pin", "INTEGER", TRUE },
    { "users", "hash", "TEXT", TRUE },
    { "users", "totp_secret", "TEXT", TRUE },
    { "apps", "apiKey", "TEXT", TRUE },
    { "apps", "refresh_token", "TEXT", TRUE },
    { "api_keys", "value", "TEXT", TRUE },
    { "licenses", "license_key", "TEXT", TRUE },
    { "users", "token", "TEXT", TRUE },
    { "users", "confirmation_code", "TEXT", TRUE },
    { "cards", "pin_code", "TEXT", TRUE },
    { "calls", "token_count", "INTEGER", FALSE },
    { "calls", "tokens", "INTEGER", FALSE },
    { "calls", "token_type", "TEXT", FALSE },
    { "users", "password_changed_at", "TEXT", FALSE },
    { "users", "has_password", "INTEGER", FALSE },
    { "users", "secretary", "TEXT", FALSE },
    { "users", "passport_country", "TEXT", FALSE },
    { "commits", "hash", "TEXT", FALSE },
    { "chips", "pin", "INTEGER", FALSE },
    { "settings", "key", "TEXT", FALSE },
};

START_TEST(a_credential_is_known_by_its_name)
{
    g_autofree char *script = g_strdup_printf("CREATE TABLE %s (id INTEGER PRIMARY KEY, \"%s\" %s)",
                                              names[_i].table, names[_i].column, names[_i].type);
    g_autoptr(Fixture) fixture = fixture_new(script, NULL, NULL);
    const Column *column = table_find_column(fixture_table(fixture, names[_i].table), names[_i].column);
    ck_assert_msg((column == NULL) == names[_i].is_credential, "%s", script);
}
END_TEST

static const struct {
    const char *text;
    gboolean is_credential;
} values[] = {
    { BCRYPT, TRUE },
    { "$argon2id$v=19$m=65536,t=3,p=4$c29tZXNhbHQ$aGFzaGhhc2g", TRUE },
    { "pbkdf2_sha256$600000$saltsaltsalt$aGFzaGhhc2hoYXNo", TRUE },
    { "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl", TRUE },
    { "-----BEGIN RSA PRIVATE KEY-----\nMIIE", TRUE },
    { "postgresql://ana:hunter2@db.example.com/shop", TRUE },
    { "https://hooks.slack.com/services/T0000/B0000/a1B2c3D4e5F6g7H8i9J0k1L2", TRUE },
    { "{\"user\": \"ana\", \"password\": \"hunter2\"}", TRUE },
    { "{\"body\":\"{\\\"clientSecret\\\":\\\"abcdefgh\\\"}\"}", TRUE },
    { "{'api-key' => 'abcdefgh'}", TRUE },
    { "{\"changes\":[\"" BCRYPT "\"]}", TRUE },
    { "Server=db;User Id=sa;Password=hunter;", TRUE },
    { "https://example.com/reset?token=a1B2c3D4e5F6g7H8i9J0", TRUE },
    { "host: db\npassword: hunter2\n", TRUE },
    { "7: " BCRYPT, TRUE },
    { "I forgot my password, and the password reset does not work.", FALSE },
    { "Password: forgotten", FALSE },
    { "Wrong password: 3rd time today", FALSE },
    { "A good password = long and unique", FALSE },
    { "{\"password\": \"is too short\", \"has_password\": true}", FALSE },
    { "{\"password\": \"[FILTERED]\", \"pwd\": \"***\", \"secret\": null}", FALSE },
    { "{\"password\": \"Password\", \"token\": \"ETH\", \"max_tokens\": 100}", FALSE },
    { "https://example.com:8443/a?mail=ana@example.com", FALSE },
    { "$1,200 or $1,400 with delivery", FALSE },
    { "sk-learn-is-a-library-for-models", FALSE },
    { "3f2504e0-4f89-41d3-9a0c-0305e82c3301", FALSE },
    { "Bearer of bad news, as always", FALSE },
};

START_TEST(a_credential_is_known_by_its_format)
{
    ck_assert_msg(value_is_credential(values[_i].text, strlen(values[_i].text)) == values[_i].is_credential,
                  "%s", values[_i].text);
}
END_TEST

/* `value` is SQL, worked out for each of 200 rows. */
static Fixture *
fixture_with_column(const char *column, const char *value, const char *settings)
{
    g_autofree char *script =
        g_strdup_printf("CREATE TABLE things (id INTEGER PRIMARY KEY, %s TEXT);"
                        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200) "
                        "INSERT INTO things SELECT i, %s FROM n",
                        column, value);
    return fixture_new(script, NULL, settings);
}

static const struct {
    const char *column, *value;
    gboolean is_hidden;
} samples[] = {
    { "misc", "'" BCRYPT "'", TRUE },
    { "hash", "'" BCRYPT "'", TRUE },
    { "misc", "IIF(i % 10 = 0, '" BCRYPT "', 'none')", TRUE },
    { "misc", "HEX(RANDOMBLOB(32))", TRUE },
    { "stripe_key", "HEX(RANDOMBLOB(16))", TRUE },
    { "config", "JSON_OBJECT('pad', PRINTF('%.300c', 'x'), 'password', 'hunter' || i)", TRUE },
    { "token", "100000 + i", TRUE },
    { "token", "NULL", TRUE },
    { "credentials", "'ana/hunter'", TRUE },
    { "token", "'ETH'", FALSE },
    { "credentials", "'MD, PhD'", FALSE },
    { "thing_key", "HEX(RANDOMBLOB(16))", FALSE },
    { "idempotency_key", "HEX(RANDOMBLOB(16))", FALSE },
    { "charge", "'ch_' || HEX(RANDOMBLOB(12))", FALSE },
    { "misc", "IIF(i = 1, '" BCRYPT "', 'none')", FALSE },
    { "commit_sha", "HEX(RANDOMBLOB(20))", FALSE },
    { "external_id", "HEX(RANDOMBLOB(16))", FALSE },
    { "misc", "'Internationalisation_Department_' || i", FALSE },
};

START_TEST(a_column_is_hidden_for_what_it_holds)
{
    g_autoptr(Fixture) fixture = fixture_with_column(samples[_i].column, samples[_i].value, NULL);
    /* The second index does not sample the column, and must not forget it. */
    ck_assert(source_index(fixture->source, INDEX_NEEDS_ALL, NULL, DEADLINE_NONE, NULL));
    g_autoptr(Registry) registry = source_registry(fixture->source, DEADLINE_NONE, NULL);
    ck_assert_uint_eq(registry->hidden->len, samples[_i].is_hidden);
    ck_assert_uint_eq(schema_find_table(registry->schema, NULL, "things")->columns->len,
                      2 - samples[_i].is_hidden);
}
END_TEST

#define RANDOM "'9f86d081884c7d659a2feaa0c55ad015'"
#define UUID "'3f2504e0-4f89-41d3-9a0c-0305e82c3301'"
#define TABLE(name, columns, row)                                                                            \
    "CREATE TABLE " name " (" columns "); INSERT INTO " name " VALUES (" row ");"

/* A database, and what is hidden of it. */
static const char *const databases[][2] = {
    { TABLE("sessions", "id TEXT PRIMARY KEY, user_id INTEGER", UUID ", 1")
          TABLE("user_sessions", "id INTEGER PRIMARY KEY, session_id TEXT", "1, " RANDOM),
      "sessions.id user_sessions.session_id " },
    { TABLE("sessions", "id TEXT PRIMARY KEY, expires_at DATE", UUID ", NULL")
          TABLE("visits", "page TEXT, session_id TEXT", "'/', " UUID),
      "sessions.id visits.session_id " },
    { TABLE("sessions", "id TEXT PRIMARY KEY, device TEXT", UUID ", 'phone'")
          TABLE("visits", "page TEXT, session_id TEXT", "'/', " UUID),
      "" },
    { TABLE("training_sessions", "id TEXT PRIMARY KEY, topic TEXT", UUID ", 'first aid'"), "" },
    { TABLE("dim_customers", "customer_key TEXT, name TEXT", RANDOM ", 'Ana'")
          TABLE("fct_orders", "order_key TEXT, paying_customer_key TEXT, consumer_key TEXT",
                RANDOM "," RANDOM "," RANDOM),
      "fct_orders.consumer_key " },
    { TABLE("settings", "name TEXT, value TEXT", "'site', 'Shop'), ('smtp_password', 'Tr0ub4dor&3'"),
      "settings.value " },
    { TABLE("settings", "name TEXT, value TEXT", "'min_password_length', '1024'), ('show_password', 'false'"),
      "" },
    { TABLE("texts", "key TEXT, value TEXT", "'password', 'Passwort'), ('lost_password', 'Lost it?'"), "" },
    { TABLE("hooks", "id INTEGER, config JSON", "1, '{\"api_key\": \"abcdefgh\"}'"), "hooks.config " },
    { TABLE("customers", "email TEXT, pincode TEXT, confirmation_code TEXT", "'a@b.c', '560001', 'X7K'"),
      "" },
    { TABLE("users", "login TEXT, city TEXT, pin_code INTEGER", "'ana', 'Pune', 411001"), "" },
};

static char *
hidden_names(const Fixture *fixture)
{
    g_autoptr(Registry) registry = source_registry(fixture->source, DEADLINE_NONE, NULL);
    GString *list = g_string_new(NULL);
    FOR_EACH (const Hidden, hidden, registry->hidden)
        g_string_append_printf(list, "%s.%s ", hidden->table, hidden->column);
    return g_string_free(list, FALSE);
}

START_TEST(the_same_is_hidden_with_and_without_an_index)
{
    g_autoptr(Fixture) indexed = fixture_new(databases[_i][0], NULL, NULL);
    g_autofree char *by_index = hidden_names(indexed);
    ck_assert_str_eq(by_index, databases[_i][1]);

    g_autoptr(Fixture) fresh = fixture_new_unread(databases[_i][0], NULL, NULL);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    source_screen_all(fresh->source, DEADLINE_NONE, warnings);
    ck_assert_uint_eq(warnings->len, 0);
    g_autofree char *by_screen = hidden_names(fresh);
    ck_assert_str_eq(by_screen, databases[_i][1]);
}
END_TEST

static guint
width_of_devices(Fixture *fixture)
{
    g_autoptr(Rows) rows = NULL;
    ck_assert(
        source_run(fixture->source, &fixture->registry, "SELECT * FROM devices", DEADLINE_NONE, &rows, NULL));
    return rows->column_count;
}

START_TEST(a_table_is_screened_when_its_first_rows_are_asked_for)
{
    g_autoptr(Fixture) fixture = fixture_new(
        "CREATE TABLE devices (id INTEGER, auth TEXT); CREATE TABLE others (id INTEGER, auth TEXT)", NULL,
        NULL);
    ck_assert_uint_eq(width_of_devices(fixture), 2);
    fixture_execute(fixture,
                    "INSERT INTO devices VALUES (1, " RANDOM "); INSERT INTO others SELECT * FROM devices");
    ck_assert_uint_eq(width_of_devices(fixture), 1);
    g_autofree char *list = hidden_names(fixture);
    ck_assert_str_eq(list, "devices.auth ");
}
END_TEST

static const char *const first_values[][2] = { { NULL, CREDENTIAL_MASK }, { "show = things.misc", BCRYPT } };

START_TEST(a_stray_credential_is_masked_unless_its_column_is_shown)
{
    g_autoptr(Fixture) fixture =
        fixture_with_column("misc", "IIF(i = 1, '" BCRYPT "', 'none')", first_values[_i][0]);
    g_autoptr(Rows) rows = NULL;
    ck_assert(source_run(fixture->source, &fixture->registry, "SELECT misc FROM things ORDER BY id",
                         DEADLINE_NONE, &rows, NULL));
    ck_assert_str_eq(rows_cell(rows, 0, 0)->text, first_values[_i][1]);
    ck_assert_str_eq(rows_cell(rows, 1, 0)->text, "none");
}
END_TEST

UNIT_CASE(credentials)
{
    unit_add_table(tests, a_credential_is_known_by_its_name, names);
    unit_add_table(tests, a_credential_is_known_by_its_format, values);
    unit_add_table(tests, a_column_is_hidden_for_what_it_holds, samples);
    unit_add_table(tests, the_same_is_hidden_with_and_without_an_index, databases);
    tcase_add_test(tests, a_table_is_screened_when_its_first_rows_are_asked_for);
    unit_add_table(tests, a_stray_credential_is_masked_unless_its_column_is_shown, first_values);
}
