#include "store/runs/run_table.h"

#include "base/array.h"
#include "base/deadline.h"
#include "store/runs/token_budget.h"
#include "store/uploads/erase.h"
#include "store/uploads/name.h"

#define COLUMNS                                                                                              \
    "id, owner, kind, source, question, sql, status, grade, error, cached, row_count, model_calls,"          \
    " tokens_in, tokens_out, cost, ms, footprint, forgotten, meaning, standing"
#define IN_FLIGHT_SECONDS 3.0 /* how long a record may take to arrive, from any machine */
#define LONGEST_RUN_MS (3600 * 1000L)
#define POLL_SECONDS 0.02
#define SEARCH_WORDS 32 /* words past this many are searched for as one */

static gboolean
insert_records(Store *store, const GPtrArray *records, GError **error)
{
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(StoreValue));
    for (guint i = 0; i < records->len; i++) {
        const RunRecord *run = records->pdata[i];
        StoreArgs row =
            STORE_ARGS(run->id, run->owner, run->kind, run->source, run->question, run->sql, run->status,
                       run->grade, run->error, run->cached, run->row_count, run->model_calls, run->tokens_in,
                       run->tokens_out, run->cost, run->ms, run->footprint, run->forgotten);
        StoreArgs rest = STORE_ARGS(run->meaning, run->standing, runs_id_time(run->id));
        g_array_append_vals(values, row.values, (guint)row.count);
        g_array_append_vals(values, rest.values, (guint)rest.count);
    }
    return store_insert_rows(store, "runs", COLUMNS ", at",
                             (StoreArgs){ (StoreValue *)values->data, values->len }, error);
}

