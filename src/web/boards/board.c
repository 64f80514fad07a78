/* The board: a user's pins, each run afresh. One that fails shows why, and the others are still shown. */
#include "base/parallel.h"
#include "boards/tile.h"
#include "pipeline/failure.h"
#include "store/boards/pins.h"
#include "web/answer/answer.h"
#include "web/answer/highlight.h"
#include "web/ask/question.h"
#include "web/boards/handlers.h"
#include "web/page.h"

#define PINS_PER_PAGE 8

typedef struct {
    const Request *request;
    json_object *pins; /* those of this page; each gains its `answer` or its `failure` */
} Board;

static void
refresh(guint index, gpointer data)
{
    const Board *board = data;
    const Request *request = board->request;
    json_object *pin = json_at(board->pins, index);
    g_autoptr(GError) error = NULL;
    g_autoptr(Answer) answer = tile_ask(request->services, question_of(request), pin, TRUE, NULL, &error);
    if (answer == NULL) {
        json_set(pin, "failure", failure_describe(error));
        return;
    }
    g_autoptr(json_object) json = answer_parse(answer);
    answer_mark_saved(json);
    const Dialect *dialect = highlight_dialect(request->services->catalog, json_get_string(pin, "source"));
    json_set(pin, "answer", answer_view(json, dialect));
}

gboolean
page_board(Request *request, GError **error)
{
    g_autoptr(json_object) all = pins_list(request->services->store, request->user.name, error);
    if (all == NULL)
        return FALSE;
    guint pages = MAX(1, ((guint)json_length(all) + PINS_PER_PAGE - 1) / PINS_PER_PAGE);
    guint number = request_query_number(request, "page", 1);
    number = CLAMP(number, 1, pages);

    g_autoptr(json_object) page = page_new(request, "board", "Board");
    json_set_int(page, "previous", number - 1);
    json_set_int(page, "next", number < pages ? number + 1 : 0);
    Board board = { request, json_add_array(page, "pins") };
    for (guint i = (number - 1) * PINS_PER_PAGE; i < MIN(number * PINS_PER_PAGE, json_length(all)); i++)
        json_object_array_add(board.pins, json_object_get(json_at(all, i)));
    parallel_each((guint)json_length(board.pins), refresh, &board);
    return page_send(request, 200, "board", page, error);
}
