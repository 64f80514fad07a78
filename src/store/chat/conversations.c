#include "store/chat/conversations.h"

#include "base/text.h"
#include "store/chat/forgetting.h"
#include "store/listing.h"
#include "store/owner.h"

#define SEARCH_MAX_WORDS 16
#define PAGE_MAX_BYTES (8 << 20)

#define SELECT_CONVERSATIONS                                                                                 \
    "SELECT id, title, source, turn_count, created_at, updated_at FROM conversations c"
#define SELECT_ANSWERS                                                                                       \
    "SELECT a.answer, t.number, t.asked_at, t.extraction,"                                                   \
    " (SELECT verdict FROM feedback WHERE answer_id = t.id ORDER BY created_at DESC LIMIT 1)"                \
    " FROM turns t JOIN turn_answers a ON a.id = t.id"

static const Member members[] = {
    { "id" },
    { "title" },
    { "source" },
    { "turn_count", MEMBER_INT },
    { "created_at", MEMBER_TIME },
    { "updated_at", MEMBER_TIME },
    { NULL },
};

/* The columns of a turn's row. The first is the answer, and the others are added to it as members. */
static const Member turn_members[] = {
    { "answer", MEMBER_TREE },     { "turn", MEMBER_INT }, { "asked_at", MEMBER_TIME },
    { "extraction", MEMBER_TREE }, { "feedback" },         { NULL },
};

json_object *
conversations_list(Store *store, const char *user, const char *search, const char *after, guint limit,
                   GError **error)
{
    ListCursor cursor;
    if (!listing_read_cursor(after, &cursor, error))
        return NULL;
    g_autofree char *folded = text_fold(search != NULL ? search : "");
    g_auto(GStrv) words = g_strsplit(folded, " ", -1);
    if (g_strv_length(words) > SEARCH_MAX_WORDS)
        return fail_null(error, ERROR_BAD_REQUEST, "search for at most %d words", SEARCH_MAX_WORDS);

    g_autoptr(GString) sql =
        g_string_new(SELECT_CONVERSATIONS " WHERE owner = $1 AND (updated_at, id) < ($2, $3)");
    StoreValue values[4 + SEARCH_MAX_WORDS] = { store_value_text(store_owner(user)),
                                                store_value_int(cursor.time), store_value_text(cursor.id),
                                                store_value_int(limit + 1) };
    gsize count = 4;
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func(g_free);
    for (GStrv word = words; *word != NULL; word++) {
        char *pattern = store_pattern(*word);
        g_ptr_array_add(patterns, pattern);
        values[count++] = store_value_text(pattern);
        g_string_append_printf(sql,
                               " AND (folded_title LIKE $%zu ESCAPE '\\' OR EXISTS (SELECT 1 FROM turns"
                               " WHERE conversation_id = c.id AND folded_said LIKE $%zu ESCAPE '\\'))",
                               count, count);
    }
    g_string_append(sql, " ORDER BY updated_at DESC, id DESC LIMIT $4");
    json_object *items = shape_rows(store, sql->str, (StoreArgs){ values, count }, members, error);
    return items != NULL ? listing_page(items, "conversations", "updated_at", limit) : NULL;
}

static json_object *
answer_in(json_object *row, GError **error)
{
    json_object *answer = json_get(row, "answer");
    if (answer == NULL)
        return fail_null(error, ERROR_INTERNAL, "a stored answer is damaged");
    for (const Member *member = turn_members + 1; member->name != NULL; member++)
        json_set(answer, member->name, json_object_get(json_get(row, member->name)));
    return json_object_get(answer);
}

/* Moves `*first` back over the turns that fit on a page. A page has at least one turn, whatever its size. */
static gboolean
find_page_start(Store *store, const char *id, guint limit, gint64 *first, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_query(store,
                    "SELECT number, answer_bytes FROM turns WHERE conversation_id = $1"
                    " AND number < $2 ORDER BY number DESC LIMIT $3",
                    STORE_ARGS(id, *first, limit), error);
    if (rows == NULL)
        return FALSE;
    for (gint64 bytes = 0; store_next(rows); bytes += store_int(rows, 1)) {
        if (bytes > 0 && bytes + store_int(rows, 1) > PAGE_MAX_BYTES)
            break;
        *first = store_int(rows, 0);
    }
    return TRUE;
}

