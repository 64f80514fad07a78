#include "store/chat/feedback.h"

#include "base/text.h"
#include "store/listing.h"
#include "store/owner.h"
#include "store/uploads/name.h"

#define COLUMNS                                                                                              \
    "id, created_at, answer_id, NULLIF(owner, ''), source, question, sql, stands_alone, verdict,"            \
    " corrected_sql, comment, state, example_question, example_sql, reviewer, reviewed_at"
#define OF_EXAMPLES " FROM feedback WHERE source = $1 AND state = 'approved'"

static const Member members[] = {
    { "id" },
    { "created_at", MEMBER_TIME },
    { "answer_id" },
    { "user" },
    { "source" },
    { "question" },
    { "sql" },
    { "stands_alone", MEMBER_FLAG },
    { "verdict" },
    { "corrected_sql" },
    { "comment" },
    { "state" },
    { "example_question" },
    { "example_sql" },
    { "reviewer" },
    { "reviewed_at", MEMBER_TIME },
    { NULL },
};

json_object *
feedback_list(Store *store, const char *state, const char *after, guint limit, GError **error)
{
    static const char *const states[] = { "open", "approved", "dismissed", "retired", NULL };
    if (state != NULL && !g_strv_contains(states, state))
        return fail_null(error, ERROR_BAD_REQUEST, "\"state\" must be open, approved, dismissed or retired");
    ListCursor cursor;
    if (!listing_read_cursor(after, &cursor, error))
        return NULL;
    json_object *items = shape_rows(
        store,
        "SELECT " COLUMNS " FROM feedback WHERE ($1 IS NULL OR state = $1) AND NOT " IS_UPLOAD(
            "source") " AND (created_at, id) < ($2, $3) ORDER BY created_at DESC, id DESC LIMIT $4",
        STORE_ARGS(state, cursor.time, cursor.id, limit + 1), members, error);
    return items != NULL ? listing_page(items, "feedback", "created_at", limit) : NULL;
}

json_object *
feedback_get(Store *store, const char *id, GError **error)
{
    return shape_row(store, "SELECT " COLUMNS " FROM feedback WHERE id = $1", STORE_ARGS(id), members,
                     "feedback", error);
}

/*
 * Feedback that replaces earlier feedback gets a new id, so that nobody approves a correction that they have
 * not seen.
 */
json_object *
feedback_add(Store *store, const Opinion *opinion, const Asked *asked, GError **error)
{
    char id[ID_LENGTH + 1];
    text_new_id(id);
    return shape_row(
        store,
        "INSERT INTO feedback (id, created_at, answer_id, owner, source, question, sql, stands_alone, "
        "verdict,"
        " corrected_sql, comment, meaning, state)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, 'open')"
        " ON CONFLICT (answer_id) WHERE state = 'open' DO UPDATE"
        " SET id = $1, created_at = $2, verdict = $9, corrected_sql = $10, comment = $11 RETURNING " COLUMNS,
        STORE_ARGS(id, store_now(), opinion->answer_id, store_owner(opinion->user), asked->source,
                   asked->question, asked->sql, asked->stands_alone, opinion->verdict, opinion->sql,
                   opinion->comment, asked->meaning),
        members, "feedback", error);
}

gboolean
feedback_meaning(Store *store, const char *id, char **meaning, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_query(store, "SELECT meaning FROM feedback WHERE id = $1", STORE_ARGS(id), error);
    *meaning = rows != NULL && store_next(rows) ? g_strdup(store_text(rows, 0)) : NULL;
    return rows != NULL;
}

gboolean
feedback_approve(Store *store, const char *id, const char *reviewer, const NewExample *example,
                 GError **error)
{
    gint64 now = store_now();
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    return transaction != NULL &&
           store_execute(store,
                         "UPDATE feedback SET state = 'retired', reviewer = $1, reviewed_at = $2"
                         " WHERE state = 'approved' AND source = $3 AND example_key = $4",
                         STORE_ARGS(reviewer, now, example->source, example->key), error) &&
           store_execute(
               store,
               "UPDATE feedback SET state = 'approved', reviewer = $2, reviewed_at = $3, source = $4,"
               " example_key = $5, example_question = $6, example_sql = $7,"
               " meaning = CASE WHEN $8 = 1 THEN meaning END WHERE id = $1",
               STORE_ARGS(id, reviewer, now, example->source, example->key, example->question, example->sql,
                          example->keeps_meaning),
               error) &&
           store_commit(transaction, error);
}

json_object *
feedback_move(Store *store, const char *id, const char *reviewer, const char *from, const char *to,
              GError **error)
{
    if (!store_execute(store,
                       "UPDATE feedback SET state = $3, reviewer = $4, reviewed_at = $5"
                       " WHERE id = $1 AND state = $2",
                       STORE_ARGS(id, from, to, reviewer, store_now()), error))
        return NULL;
    g_autoptr(json_object) feedback = feedback_get(store, id, error);
    const char *state = json_get_string(feedback, "state");
    if (feedback != NULL && !g_str_equal(state, to))
        return fail_null(error, ERROR_CONFLICT, "only %s feedback can be %s, and this is %s", from, to,
                         state);
    return g_steal_pointer(&feedback);
}

StoreRows *
feedback_examples(Store *store, const char *source, GError **error)
{
    return store_query(
        store, "SELECT example_question, example_sql, meaning" OF_EXAMPLES " ORDER BY reviewed_at DESC, id",
        STORE_ARGS(source), error);
}

char *
feedback_examples_version(Store *store, const char *source, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_query(store, "SELECT COALESCE(SUM(reviewed_at), 0)" OF_EXAMPLES, STORE_ARGS(source), error);
    return rows != NULL && store_next(rows) ? g_strdup(store_text(rows, 0)) : NULL;
}
