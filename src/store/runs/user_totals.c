#include "store/runs/user_totals.h"

#include "base/array.h"
#include "store/owner.h"
#include "store/runs/runs.h"

#define SUMS "sum(runs), sum(refused), sum(limited), sum(tokens), sum(cost)"

typedef struct {
    gint64 hour;
    const char *owner;
    gint64 runs, refused, limited, tokens;
    double cost;
} UserTotal;

static UserTotal *
total_for(GArray *totals, gint64 hour, const char *owner)
{
    for (guint i = 0; i < totals->len; i++) {
        UserTotal *total = &g_array_index(totals, UserTotal, i);
        if (total->hour == hour && g_str_equal(total->owner, owner))
            return total;
    }
    g_array_append_vals(totals, &(UserTotal){ hour, owner }, 1);
    return &g_array_index(totals, UserTotal, totals->len - 1);
}

gboolean
user_totals_add(Store *store, const GPtrArray *records, GError **error)
{
    g_autoptr(GArray) totals = g_array_new(FALSE, FALSE, sizeof(UserTotal));
    FOR_EACH (const RunRecord, run, records) {
        UserTotal *total = total_for(totals, runs_id_time(run->id) / HOUR_MS, store_owner(run->owner));
        total->runs++;
        total->refused += g_str_equal(run->status, RUN_REFUSED);
        total->limited += g_str_equal(run->status, RUN_LIMITED);
        total->tokens += run->tokens_in + run->tokens_out;
        total->cost += run->cost;
    }
    for (guint i = 0; i < totals->len; i++) {
        const UserTotal *total = &g_array_index(totals, UserTotal, i);
        if (!store_execute(store,
                           "INSERT INTO user_totals AS t VALUES ($1, $2, $3, $4, $5, $6, $7)"
                           " ON CONFLICT (hour, owner) DO UPDATE SET runs = t.runs + $3,"
                           " refused = t.refused + $4, limited = t.limited + $5, tokens = t.tokens + $6,"
                           " cost = t.cost + $7",
                           STORE_ARGS(total->hour, total->owner, total->runs, total->refused, total->limited,
                                      total->tokens, total->cost),
                           error))
            return FALSE;
    }
    return TRUE;
}

gboolean
user_totals_expire(Store *store, gint64 until, GError **error)
{
    return store_execute(store, "DELETE FROM user_totals WHERE hour < $1", STORE_ARGS(until / DAY_MS * 24),
                         error);
}

static json_object *
describe_sums(const StoreRows *rows, json_object *entry)
{
    static const char *const counts[] = { "runs", "refused", "limited", "tokens" };
    for (guint i = 0; i < G_N_ELEMENTS(counts); i++)
        json_set_int(entry, counts[i], store_int(rows, i));
    json_set(entry, "cost", json_object_new_double(store_real(rows, G_N_ELEMENTS(counts))));
    return entry;
}

json_object *
user_totals_of(Store *store, const char *user, gint64 since, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_query(store, "SELECT " SUMS " FROM user_totals WHERE hour >= $1 AND owner = $2",
                    STORE_ARGS(since / HOUR_MS, store_owner(user)), error);
    return rows != NULL && store_next(rows) ? describe_sums(rows, json_object_new_object()) : NULL;
}

json_object *
user_totals_list(Store *store, gint64 since, guint limit, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_query(store,
                    "SELECT " SUMS ", NULLIF(owner, '') FROM user_totals WHERE hour >= $1"
                    " GROUP BY owner ORDER BY sum(tokens) DESC, sum(runs) DESC, owner LIMIT $2",
                    STORE_ARGS(since / HOUR_MS, limit), error);
    if (rows == NULL)
        return NULL;
    json_object *users = json_object_new_array();
    while (store_next(rows)) {
        json_object *entry = json_push_object(users);
        json_set_string(entry, "user", store_text(rows, 5));
        describe_sums(rows, entry);
    }
    return users;
}
