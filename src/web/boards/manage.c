/* The page that lists boards, and the forms that make, change and delete one. */
#include "web/boards/handlers.h"
#include "web/boards/input.h"
#include "web/page.h"
#include "web/reply.h"

#define QUERY_MAX_BYTES 2500 /* with more, reply_redirect() would lead to the home page */

json_object *
own_boards(const Request *request)
{
    json_object *boards = boards_list(request->services->store, request->user, NULL);
    for (gsize i = json_length(boards); i-- > 0;) {
        if (!board_is_owned_by(json_at(boards, i), request->user))
            json_object_array_del_idx(boards, i, 1);
    }
    return boards;
}

gboolean
page_boards(Request *request, GError **error)
{
    g_autoptr(json_object) boards = boards_list(request->services->store, request->user, error);
    if (boards == NULL)
        return FALSE;
    g_autoptr(json_object) page = page_new(request, "board", "Boards");
    json_object *own = json_add_array(page, "own");
    json_object *shared = json_add_array(page, "shared");
    for (gsize i = 0; i < json_length(boards); i++) {
        json_object *board = json_at(boards, i);
        json_object_array_add(board_is_owned_by(board, request->user) ? own : shared, json_object_get(board));
    }
    json_set_int(page, "title_max_chars", BOARD_TITLE_MAX_CHARS);
    return page_send(request, 200, "boards", page, error);
}

/* Takes `board`, and fails for NULL. */
static gboolean
redirect_to(Request *request, json_object *board)
{
    g_autoptr(json_object) taken = board;
    if (taken != NULL)
        board_redirect(request, json_get_string(taken, "id"), NULL);
    return taken != NULL;
}

gboolean
page_board_add(Request *request, GError **error)
{
    BoardChange board;
    return board_change_read(request, TRUE, &board, error) &&
           redirect_to(request, board_add(request->services->store, request->user.name, &board, error));
}

gboolean
page_board_change(Request *request, GError **error)
{
    BoardChange change;
    return board_change_read(request, FALSE, &change, error) &&
           redirect_to(request, board_change(request->services->store, request->user, request->argument,
                                             &change, error));
}

gboolean
page_board_delete(Request *request, GError **error)
{
    if (!board_delete(request->services->store, request->user, request->privilege == USER_ADMIN,
                      request->argument, error))
        return FALSE;
    reply_redirect(request, "/boards");
    return TRUE;
}

void
board_redirect(Request *request, const char *board_id, const char *pin_id)
{
    const char *query = request_variable(request, "QUERY_STRING");
    query = strlen(query) <= QUERY_MAX_BYTES ? query : "";
    reply_redirect(request, "/boards/%s%s%s%s%s", board_id, *query != '\0' ? "?" : "", query,
                   pin_id != NULL ? "#pin-" : "", pin_id != NULL ? pin_id : "");
}
