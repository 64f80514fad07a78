/* The routes that add, list, change and delete pins. */
#include "store/boards/pins.h"

#include "boards/tile.h"
#include "present/views.h"
#include "store/chat/conversations.h"
#include "web/answer/earlier.h"
#include "web/ask/question.h"
#include "web/boards/handlers.h"
#include "web/boards/input.h"
#include "web/fields.h"
#include "web/reply.h"

#define AUTOMATIC "auto"
#define UNSET (-1)

/* Each of these three leaves the value as the store takes it, where "" stands for none. */
static gboolean
check_view(const char **view, GError **error)
{
    if (*view == NULL)
        return TRUE;
    int named = view_named(*view);
    if (named == VIEW_BEST && !g_str_equal(*view, AUTOMATIC))
        return fail_with(error, ERROR_BAD_REQUEST,
                         "\"view\" must be auto, table, pivot or a kind of chart, such as bar");
    *view = named != VIEW_BEST ? view_name(named) : "";
    return TRUE;
}

static gboolean
check_size(const char **size, GError **error)
{
    if (*size == NULL)
        return TRUE;
    int named = text_choice(*size, tile_sizes);
    if (named < 0 && !g_str_equal(*size, AUTOMATIC))
        return fail_with(error, ERROR_BAD_REQUEST,
                         "\"size\" must be auto, quarter, third, half, two-thirds or full");
    *size = named >= 0 ? tile_sizes[named] : "";
    return TRUE;
}

static char *
tidy_title(const char *typed, GError **error)
{
    g_autofree char *title = text_squeeze(typed);
    if (g_utf8_strlen(title, -1) > QUESTION_MAX_CHARS)
        return fail_null(error, ERROR_BAD_REQUEST, "a \"title\" may have %d characters", QUESTION_MAX_CHARS);
    return g_steal_pointer(&title);
}

/* If `new_board` is a title, it makes that board too: both or neither. */
static json_object *
add_pin(const Request *request, const RunRecord *answer, const char *new_board, PinChange change,
        GError **error)
{
    Store *store = request->services->store;
    g_autofree char *title = new_board != NULL ? board_title_read(new_board, error) : NULL;
    g_autoptr(StoreTransaction) transaction =
        new_board == NULL || title != NULL ? store_begin(store, error) : NULL;
    if (transaction == NULL)
        return NULL;
    g_autoptr(json_object) board =
        title != NULL ? board_add(store, request->user.name, &(BoardChange){ title }, error) : NULL;
    if (title != NULL && board == NULL)
        return NULL;
    change.board_id = board != NULL ? json_get_string(board, "id") : change.board_id;
    const SavedQuery query = { answer->source,    answer->question, answer->sql,
                               answer->footprint, answer->meaning,  answer->standing };
    g_autoptr(json_object) pin = pin_add(store, request->user, &query, &change, error);
    return pin != NULL && store_commit(transaction, error) ? g_steal_pointer(&pin) : NULL;
}

static json_object *
pin_posted_answer(Request *request, GError **error)
{
    const char *answer_id = NULL;
    const char *title = NULL;
    const char *new_board = NULL;
    gboolean keeps_period = UNSET;
    PinChange change = { 0 };
    const Field fields[] = {
        { "answer_id", .text = &answer_id, .required = TRUE },
        { "board_id", .text = &change.board_id },
        { "new_board", .text = &new_board },
        { "title", .text = &title },
        { "view", .text = &change.view },
        { "size", .text = &change.size },
        { "keeps_period", .flag = &keeps_period },
        { NULL },
    };
    if (!fields_read(request, fields, error) || !check_view(&change.view, error) ||
        !check_size(&change.size, error))
        return NULL;
    g_autoptr(RunRecord) answer = answers_find_to_save(request, answer_id, title, error);
    if (answer == NULL)
        return NULL;
    Store *store = request->services->store;
    g_autoptr(json_object) turn = conversation_get_turn(store, request->user.name, answer_id, NULL);
    change.view = change.view != NULL ? change.view : json_get_string(turn, "view");
    change.title = title != NULL ? answer->question : NULL;
    change.keeps_period = keeps_period != UNSET ? &keeps_period : NULL;
    /* A "why" keeps its own words beside its title, or it would not be analysed again. */
    g_autoptr(RunRecord) untitled = title != NULL && !answers_ask_why(request, title)
                                        ? answers_find_to_save(request, answer_id, NULL, NULL)
                                        : NULL;
    gboolean is_why = untitled != NULL && answers_ask_why(request, untitled->question);
    return tile_show_own(NULL, add_pin(request, is_why ? untitled : answer, new_board, change, error));
}

