#include "db/url.h"
#include "db/fixture.h"

static const struct {
    const char *text;
    const char *user, *password, *host, *port, *database;
} servers[] = {
    { "postgresql://ana:pw@db.example:5433/shop", "ana", "pw", "db.example", "5433", "shop" },
    { "mysql://r%40x:a%40b%3Ac%2Fd%23e%2541%20f+g@h/my%20db", "r@x", "a@b:c/d#e%41 f+g", "h", NULL, "my db" },
    { "mysql://ana:a:b@h", "ana", "a:b", "h" },
    { "postgresql://[::1]:5432/shop", NULL, NULL, "::1", "5432", "shop" },
    { "postgresql://[::1]", NULL, NULL, "::1" },
    { "postgresql://ana@%2Frun%2Fpostgresql/shop", "ana", NULL, "/run/postgresql", NULL, "shop" },
    { "postgresql:///shop?host=/run/postgresql", NULL, NULL, NULL, NULL, "shop" },
    { "mysql://h?sslmode=require", NULL, NULL, "h" },
    { "mysql://h/", NULL, NULL, "h" },
    { "postgresql://" },
};

START_TEST(server_url_is_taken_apart)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DbUrl) url = db_url_parse_server(servers[_i].text, "/etc/rowsay", &error);
    assert_no_error(error);
    ck_assert_pstr_eq(url->user, servers[_i].user);
    ck_assert_pstr_eq(url->password, servers[_i].password);
    ck_assert_pstr_eq(url->host, servers[_i].host);
    ck_assert_pstr_eq(url->port, servers[_i].port);
    ck_assert_pstr_eq(url->database, servers[_i].database);
}
END_TEST

START_TEST(options_are_decoded_and_their_files_made_absolute)
{
    g_autoptr(DbUrl) url = db_url_parse_server(
        "postgresql://h?sslrootcert=ca.pem&sslmode=verify-ca&options=-c%20search_path%3Da", "/etc/rowsay",
        NULL);
    ck_assert_str_eq(db_url_option(url, "sslrootcert"), "/etc/rowsay/ca.pem");
    ck_assert_str_eq(db_url_option(url, "options"), "-c search_path=a");
    ck_assert_int_eq(db_url_tls_mode(url), TLS_VERIFY_CA);
}
END_TEST

static const struct {
    const char *text, *path;
} files[] = {
    { "sqlite:/data/shop.db", "/data/shop.db" },   { "sqlite:///data/shop.db", "/data/shop.db" },
    { "sqlite:shop.db", "/etc/rowsay/shop.db" },   { "sqlite:../a%20b c%3F#.db", "/etc/a b c?#.db" },
    { "sqlite::memory:", "/etc/rowsay/:memory:" },
};

START_TEST(file_url_gives_an_absolute_path)
{
    g_autoptr(DbUrl) url = db_url_parse_file(files[_i].text, "/etc/rowsay", NULL);
    ck_assert_str_eq(url->database, files[_i].path);
}
END_TEST

static const struct {
    const char *text, *advice;
} mistakes[] = {
    { "oracle://u:marmalade@h/d", "must start with postgresql://" },
    { "host=h password=marmalade", "must start with postgresql://" },
    { "postgresql:u:marmalade@h", "must read" },
    { "postgresql://u:a@marmalade@h/d", "percent-encode" },
    { "postgresql://u:12/marmalade@h/d", "percent-encode" },
    { "postgresql://u:12?marmalade=1@h/d", "percent-encode" },
    { "mysql://u:marmalade#1@h/d", "percent-encode" },
    { "mysql://u:marmalade%@h/d", "percent-encode" },
    { "mysql://u:marmalade%00@h/d", "percent-encode" },
    { "mysql://u:marmalade/d", "must read" },
    { "mysql://h:70000/d", "must read" },
    { "mysql://[::1/d", "must read" },
    { "mysql://h/d?marmalade", "must read" },
    { "mysql://u:marmalade@h/d?ssl-mode=require", "did you mean \"sslmode\"" },
    { "mariadb://h/d?local_infile=1", "unknown option \"local_infile\"" },
    { "mysql://h/d?sslmode=verify-ca", "needs sslrootcert" },
    { "postgres://h/d?sslmode=required", "sslmode must be" },
    { "postgres://h/d?service=shop", "unknown option \"service\"" },
    { "sqlite:/shop.db?mode=rwc", "takes no options" },
    { "sqlite:", "must read" },
    { "sqlite:/100%.db", "%25" },
};

START_TEST(mistake_is_explained_without_the_password)
{
    Settings settings = { .path = "/etc/rowsay/rowsay.conf", .folder = "/etc/rowsay" };
    SourceSettings source = { .head = { "shop", 7 }, .url = (char *)mistakes[_i].text };
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(db_pool_new(&settings, &source, &error));
    ck_assert(error_is(error, ERROR_SETTINGS));
    assert_contains(error->message, mistakes[_i].advice);
    ck_assert_ptr_null(strstr(error->message, "marmalade"));
}
END_TEST

UNIT_CASE(url)
{
    unit_add_table(tests, server_url_is_taken_apart, servers);
    tcase_add_test(tests, options_are_decoded_and_their_files_made_absolute);
    unit_add_table(tests, file_url_gives_an_absolute_path, files);
    unit_add_table(tests, mistake_is_explained_without_the_password, mistakes);
}
