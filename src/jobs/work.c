#include "jobs/work.h"

char *
work_step(const Work *work, const char *name, StepRun *run, GError **error)
{
    Store *store = work->services->store;
    GError *failure = NULL;
    g_autofree char *result = lease_recall_step(store, work->job, name, &failure);
    if (failure != NULL) {
        g_propagate_error(error, failure);
        return NULL;
    }
    if (result != NULL)
        return g_steal_pointer(&result);
    result = run(work, name, error);
    return result != NULL && lease_keep_step(store, work->job, name, result, error) ? g_steal_pointer(&result)
                                                                                    : NULL;
}

Account *
work_find_owner(Store *store, const char *name, GError **error)
{
    g_autoptr(Account) account = name != NULL ? account_find(store, name, error) : g_new0(Account, 1);
    if (account != NULL && account->removed)
        return fail_null(error, ERROR_FORBIDDEN, "the user %s has been removed", name);
    return g_steal_pointer(&account);
}

gboolean
work_may_recover(const GError *failure)
{
    return error_kind(failure)->status >= 500 || error_is(failure, ERROR_RATE_LIMITED) ||
           error_is(failure, ERROR_CANCELLED);
}
