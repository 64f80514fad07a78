#include "jobs/reports/content.h"

#include "boards/board.h"
#include "boards/tile.h"
#include "jobs/work.h"
#include "pipeline/failure.h"
#include "store/boards/pins.h"

typedef struct {
    const char *code;
    gboolean may_pass;
    const char *words;
} PinFailure;

static const PinFailure *
find_failure(const char *code)
{
    static const PinFailure failures[] = {
        { "forbidden", FALSE, "it needs data that the reader may not see, or that no longer exists" },
        { "not_found", FALSE, "its source is closed to the reader, or no longer exists" },
        { "sql_timeout", FALSE, "its query took too long" },
        { "source_error", TRUE, "the database could not be reached" },
        { "busy", TRUE, "the database was too busy" },
        { "store_error", TRUE, "Rowsay could not read its own state" },
        { "model_error", TRUE, "a model did not answer" },
        { "cancelled", TRUE, "Rowsay was stopped" },
        { NULL, FALSE, "its query no longer works" },
    };
    const PinFailure *failure = failures;
    while (failure->code != NULL && g_strcmp0(failure->code, code) != 0)
        failure++;
    return failure;
}

const char *
content_failure_words(const char *code)
{
    return find_failure(code)->words;
}

guint
content_failures(json_object *content, gboolean *may_pass)
{
    json_object *pins = json_get(content, "pins");
    guint count = 0;
    *may_pass = FALSE;
    for (gsize i = 0; i < json_length(pins); i++) {
        json_object *failure = json_get(json_at(pins, i), "failure");
        count += failure != NULL;
        *may_pass = *may_pass || find_failure(json_get_string(failure, "code"))->may_pass;
    }
    return count;
}

Question
content_asker(json_object *report, const Account *reader, Deadline deadline)
{
    return (Question){ .user = account_user(reader),
                       .time_zone = json_get_string(json_get(report, "choices"), "time_zone"),
                       .deadline = deadline_in_background(deadline, reader->name) };
}

static gboolean
check_board(Store *store, const char *id, User user, const char *refusal, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(json_object) board = board_get(store, user, id, &failure);
    if (error_is(failure, ERROR_NOT_FOUND))
        return fail_with(error, ERROR_FORBIDDEN, "%s", refusal);
    if (failure != NULL)
        g_propagate_error(error, g_steal_pointer(&failure));
    return board != NULL;
}

gboolean
content_check_standing(Services *services, json_object *report, GError **error)
{
    const char *name = json_get_string(report, "owner"), *board = json_get_string(report, "board_id");
    if (name == NULL && services->settings->server.auth != AUTH_NONE)
        return fail_with(error, ERROR_FORBIDDEN, "it was set up before users signed in, so it has no owner");
    g_autoptr(Account) owner = work_find_owner(services->store, name, error);
    return owner != NULL &&
           (board == NULL ||
            check_board(services->store, board, account_user(owner),
                        "its board has been deleted, or is no longer shared with the report's owner", error));
}

static gboolean
may_open_source(const Services *services, User reader, json_object *pin)
{
    return catalog_open(services->catalog, reader, json_get_string(pin, "source"), NULL) != NULL;
}

gboolean
content_check_reader(Services *services, json_object *report, User reader, GError **error)
{
    const char *board = json_get_string(report, "board_id");
    gboolean has_source = board == NULL && may_open_source(services, reader, json_get(report, "pin"));
    if (board != NULL) {
        g_autoptr(json_object) pins =
            check_board(services->store, board, reader, "the board is not shared with them", error)
                ? pins_of_board(services->store, board, error)
                : NULL;
        if (pins == NULL)
            return FALSE;
        if (json_length(pins) == 0)
            return fail_with(error, ERROR_FORBIDDEN, "the board is empty");
        for (gsize i = 0; i < json_length(pins); i++)
            has_source = has_source || may_open_source(services, reader, json_at(pins, i));
    }
    return has_source || fail_with(error, ERROR_FORBIDDEN, "%s", content_failure_words("not_found"));
}

Answer *
content_answer(Services *services, Question asker, json_object *pin, gboolean is_owner, GError **error)
{
    g_autoptr(json_object) copy = NULL;
    json_object_deep_copy(pin, &copy, NULL);
    g_autoptr(Tile) tile = tile_open(services, asker, copy, is_owner, NULL, error);
    if (tile == NULL)
        return NULL;
    Question question = *tile_question(tile);
    question.kind = REPORT_RUN_KIND;
    g_autoptr(Answer) answer = pipeline_ask(services, &question, error);
    if (answer != NULL && answer->status != ANSWER_ANSWERED)
        return fail_null(error, ERROR_CONFLICT, "its query gives no result");
    return g_steal_pointer(&answer);
}

json_object *
content_of_answer(json_object *answer, const GError *failure)
{
    json_object *content = json_object_new_object();
    json_object *pin = json_push_object(json_add_array(content, "pins"));
    json_set_string(pin, "title", json_get_string(answer, "question"));
    json_set(pin, "answer", answer);
    json_set(pin, "failure", answer == NULL ? failure_describe(failure) : NULL);
    return content;
}

json_object *
content_run(Services *services, json_object *report, const Addressee *addressee, Deadline deadline,
            GError **error)
{
    const Question asker = content_asker(report, addressee->reader, deadline);
    const char *board = json_get_string(report, "board_id");
    if (board != NULL)
        return board_open(services, asker, board, NULL, error);
    g_autoptr(GError) failure = NULL;
    g_autoptr(Answer) answer =
        content_answer(services, asker, json_get(report, "pin"), !addressee->is_other_user, &failure);
    return content_of_answer(answer != NULL ? answer_parse(answer) : NULL, failure);
}