static gboolean
add_turns(Store *store, json_object *conversation, guint before, guint limit, GError **error)
{
    const char *id = json_get_string(conversation, "id");
    gint64 end = before > 0 ? before : json_get_int(conversation, "turn_count") + 1;
    gint64 first = end;
    if (!find_page_start(store, id, limit, &first, error))
        return FALSE;
    g_autoptr(json_object) rows = shape_rows(
        store,
        SELECT_ANSWERS " WHERE t.conversation_id = $1 AND t.number >= $2 AND t.number < $3 ORDER BY t.number",
        STORE_ARGS(id, first, end), turn_members, error);
    if (rows == NULL)
        return FALSE;
    json_object *turns = json_add_array(conversation, "turns");
    for (gsize i = 0; i < json_length(rows); i++) {
        json_object *answer = answer_in(json_at(rows, i), error);
        if (answer == NULL)
            return FALSE;
        json_object_array_add(turns, answer);
    }
    json_set(conversation, "earlier", first > 1 ? json_object_new_int64(first) : NULL);
    return TRUE;
}

json_object *
conversation_get(Store *store, const char *user, const char *id, guint before, guint limit, GError **error)
{
    g_autoptr(json_object) conversation =
        shape_row(store, SELECT_CONVERSATIONS " WHERE id = $1 AND owner = $2",
                  STORE_ARGS(id, store_owner(user)), members, "conversation", error);
    return conversation != NULL && add_turns(store, conversation, before, limit, error)
               ? g_steal_pointer(&conversation)
               : NULL;
}

json_object *
conversation_get_turn(Store *store, const char *user, const char *answer_id, GError **error)
{
    g_autoptr(json_object) row = shape_row(
        store,
        SELECT_ANSWERS " JOIN conversations c ON c.id = t.conversation_id WHERE t.id = $1 AND c.owner = $2",
        STORE_ARGS(answer_id, store_owner(user)), turn_members, "answer", error);
    return row != NULL ? answer_in(row, error) : NULL;
}

gboolean
conversation_rename(Store *store, const char *user, const char *id, const char *title, GError **error)
{
    g_autofree char *flat = text_squeeze(title);
    if (*flat == '\0')
        return fail_with(error, ERROR_BAD_REQUEST, "the title is empty");
    if (g_utf8_strlen(flat, -1) > TITLE_MAX_CHARS)
        return fail_with(error, ERROR_TOO_LARGE, "the title is longer than the limit of %d characters",
                         TITLE_MAX_CHARS);
    g_autofree char *folded = text_fold(flat);
    return shape_change_row(
        store, "UPDATE conversations SET title = $3, folded_title = $4 WHERE id = $1 AND owner = $2",
        STORE_ARGS(id, store_owner(user), flat, folded), "conversation", error);
}

gboolean
conversation_replace_turn(Store *store, const char *answer_id, const char *answer, GError **error)
{
    return store_execute(store, "UPDATE turn_answers SET answer = $2 WHERE id = $1",
                         STORE_ARGS(answer_id, answer), error);
}

gboolean
conversation_delete(Store *store, const char *user, const char *id, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    /*
     * A turn outlives its run and that run's origins. Record the origins again, so that the turn's feedback
     * is erased too.
     */
    return transaction != NULL &&
           store_execute(store,
                         "INSERT INTO run_origins SELECT id, $1, $2 FROM turns WHERE conversation_id = $1"
                         " ON CONFLICT DO NOTHING",
                         STORE_ARGS(id, (int)REACH_QUESTION), error) &&
           shape_change_row(store, "DELETE FROM conversations WHERE id = $1 AND owner = $2",
                            STORE_ARGS(id, store_owner(user)), "conversation", error) &&
           store_commit(transaction, error);
}
