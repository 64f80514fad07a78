#include "store/runs/run_totals.h"

#include <math.h>

#include "base/array.h"
#include "store/runs/runs.h"

#define BANDS_PER_DOUBLING 8
#define RUN_DECLINED "unanswered"
#define SUMS "sum(runs), sum(failed), sum(cached), sum(late), sum(tokens), sum(cost), sum(declined)"

typedef struct {
    gint64 hour;
    const char *kind;
    gint64 band; /* a bucket of durations, up to band_limit() */
    gint64 runs, failed, cached, late, tokens, declined;
    double cost;
} Total;

static double
band_limit(gint64 band)
{
    return exp2((double)band / BANDS_PER_DOUBLING);
}

static Total *
total_for(GArray *totals, const RunRecord *run)
{
    Total wanted = { runs_id_time(run->id) / HOUR_MS, run->kind,
                     (gint64)ceil(log2(MAX(run->ms, 1)) * BANDS_PER_DOUBLING) };
    for (guint i = 0; i < totals->len; i++) {
        Total *total = &g_array_index(totals, Total, i);
        if (total->band == wanted.band && total->hour == wanted.hour && g_str_equal(total->kind, wanted.kind))
            return total;
    }
    g_array_append_val(totals, wanted);
    return &g_array_index(totals, Total, totals->len - 1);
}

gboolean
run_totals_add(Store *store, const GPtrArray *records, double objective, GError **error)
{
    g_autoptr(GArray) totals = g_array_new(FALSE, FALSE, sizeof(Total));
    FOR_EACH (const RunRecord, run, records) {
        Total *total = total_for(totals, run);
        total->runs++;
        total->failed += g_str_equal(run->status, RUN_FAILED);
        total->declined += g_str_equal(run->status, RUN_DECLINED);
        total->cached += run->cached;
        total->late += run->ms > objective * 1000;
        total->tokens += run->tokens_in + run->tokens_out;
        total->cost += run->cost;
    }
    for (guint i = 0; i < totals->len; i++) {
        const Total *total = &g_array_index(totals, Total, i);
        if (!store_execute(store,
                           "INSERT INTO run_totals AS t VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)"
                           " ON CONFLICT (hour, kind, band) DO UPDATE SET runs = t.runs + $4,"
                           " failed = t.failed + $5, cached = t.cached + $6, late = t.late + $7,"
                           " tokens = t.tokens + $8, cost = t.cost + $9, declined = t.declined + $10",
                           STORE_ARGS(total->hour, total->kind, total->band, total->runs, total->failed,
                                      total->cached, total->late, total->tokens, total->cost,
                                      total->declined),
                           error))
            return FALSE;
    }
    return TRUE;
}

gboolean
run_totals_expire(Store *store, gint64 until, GError **error)
{
    return store_execute(store, "DELETE FROM run_totals WHERE hour < $1", STORE_ARGS(until / HOUR_MS), error);
}

/* `bands` are one group's, quickest first. */
static void
describe_group(const GArray *bands, json_object *entry)
{
    static const struct {
        const char *name;
        double share;
    } percentiles[] = { { "p50_ms", 0.5 }, { "p95_ms", 0.95 }, { "p99_ms", 0.99 } };

    const Total *first = (const Total *)bands->data;
    Total sum = { 0 };
    for (const Total *band = first; band < first + bands->len; band++) {
        sum.runs += band->runs;
        sum.failed += band->failed;
        sum.declined += band->declined;
        sum.cached += band->cached;
        sum.late += band->late;
        sum.tokens += band->tokens;
        sum.cost += band->cost;
    }
    json_set_int(entry, "runs", sum.runs);
    json_set_int(entry, "failed", sum.failed);
    json_set_int(entry, "declined", sum.declined);
    json_set_int(entry, "cached", sum.cached);
    json_set_int(entry, "late", sum.late);
    json_set_int(entry, "tokens", sum.tokens);
    json_set(entry, "cost", json_object_new_double(sum.cost));

    const Total *band = first;
    gint64 passed = band->runs;
    for (gsize i = 0; i < G_N_ELEMENTS(percentiles); i++) {
        while ((double)passed < percentiles[i].share * (double)sum.runs)
            passed += (++band)->runs;
        json_set_rounded(entry, percentiles[i].name, band_limit(band->band));
    }
}

/* Takes `result`, which may be NULL: a group, a band and SUMS, in the order of the first two. */
static json_object *
describe_groups(StoreRows *result, const char *key, gboolean numbered)
{
    g_autoptr(StoreRows) rows = result;
    if (rows == NULL)
        return NULL;
    json_object *groups = json_object_new_array();
    for (gboolean more = store_next(rows); more;) {
        const char *name = store_text(rows, 0);
        json_object *entry = json_push_object(groups);
        json_set(entry, key,
                 numbered ? json_object_new_int64(store_int(rows, 0)) : json_object_new_string(name));

        g_autoptr(GArray) bands = g_array_new(FALSE, FALSE, sizeof(Total));
        do {
            Total band = { .band = store_int(rows, 1),
                           .runs = store_int(rows, 2),
                           .failed = store_int(rows, 3),
                           .cached = store_int(rows, 4),
                           .late = store_int(rows, 5),
                           .tokens = store_int(rows, 6),
                           .cost = store_real(rows, 7),
                           .declined = store_int(rows, 8) };
            g_array_append_val(bands, band);
            more = store_next(rows);
        } while (more && g_str_equal(store_text(rows, 0), name));
        describe_group(bands, entry);
    }
    return groups;
}

json_object *
run_totals(Store *store, gint64 since, GError **error)
{
    g_autoptr(json_object) periods = run_totals_by_period(store, since, G_MAXUINT, error);
    if (periods == NULL)
        return NULL;
    json_object *total =
        json_length(periods) > 0 ? json_object_get(json_at(periods, 0)) : json_object_new_object();
    json_object_object_del(total, "period");
    return total;
}

json_object *
run_totals_by_kind(Store *store, gint64 since, GError **error)
{
    return describe_groups(store_query(store,
                                       "SELECT kind, band, " SUMS " FROM run_totals WHERE hour >= $1"
                                       " GROUP BY 1, 2 ORDER BY 1, 2",
                                       STORE_ARGS(since / HOUR_MS), error),
                           "kind", FALSE);
}

json_object *
run_totals_by_period(Store *store, gint64 since, guint hours, GError **error)
{
    return describe_groups(store_query(store,
                                       "SELECT (hour - $1) / $2, band, " SUMS
                                       " FROM run_totals WHERE hour >= $1"
                                       " GROUP BY 1, 2 ORDER BY 1, 2",
                                       STORE_ARGS(since / HOUR_MS, hours), error),
                           "period", TRUE);
}
