#include "store/teaching/askings.h"

#include "base/array.h"

#define OF_RUNS                                                                                              \
    " r.id AS id, COALESCE(r.owner, ''), r.question, COALESCE(t.stands_alone, 1), r.sql, r.standing"         \
    " FROM runs r LEFT JOIN turns t ON t.id = r.id"                                                          \
    " WHERE r.source = $1 AND r.kind IN ('ask', 'chat') AND r.question IS NOT NULL AND r.forgotten = 0"      \
    " AND r.set_aside = 0 AND NOT EXISTS (SELECT 1 FROM feedback f WHERE f.answer_id = r.id AND f.verdict "  \
    "= "                                                                                                     \
    "'wrong')"
#define NEWEST " ORDER BY 2 DESC LIMIT $2"

G_STATIC_ASSERT(ASKING_DECLINED == 0 && ASKING_ASKED_BACK == 1 && ASKING_DISPUTED == 2 &&
                ASKING_BY_MODEL == 3);

StoreRows *
askings_unmet(Store *store, const char *source, guint limit, GError **error)
{
    return store_query(store,
                       "SELECT * FROM (SELECT CASE WHEN r.status = 'clarify' THEN 1 ELSE 0 END," OF_RUNS
                       " AND r.status IN ('unanswered', 'clarify')" NEWEST ") AS declined UNION ALL"
                       " SELECT * FROM (SELECT 2, answer_id, owner, question, stands_alone, sql,"
                       " (SELECT standing FROM runs WHERE runs.id = answer_id) FROM feedback"
                       " WHERE source = $1 AND state = 'open' AND verdict = 'wrong' AND set_aside = 0" NEWEST
                       ") AS disputed ORDER BY 2 DESC",
                       STORE_ARGS(source, limit), error);
}

StoreRows *
askings_by_models(Store *store, const char *source, guint limit, GError **error)
{
    return store_query(store, "SELECT 3," OF_RUNS " AND r.model_calls > 0 AND r.status = 'answered'" NEWEST,
                       STORE_ARGS(source, limit), error);
}

PastAsking
asking_row(const StoreRows *rows)
{
    return (PastAsking){
        (AskingKind)store_int(rows, 0), store_text(rows, 1), store_text(rows, 2), store_text(rows, 3),
        store_int(rows, 4) != 0,        store_text(rows, 5), store_text(rows, 6)
    };
}

gboolean
askings_set_aside(Store *store, const GPtrArray *ids, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    if (transaction == NULL)
        return FALSE;
    FOR_EACH (const char, id, ids) {
        if (!store_execute(store, "UPDATE runs SET set_aside = 1 WHERE id = $1", STORE_ARGS(id), error) ||
            !store_execute(store, "UPDATE feedback SET set_aside = 1 WHERE answer_id = $1", STORE_ARGS(id),
                           error))
            return FALSE;
    }
    return store_commit(transaction, error);
}
