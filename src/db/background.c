#include "db/background.h"

#define USER_DIGEST_CHARS 16

/* A semaphore's name becomes a file name, so the user's name, which may be long or private, is hashed. */
static char *
semaphore_name(const SourceSettings *source, const char *kind, const char *user)
{
    g_autofree char *folded = g_ascii_strdown(user, -1);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, folded, -1);
    return g_strdup_printf("%s.%s.%.*s", source->head.name, kind, USER_DIGEST_CHARS, digest);
}

static gboolean
join_line(BackgroundTurn *turn, const char *state_folder, const SourceSettings *source, guint max_in_line,
          Deadline deadline, GError **error)
{
    g_autofree char *name = semaphore_name(source, "line", deadline.background_user);
    g_autoptr(GError) failure = NULL;
    turn->in_line =
        semaphore_acquire(state_folder, name, max_in_line, deadline_within(deadline, 0), &failure);
    if (error_is(failure, ERROR_BUSY))
        return fail_with(error, ERROR_BUSY,
                         "you have %u exports from source \"%s\" under way: let some of them finish first",
                         max_in_line, source->head.name);
    if (failure != NULL)
        g_propagate_error(error, g_steal_pointer(&failure));
    return turn->in_line != NULL;
}

gboolean
background_await_turn(BackgroundTurn *turn, const char *state_folder, const SourceSettings *source,
                      guint max_in_line, Deadline deadline, GError **error)
{
    guint for_all = (source->connections + 1) / 2;
    guint for_one = MAX(for_all / 2, 1);
    if (max_in_line > 0 && !join_line(turn, state_folder, source, max_in_line, deadline, error))
        return FALSE;

    /*
     * Take the user's own permit first, so that their backlog does not queue ahead of other users for the
     * shared one.
     */
    Deadline patience = deadline_within(deadline, deadline_seconds_left(deadline) / 2);
    g_autofree char *own = semaphore_name(source, "user", deadline.background_user);
    g_autofree char *shared = g_strconcat(source->head.name, ".background", NULL);
    g_autoptr(GError) failure = NULL;
    turn->of_user = semaphore_acquire(state_folder, own, for_one, patience, &failure);
    if (turn->of_user != NULL)
        turn->of_source = semaphore_acquire(state_folder, shared, for_all, patience, &failure);
    if (error_is(failure, ERROR_BUSY))
        return fail_with(
            error, ERROR_BUSY,
            "exports and jobs may use %u of the connections to source \"%s\", and one user's %u, "
            "and those stayed busy: try again, or raise its connections from %u",
            for_all, source->head.name, for_one, source->connections);
    if (failure != NULL)
        g_propagate_error(error, g_steal_pointer(&failure));
    return turn->of_source != NULL;
}

void
background_turn_clear(BackgroundTurn *turn)
{
    g_clear_pointer(&turn->of_source, permit_release);
    g_clear_pointer(&turn->of_user, permit_release);
    g_clear_pointer(&turn->in_line, permit_release);
}
