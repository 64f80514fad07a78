#include <sys/socket.h>
#include <unistd.h>

#include "base/deadline.h"
#include "unit.h"

START_TEST(a_client_that_leaves_ends_a_wait)
{
    int ends[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    Deadline deadline = { .at = G_MAXINT64, .client_fd = ends[0] };
    ck_assert(!deadline_cancelled(deadline));
    close(ends[1]);
    ck_assert(deadline_cancelled(deadline));
    ck_assert_int_eq(deadline_sleep(deadline, 1000), WAIT_CANCELLED);
}
END_TEST

START_TEST(a_sleep_says_whether_it_outlasted_the_deadline)
{
    ck_assert_int_eq(deadline_sleep(DEADLINE_NONE, 0.001), WAIT_READY);
    ck_assert_int_eq(deadline_sleep(deadline_within(DEADLINE_NONE, 0.001), 1000), WAIT_TIMED_OUT);
}
END_TEST

START_TEST(backoff_doubles_up_to_its_cap)
{
    ck_assert_double_eq_tol(backoff_seconds(1, 1, 8), 0.875, 0.126);
    ck_assert_double_eq_tol(backoff_seconds(3, 1, 8), 3.5, 0.501);
    ck_assert_double_eq_tol(backoff_seconds(99, 1, 8), 7, 1.001);
}
END_TEST

UNIT_CASE(deadline)
{
    tcase_add_test(tests, a_client_that_leaves_ends_a_wait);
    tcase_add_test(tests, a_sleep_says_whether_it_outlasted_the_deadline);
    tcase_add_test(tests, backoff_doubles_up_to_its_cap);
}
