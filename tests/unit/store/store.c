#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "store/engine.h"
#include "store/fixture.h"
#include "unit.h"

#define INSERT "INSERT INTO notes VALUES ($1, $2, $3)"
#define COUNT "SELECT count(*) FROM notes"

static Store *
with_notes(Store *store)
{
    g_autoptr(GError) error = NULL;
    store_execute(store, "CREATE TABLE notes (id BIGINT PRIMARY KEY, body TEXT, score DOUBLE PRECISION)",
                  STORE_NO_ARGS, &error);
    assert_no_error(error);
    return store;
}

START_TEST(values_come_back_as_they_went_in)
{
    g_autoptr(Store) store = with_notes(fixture_store());
    const char *body = "it's $2 \\ \"é\" FOR UPDATE";
    ck_assert(store_execute(store, INSERT, STORE_ARGS(G_MAXINT64, body, 0.1 + 0.2), NULL));
    ck_assert(store_execute(store, INSERT, STORE_ARGS(-1, NULL, 2), NULL));

    g_autoptr(StoreRows) rows = store_query(
        store, "SELECT id, body, score, id > $2 FROM notes WHERE $1 IS NULL OR body = $1 ORDER BY id DESC",
        STORE_ARGS(NULL, 0), NULL);
    ck_assert_uint_eq(store_row_count(rows), 2);
    ck_assert(store_next(rows));
    ck_assert_int_eq(store_int(rows, 0), G_MAXINT64);
    ck_assert_str_eq(store_text(rows, 1), body);
    ck_assert(store_real(rows, 2) == 0.1 + 0.2);
    ck_assert_int_eq(store_int(rows, 3), 1);
    ck_assert(store_next(rows));
    ck_assert_ptr_null(store_text(rows, 1));
    ck_assert(!store_next(rows));
}
END_TEST

START_TEST(changes_are_counted_and_duplicates_conflict)
{
    g_autoptr(Store) store = with_notes(fixture_store());
    g_autoptr(GError) error = NULL;
    ck_assert_int_eq(store_change(store, INSERT, STORE_ARGS(1, "a", 0), NULL), 1);
    ck_assert_int_eq(store_change(store, INSERT " ON CONFLICT DO NOTHING", STORE_ARGS(1, "a", 0), NULL), 0);
    ck_assert_int_eq(store_change(store, INSERT, STORE_ARGS(1, "a", 0), &error), -1);
    ck_assert(error_is(error, ERROR_CONFLICT));

    g_autoptr(StoreRows) rows = store_query(store,
                                            "UPDATE notes SET body = 'b' WHERE id = (SELECT id FROM notes "
                                            "LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING body",
                                            STORE_NO_ARGS, NULL);
    ck_assert(store_next(rows));
    ck_assert_str_eq(store_text(rows, 0), "b");
}
END_TEST

static const struct {
    const char *part;
    guint found;
} searches[] = { { "CAFÉ", 1 }, { "0% o", 1 }, { "c_f", 0 }, { "c%f", 0 }, { "\\", 0 }, { "", 1 } };

START_TEST(a_search_ignores_case_and_has_no_wildcards)
{
    g_autoptr(Store) store = with_notes(fixture_store());
    store_execute(store, INSERT, STORE_ARGS(1, "Café, 10% off", 0), NULL);
    g_autofree char *pattern = store_pattern(searches[_i].part);
    g_autoptr(StoreRows) rows =
        store_query(store, "SELECT id FROM notes WHERE lower(body) LIKE lower($1) ESCAPE '\\'",
                    STORE_ARGS(pattern), NULL);
    ck_assert_uint_eq(store_row_count(rows), searches[_i].found);
}
END_TEST

static gboolean
add_note(Store *store, int id, gboolean commit)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, NULL);
    store_execute(store, INSERT, STORE_ARGS(id, "", 0), NULL);
    return commit && store_commit(transaction, NULL);
}

static const struct {
    int inner_id;
    gboolean inner_commits;
    gboolean outer_commits;
    gint64 kept;
} nestings[] = { { 2, TRUE, TRUE, 2 }, { 2, TRUE, FALSE, 0 }, { 2, FALSE, TRUE, 0 }, { 1, TRUE, TRUE, 0 } };

START_TEST(a_transaction_is_all_or_nothing)
{
    g_autoptr(Store) store = with_notes(fixture_store());
    g_autoptr(Store) other = fixture_store_again();
    ck_assert(store_check(other, NULL));
    {
        g_autoptr(StoreTransaction) outer = store_begin(store, NULL);
        ck_assert(add_note(store, 1, TRUE));
        add_note(store, nestings[_i].inner_id, nestings[_i].inner_commits);
        ck_assert_int_eq(fixture_store_number(other, COUNT), 0);
        if (nestings[_i].outer_commits)
            ck_assert_int_eq(store_commit(outer, NULL), nestings[_i].kept > 0);
    }
    ck_assert_int_eq(fixture_store_number(other, COUNT), nestings[_i].kept);
    ck_assert(add_note(store, 3, TRUE));
}
END_TEST

