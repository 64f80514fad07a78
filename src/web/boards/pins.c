/* The routes that add, list and delete pins. */
#include "store/chat/pins.h"

#include "jobs/ask.h"
#include "web/answer/earlier.h"
#include "web/ask/question.h"
#include "web/reply.h"
#include "web/workflows/handlers.h"

static json_object *
pin_posted_answer(Request *request, GError **error)
{
    g_autoptr(RunRecord) answer = answers_find_posted(request, error);
    if (answer == NULL)
        return NULL;
    const SavedQuery query = { answer->source,    answer->question, answer->sql,
                               answer->footprint, answer->meaning,  answer->standing };
    return rights_show_saved(NULL, pin_add(request->services->store, request->user.name, &query, error));
}

gboolean
api_pin_add(Request *request, GError **error)
{
    return reply_result(request, 201, pin_posted_answer(request, error));
}

gboolean
page_board_pin(Request *request, GError **error)
{
    g_autoptr(json_object) pin = pin_posted_answer(request, error);
    if (pin != NULL)
        reply_redirect(request, "/board");
    return pin != NULL;
}

gboolean
api_pins(Request *request, GError **error)
{
    json_object *pins = pins_list(request->services->store, request->user.name, error);
    g_autoptr(Rights) rights = answers_rights(request);
    for (gsize i = 0; i < json_length(pins); i++)
        rights_show_saved(rights, json_at(pins, i));
    return reply_list(request, "pins", pins);
}

gboolean
api_pin(Request *request, GError **error)
{
    g_autoptr(json_object) pin =
        pin_get(request->services->store, request->user.name, request->argument, error);
    g_autoptr(Answer) answer =
        pin != NULL ? ask_pin(request->services, question_of(request), pin, error) : NULL;
    if (answer == NULL)
        return FALSE;
    json_set(pin, "answer", json_new_raw(g_strdup(answer->json->str)));
    reply_json(request, 200, pin);
    return TRUE;
}

gboolean
api_pin_delete(Request *request, GError **error)
{
    if (!pin_delete(request->services->store, request->user.name, request->argument, error))
        return FALSE;
    reply_no_content(request);
    return TRUE;
}

gboolean
page_board_unpin(Request *request, GError **error)
{
    if (!pin_delete(request->services->store, request->user.name, request->argument, error))
        return FALSE;
    reply_redirect(request, "/board");
    return TRUE;
}
