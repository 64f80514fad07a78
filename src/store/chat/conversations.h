/*
 * Conversations and their turns. Each belongs to one `user` (NULL where nobody signs in); another's is an
 * ERROR_NOT_FOUND, like one that never was. static/openapi.json describes the JSON, which the caller frees.
 */
#pragma once

#include "base/json.h"
#include "store/store.h"

#define TITLE_MAX_CHARS 200

/*
 * {conversations: [{id, title, source, turn_count, created_at, updated_at}], next}, last used first. Every
 * word of `search` must be in its title or its questions. `after` is the `next` of the page before, which
 * is null on the last. Both may be NULL.
 */
json_object *conversations_list(Store *store, const char *user, const char *search, const char *after,
                                guint limit, GError **error);

/*
 * The same members of one, then `turns` and `earlier`: its last `limit` answers before turn number `before`
 * (0 for the end), oldest first, and the `before` of the page ahead of them, or null. Large answers make a
 * page shorter. Each answer also has `turn`, `asked_at`, `feedback` ("right", "wrong" or null) and
 * `extraction` (how the search for facts in it went, or null). Times are RFC 3339 text.
 * The answers are as they were stored: see pipeline/rights/stored_answer.h before showing one.
 */
json_object *conversation_get(Store *store, const char *user, const char *id, guint before, guint limit,
                              GError **error);

/* One answer, as in `turns`, by its own id. */
json_object *conversation_get_turn(Store *store, const char *user, const char *answer_id, GError **error);

gboolean conversation_rename(Store *store, const char *user, const char *id, const char *title,
                             GError **error);

gboolean conversation_replace_turn(Store *store, const char *answer_id, const char *answer, GError **error);

/* Call it through chat/forget.h, which also erases the copies of its words. */
gboolean conversation_delete(Store *store, const char *user, const char *id, GError **error);