#define RIVALS 4
#define ROUNDS 5

static gboolean
count_upwards(Store *store)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, NULL);
    if (transaction == NULL ||
        !store_execute(store, "CREATE TABLE IF NOT EXISTS notes (id BIGINT PRIMARY KEY)", STORE_NO_ARGS,
                       NULL))
        return FALSE;
    g_autoptr(StoreRows) rows = store_query(store, COUNT, STORE_NO_ARGS, NULL);
    return store_next(rows) &&
           store_execute(store, "INSERT INTO notes VALUES ($1)", STORE_ARGS(store_int(rows, 0)), NULL) &&
           store_commit(transaction, NULL);
}

START_TEST(processes_migrate_once_and_take_turns)
{
    g_autoptr(Store) store = fixture_store();
    for (int rival = 0; rival < RIVALS; rival++) {
        if (fork() != 0)
            continue;
        for (int round = 0; round < ROUNDS; round++) {
            if (!count_upwards(store))
                _exit(1);
        }
        _exit(0);
    }
    for (int status; wait(&status) > 0;)
        ck_assert_int_eq(status, 0);
    ck_assert_int_eq(fixture_store_number(store, COUNT), (gint64)RIVALS * ROUNDS);
}
END_TEST

START_TEST(a_newer_store_is_refused_untouched)
{
    g_autoptr(Store) running = fixture_store();
    ck_assert(store_check(running, NULL));
    const StoreEngine *engine = store_engine(running);
    StoreConn *newer = store_connect(running, NULL);
    ck_assert(engine->script(
        newer, "UPDATE migrations SET number = 999, name = '999_later.sql' WHERE number = 1", NULL));

    g_autoptr(Store) starting = fixture_store_again();
    g_autoptr(GError) error = NULL;
    ck_assert(!store_check(starting, &error));
    assert_contains(error->message, "newer Rowsay (it has the migration 999_later.sql)");
    g_clear_error(&error);
    while (store_check(running, &error))
        g_usleep(20000);
    assert_contains(error->message, "newer Rowsay");
    ck_assert_int_eq(engine->run(newer, "DELETE FROM migrations WHERE number = 1", STORE_NO_ARGS, NULL, NULL),
                     0);
    engine->close(newer);
}
END_TEST

START_TEST(the_files_are_private)
{
    g_autofree char *folder = unit_folder();
    g_autoptr(Store) store = with_notes(store_new(folder, NULL, NULL));
    for (const char *const *name = (const char *const[]){ "store.db", "store.db-wal", NULL }; *name != NULL;
         name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        struct stat file;
        ck_assert_int_eq(stat(path, &file), 0);
        ck_assert_int_eq(file.st_mode & 0777, 0600);
    }
}
END_TEST

START_TEST(a_full_disk_is_named_and_spoils_nothing)
{
    g_autofree char *folder = unit_folder();
    g_autoptr(Store) store = with_notes(store_new(folder, NULL, NULL));
    g_autofree char *body = g_strnfill(100000, 'x');
    g_autoptr(GError) error = NULL;
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);

    setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 1 << 20, usual.rlim_max });
    gint64 kept = 0;
    while (store_execute(store, INSERT, STORE_ARGS(kept, body, 0), &error))
        kept++;
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_contains(error->message, "is full");
    ck_assert(store_execute(store, INSERT, STORE_ARGS(kept, body, 0), NULL));
    ck_assert_int_eq(fixture_store_number(store, COUNT), kept + 1);
    ck_assert_int_eq(fixture_store_number(store, "SELECT integrity_check = 'ok' FROM pragma_integrity_check"),
                     1);
}
END_TEST

START_TEST(a_bad_url_is_not_quoted)
{
    g_autoptr(Store) store = store_new("/nowhere", "postgresql://ana:s3cret%zz@/db", NULL);
    g_autoptr(GError) error = NULL;
    ck_assert(!store_check(store, &error));
    ck_assert(error_is(error, ERROR_SETTINGS));
    ck_assert_ptr_null(strstr(error->message, "s3cret"));
}
END_TEST

UNIT_CASE(store)
{
    tcase_add_test(tests, values_come_back_as_they_went_in);
    tcase_add_test(tests, changes_are_counted_and_duplicates_conflict);
    unit_add_table(tests, a_search_ignores_case_and_has_no_wildcards, searches);
    unit_add_table(tests, a_transaction_is_all_or_nothing, nestings);
    tcase_add_test(tests, processes_migrate_once_and_take_turns);
    tcase_add_test(tests, a_newer_store_is_refused_untouched);
    tcase_add_test(tests, the_files_are_private);
    tcase_add_test(tests, a_full_disk_is_named_and_spoils_nothing);
    tcase_add_test(tests, a_bad_url_is_not_quoted);
}
