#include "boards/board.h"

#include <linkhash.h>

#include "base/parallel.h"
#include "boards/filters.h"
#include "boards/pace.h"
#include "boards/tile.h"
#include "pipeline/failure.h"
#include "pipeline/rights/rights.h"
#include "store/boards/pins.h"

#define EARLY_SECONDS 0.2 /* an engine may give up a little ahead of the deadline */
#define CHECK_SECONDS 1.0
#define QUICK_MS 1000
#define PACE_KEPT_SECONDS (30 * 24 * 3600)
#define LARGE_TABLE_ROWS 1000000

typedef struct {
    Services *services;
    Question asker;
    gboolean is_owner;
    gboolean is_hurried;
    json_object *pins;
    json_object *filters;
    const GError *refusal; /* if set, no pin is run */
} BoardRun;

static gboolean
may_see_filter(Rights *rights, json_object *pins, const char *key, json_object *values)
{
    gboolean is_known = FALSE;
    for (gsize i = 0; i < json_length(pins); i++) {
        const char *source = json_get_string(json_at(pins, i), "source");
        const Column *column = filter_column(rights_registry(rights, source), key);
        for (gsize j = 0; column != NULL && table_hides_rows(column->table) && j < json_length(values); j++) {
            if (!rights_see_value(rights, source, json_object_get_string(json_at(values, j))))
                return FALSE;
        }
        is_known = is_known || column != NULL;
    }
    return is_known;
}

static gboolean
sees_all(const Services *services, User user, json_object *pins)
{
    /* The sources of the settings are not all: a pin may be of an upload. */
    for (gsize i = 0; i < json_length(pins); i++) {
        if (!catalog_shows_all(services->catalog, user, json_get_string(json_at(pins, i), "source")))
            return FALSE;
    }
    return catalog_shows_all(services->catalog, user, NULL);
}

/*
 * The owner's filters may name what is hidden from a reader. Such a one is taken out. If it had values, the
 * figures would not be those that the board is about, so that is an error.
 */
static gboolean
drop_hidden_filters(Services *services, Question asker, json_object *board, json_object *saved,
                    GError **error)
{
    json_object *where = json_get(saved, "where");
    if (json_object_object_length(where) == 0 || board_is_owned_by(board, asker.user))
        return TRUE;
    g_autoptr(json_object) pins = pins_of_board(services->store, json_get_string(board, "id"), error);
    if (pins != NULL && sees_all(services, asker.user, pins))
        return TRUE;
    g_autoptr(Rights) rights = rights_new(services, asker.user, asker.deadline);
    json_object *visible = json_object_new_object();
    gboolean has_all = TRUE;
    struct json_object_iter filter;
    json_object_object_foreachC (where, filter) {
        if (may_see_filter(rights, pins, filter.key, filter.val))
            json_set(visible, filter.key, json_object_get(filter.val));
        else
            has_all = has_all && json_length(filter.val) == 0;
    }
    json_set(saved, "where", visible);
    return pins != NULL &&
           (has_all || fail_with(error, ERROR_FORBIDDEN,
                                 "this board is saved with a filter on something that is hidden from you"));
}

/* TRUE in doubt, as while a source is out of reach. */
static gboolean
may_have_column(Rights *rights, Services *services, User user, json_object *pins, const char *key)
{
    for (gsize i = 0; i < json_length(pins); i++) {
        const char *source = json_get_string(json_at(pins, i), "source");
        const Registry *registry = rights_registry(rights, source);
        if (registry != NULL ? filter_column(registry, key) != NULL
                             : catalog_open(services->catalog, user, source, NULL) != NULL)
            return TRUE;
    }
    return json_length(pins) == 0;
}

/* A misspelt filter must not give the whole board's figures. */
static gboolean
check_columns(Services *services, Question asker, json_object *pins, json_object *where, GError **error)
{
    if (where == NULL)
        return TRUE;
    g_autoptr(Rights) rights =
        rights_new(services, asker.user, deadline_within(asker.deadline, CHECK_SECONDS));
    struct json_object_iter filter;
    json_object_object_foreachC (where, filter) {
        if (json_length(filter.val) > 0 && !may_have_column(rights, services, asker.user, pins, filter.key))
            return fail_with(
                error, ERROR_BAD_REQUEST,
                "cannot filter by %s: no source of this board has that column, or it is hidden from you",
                filter.key);
    }
    return TRUE;
}

/* Gives the filters even if it sets `*refusal`. */
static json_object *
choose_filters(Services *services, Question asker, json_object *board, const BoardOptions *options,
               GError **refusal)
{
    json_object *filters = filters_new();
    if (!options->ignores_saved_filters)
        filters_merge(filters, json_get(board, "filters"));
    json_object *chosen = json_get(options->filters, "where");
    struct json_object_iter filter;
    if (chosen != NULL) {
        json_object_object_foreachC (chosen, filter) {
            if (json_get(json_get(filters, "where"), filter.key) != NULL)
                json_add_array(json_get(filters, "where"), filter.key);
        }
    }
    drop_hidden_filters(services, asker, board, filters, refusal);
    filters_merge(filters, options->filters);
    return filters;
}

