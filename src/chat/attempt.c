#include "chat/attempt.h"

#include "pipeline/rights/stored_answer.h"
#include "pipeline/saved.h"
#include "store/chat/conversations.h"

void
attempts_name(json_object *answer)
{
    json_object *choices = json_get(answer, "choices");
    for (gsize i = 0; i < json_length(choices); i++) {
        g_autofree char *id = g_strdup_printf("%s.%zu", json_get_string(answer, "id"), i + 1);
        if (json_get(json_at(choices, i), "attempt") != NULL)
            json_set_string(json_get(json_at(choices, i), "attempt"), "id", id);
    }
}

static json_object *
find_choice(json_object *turn, const char *id)
{
    json_object *choices = json_get(turn, "choices");
    for (gsize i = 0; i < json_length(choices); i++) {
        if (g_strcmp0(json_get_string(json_get(json_at(choices, i), "attempt"), "id"), id) == 0)
            return json_at(choices, i);
    }
    return NULL;
}

gboolean
attempt_load(Services *services, const char *id, OfferedAttempt *attempt, Question *question, GError **error)
{
    g_autofree char *turn_id = g_strndup(id, strcspn(id, "."));
    attempt->turn = conversation_get_turn(services->store, question->user.name, turn_id, error);
    if (attempt->turn == NULL)
        return FALSE;
    g_autoptr(Rights) rights = rights_new(services, question->user, question->deadline);
    stored_answer_show(rights, attempt->turn);
    json_object *choice = find_choice(attempt->turn, id);
    json_object *offer = json_get(choice, "attempt");
    json_object *candidate = json_at(json_get(attempt->turn, "candidates"), json_get_int(offer, "candidate"));
    if (offer == NULL || candidate == NULL)
        return fail_with(error, ERROR_NOT_FOUND,
                         "there is no such attempt, or you may no longer see it: ask again");

    g_autoptr(json_object) standing = json_object_new_object();
    static const char *const members[] = { "origin", "grade", "notes" };
    for (gsize i = 0; i < G_N_ELEMENTS(members); i++)
        json_set(standing, members[i], json_object_get(json_get(offer, members[i])));
    question->text = json_get_string(choice, "question");
    question->source = json_get_string(choice, "source");
    question->sql = json_get_string(candidate, "sql");
    question->standing = attempt->standing = g_strdup(json_text(standing));
    question->meaning = attempt->meaning =
        json_get(offer, "query") != NULL ? saved_meaning_of_query(json_get(offer, "query"))
                                         : saved_meaning_of_words(question->text, runs_id_time(turn_id));
    return TRUE;
}

void
attempt_clear(OfferedAttempt *attempt)
{
    json_object_put(attempt->turn);
    g_free(attempt->meaning);
    g_free(attempt->standing);
}
