#include "fixture.h"

#include <sys/wait.h>

#include "unit.h"

Shm *
fixture_shm(guint cache_mb)
{
    g_autofree char *folder = unit_folder();
    g_autoptr(GError) error = NULL;
    Shm *shm = shm_attach(folder, cache_mb, &error);
    assert_no_error(error);
    shm_remove(shm);
    return shm;
}

CacheKey
fixture_key(const Shm *shm, guint number)
{
    char text[16];
    g_snprintf(text, sizeof text, "%u", number);
    return cache_key(shm, (const char *[]){ text }, 1);
}

void
fixture_kill(pid_t child)
{
    int status = 0;
    kill(child, SIGKILL);
    waitpid(child, &status, 0);
    ck_assert_msg(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL, "the child had ended already: %d",
                  status);
}