json_object *
board_filters(Services *services, Question asker, json_object *board, const BoardOptions *options,
              GError **error)
{
    GError *refusal = NULL;
    g_autoptr(json_object) filters = choose_filters(services, asker, board, options, &refusal);
    if (refusal == NULL)
        return g_steal_pointer(&filters);
    g_propagate_error(error, refusal);
    return NULL;
}

static gboolean
is_out_of_time(const BoardRun *run)
{
    return deadline_seconds_left(run->asker.deadline) < EARLY_SECONDS;
}

static gboolean
needs_more_time(const BoardRun *run, const GError *failure)
{
    return run->is_hurried && run->refusal == NULL && (is_out_of_time(run) || error_is(failure, ERROR_BUSY));
}

static Tile *
open_pin(const BoardRun *run, json_object *pin, GError **error)
{
    if (run->refusal != NULL || deadline_passed(run->asker.deadline)) {
        tile_leave_closed(pin, run->is_owner);
        if (run->refusal == NULL)
            return fail_null(error, ERROR_SQL_TIMEOUT, "the other pins of this board took all the time");
        g_propagate_error(error, g_error_copy(run->refusal));
        return NULL;
    }
    return tile_open(run->services, run->asker, pin, run->is_owner, run->filters, error);
}

static gboolean
may_be_slow(const Tile *tile, const Pace *pace)
{
    return !pace_was_quick(pace) && (pace_was_slow(pace) || tile_largest_table(tile) >= LARGE_TABLE_ROWS);
}

static void
run_pin(guint index, gpointer data)
{
    const BoardRun *run = data;
    json_object *pin = json_at(run->pins, index);
    /* A pin that stays closed loses its source. */
    g_autofree char *source = g_strdup(json_get_string(pin, "source"));
    gint64 began = g_get_monotonic_time();
    g_autoptr(GError) failure = NULL;
    g_autoptr(Tile) tile = open_pin(run, pin, &failure);
    Pace pace = pace_of(run->services, run->asker.user, source, json_get_string(pin, "id"),
                        json_get(pin, "filtered_by"));
    g_autoptr(Answer) answer = tile != NULL && !(run->is_hurried && may_be_slow(tile, &pace))
                                   ? pipeline_ask(run->services, tile_question(tile), &failure)
                                   : NULL;
    if (answer != NULL) {
        json_set(pin, "answer", answer_parse(answer));
    } else if (failure == NULL || needs_more_time(run, failure)) {
        json_set_bool(pin, "pending", TRUE);
        json_set(pin, "query", tile != NULL ? tile_query(tile) : NULL);
    } else {
        json_set(pin, "failure", failure_describe(failure));
    }

    if (failure != NULL && run->is_hurried && is_out_of_time(run))
        pace_note_slow(&pace, PACE_KEPT_SECONDS);
    else if (answer != NULL && elapsed_ms(began) < QUICK_MS)
        pace_note_quick(&pace, PACE_KEPT_SECONDS);
}

static json_object *
find_pins(Store *store, const char *board_id, const char *only_pin, GError **error)
{
    g_autoptr(json_object) pins = pins_of_board(store, board_id, error);
    for (gsize i = json_length(pins); i-- > 0;) {
        json_set_int(json_at(pins, i), "position", (gint64)i + 1);
        if (only_pin != NULL && !g_str_equal(only_pin, json_get_string(json_at(pins, i), "id")))
            json_object_array_del_idx(pins, i, 1);
    }
    if (pins != NULL && only_pin != NULL && json_length(pins) == 0)
        return fail_null(error, ERROR_NOT_FOUND, "this board has no pin with this id");
    return g_steal_pointer(&pins);
}

json_object *
board_open(Services *services, Question asker, const char *id, const BoardOptions *options, GError **error)
{
    options = options != NULL ? options : &(const BoardOptions){ 0 };
    g_autoptr(json_object) board = board_get(services->store, asker.user, id, error);
    json_object *pins = board != NULL ? find_pins(services->store, id, options->only_pin, error) : NULL;
    if (pins == NULL)
        return NULL;
    json_set(board, "pins", pins);
    if (options->only_pin == NULL &&
        !check_columns(services, asker, pins, json_get(options->filters, "where"), error))
        return NULL;

    g_autoptr(GError) refusal = NULL;
    json_object *filters =
        json_set(board, "filters", choose_filters(services, asker, board, options, &refusal));
    json_set_bool(board, "has_hidden_filter", error_is(refusal, ERROR_FORBIDDEN));
    gboolean is_hurried = options->patience > 0;
    asker.deadline = deadline_within(asker.deadline,
                                     is_hurried ? options->patience : services->settings->pipeline.timeout);
    BoardRun run = {
        services, asker, board_is_owned_by(board, asker.user), is_hurried, pins, filters, refusal
    };
    /* One board must not take all that a worker may do at once. */
    guint threads = CLAMP(services->max_slow / 2, 1, PARALLEL_THREADS);
    parallel_each_on(threads, (guint)json_length(pins), run_pin, &run);
    return g_steal_pointer(&board);
}
