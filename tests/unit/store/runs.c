#include "store/runs/runs.h"

#include "store/fixture.h"
#include "store/runs/run_table.h"
#include "store/runs/user_totals.h"
#include "unit.h"

static const ServerSettings settings = {
    .keep_runs = 10 * 86400, .keep_details = 86400, .details_mb = 1, .objective = 0.5
};
static Store *store;
static Shm *shm;
static GPtrArray *batch;

static void
set_up(void)
{
    store = fixture_store();
    shm = shm_attach(store_folder(store), 1, NULL);
    batch = g_ptr_array_new_with_free_func(g_free);
}

static void
tear_down(void)
{
    g_ptr_array_unref(batch);
    shm_remove(shm);
    shm_detach(shm);
    store_free(store);
}

/* Adds to the batch a run that began `age` milliseconds ago. */
static void
add(gint64 age, RunRecord record)
{
    char random[ID_LENGTH + 1];
    char id[ID_LENGTH + 1];
    text_new_id(random);
    runs_id_bound(store_now() - age, id);
    g_strlcat(id, random, sizeof id);
    record.id = id;
    record.kind = record.kind != NULL ? record.kind : "ask";
    record.status = record.status != NULL ? record.status : "answered";
    g_ptr_array_add(batch, run_record_copy(&record));
}

static void
insert(void)
{
    g_autoptr(GError) error = NULL;
    runs_insert(store, batch, settings.objective, NULL, &error);
    assert_no_error(error);
}

START_TEST(another_process_finds_a_record_at_once)
{
    add(0,
        (RunRecord){
            .owner = "ana", .error = "bad \xff byte", .details = "{\"a\":1}", .tokens_in = 7, .cost = 0.25 });
    const RunRecord *added = batch->pdata[0];
    g_autoptr(RunLog) log = runs_open(store, shm, &settings, NULL, NULL);
    ck_assert(runs_add(log, added));

    g_autoptr(Store) other = fixture_store_again();
    g_autoptr(RunRecord) found = runs_find(other, added->id, NULL);
    g_autoptr(json_object) expected = run_record_json(added);
    json_set_string(expected, "error", "bad ? byte");
    g_autoptr(json_object) actual = run_record_json(found);
    ck_assert_str_eq(json_text(actual), json_text(expected));

    g_autoptr(json_object) details = NULL;
    ck_assert(runs_details(other, added->id, &details, NULL));
    ck_assert_int_eq(json_get_int(details, "a"), 1);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(runs_find(other, "0123456789abcdef01234567", &error));
    ck_assert(error_is(error, ERROR_NOT_FOUND));
}
END_TEST

START_TEST(a_stalled_store_costs_details_first_and_then_records)
{
    g_autofree char *large = g_strnfill(1 << 20, 'x');
    RunLog *log = runs_open(store, shm, &settings, NULL, NULL);
    StoreTransaction *stall = store_begin(store, NULL);
    gint64 taken = 0;
    for (;; taken++) {
        add(0, (RunRecord){ .sql = large, .details = large });
        g_autoptr(RunRecord) record = g_ptr_array_steal_index(batch, 0);
        if (!runs_add(log, record))
            break;
    }
    ck_assert_int_eq(taken, 12);
    store_transaction_free(stall);

    runs_close(log);
    ck_assert_int_eq(fixture_store_number(store, "SELECT count(*) FROM runs"), taken);
}
END_TEST

static const struct {
    RunFilter filter;
    const char *questions;
} filters[] = {
    { { .limit = 9 }, "c;Éb;a;" },
    { { .limit = 1 }, "c;" },
    { { .owner = "ana", .limit = 9 }, "c;a;" },
    { { .kind = "chat", .limit = 9 }, "Éb;" },
    { { .source = "shop", .status = RUN_FAILED, .limit = 9 }, "c;" },
    { { .search = "éB", .limit = 9 }, "Éb;" },
    { { .search = "from orders", .limit = 9 }, "a;" },
};

START_TEST(a_list_is_filtered)
{
    add(3000,
        (RunRecord){ .question = "a", .owner = "ana", .source = "shop", .sql = "SELECT 1 FROM orders" });
    add(2000, (RunRecord){ .question = "Éb", .owner = "ben", .kind = "chat" });
    add(1000, (RunRecord){ .question = "c", .owner = "ana", .source = "shop", .status = RUN_FAILED });
    insert();
    g_autoptr(GPtrArray) runs = runs_list(store, &filters[_i].filter, NULL);
    g_autoptr(GString) questions = g_string_new(NULL);
    for (guint i = 0; i < runs->len; i++)
        g_string_append_printf(questions, "%s;", ((RunRecord *)runs->pdata[i])->question);
    ck_assert_str_eq(questions->str, filters[_i].questions);
}
END_TEST

START_TEST(old_and_excess_records_expire)
{
    g_autofree char *large = g_strnfill(400000, 'x');
    add(11 * DAY_MS, (RunRecord){ .details = "1" });
    add(2 * DAY_MS, (RunRecord){ .details = "2" });
    insert();
    ck_assert_int_eq(runs_expire(store, &settings, NULL), 3);
    ck_assert_int_eq(fixture_store_number(store, "SELECT sum(runs) FROM run_totals"), 1);

    g_ptr_array_set_size(batch, 0);
    for (int age = 1; age <= 3; age++)
        add(age * 1000L, (RunRecord){ .details = large, .row_count = age });
    insert();
    ck_assert_int_eq(runs_expire(store, &settings, NULL), 1);
    ck_assert_int_eq(fixture_store_number(store, "SELECT count(*) FROM runs"), 4);
    ck_assert_int_eq(
        fixture_store_number(store, "SELECT max(row_count) FROM runs JOIN run_details USING (id)"), 2);
}
END_TEST

START_TEST(totals_give_sums_and_percentiles)
{
    for (int i = 1; i <= 100; i++)
        add(0, (RunRecord){ .ms = i * 10, .cached = i <= 20, .tokens_in = 2, .tokens_out = 1, .cost = 0.5 });
    add(2 * DAY_MS, (RunRecord){ .kind = "sql", .status = RUN_FAILED });
    insert();
    ck_assert_int_eq(fixture_store_number(store, "SELECT count(*) FROM runs"), 101);

    g_autoptr(json_object) kinds = run_totals_by_kind(store, store_now() - DAY_MS, NULL);
    ck_assert_str_eq(json_text(kinds),
                     "[{\"kind\":\"ask\",\"runs\":100,\"failed\":0,\"declined\":0,\"cached\":20,\"late\":50,"
                     "\"tokens\":300,\"cost\":50.0,\"p50_ms\":512,\"p95_ms\":1024,\"p99_ms\":1024}]");
    g_autoptr(json_object) days = run_totals_by_period(store, store_now() - 5 * DAY_MS / 2, 24, NULL);
    ck_assert_uint_eq(json_length(days), 2);
    ck_assert_int_eq(json_get_int(json_at(days, 0), "failed"), 1);
    ck_assert_int_eq(json_get_int(json_at(days, 1), "period"), 2);
}
END_TEST

UNIT_CASE(runs)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, another_process_finds_a_record_at_once);
    tcase_add_test(tests, a_stalled_store_costs_details_first_and_then_records);
    unit_add_table(tests, a_list_is_filtered, filters);
    tcase_add_test(tests, old_and_excess_records_expire);
    tcase_add_test(tests, totals_give_sums_and_percentiles);
}
