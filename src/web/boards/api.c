/* The API's routes for boards. */
#include "web/ask/question.h"
#include "web/boards/handlers.h"
#include "web/boards/input.h"
#include "web/reply.h"

gboolean
api_board_add(Request *request, GError **error)
{
    BoardChange board;
    return board_change_read(request, TRUE, &board, error) &&
           reply_result(request, 201, board_add(request->services->store, request->user.name, &board, error));
}

gboolean
api_boards(Request *request, GError **error)
{
    g_autofree char *named = request_query(request, "user");
    User user = named != NULL && request->privilege == USER_ADMIN ? (User){ named } : request->user;
    return reply_list(request, "boards", boards_list(request->services->store, user, error));
}

gboolean
api_board(Request *request, GError **error)
{
    g_auto(BoardOptions) options;
    return board_options_read(request, &options, error) &&
           reply_result(
               request, 200,
               board_open(request->services, question_of(request), request->argument, &options, error));
}

gboolean
api_board_change(Request *request, GError **error)
{
    BoardChange change;
    return board_change_read(request, FALSE, &change, error) &&
           reply_result(
               request, 200,
               board_change(request->services->store, request->user, request->argument, &change, error));
}

gboolean
api_board_delete(Request *request, GError **error)
{
    if (!board_delete(request->services->store, request->user, request->privilege == USER_ADMIN,
                      request->argument, error))
        return FALSE;
    reply_no_content(request);
    return TRUE;
}
