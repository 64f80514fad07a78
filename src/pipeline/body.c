#include "pipeline/body.h"

#include "base/fields.h"

gboolean
question_from_body(json_object *body, Question *question, GError **error)
{
    gboolean cache = TRUE;
    const Field fields[] = {
        { "question", .text = &question->text, .required = question->meaning == NULL },
        { "source", .text = &question->source },
        { "level", .text = &question->level },
        { "hint", .text = &question->hint },
        { "strategy", .text = &question->strategy },
        { "stop_after", .text = &question->stop_after },
        { "time_zone", .text = &question->time_zone },
        { "summary", .flag = &question->summary },
        { "prompts", .flag = &question->with_prompts },
        { "cache", .flag = &cache },
        { NULL },
    };
    if (!fields_read_object(body, fields, error))
        return FALSE;
    question->skip_cache = !cache;
    return TRUE;
}