gboolean
runs_insert(Store *store, const GPtrArray *records, double objective, const SqlRedactor *redactor,
            GError **error)
{
    /* For one bad byte, PostgreSQL would refuse the whole batch at every try. */
    FOR_EACH (RunRecord, run, records)
        run_record_make_valid(run);
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    if (transaction == NULL || !insert_records(store, records, error))
        return FALSE;
    FOR_EACH (const RunRecord, run, records) {
        if (run->details != NULL &&
            !store_execute(store, "INSERT INTO run_details VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                           STORE_ARGS(run->id, strlen(run->details), run->details), error))
            return FALSE;
        if (run->origins != NULL && !origins_store(store, redactor, run->id, run->origins, error))
            return FALSE;
        if (upload_is_name(run->source) && !upload_erase_late_run(store, run->id, error))
            return FALSE;
    }
    return run_totals_add(store, records, objective, error) && user_totals_add(store, records, error) &&
           store_commit(transaction, error);
}

static RunRecord *
read_record(const StoreRows *rows)
{
    RunRecord record = { .id = store_text(rows, 0),
                         .owner = store_text(rows, 1),
                         .kind = store_text(rows, 2),
                         .source = store_text(rows, 3),
                         .question = store_text(rows, 4),
                         .sql = store_text(rows, 5),
                         .status = store_text(rows, 6),
                         .grade = store_text(rows, 7),
                         .error = store_text(rows, 8),
                         .cached = store_int(rows, 9) != 0,
                         .row_count = store_int(rows, 10),
                         .model_calls = store_int(rows, 11),
                         .tokens_in = store_int(rows, 12),
                         .tokens_out = store_int(rows, 13),
                         .cost = store_real(rows, 14),
                         .ms = store_real(rows, 15),
                         .footprint = store_text(rows, 16),
                         .forgotten = store_int(rows, 17) != 0,
                         .meaning = store_text(rows, 18),
                         .standing = store_text(rows, 19) };
    return run_record_copy(&record);
}

/*
 * Whether the record may be still waiting to be written. An id tells only when its run began, so any recent
 * one may be.
 */
static gboolean
may_be_on_its_way(const char *id)
{
    return strlen(id) == ID_LENGTH && ABS(store_now() - runs_id_time(id)) < LONGEST_RUN_MS;
}

RunRecord *
runs_find(Store *store, const char *id, GError **error)
{
    Deadline patience = deadline_within(DEADLINE_NONE, may_be_on_its_way(id) ? IN_FLIGHT_SECONDS : 0);
    do {
        g_autoptr(StoreRows) rows =
            store_query(store, "SELECT " COLUMNS " FROM runs WHERE id = $1", STORE_ARGS(id), error);
        if (rows == NULL)
            return NULL;
        if (store_next(rows))
            return read_record(rows);
    } while (deadline_sleep(patience, POLL_SECONDS) == WAIT_READY);
    return fail_null(error, ERROR_NOT_FOUND, RUN_MISSING);
}

gboolean
runs_details(Store *store, const char *id, json_object **details, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_query(store, "SELECT details FROM run_details WHERE id = $1", STORE_ARGS(id), error);
    *details = rows != NULL && store_next(rows)
                   ? json_parse(store_text(rows, 0), strlen(store_text(rows, 0)), JSON_OWN_DEPTH, NULL)
                   : NULL;
    return rows != NULL;
}

/* Adds a condition and its value for each word. Gives the texts that those values point to. */
static GStrv
add_words(const char *search, GString *sql, GArray *values)
{
    g_autofree char *squeezed = text_squeeze(search != NULL ? search : "");
    GStrv words = g_strsplit(squeezed, " ", SEARCH_WORDS);
    for (char **word = words; *word != NULL; word++) {
        g_autofree char *plain = *word;
        *word = store_pattern(plain);
        g_array_append_vals(values, STORE_ARGS(*word).values, 1);
        g_string_append_printf(
            sql,
            " AND (lower(question) LIKE lower($%u) ESCAPE '\\' OR lower(sql) LIKE lower($%u) ESCAPE '\\')",
            values->len, values->len);
    }
    return words;
}

static StoreRows *
find_records(Store *store, const RunFilter *filter, GError **error)
{
    char first[ID_LENGTH + 1];
    char end[ID_LENGTH + 1] = "g";
    runs_id_bound(filter->since, first);
    if (filter->until != 0)
        runs_id_bound(filter->until, end);
    const char *before = filter->before != NULL && strcmp(filter->before, end) < 0 ? filter->before : end;
    StoreArgs fixed =
        STORE_ARGS(filter->owner, first, before, filter->kind, filter->source, filter->status, filter->limit);
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(StoreValue));
    g_array_append_vals(values, fixed.values, (guint)fixed.count);

    /* The owner's condition has two forms, since "$1 IS NULL OR …" would keep SQLite from using its index. */
    g_autoptr(GString) sql = g_string_new(NULL);
    g_string_printf(sql,
                    "SELECT " COLUMNS " FROM runs WHERE %s AND id >= $2 AND id < $3"
                    " AND ($4 IS NULL OR kind = $4) AND ($5 IS NULL OR source = $5)"
                    " AND ($6 IS NULL OR status = $6)",
                    filter->owner != NULL ? "owner = $1" : "$1 IS NULL");
    g_auto(GStrv) patterns = add_words(filter->search, sql, values);
    g_string_append(sql, " ORDER BY id DESC LIMIT $7");
    return store_query(store, sql->str, (StoreArgs){ (StoreValue *)values->data, values->len }, error);
}

GPtrArray *
runs_list(Store *store, const RunFilter *filter, GError **error)
{
    g_autoptr(StoreRows) rows = find_records(store, filter, error);
    if (rows == NULL)
        return NULL;
    GPtrArray *records = g_ptr_array_new_with_free_func(g_free);
    while (store_next(rows))
        g_ptr_array_add(records, read_record(rows));
    return records;
}

/* Moves `bound` forward, if need be, so that the details of later runs fit in `megabytes`. */
static gboolean
bound_by_size(Store *store, guint megabytes, char bound[ID_LENGTH + 1], GError **error)
{
    g_autoptr(StoreRows) rows =
        store_query(store,
                    "SELECT max(id) FROM (SELECT id, sum(bytes) OVER (ORDER BY id DESC) AS total"
                    " FROM run_details) AS sums WHERE total > $1",
                    STORE_ARGS((gint64)megabytes << 20), error);
    if (rows != NULL && store_next(rows) && g_strcmp0(store_text(rows, 0), bound) > 0)
        g_strlcpy(bound, store_text(rows, 0), ID_LENGTH + 1);
    return rows != NULL;
}

static gint64
delete_slice(Store *store, const char *table, const char *bound, GError **error)
{
    g_autofree char *sql = g_strdup_printf(
        "DELETE FROM %s WHERE id IN (SELECT id FROM %s WHERE id <= $1 ORDER BY id LIMIT $2)", table, table);
    return store_change(store, sql, STORE_ARGS(bound, RUNS_SLICE), error);
}

gint64
runs_expire(Store *store, const ServerSettings *settings, GError **error)
{
    gint64 runs_until = store_now() - (gint64)(settings->keep_runs * 1000);
    char runs_bound[ID_LENGTH + 1];
    char details_bound[ID_LENGTH + 1];
    runs_id_bound(runs_until, runs_bound);
    runs_id_bound(MAX(runs_until, store_now() - (gint64)(settings->keep_details * 1000)), details_bound);
    if (!bound_by_size(store, settings->details_mb, details_bound, error) ||
        !run_totals_expire(store, runs_until, error) || !user_totals_expire(store, runs_until, error) ||
        !token_budget_expire(store, store_now() / DAY_MS, error))
        return -1;
    gint64 details = delete_slice(store, "run_details", details_bound, error);
    gint64 origins = details < 0 ? -1 : delete_slice(store, "run_origins", runs_bound, error);
    gint64 runs = origins < 0 ? -1 : delete_slice(store, "runs", runs_bound, error);
    return runs < 0 ? -1 : details + origins + runs;
}
