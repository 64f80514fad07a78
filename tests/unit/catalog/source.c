#include <glib/gstdio.h>
#include <pthread.h>

#include "catalog/source.h"
#include "summary.h"
#include "unit.h"

#define HIDES_SSN "## customers\n- ssn: hidden\n"

/* What another worker has: its own catalog on the same shared memory. */
static Source *
other_worker(const Fixture *fixture, const Settings *settings, Catalog **catalog)
{
    *catalog = catalog_new(settings, fixture->shm, NULL);
    return catalog_find_unrestricted(*catalog, NULL, NULL);
}

/* The registry once the pause between looks at the files is over. */
static Registry *
registry_later(Source *source, GError **error)
{
    source->files_due = 0;
    return source_registry(source, DEADLINE_NONE, error);
}

static void
write_notes(const Fixture *fixture, const char *text)
{
    const char *path = source_settings(fixture->source)->schema_file;
    ck_assert(text != NULL
                  ? g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL)
                  : g_unlink(path) == 0);
}

static gboolean
runs(Fixture *fixture, const char *sql)
{
    return source_run(fixture->source, &fixture->registry, sql, DEADLINE_NONE, NULL, NULL);
}

START_TEST(the_version_is_shared_and_ignores_row_estimates)
{
    g_autoptr(Fixture) fixture = fixture_new(shop_script, HIDES_SSN, NULL);
    fixture_execute(fixture, "INSERT INTO secrets VALUES ('a'), ('b')");
    g_autoptr(Catalog) catalog = NULL;
    g_autoptr(Registry) other = registry_later(other_worker(fixture, fixture->settings, &catalog), NULL);
    ck_assert_int_eq(schema_find_table(other->schema, NULL, "secrets")->row_estimate, 2);
    ck_assert_str_eq(other->version, fixture->registry->version);
}
END_TEST

START_TEST(what_changes_nothing_rebuilds_nothing)
{
    g_autoptr(Fixture) fixture = fixture_new(shop_script, HIDES_SSN, "exclude = tmp_*");
    ck_assert_ptr_null(source_recheck(fixture->source, fixture->registry, DEADLINE_NONE));
    fixture_execute(fixture, "CREATE TABLE tmp_1 (a INT); INSERT INTO secrets VALUES ('a')");
    write_notes(fixture, "\n\n" HIDES_SSN);
    ck_assert_ptr_null(source_recheck(fixture->source, fixture->registry, DEADLINE_NONE));
    g_autoptr(Registry) now = registry_later(fixture->source, NULL);
    ck_assert_ptr_eq(now, fixture->registry);
}
END_TEST

START_TEST(a_rename_after_wrong_names_reaches_every_worker)
{
    g_autoptr(Fixture) fixture = fixture_new(shop_script, NULL, NULL);
    g_autoptr(Catalog) catalog = NULL;
    Source *other = other_worker(fixture, fixture->settings, &catalog);
    registry_unref(registry_later(other, NULL));
    for (int i = 0; i < 5; i++)
        ck_assert(!runs(fixture, "SELECT * FROM invented"));

    fixture_execute(fixture, "ALTER TABLE secrets RENAME TO riddles");
    ck_assert(runs(fixture, "SELECT * FROM riddles"));
    g_autoptr(Registry) theirs = source_registry(other, DEADLINE_NONE, NULL);
    ck_assert_str_eq(theirs->version, fixture->registry->version);
}
END_TEST

START_TEST(a_new_index_reaches_every_worker)
{
    g_autoptr(Fixture) fixture = fixture_new(shop_script, NULL, NULL);
    ck_assert(!source_needs_index(fixture->source, DEADLINE_NONE));
    fixture_execute(fixture, "CREATE TABLE towns (name TEXT); INSERT INTO towns VALUES ('Lugo')");
    ck_assert(runs(fixture, "SELECT * FROM towns"));
    ck_assert(source_needs_index(fixture->source, DEADLINE_NONE));

    g_autoptr(Catalog) catalog = NULL;
    ck_assert(source_index(other_worker(fixture, fixture->settings, &catalog), INDEX_NEEDS_ALL, NULL,
                           DEADLINE_NONE, NULL));
    g_autoptr(Registry) now = source_registry(fixture->source, DEADLINE_NONE, NULL);
    g_autoptr(GArray) matches = values_find(now->values, "lugo", VALUES_SAME);
    ck_assert_uint_eq(matches->len, 1);
    ck_assert_str_ne(now->version, fixture->registry->version);
    ck_assert(!source_needs_index(fixture->source, DEADLINE_NONE));
}
END_TEST

