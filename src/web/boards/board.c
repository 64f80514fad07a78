/* A board's page: its filters and its grid of tiles. */
#include "boards/board.h"

#include "base/zone.h"
#include "boards/filters.h"
#include "english/words.h"
#include "present/views.h"
#include "web/answer/answer.h"
#include "web/answer/highlight.h"
#include "web/ask/question.h"
#include "web/boards/filter_bar.h"
#include "web/boards/handlers.h"
#include "web/boards/input.h"
#include "web/page.h"

/* After this the page goes out, and the tiles that are not done are fetched one by one. */
#define PATIENCE_SECONDS 3.0
#define WIDE_TABLE_COLUMNS 5

/* An earlier value, or a change from it, is shown under its figure. */
static guint
count_figures(json_object *measures)
{
    guint count = 0;
    for (gsize i = 0; i < json_length(measures); i++) {
        const char *op = json_get_string(json_at(measures, i), "op");
        count += op == NULL || !words_have("earlier|change|growth", op);
    }
    return count;
}

/* It goes by the query where it can, so that a filter which leaves one row, or none, moves no tile. */
static const char *
natural_size(json_object *pin, json_object *view)
{
    json_object *answer = json_get(pin, "answer");
    json_object *query = json_get(answer != NULL ? answer : pin, "query");
    json_object *chart = json_get(view, "chart");
    guint figures = count_figures(json_get(query, "measures"));
    gboolean has_groups = json_length(json_get(query, "dimensions")) > 0 && json_get_int(query, "limit") != 1;
    if (!has_groups && g_strcmp0(json_get_string(chart, "kind"), view_name(CHART_NUMBER)) == 0)
        return json_length(json_get(chart, "numbers")) > 1 ? "half" : "quarter";
    if (!has_groups && figures == 1 && chart == NULL &&
        view_named(json_get_string(pin, "view")) != VIEW_TABLE)
        return "quarter";
    gboolean is_pivot =
        json_get(view, "pivot") != NULL || view_named(json_get_string(pin, "view")) == VIEW_PIVOT;
    gboolean is_wide = chart == NULL && json_length(json_get(answer, "columns")) >= WIDE_TABLE_COLUMNS;
    return is_pivot || is_wide ? "full" : "half";
}

static void
add_views(json_object *tile, json_object *answer)
{
    int views[VIEWS] = { VIEW_TABLE };
    guint count = answer != NULL ? views_fitting(answer, views) : 1;
    /* The saved one stays on offer even if today's rows do not suit it. */
    int saved = view_named(json_get_string(tile, "view"));
    for (guint i = 0; i < count; i++)
        saved = views[i] == saved ? VIEW_BEST : saved;
    if (saved != VIEW_BEST)
        views[count++] = saved;
    json_object *choices = json_add_array(tile, "views");
    for (guint i = 0; i < count; i++) {
        json_object *choice = json_push_object(choices);
        json_set_string(choice, "name", view_name(views[i]));
        json_set_string(choice, "label", view_label(views[i]));
    }
}

/* Replaces the pin's answer, which has users' text for keys, with what the template needs of it. */
static void
prepare_tile(const Request *request, json_object *pin)
{
    const Dialect *dialect = highlight_dialect(request->services->catalog, json_get_string(pin, "source"));
    json_object *answer = json_get(pin, "answer");
    json_object *view = answer != NULL ? answer_view_from(answer, dialect, &VIEW_OPTIONS_FIRST) : NULL;
    const char *size = json_get_string(pin, "size");
    json_set_string(pin, "width", size != NULL ? size : natural_size(pin, view));
    add_views(pin, answer);
    json_set(pin, "answer", view);
    json_object_object_del(pin, "query");
}

/* On paper, nothing else says how old the figures are. */
static void
set_time(const Request *request, json_object *page)
{
    const char *name = question_of(request).time_zone;
    g_autoptr(GTimeZone) zone =
        name != NULL ? zone_find(name, NULL) : g_time_zone_ref(request->services->settings->server.zone);
    g_autoptr(GDateTime) now = g_date_time_new_now(zone);
    g_autofree char *text = g_date_time_format(now, "%-d %b %Y, %H:%M %Z");
    json_set_string(page, "time", text);
}

static gboolean
differs_from_saved(const Request *request, json_object *board)
{
    g_autoptr(json_object) stored =
        board_get(request->services->store, request->user, json_get_string(board, "id"), NULL);
    g_autoptr(json_object) saved = stored != NULL ? board_filters(request->services, question_of(request),
                                                                  stored, &(BoardOptions){ 0 }, NULL)
                                                  : NULL;
    return saved != NULL && !json_object_equal(saved, json_get(board, "filters"));
}

static gboolean
send_board(Request *request, json_object *board, const GError *problem, GError **error)
{
    gboolean is_owner = board_is_owned_by(board, request->user);
    g_autoptr(json_object) page = page_new(request, "board", json_get_string(board, "title"));
    g_autofree char *query = filters_in_query(json_get(board, "filters"));
    /* The script takes one tile of the page, and needs no controls. */
    if (*request_variable(request, "HTTP_X_ROWSAY_PART") == '\0') {
        json_set(page, "bar", filter_bar_view(request, board));
        json_set_bool(page, "is_changed", differs_from_saved(request, board));
    }
    json_set_string(page, "query", query);
    json_set_bool(page, "is_owner", is_owner);
    json_set_int(page, "title_max_chars", BOARD_TITLE_MAX_CHARS);
    json_set(page, "boards", is_owner ? own_boards(request) : NULL);
    set_time(request, page);
    for (gsize i = 0; i < json_length(json_get(board, "pins")); i++)
        prepare_tile(request, json_at(json_get(board, "pins"), i));
    json_object_object_del(board, "filters");
    json_set(page, "board", json_object_get(board));
    return page_send(request, page_set_problem(page, "problem", problem), "board", page, error);
}

/* A period that cannot be read is shown in its box, with no figures. Any other fault is an error. */
static gboolean
send_problem(Request *request, const char *id, BoardOptions *options, const GError *problem, GError **error)
{
    g_autoptr(json_object) typed = json_object_get(json_get(options->filters, "period"));
    json_set(options->filters, "period", NULL);
    if (typed == NULL || !filters_check(options->filters, &request->services->settings->server, NULL)) {
        g_propagate_error(error, g_error_copy(problem));
        return FALSE;
    }
    json_set(options->filters, "period", json_object_get(typed));
    g_autoptr(json_object) board = board_get(request->services->store, request->user, id, error);
    if (board == NULL)
        return FALSE;
    json_set(board, "filters", json_object_get(options->filters));
    return send_board(request, board, problem, error);
}

static gboolean
show_board(Request *request, const char *id, GError **error)
{
    g_auto(BoardOptions) options;
    g_autoptr(GError) problem = NULL;
    if (!board_options_read(request, &options, &problem))
        return send_problem(request, id, &options, problem, error);
    gboolean waits = options.only_pin != NULL || request_query_number(request, "wait", 0) > 0;
    options.patience = waits ? 0 : PATIENCE_SECONDS;
    g_autoptr(json_object) board = board_open(request->services, question_of(request), id, &options, error);
    return board != NULL && send_board(request, board, NULL, error);
}

gboolean
page_board(Request *request, GError **error)
{
    return show_board(request, request->argument, error);
}

gboolean
page_default_board(Request *request, GError **error)
{
    g_autofree char *id = board_default_id(request->services->store, request->user.name, error);
    return id != NULL && show_board(request, id, error);
}
