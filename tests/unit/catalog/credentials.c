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
    { "misc", "IIF(i = 1, '" BCRYPT "', 'none')", FALSE },
    { "commit_sha", "HEX(RANDOMBLOB(20))", FALSE },
    { "external_id", "HEX(RANDOMBLOB(16))", FALSE },
    { "misc", "'Internationalisation_Department_' || i", FALSE },
};

START_TEST(a_column_is_hidden_for_what_it_holds)
{
    g_autoptr(Fixture) fixture = fixture_with_column(samples[_i].column, samples[_i].value, NULL);
    /* The second index does not sample the column, and must not forget it. */
    ck_assert(source_index(fixture->source, NULL, DEADLINE_NONE, NULL));
    g_autoptr(Registry) registry = source_registry(fixture->source, DEADLINE_NONE, NULL);
    ck_assert_uint_eq(registry->hidden->len, samples[_i].is_hidden);
    ck_assert_uint_eq(schema_find_table(registry->schema, NULL, "things")->columns->len,
                      2 - samples[_i].is_hidden);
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
    unit_add_table(tests, a_stray_credential_is_masked_unless_its_column_is_shown, first_values);
}
