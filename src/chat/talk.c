#include "chat/talk.h"

Answer *
talk_answer(const char *question, const char *source, const char *text, const GPtrArray *suggestions)
{
    static const char *const nulls[] = { "sql", "strategy", "level", "origin", "grade", "explanation" };
    static const char *const lists[] = { "columns", "rows",    "evidence",   "plan", "assumptions",
                                         "notes",   "choices", "candidates", "trace" };
    Answer *answer = g_new0(Answer, 1);
    runs_new_id(answer->id);
    answer->status = ANSWER_REPLY;

    g_autoptr(json_object) tree = json_object_new_object();
    json_set_string(tree, "id", answer->id);
    json_set_string(tree, "question", question);
    json_set_string(tree, "status", "reply");
    json_set_string(tree, "text", text);
    json_set_string(tree, "source", source);
    json_object *intent = json_add_object(tree, "intent");
    json_set_string(intent, "type", "memory");
    json_set_rounded(intent, "confidence", 0.95);
    json_set_string(intent, "details", "about what to remember");
    json_set_strings(tree, "suggestions", suggestions);
    json_add_object(tree, "schema");
    json_set_bool(tree, "truncated", FALSE);
    json_set_bool(tree, "cached", FALSE);
    for (gsize i = 0; i < G_N_ELEMENTS(nulls); i++)
        json_set(tree, nulls[i], NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        json_add_array(tree, lists[i]);
    answer->json = g_string_new(json_text(tree));
    return answer;
}
