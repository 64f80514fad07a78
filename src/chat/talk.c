#include "chat/talk.h"

#include "pipeline/report.h"

/* It is built from an empty Run, so that its JSON has every member that other answers have. */
Answer *
talk_answer(Services *services, const Question *question, const char *text, const GPtrArray *suggestions)
{
    ValidQuestion question_asked = { .asked = question };
    g_autoptr(Run) run = run_new(services, &question_asked);
    run->intent = (Intent){ INTENT_SMALL_TALK, 0.95, "about what to remember" };
    run_conclude(run, ANSWER_REPLY, "%s", text);

    Answer *answer = g_new(Answer, 1);
    *answer = (Answer){ .status = ANSWER_REPLY, .json = g_string_new("{") };
    runs_new_id(answer->id);
    g_autoptr(json_object) members = report_provenance(run);
    json_set_string(members, "id", answer->id);
    json_set_string(members, "source", question->source);
    json_set_string(members, "level", NULL);
    json_set_string(json_get(members, "intent"), "type", "memory");
    json_set_strings(members, "suggestions", suggestions);
    json_set_bool(members, "cached", FALSE);
    json_add_array(members, "trace");
    report_append(run, members, answer->json);
    g_string_append_c(answer->json, '}');
    return answer;
}
