#include "store/uploads/erase.h"

#include "store/shape.h"
#include "store/uploads/uploads.h"

#define BLANK_RUNS                                                                                           \
    "UPDATE runs SET forgotten = 1, source = NULL, question = NULL, sql = NULL, error = NULL,"               \
    " footprint = NULL, meaning = NULL, standing = NULL WHERE "

/* A name has no character that LIKE or JSON would escape, and its random end is found nowhere by chance. */
#define HAS_NAME(json) json " LIKE '%' || $1 || '%'"
#define HAS_PIN(json) "EXISTS (SELECT 1 FROM pins WHERE source = $1 AND " json " LIKE '%' || pins.id || '%')"

// clang-format off
static const char *const erasures[] = {
    "DELETE FROM run_details WHERE id IN (SELECT id FROM runs WHERE source = $1)",
    BLANK_RUNS "source = $1",
    "DELETE FROM feedback WHERE source = $1",
    "DELETE FROM conversations WHERE source = $1 OR id IN (SELECT conversation_id FROM turns WHERE source = $1)",
    "DELETE FROM jobs WHERE " HAS_NAME("input") " OR " HAS_NAME("result") " OR " HAS_PIN("input"),
    "DELETE FROM schedules WHERE id IN (SELECT schedule FROM reports WHERE " HAS_NAME("pin") ")",
    "DELETE FROM reports WHERE " HAS_NAME("pin"),
    "DELETE FROM schedules WHERE " HAS_NAME("input"),
    "DELETE FROM pins WHERE source = $1",
    "DELETE FROM links WHERE source = $1",
    "DELETE FROM knowledge WHERE source = $1",
    "DELETE FROM knowledge_revisions WHERE source = $1",
    "DELETE FROM regression_runs WHERE source = $1",
    "DELETE FROM regression_results WHERE source = $1",
    "DELETE FROM upload_parts WHERE file IN (SELECT file FROM uploads WHERE name = $1)",
    "DELETE FROM uploads WHERE name = $1",
};
// clang-format on

/* `where` is as boards/filters.h has it, and `tables` are from the upload's report. */
static void
drop_filters_on(json_object *where, json_object *tables)
{
    for (gsize i = 0; where != NULL && i < json_length(tables); i++) {
        json_object *columns = json_get(json_at(tables, i), "columns");
        for (gsize j = 0; j < json_length(columns); j++) {
            g_autofree char *key = g_strjoin(".", json_get_string(json_at(tables, i), "name"),
                                             json_get_string(json_at(columns, j), "name"), NULL);
            json_object_object_del(where, key);
        }
    }
}

/* A board's saved filters quote values. With the tiles gone, nothing would keep those from its readers. */
static gboolean
erase_filters(Store *store, const char *name, GError **error)
{
    static const Member members[] = { { "id" }, { "filters", MEMBER_TREE }, { NULL } };
    g_autoptr(json_object) upload = upload_get(store, NULL, name, error);
    g_autoptr(json_object) boards =
        upload != NULL
            ? shape_rows(
                  store,
                  "SELECT id, filters FROM boards WHERE id IN (SELECT board FROM pins WHERE source = $1)",
                  STORE_ARGS(name), members, error)
            : NULL;
    for (gsize i = 0; i < json_length(boards); i++) {
        json_object *filters = json_get(json_at(boards, i), "filters");
        drop_filters_on(json_get(filters, "where"), json_get(json_get(upload, "report"), "tables"));
        if (!store_execute(store, "UPDATE boards SET filters = $2 WHERE id = $1",
                           STORE_ARGS(json_get_string(json_at(boards, i), "id"), json_text(filters)), error))
            return FALSE;
    }
    return boards != NULL;
}

gboolean
upload_erase(Store *store, const char *name, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    gboolean is_done = transaction != NULL && erase_filters(store, name, error);
    for (gsize i = 0; is_done && i < G_N_ELEMENTS(erasures); i++)
        is_done = store_execute(store, erasures[i], STORE_ARGS(name), error);
    if (!is_done || !store_commit(transaction, error))
        return FALSE;
    g_clear_pointer(&transaction, store_transaction_free);
    /* SQLite zeroes what is deleted, but its log holds the old pages until it is written over. */
    if (!store_is_shared(store))
        store_execute(store, "PRAGMA wal_checkpoint(TRUNCATE)", STORE_NO_ARGS, NULL);
    return TRUE;
}

gboolean
upload_erase_late_run(Store *store, const char *id, GError **error)
{
    gint64 erased = store_change(
        store, BLANK_RUNS "id = $1 AND NOT EXISTS (SELECT 1 FROM uploads WHERE name = runs.source)",
        STORE_ARGS(id), error);
    return erased == 0 || (erased > 0 && store_execute(store, "DELETE FROM run_details WHERE id = $1",
                                                       STORE_ARGS(id), error));
}
