#include "web/export/find.h"

#include "store/conversations.h"

/* A run's record expires and a turn does not; but not every answer is a turn. */
RunRecord *
answer_find(const Request *request, const char *id, GError **error)
{
    Store *store = request->services->store;
    g_autoptr(GError) failure = NULL;
    g_autoptr(json_object) turn = conversation_get_turn(store, request->user.name, id, &failure);
    if (turn != NULL)
        return run_record_copy(&(RunRecord){ .source = json_get_string(turn, "source"),
                                             .question = json_get_string(turn, "question"),
                                             .sql = json_get_string(turn, "sql"),
                                             .status = json_get_string(turn, "status") });
    if (error_is(failure, ERROR_NOT_FOUND)) {
        g_clear_error(&failure);
        g_autoptr(RunRecord) record = runs_find(store, id, &failure);
        if (record != NULL && g_strcmp0(record->owner, request->user.name) == 0)
            return g_steal_pointer(&record);
    }
    if (failure == NULL || error_is(failure, ERROR_NOT_FOUND))
        return fail_null(error, ERROR_NOT_FOUND, "you have no such answer, or it has expired: ask again");
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
}
