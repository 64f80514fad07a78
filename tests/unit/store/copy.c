#include "store/copy.h"

#include <sys/stat.h>

#include "store/fixture.h"
#include "unit.h"

#define ROWS 300
#define SUM "SELECT sum(hour) + sum(length(kind)) + count(*) FILTER (WHERE cost = 0.5) FROM run_totals"

static Store *
filled_store(void)
{
    Store *store = fixture_store();
    g_autoptr(StoreTransaction) transaction = store_begin(store, NULL);
    for (gint64 i = 0; i < ROWS; i++)
        store_execute(store, "INSERT INTO run_totals VALUES ($1, '007 é', 0, 0, 0, 0, 0, 0, 0.5, 0)",
                      STORE_ARGS(i << 40), NULL);
    ck_assert(store_commit(transaction, NULL));
    return store;
}

START_TEST(a_backup_restores_every_row)
{
    g_autoptr(Store) store = filled_store();
    g_autofree char *folder = unit_folder();
    g_autofree char *path = g_build_filename(folder, STORE_FILE, NULL);
    g_autoptr(GError) error = NULL;
    gint64 rows = store_backup(store, path, &error);
    assert_no_error(error);
    ck_assert_int_eq(rows, ROWS);
    struct stat file;
    ck_assert(stat(path, &file) == 0 && (file.st_mode & 0777) == 0600);

    g_autoptr(Store) backup = store_new(folder, NULL, NULL);
    g_autoptr(Store) restored = fixture_store();
    ck_assert_int_eq(store_copy(backup, restored, NULL), ROWS);
    ck_assert_int_eq(fixture_store_number(restored, SUM), fixture_store_number(store, SUM));
}
END_TEST

START_TEST(nothing_is_overwritten)
{
    g_autoptr(Store) store = filled_store();
    g_autoptr(Store) other = filled_store();
    g_autoptr(GError) error = NULL;
    ck_assert_int_eq(store_copy(store, other, &error), -1);
    assert_contains(error->message, "\"run_totals\" has rows already");

    g_clear_error(&error);
    g_autofree char *path = unit_file("notes.txt", "mine");
    ck_assert_int_eq(store_backup(store, path, &error), -1);
    assert_contains(error->message, "File exists");
}
END_TEST

UNIT_CASE(copy)
{
    tcase_add_test(tests, a_backup_restores_every_row);
    tcase_add_test(tests, nothing_is_overwritten);
}
