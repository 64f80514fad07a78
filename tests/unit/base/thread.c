#include "base/thread.h"

#include "unit.h"

static pthread_key_t key;

/* As a library's clean-up does, this runs after the thread's function has returned. */
static void
clean_up(void *count)
{
    g_usleep(10000);
    (*(guint *)count)++;
}

static void *
keep_state(void *count)
{
    pthread_setspecific(key, count);
    return NULL;
}

START_TEST(every_thread_is_gone_after_the_join)
{
    pthread_key_create(&key, clean_up);
    Thread thread = { 0 };
    guint cleaned = 0;
    for (guint i = 0; i < 3; i++)
        ck_assert_int_eq(thread_start(&thread, keep_state, &cleaned), 0);
    thread_join(&thread);
    thread_join(&thread);
    ck_assert_uint_eq(cleaned, 3);
}
END_TEST

UNIT_CASE(thread)
{
    tcase_add_test(tests, every_thread_is_gone_after_the_join);
}
