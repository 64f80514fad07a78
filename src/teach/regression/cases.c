/* Gathers a source's examples: those approved from feedback, its records, and those of app-schema.md. */
#include "base/array.h"
#include "store/teaching/regression_table.h"
#include "teach/markdown.h"
#include "teach/regression/regression.h"

static void
case_free(gpointer data)
{
    RegressionCase *example = data;
    record_free(example->record);
    g_free(example->meaning);
    g_free(example->digest);
    json_object_put(example->result);
    g_free(example);
}

typedef struct {
    GPtrArray *cases;
    GHashTable *questions;
    json_object *results;
} CaseGathering;

/* Of two for one question, the first is the one in use. */
static void
add_case(const CaseGathering *gathering, const Record *record, const char *meaning, gint64 at)
{
    const char *sql = record->kind == RECORD_EXAMPLE ? record_text(record, "sql") : NULL;
    if (sql == NULL || !g_hash_table_add(gathering->questions, record_identity(record)))
        return;
    g_autofree char *both = g_strconcat(record->subject, "\n", sql, NULL);
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
    RegressionCase example = { record_copy(record), g_strdup(meaning), at, digest,
                               json_object_get(json_get(gathering->results, digest)) };
    g_ptr_array_add(gathering->cases, g_memdup2(&example, sizeof example));
}

GPtrArray *
regression_cases(const Shelf *shelf, GError **error)
{
    Store *store = shelf->teacher->services->store;
    g_autoptr(json_object) results = regression_results(store, shelf->source, error);
    g_autoptr(StoreRows) approved = results != NULL ? regression_approved(store, shelf->source, error) : NULL;
    if (approved == NULL)
        return NULL;
    g_autoptr(GHashTable) questions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    CaseGathering gathering = { g_ptr_array_new_with_free_func(case_free), questions, results };
    while (store_next(approved)) {
        g_autoptr(Record) record = record_new(RECORD_EXAMPLE, store_text(approved, 0), "fix");
        record_set_text(record, "sql", store_text(approved, 1));
        const char *meaning = store_text(approved, 2);
        if (record_is_visible(shelf->visibility, record))
            add_case(&gathering, record, meaning,
                     meaning != NULL ? runs_id_time(store_text(approved, 3)) : store_now());
    }
    g_autoptr(GPtrArray) records = shelf_list(shelf, RECORD_ACTIVE);
    g_autoptr(GPtrArray) filed = shelf_file_records(shelf);
    g_ptr_array_extend(records, filed, NULL, NULL);
    FOR_EACH (const Record, record, records)
        add_case(&gathering, record, NULL, store_now());
    return gathering.cases;
}
