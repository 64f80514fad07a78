#include "web/question.h"

#include "web/fields.h"

gboolean
question_read(Request *request, Question *question, GError **error)
{
    *question = (Question){ .user = request->user, .deadline = request->deadline };
    gboolean cache = TRUE;
    const Field fields[] = {
        { "question", .text = &question->text, .required = TRUE },
        { "source", .text = &question->source },
        { "level", .text = &question->level },
        { "hint", .text = &question->hint },
        { "strategy", .text = &question->strategy },
        { "stop_after", .text = &question->stop_after },
        { "summary", .flag = &question->summary },
        { "prompts", .flag = &question->with_prompts },
        { "cache", .flag = &cache },
        { NULL },
    };
    if (!fields_read(request, fields, error))
        return FALSE;
    question->skip_cache = !cache;
    return TRUE;
}
