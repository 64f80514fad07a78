#include "store/chat/forgetting.h"

#include "store/owner.h"

void
origins_append(GString *origins, const char *id, Reach reach)
{
    if (id != NULL)
        g_string_append_printf(origins, "%d%s ", reach, id);
}

static gboolean
erase_run(Store *store, const SqlRedactor *redactor, const char *id, Reach reach, GError **error)
{
    g_autoptr(StoreRows) run =
        store_query(store, "SELECT source, sql FROM runs WHERE id = $1", STORE_ARGS(id), error);
    if (run == NULL || !store_next(run))
        return run != NULL;
    g_autofree char *sql = store_text(run, 0) != NULL && store_text(run, 1) != NULL
                               ? redactor->redact(redactor->context, store_text(run, 0), store_text(run, 1))
                               : NULL;
    return store_execute(
               store,
               "UPDATE runs SET forgotten = 1, sql = $2, error = NULL, meaning = NULL, standing = NULL,"
               " question = CASE WHEN $3 = 0 THEN question END WHERE id = $1",
               STORE_ARGS(id, sql, reach == REACH_QUESTION), error) &&
           store_execute(store, "DELETE FROM run_details WHERE id = $1", STORE_ARGS(id), error);
}

/*
 * An approved example stays, since it now belongs to the source; only the user's own words are taken out of
 * it.
 */
static gboolean
erase_feedback(Store *store, const char *answer_id, GError **error)
{
    return store_execute(store, "DELETE FROM feedback WHERE answer_id = $1 AND state <> 'approved'",
                         STORE_ARGS(answer_id), error) &&
           store_execute(store,
                         "UPDATE feedback SET question = example_question, stands_alone = 1, sql = NULL,"
                         " corrected_sql = NULL, comment = NULL WHERE answer_id = $1",
                         STORE_ARGS(answer_id), error);
}

/*
 * Marks as forgotten every run that descends from an origin. A run's reach is the smallest on the way to it.
 */
#define MARK_COPIES                                                                                          \
    "WITH RECURSIVE copies (id, reach) AS (SELECT CAST($1 AS TEXT), CAST($2 AS BIGINT) UNION"                \
    " SELECT o.id, CASE WHEN o.reach < c.reach THEN o.reach ELSE c.reach END"                                \
    " FROM run_origins o JOIN copies c ON o.origin = c.id)"                                                  \
    " INSERT INTO forgotten SELECT id, max(reach) FROM copies GROUP BY id ON CONFLICT (id) DO UPDATE"        \
    " SET reach = CASE WHEN excluded.reach > forgotten.reach THEN excluded.reach ELSE forgotten.reach END"   \
    " RETURNING id, reach"

static GPtrArray *
erase_copies(Store *store, const SqlRedactor *redactor, const char *origin, Reach reach, GError **error)
{
    g_autoptr(StoreRows) copies = store_query(store, MARK_COPIES, STORE_ARGS(origin, (int)reach), error);
    if (copies == NULL)
        return NULL;
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    while (store_next(copies)) {
        const char *id = store_text(copies, 0);
        Reach reached = (Reach)store_int(copies, 1);
        if (!erase_run(store, redactor, id, reached, error) ||
            (reached == REACH_QUESTION && !erase_feedback(store, id, error)))
            return NULL;
        g_ptr_array_add(ids, g_strdup(id));
    }
    return g_steal_pointer(&ids);
}

GPtrArray *
forgetting_erase(Store *store, const SqlRedactor *redactor, const char *origin, GError **error)
{
    return erase_copies(store, redactor, origin, REACH_QUESTION, error);
}

gboolean
origins_store(Store *store, const SqlRedactor *redactor, const char *id, const char *origins, GError **error)
{
    g_auto(GStrv) entries = g_strsplit(origins, " ", -1);
    for (GStrv entry = entries; *entry != NULL; entry++) {
        if (**entry != '\0' &&
            !store_execute(store, "INSERT INTO run_origins VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                           STORE_ARGS(id, *entry + 1, g_ascii_digit_value(**entry)), error))
            return FALSE;
    }
    g_autoptr(StoreRows) rows =
        store_query(store,
                    "SELECT max(CASE WHEN o.reach < f.reach THEN o.reach ELSE f.reach END)"
                    " FROM run_origins o JOIN forgotten f ON f.id = o.origin WHERE o.id = $1",
                    STORE_ARGS(id), error);
    if (rows == NULL || !store_next(rows) || store_int(rows, 0) == 0)
        return rows != NULL;
    g_autoptr(GPtrArray) erased = erase_copies(store, redactor, id, (Reach)store_int(rows, 0), error);
    return erased != NULL;
}

gboolean
forgetting_has_erased(Store *store, const char *id, gboolean *is_erased, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_query(store, "SELECT 1 FROM forgotten WHERE id = $1", STORE_ARGS(id), error);
    *is_erased = rows != NULL && store_next(rows);
    return rows != NULL;
}

gboolean
forgetting_trim_meanings(Store *store, const char *user, char *(*trim)(const char *meaning), GError **error)
{
    const char *owner = store_owner(user);
    g_autoptr(StoreRows) rows = store_query(
        store, "SELECT meaning FROM pins WHERE owner = $1 UNION SELECT meaning FROM links WHERE owner = $1",
        STORE_ARGS(owner), error);
    while (rows != NULL && store_next(rows)) {
        const char *meaning = store_text(rows, 0);
        g_autofree char *trimmed = trim(meaning);
        if (g_strcmp0(trimmed, meaning) == 0)
            continue;
        if (!store_execute(store, "UPDATE pins SET meaning = $3 WHERE owner = $1 AND meaning = $2",
                           STORE_ARGS(owner, meaning, trimmed), error) ||
            !store_execute(store, "UPDATE links SET meaning = $3 WHERE owner = $1 AND meaning = $2",
                           STORE_ARGS(owner, meaning, trimmed), error))
            return FALSE;
    }
    return rows != NULL;
}
