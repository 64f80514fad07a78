#include "base/settings.h"
#include "unit.h"

#define SOURCE "[source shop]\nurl = sqlite:/shop.db\n"

static const char *const mistakes[][2] = {
    { SOURCE "max_row = 5", "/etc/r.conf:3: unknown key \"max_row\"; did you mean \"max_rows\"?" },
    { SOURCE "workers = 2", ":3: \"workers\" belongs under [server], not [source]" },
    { SOURCE "[servre]", ":3: unknown section \"servre\"; did you mean \"server\"?" },
    { SOURCE "timeout = 3s", ":3: timeout must be a number from 0.001 to 86400, not \"3s\"" },
    { SOURCE "timeout = nan", ":3: timeout must be a number" },
    { SOURCE "max_rows = 1.5", ":3: max_rows must be a whole number" },
    { SOURCE "share = all", ":3: share must be one of schema, values, rows" },
    { SOURCE "URL = sqlite:/other.db", ":3: URL is already set on line 2" },
    { SOURCE SOURCE, ":3: this section is already on line 1" },
    { SOURCE "[level basic]\nmodels = large", ":3: this section names the model \"large\"" },
    { SOURCE "[model small]", ":3: [model small] needs \"name\"" },
    { SOURCE "[source ../x]", ":3: write [source NAME]" },
    { SOURCE "[access shop]", ":3: write [access SOURCE ROLE]" },
    { SOURCE "[access shop north]", ":3: [access shop north] needs \"users\" or \"groups\"" },
    { SOURCE "[access shpo north]\nusers = ana", ":3: this section names the source \"shpo\"" },
    { SOURCE "[access shop north]\nrows.orders =", ":4: write a table and a condition" },
    { SOURCE "[access shop north]\nrows.a = x\nROWS.A = y", ":5: ROWS.A is already set on line 4" },
    { SOURCE "[limits]\nusers = ana", ":3: [limits] is for everyone" },
    { SOURCE "[limits few]\njobs = 1", ":3: [limits few] needs \"users\" or \"groups\"" },
    { "url = sqlite:/shop.db", ":1: put this under a section" },
    { "[server]", "add a [source NAME] section" },
};

START_TEST(a_mistake_is_named_with_its_line)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(settings_parse(mistakes[_i][0], "/etc/r.conf", &error));
    assert_contains(error->message, mistakes[_i][1]);
}
END_TEST

START_TEST(a_stray_url_is_not_repeated)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(
        settings_parse(SOURCE "postgresql://u:hunter2@h/d?sslmode=require", "/r.conf", &error));
    ck_assert_ptr_null(strstr(error->message, "hunter2"));
}
END_TEST

START_TEST(defaults_fill_what_is_left_out)
{
    g_autoptr(Settings) settings = settings_parse(
        SOURCE "[model e]\nname = e\n[model m]\nname = m\n[pipeline]\nembedding_model = e", "/r.conf", NULL);
    const SourceSettings *source = settings->sources->pdata[0];
    ck_assert_uint_eq(source->max_rows, 1000);
    ck_assert_int_eq(source->share, SHARE_VALUES);
    ck_assert_int_eq(settings->server.auth, AUTH_UNSET);
    ck_assert_uint_eq(settings->levels[LEVEL_ADVANCED].candidates, 5);
    ck_assert_uint_eq(settings->levels[LEVEL_EXPERT].models->len, 1);
    ck_assert_ptr_eq(settings->levels[LEVEL_EXPERT].models->pdata[0], settings->models->pdata[1]);
}
END_TEST

START_TEST(a_file_saved_on_windows_reads_like_a_clean_one)
{
    g_autofree char *path =
        unit_file("r.conf", "\xef\xbb\xbf[Source shop]\r\n\r\n  URL=mysql://u:a\\b#c@h/d \r\n"
                            "Share = Rows\r\nschema_file = app-schema.md\r\n"
                            "exclude = a*, b ,\r\ntimeout = 0.5");
    g_autoptr(GError) error = NULL;
    g_autoptr(Settings) settings = settings_load(path, &error);
    assert_no_error(error);
    const SourceSettings *source = settings->sources->pdata[0];
    g_autofree char *beside = g_build_filename(settings->folder, "app-schema.md", NULL);
    ck_assert_str_eq(source->url, "mysql://u:a\\b#c@h/d");
    ck_assert_int_eq(source->share, SHARE_ROWS);
    ck_assert_str_eq(source->schema_file, beside);
    ck_assert(g_strv_equal((const char *const *)source->exclude, (const char *const[]){ "a*", "b", NULL }));
    ck_assert_double_eq(source->timeout, 0.5);
}
END_TEST

UNIT_CASE(settings)
{
    unit_add_table(tests, a_mistake_is_named_with_its_line, mistakes);
    tcase_add_test(tests, a_stray_url_is_not_repeated);
    tcase_add_test(tests, defaults_fill_what_is_left_out);
    tcase_add_test(tests, a_file_saved_on_windows_reads_like_a_clean_one);
}
