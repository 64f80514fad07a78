#include "chat/history.h"

#include "base/array.h"

/* The latest query, or its SQL, still shows what older ones asked for. */
#define FOLLOW_UPS_KEPT 20

static const char *
member_at(json_object *history, gsize index, const char *name)
{
    return json_get_string(json_at(history, index), name);
}

const char *
history_unanswered(json_object *history)
{
    gsize count = json_length(history);
    return count > 0 && json_get_bool(json_at(history, count - 1), "unanswered")
               ? member_at(history, count - 1, "question")
               : NULL;
}

gsize
history_count_answered(json_object *history)
{
    return json_length(history) - (history_unanswered(history) != NULL);
}

GPtrArray *
history_turns(json_object *history)
{
    GPtrArray *turns = g_ptr_array_new_with_free_func(g_free);
    for (gsize i = 0; i < history_count_answered(history); i++) {
        EarlierTurn turn = { member_at(history, i, "in_full"), member_at(history, i, "sql"),
                             member_at(history, i, "id"), member_at(history, i, "query"),
                             !json_object_object_get_ex(json_at(history, i), "query", NULL) };
        g_ptr_array_add(turns, g_memdup2(&turn, sizeof turn));
    }
    return turns;
}

const char *
history_last_question(json_object *history)
{
    return json_length(history) > 0 ? member_at(history, json_length(history) - 1, "question") : NULL;
}

static gboolean
has_intent(json_object *answer, const char *type)
{
    return g_strcmp0(json_get_string(json_get(answer, "intent"), "type"), type) == 0;
}

gboolean
answer_follows_up(json_object *answer)
{
    return has_intent(answer, "follow_up");
}

/*
 * How many entries of the history this turn builds on. Edited SQL replaces the turn that it was edited from.
 */
static gsize
count_leading(json_object *history, const Question *question, json_object *answer)
{
    gsize count = history_count_answered(history);
    if (question->sql == NULL)
        return answer_follows_up(answer) ? count : 0;
    while (count > 0 && !g_str_equal(member_at(history, count - 1, "question"), question->text))
        count--;
    return count > 0 ? count - 1 : 0;
}

/* The question as a model is shown it: with a note of anything else that shaped its SQL. */
static char *
in_full(const Question *question, json_object *answer, gboolean some_dropped)
{
    GString *text = g_string_new(question->text);
    if (some_dropped)
        g_string_append(text, " (some earlier changes are not shown)");
    if (question->sql != NULL)
        g_string_append(text, " (the user then rewrote the SQL)");
    else if (question->meaning != NULL)
        g_string_append(text, " (the user built this query by hand)");
    if (g_strcmp0(json_get_string(answer, "origin"), "model") != 0)
        return g_string_free(text, FALSE);
    if (question->hint != NULL)
        g_string_append_printf(text, " (%s)", question->hint);
    FOR_EACH (const char, fact, question->facts)
        g_string_append_printf(text, " (%s)", fact);
    return g_string_free(text, FALSE);
}

static json_object *
with_unanswered(json_object *history, const char *question)
{
    json_object *after = json_object_new_array();
    for (gsize i = 0; i < history_count_answered(history); i++)
        json_object_array_add(after, json_object_get(json_at(history, i)));
    json_object *turn = json_push_object(after);
    json_set_string(turn, "question", question);
    json_set_bool(turn, "unanswered", TRUE);
    return after;
}

json_object *
history_after(json_object *history, const Question *question, json_object *answer)
{
    const char *sql = json_get_string(answer, "sql");
    const char *status = json_get_string(answer, "status");
    if (question->text == NULL || g_str_equal(status, "reply"))
        return NULL;
    if (!g_str_equal(status, "answered"))
        return has_intent(answer, "data") || answer_follows_up(answer)
                   ? with_unanswered(history, question->text)
                   : NULL;
    if (sql == NULL)
        return NULL;

    json_object *after = json_object_new_array();
    gsize leading = count_leading(history, question, answer);
    for (gsize i = 0; i < leading; i++) {
        if (i == 0 || i + FOLLOW_UPS_KEPT > leading)
            json_object_array_add(after, json_object_get(json_at(history, i)));
    }
    g_autofree char *full = in_full(question, answer, leading > FOLLOW_UPS_KEPT);
    json_object *turn = json_push_object(after);
    json_set_string(turn, "question", question->text);
    json_set_string(turn, "in_full", full);
    json_set_string(turn, "sql", sql);
    json_object *query = json_get(answer, "query");
    json_set_string(turn, "query", query != NULL ? json_text(query) : NULL);
    return after;
}

gboolean
history_stands_alone(json_object *history, const Question *question, json_object *answer)
{
    if (question->sql != NULL)
        return history_count_answered(history) == 0 ||
               g_strcmp0(member_at(history, 0, "question"), question->text) == 0;
    return !answer_follows_up(answer) && question->meaning == NULL && question->hint == NULL &&
           question->facts->len == 0;
}
