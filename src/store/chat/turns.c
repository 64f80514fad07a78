#include "store/chat/turns.h"

#include "base/text.h"
#include "store/owner.h"
#include "store/shape.h"

#define CONTEXT_DEPTH 8
#define FIRST_TITLE_CHARS 80

static json_object *
parse_or_null(const char *text)
{
    return text != NULL ? json_parse(text, strlen(text), CONTEXT_DEPTH, NULL) : NULL;
}

static const char *
text_or_null(json_object *value)
{
    return value != NULL ? json_text(value) : NULL;
}

gboolean
context_load(Store *store, const char *user, const char *conversation_id, ConversationContext *context,
             GError **error)
{
    g_autoptr(StoreRows) rows =
        store_query(store, "SELECT source, history, clarify FROM conversations WHERE id = $1 AND owner = $2",
                    STORE_ARGS(conversation_id, store_owner(user)), error);
    if (rows == NULL)
        return FALSE;
    if (!store_next(rows))
        return shape_fail_missing("conversation", error);
    *context = (ConversationContext){ g_strdup(store_text(rows, 0)), parse_or_null(store_text(rows, 1)),
                                      parse_or_null(store_text(rows, 2)) };
    return TRUE;
}

void
context_clear(ConversationContext *context)
{
    g_free(context->source);
    json_object_put(context->history);
    json_object_put(context->clarify);
}

static gboolean
open_conversation(Store *store, const NewTurn *turn, gint64 now, GError **error)
{
    g_autofree char *title = text_brief(turn->said, FIRST_TITLE_CHARS);
    g_autofree char *folded = text_fold(title);
    return store_execute(store,
                         "INSERT INTO conversations (id, owner, title, folded_title, turn_count, created_at,"
                         " updated_at) VALUES ($1, $2, $3, $4, 0, $5, $5)",
                         STORE_ARGS(turn->conversation_id, store_owner(turn->user), title, folded, now),
                         error);
}

/*
 * Counts the turn and stores its context. Returns its number, or 0. If two turns race to bind the
 * conversation to different sources, the later one's history is dropped.
 */
static gint64
advance_conversation(Store *store, const NewTurn *turn, gint64 now, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_query(store,
                    "UPDATE conversations SET turn_count = turn_count + 1, updated_at = $2, source = "
                    "COALESCE(source, $3),"
                    " history = CASE WHEN source <> $3 THEN history ELSE COALESCE($4, history) END,"
                    " clarify = CASE WHEN $5 = 1 THEN $6 ELSE clarify END WHERE id = $1 RETURNING turn_count",
                    STORE_ARGS(turn->conversation_id, now, turn->bound_source, text_or_null(turn->history),
                               turn->sets_clarify, text_or_null(turn->clarify)),
                    error);
    if (rows == NULL)
        return 0;
    return store_next(rows) ? store_int(rows, 0) : shape_fail_missing("conversation", error);
}

gint64
turn_add(Store *store, const NewTurn *turn, GError **error)
{
    g_autofree char *folded = text_fold(turn->said);
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    gint64 now = store_now();
    if (transaction == NULL || (turn->is_first && !open_conversation(store, turn, now, error)))
        return 0;
    gint64 number = advance_conversation(store, turn, now, error);
    const Asked *asked = &turn->asked;
    gboolean stored =
        number > 0 &&
        store_execute(store,
                      "INSERT INTO turns (id, conversation_id, number, asked_at, said, folded_said, question,"
                      " stands_alone, source, sql, answer_bytes, meaning, standing)"
                      " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)",
                      STORE_ARGS(turn->id, turn->conversation_id, number, now, turn->said, folded,
                                 asked->question, asked->stands_alone, asked->source, asked->sql,
                                 (gint64)strlen(turn->answer), asked->meaning, asked->standing),
                      error) &&
        store_execute(store, "INSERT INTO turn_answers (id, answer) VALUES ($1, $2)",
                      STORE_ARGS(turn->id, turn->answer), error) &&
        store_commit(transaction, error);
    return stored ? number : 0;
}

gboolean
turn_find(Store *store, const char *user, const char *id, StoredTurn *turn, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_query(store,
                    "SELECT t.said, t.asked_at, t.question, t.stands_alone, t.source, t.sql, t.meaning,"
                    " t.standing"
                    " FROM turns t JOIN conversations c ON c.id = t.conversation_id"
                    " WHERE t.id = $1 AND c.owner = $2",
                    STORE_ARGS(id, store_owner(user)), error);
    if (rows == NULL || !store_next(rows))
        return rows != NULL;
    turn->said = store_text(rows, 0);
    turn->asked_at = store_int(rows, 1);
    turn->asked = (Asked){ store_text(rows, 2), store_int(rows, 3) != 0, store_text(rows, 4),
                           store_text(rows, 5), store_text(rows, 6),     store_text(rows, 7) };
    turn->row = g_steal_pointer(&rows);
    return TRUE;
}

void
stored_turn_clear(StoredTurn *turn)
{
    g_clear_pointer(&turn->row, store_rows_free);
}

gboolean
turn_set_extraction(Store *store, const char *id, json_object *trace, GError **error)
{
    return store_execute(store, "UPDATE turns SET extraction = $2 WHERE id = $1",
                         STORE_ARGS(id, json_text(trace)), error);
}