static json_object *
change_named_pin(Request *request, GError **error)
{
    gboolean keeps_period = UNSET;
    PinChange change = { 0 };
    const Field fields[] = {
        { "board_id", .text = &change.board_id },
        { "title", .text = &change.title },
        { "view", .text = &change.view },
        { "size", .text = &change.size },
        { "position", .position = &change.position },
        { "keeps_period", .flag = &keeps_period },
        { NULL },
    };
    if (!fields_read(request, fields, error) || !check_view(&change.view, error) ||
        !check_size(&change.size, error))
        return NULL;
    /* An empty title, which fields_read() passes over, brings the question back. */
    const char *typed = json_get_string(request->fields, "title");
    g_autofree char *title = typed != NULL ? tidy_title(typed, error) : NULL;
    if (typed != NULL && title == NULL)
        return NULL;
    change.title = title;
    change.keeps_period = keeps_period != UNSET ? &keeps_period : NULL;
    return pin_change(request->services->store, request->user, request->argument, &change, error);
}

gboolean
api_pin_add(Request *request, GError **error)
{
    return reply_result(request, 201, pin_posted_answer(request, error));
}

gboolean
api_pins(Request *request, GError **error)
{
    json_object *pins = pins_list(request->services->store, request->user.name, error);
    g_autoptr(Rights) rights = answers_rights(request);
    for (gsize i = 0; i < json_length(pins); i++)
        tile_show_own(rights, json_at(pins, i));
    return reply_list(request, "pins", pins);
}

gboolean
api_pin(Request *request, GError **error)
{
    g_autoptr(json_object) pin =
        pin_get(request->services->store, request->user.name, request->argument, error);
    g_autoptr(Answer) answer =
        pin != NULL ? tile_ask(request->services, question_of(request), pin, TRUE, NULL, error) : NULL;
    if (answer == NULL)
        return FALSE;
    json_object_object_del(pin, "own_period");
    json_object_object_del(pin, "filtered_by");
    json_object_object_del(pin, "not_filtered");
    json_set(pin, "answer", json_new_raw(g_strdup(answer->json->str)));
    reply_json(request, 200, pin);
    return TRUE;
}

gboolean
api_pin_change(Request *request, GError **error)
{
    g_autoptr(Rights) rights = answers_rights(request);
    return reply_result(request, 200, tile_show_own(rights, change_named_pin(request, error)));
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
page_pin_add(Request *request, GError **error)
{
    g_autoptr(json_object) pin = pin_posted_answer(request, error);
    if (pin != NULL)
        board_redirect(request, json_get_string(pin, "board_id"), json_get_string(pin, "id"));
    return pin != NULL;
}

gboolean
page_pin_change(Request *request, GError **error)
{
    g_autoptr(json_object) before =
        pin_get(request->services->store, request->user.name, request->argument, error);
    g_autoptr(json_object) pin = before != NULL ? change_named_pin(request, error) : NULL;
    /* Even if it has moved to another board, whose filters would be others. */
    if (pin != NULL)
        board_redirect(request, json_get_string(before, "board_id"), json_get_string(pin, "id"));
    return pin != NULL;
}

gboolean
page_pin_delete(Request *request, GError **error)
{
    Store *store = request->services->store;
    g_autoptr(json_object) pin = pin_get(store, request->user.name, request->argument, error);
    if (pin == NULL || !pin_delete(store, request->user.name, request->argument, error))
        return FALSE;
    board_redirect(request, json_get_string(pin, "board_id"), NULL);
    return TRUE;
}
