#include "store/chat/facts.h"

#include "base/text.h"
#include "store/chat/forgetting.h"
#include "store/owner.h"
#include "store/shape.h"

json_object *
facts_list(Store *store, const char *user, GError **error)
{
    static const Member members[] = {
        { "id" }, { "text" }, { "origin" }, { "created_at", MEMBER_TIME }, { NULL }
    };
    json_object *facts = shape_rows(
        store, "SELECT id, text, origin, created_at FROM facts WHERE owner = $1 ORDER BY created_at DESC, id",
        STORE_ARGS(store_owner(user)), members, error);
    if (facts == NULL)
        return NULL;
    json_object *list = json_object_new_object();
    json_set(list, "facts", facts);
    return list;
}

gboolean
fact_delete(Store *store, const char *user, const char *id, GError **error)
{
    return shape_change_row(store, "DELETE FROM facts WHERE id = $1 AND owner = $2",
                            STORE_ARGS(id, store_owner(user)), "fact", error);
}

gboolean
fact_put(Store *store, const char *user, const NewFact *fact, gboolean *kept, char **replaced, GError **error)
{
    const char *owner = store_owner(user);
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    if (transaction == NULL)
        return FALSE;
    g_autoptr(StoreRows) rows = store_query(store,
                                            "SELECT COUNT(*), MAX(text) FILTER (WHERE subject = $2),"
                                            " MAX(created_at) FILTER (WHERE subject = $2)"
                                            " FROM facts WHERE owner = $1",
                                            STORE_ARGS(owner, fact->subject), error);
    if (rows == NULL)
        return FALSE;
    store_next(rows);
    if (store_text(rows, 1) == NULL && store_int(rows, 0) >= FACTS_PER_USER)
        return fail_with(error, ERROR_CONFLICT,
                         "%d facts are remembered already, which is the limit; delete some", FACTS_PER_USER);
    gint64 said_at = fact->said_at > 0 ? fact->said_at : MAX(store_now(), store_int(rows, 2) + 1);
    *kept = store_int(rows, 2) < said_at;
    if (!*kept)
        return store_commit(transaction, error);

    char id[ID_LENGTH + 1];
    text_new_id(id);
    *replaced = g_strdup(store_text(rows, 1));
    return store_execute(store,
                         "INSERT INTO facts (id, owner, subject, text, origin, created_at)"
                         " VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (owner, subject)"
                         " DO UPDATE SET text = $4, origin = $5, created_at = $6",
                         STORE_ARGS(id, owner, fact->subject, fact->text, fact->origin, said_at), error) &&
           (fact->answer_id == NULL ||
            store_execute(store,
                          "INSERT INTO run_origins SELECT $1, id, $2 FROM facts"
                          " WHERE owner = $3 AND subject = $4 ON CONFLICT DO NOTHING",
                          STORE_ARGS(fact->answer_id, (int)REACH_QUESTION, owner, fact->subject), error)) &&
           store_commit(transaction, error);
}
