/* One tile by itself: its whole answer, or a conversation that starts from it. */
#include "boards/tile.h"

#include "store/boards/pins.h"
#include "web/answer/saved.h"
#include "web/ask/question.h"
#include "web/boards/filter_bar.h"
#include "web/boards/handlers.h"
#include "web/boards/input.h"
#include "web/page.h"

typedef struct {
    json_object *pin;
    json_object *board;
    json_object *filters;
    Tile *tile;
} OpenPin;

static void
open_pin_clear(OpenPin *open)
{
    g_clear_pointer(&open->tile, tile_free);
    json_object_put(open->filters);
    json_object_put(open->board);
    json_object_put(open->pin);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OpenPin, open_pin_clear)

static gboolean
find_pin(const Request *request, OpenPin *open, GError **error)
{
    Store *store = request->services->store;
    g_autoptr(GError) failure = NULL;
    open->pin = pin_find(store, request->argument, &failure);
    if (open->pin != NULL)
        open->board = board_get(store, request->user, json_get_string(open->pin, "board_id"), &failure);
    if (error_is(failure, ERROR_NOT_FOUND))
        return fail_with(error, ERROR_NOT_FOUND, "none of the boards that are open to you has this pin");
    if (failure != NULL)
        g_propagate_error(error, g_steal_pointer(&failure));
    return open->board != NULL;
}

/* The pin that the path names, under the filters in the query. */
static gboolean
open_pin(const Request *request, OpenPin *open, GError **error)
{
    g_auto(BoardOptions) options;
    if (!board_options_read(request, &options, error) || !find_pin(request, open, error))
        return FALSE;
    open->filters = board_filters(request->services, question_of(request), open->board, &options, error);
    if (open->filters != NULL)
        open->tile = tile_open(request->services, question_of(request), open->pin,
                               board_is_owned_by(open->board, request->user), open->filters, error);
    return open->tile != NULL;
}

gboolean
page_pin(Request *request, GError **error)
{
    g_auto(OpenPin) open = { 0 };
    g_autoptr(Answer) answer = open_pin(request, &open, error)
                                   ? pipeline_ask(request->services, tile_question(open.tile), error)
                                   : NULL;
    if (answer == NULL)
        return FALSE;
    g_autofree char *prefix = request_prefix(request);
    g_autofree char *query = filters_in_query(open.filters);
    g_autofree char *address =
        g_strdup_printf("%s/pins/%s?%s", prefix, json_get_string(open.pin, "id"), query);
    g_autoptr(json_object) page = page_new(request, "board", json_get_string(open.pin, "title"));
    json_set_string(page, "query", query);
    json_set_string(page, "board_title", json_get_string(open.board, "title"));
    json_set(page, "pin", json_object_get(open.pin));
    json_set(page, "answer", saved_answer_view(request, answer, address));
    return page_send(request, 200, "pin", page, error);
}

gboolean
page_pin_continue(Request *request, GError **error)
{
    g_auto(OpenPin) open = { 0 };
    if (!open_pin(request, &open, error))
        return FALSE;
    Question question = tile_first_turn(open.tile);
    return saved_answer_continue(request, &question, error);
}
