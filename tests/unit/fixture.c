#include "fixture.h"

#include <sqlite3.h>

#include "unit.h"

void
fixture_execute(const Fixture *fixture, const char *script)
{
    g_autofree char *path = g_build_filename(fixture->folder, "test.db", NULL);
    sqlite3 *database = NULL;
    ck_assert_int_eq(sqlite3_open(path, &database), SQLITE_OK);
    sqlite3_busy_timeout(database, 10000);
    sqlite3_exec(database, "PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY", NULL, NULL, NULL);
    ck_assert_msg(sqlite3_exec(database, script, NULL, NULL, NULL) == SQLITE_OK, "%s",
                  sqlite3_errmsg(database));
    sqlite3_close(database);
}

static Settings *
make_settings(const char *folder, const char *notes, const char *more)
{
    g_autofree char *notes_path = g_build_filename(folder, "app-schema.md", NULL);
    if (notes != NULL)
        ck_assert(g_file_set_contents_full(notes_path, notes, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    g_autofree char *path = g_build_filename(folder, "rowsay.conf", NULL);
    g_autofree char *text = g_strdup_printf(
        "[server]\nstate = state\ncache_mb = 1\n[source test]\nurl = sqlite:%s/test.db\n%s\n%s\n", folder,
        notes != NULL ? "schema_file = app-schema.md" : "", more != NULL ? more : "");
    g_autoptr(GError) error = NULL;
    Settings *settings = settings_parse(text, path, &error);
    assert_no_error(error);
    return settings;
}

Fixture *
fixture_new_unread(const char *script, const char *notes, const char *settings)
{
    Fixture *fixture = g_new0(Fixture, 1);
    fixture->folder = unit_folder();
    fixture_execute(fixture, script);
    fixture->settings = make_settings(fixture->folder, notes, settings);

    g_autoptr(GError) error = NULL;
    fixture->shm = shm_attach(fixture->settings->server.state, fixture->settings->server.cache_mb, &error);
    assert_no_error(error);
    /* At once, so that a test that fails leaves no memory behind. */
    shm_remove(fixture->shm);
    fixture->catalog = catalog_new(fixture->settings, fixture->shm, &error);
    assert_no_error(error);
    fixture->source = catalog_find_unrestricted(fixture->catalog, "test", NULL);
    return fixture;
}

Fixture *
fixture_new(const char *script, const char *notes, const char *settings)
{
    Fixture *fixture = fixture_new_unread(script, notes, settings);
    g_autoptr(GError) error = NULL;
    source_index(fixture->source, INDEX_NEEDS_ALL, NULL, DEADLINE_NONE, &error);
    assert_no_error(error);
    fixture->registry = source_registry(fixture->source, DEADLINE_NONE, &error);
    assert_no_error(error);
    return fixture;
}

void
fixture_free(Fixture *fixture)
{
    g_clear_pointer(&fixture->registry, registry_unref);
    catalog_free(fixture->catalog);
    shm_detach(fixture->shm);
    settings_free(fixture->settings);
    g_free(fixture->folder);
    g_free(fixture);
}

Table *
fixture_table(const Fixture *fixture, const char *table)
{
    Table *found = schema_find_table(fixture->registry->schema, NULL, table);
    ck_assert_msg(found != NULL, "there is no table %s", table);
    return found;
}

Column *
fixture_column(const Fixture *fixture, const char *table, const char *column)
{
    Column *found = table_find_column(fixture_table(fixture, table), column);
    ck_assert_msg(found != NULL, "%s has no column %s", table, column);
    return found;
}