START_TEST(an_index_is_not_reused_for_another_url)
{
    g_autoptr(Fixture) fixture = fixture_new(shop_script, NULL, NULL);
    g_autofree char *text =
        g_strdup_printf("[server]\nstate = state\n[source test]\nurl = sqlite:%s/./test.db", fixture->folder);
    g_autoptr(Settings) settings = settings_parse(text, fixture->settings->path, NULL);
    g_autoptr(Catalog) catalog = NULL;
    Source *moved = other_worker(fixture, settings, &catalog);
    ck_assert(source_needs_index(moved, DEADLINE_NONE));
    ck_assert(source_index(moved, INDEX_NEEDS_ALL, NULL, DEADLINE_NONE, NULL));
    ck_assert(!g_file_test(fixture->source->index_path, G_FILE_TEST_EXISTS));
}
END_TEST

static const char *const broken_files[][2] = {
    { NULL, "app-schema.md: No such file" },
    { "", "app-schema.md is empty" },
    { "# Caf\xe9", "app-schema.md:1: this is not UTF-8" },
    { "## Examples\n### Q?\n```sql\nSELECT 1\n" HIDES_SSN, "app-schema.md:3: this code block swallows" },
};

START_TEST(a_broken_file_is_an_error_and_shows_nothing)
{
    g_autoptr(Fixture) fixture = fixture_new(shop_script, HIDES_SSN, NULL);
    write_notes(fixture, broken_files[_i][0]);
    registry_unref(registry_later(fixture->source, NULL));
    fixture_execute(fixture, "CREATE TABLE more (a INT)");
    ck_assert(runs(fixture, "SELECT a FROM more"));
    ck_assert(!runs(fixture, "SELECT ssn FROM customers"));

    g_autoptr(Catalog) catalog = NULL;
    g_autoptr(GError) error = NULL;
    Source *other = other_worker(fixture, fixture->settings, &catalog);
    ck_assert_ptr_null(registry_later(other, &error));
    assert_contains(error->message, broken_files[_i][1]);

    write_notes(fixture, "# Mended");
    g_autoptr(Registry) ours = registry_later(fixture->source, NULL);
    g_autoptr(Registry) theirs = registry_later(other, NULL);
    ck_assert_str_eq(ours->title, "Mended");
    ck_assert_str_eq(ours->version, theirs->version);
}
END_TEST

START_TEST(a_source_that_is_gone_keeps_its_registry)
{
    log_set_level(LOG_LEVEL_ERROR);
    g_autoptr(Fixture) fixture = fixture_new(shop_script, NULL, NULL);
    g_autofree char *path = g_build_filename(fixture->folder, "test.db", NULL);
    g_unlink(path);
    ck_assert_ptr_null(source_recheck(fixture->source, fixture->registry, DEADLINE_NONE));
    g_autoptr(Registry) now = registry_later(fixture->source, NULL);
    ck_assert_ptr_eq(now, fixture->registry);

    g_autoptr(Catalog) catalog = NULL;
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(registry_later(other_worker(fixture, fixture->settings, &catalog), &error));
    ck_assert(error_is(error, ERROR_SOURCE));
}
END_TEST

static _Atomic int builds;

static gpointer
build_inner(G_GNUC_UNUSED const Registry *registry)
{
    builds++;
    return g_strdup("inner");
}

static gpointer
build_outer(const Registry *registry)
{
    static const Attachment inner = { build_inner, g_free };
    builds++;
    return g_strconcat("around ", registry_attachment(registry, &inner), NULL);
}

static void *
use_attachment(void *registry)
{
    static const Attachment outer = { build_outer, g_free };
    return registry_attachment(registry, &outer);
}

START_TEST(attachments_nest_and_are_built_once)
{
    g_autoptr(Fixture) fixture = fixture_new(shop_script, NULL, NULL);
    pthread_t threads[8];
    for (gsize i = 0; i < G_N_ELEMENTS(threads); i++)
        pthread_create(&threads[i], NULL, use_attachment, fixture->registry);
    for (gsize i = 0; i < G_N_ELEMENTS(threads); i++) {
        void *value = NULL;
        pthread_join(threads[i], &value);
        ck_assert_str_eq(value, "around inner");
    }
    ck_assert_int_eq(builds, 2);
}
END_TEST

UNIT_CASE(source)
{
    tcase_add_test(tests, the_version_is_shared_and_ignores_row_estimates);
    tcase_add_test(tests, what_changes_nothing_rebuilds_nothing);
    tcase_add_test(tests, a_rename_after_wrong_names_reaches_every_worker);
    tcase_add_test(tests, a_new_index_reaches_every_worker);
    tcase_add_test(tests, an_index_is_not_reused_for_another_url);
    unit_add_table(tests, a_broken_file_is_an_error_and_shows_nothing, broken_files);
    tcase_add_test(tests, a_source_that_is_gone_keeps_its_registry);
    tcase_add_test(tests, attachments_nest_and_are_built_once);
}
