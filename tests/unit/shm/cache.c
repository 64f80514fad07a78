#include <unistd.h>

#include "fixture.h"
#include "shm/counters.h"
#include "unit.h"

#define LONG 3600

static gboolean
holds(Shm *shm, guint number, const char *expected)
{
    g_autoptr(GString) value = g_string_new(NULL);
    return cache_get(shm, fixture_key(shm, number), value) && strcmp(value->str, expected) == 0;
}

static void
put(Shm *shm, guint number, const char *value, double seconds)
{
    cache_put(shm, fixture_key(shm, number), value, strlen(value), seconds);
}

START_TEST(keys_tell_boundaries_and_null_apart)
{
    static const char *const lists[][2] = {
        { "ab", "c" }, { "a", "bc" }, { "abc", "" }, { "abc", NULL }, { NULL, "abc" }
    };
    g_autoptr(Shm) shm = fixture_shm(1);
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (gsize j = 0; j < G_N_ELEMENTS(lists); j++) {
            CacheKey a = cache_key(shm, lists[i], 2), b = cache_key(shm, lists[j], 2);
            ck_assert_int_eq(memcmp(&a, &b, sizeof a) == 0, i == j);
        }
    }
}
END_TEST

START_TEST(a_value_is_replaced_dropped_and_expired)
{
    g_autoptr(Shm) shm = fixture_shm(1);
    ck_assert(!holds(shm, 1, ""));
    put(shm, 1, "first", LONG);
    put(shm, 1, "", LONG);
    ck_assert(holds(shm, 1, ""));
    cache_drop(shm, fixture_key(shm, 1));
    ck_assert(!holds(shm, 1, ""));

    put(shm, 2, "brief", 0.001);
    g_usleep(2000);
    ck_assert(!holds(shm, 2, "brief"));
}
END_TEST

START_TEST(a_value_that_is_not_kept_leaves_no_older_one)
{
    g_autoptr(Shm) shm = fixture_shm(64);
    g_autofree char *huge = g_strnfill(cache_max_length(shm) + 1, 'x');
    put(shm, 1, "old", LONG);
    put(shm, 1, huge, LONG);
    put(shm, 2, "old", LONG);
    put(shm, 2, "new", 0);
    ck_assert(!holds(shm, 1, "old") && !holds(shm, 1, huge) && !holds(shm, 2, "old") &&
              !holds(shm, 2, "new"));

    put(shm, 3, huge + 1, LONG);
    ck_assert(holds(shm, 3, huge + 1));
    ck_assert_uint_ge(cache_max_length(shm), 4 << 20);
}
END_TEST

START_TEST(what_is_in_use_outlives_what_is_not)
{
    g_autoptr(Shm) shm = fixture_shm(1);
    g_autofree char *filler = g_strnfill(5000, 'x');
    put(shm, 0, "used", LONG);
    for (guint i = 1; i <= 1000; i++) {
        put(shm, i, filler, LONG);
        ck_assert(i % 20 != 0 || holds(shm, 0, "used"));
    }
    ck_assert(!holds(shm, 1, filler));
    for (guint i = 950; i <= 1000; i++)
        ck_assert(holds(shm, i, filler));
}
END_TEST

#define KEYS 40

/* A value is one byte repeated, which follows from its key and its length. */
static char
filling(guint number, gsize length)
{
    return (char)(number + length % 199);
}

static gboolean
is_absent_or_intact(Shm *shm, guint number)
{
    g_autoptr(GString) value = g_string_new(NULL);
    return !cache_get(shm, fixture_key(shm, number), value) ||
           (value->str[0] == filling(number, value->len) &&
            memcmp(value->str, value->str + 1, value->len - 1) == 0);
}

static pid_t
start_writer(Shm *shm, guint seed)
{
    pid_t child = fork();
    if (child != 0)
        return child;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    _Atomic gint64 *writes = shm_counter(shm, "writes");
    for (;; (*writes)++) {
        guint number = g_rand_int_range(random, 0, KEYS);
        gsize length = g_rand_int_range(random, 100, g_rand_boolean(random) ? 200000 : 2000);
        g_autofree char *value = g_strnfill(length, filling(number, length));
        cache_put(shm, fixture_key(shm, number), value, length, LONG);
        if (!is_absent_or_intact(shm, g_rand_int_range(random, 0, KEYS)))
            _exit(EXIT_FAILURE);
    }
}

START_TEST(killed_writers_leave_no_torn_value_and_no_lock)
{
    g_autoptr(Shm) shm = fixture_shm(1);
    _Atomic gint64 *writes = shm_counter(shm, "writes");
    pid_t writers[] = { start_writer(shm, 1001), start_writer(shm, 1002), start_writer(shm, 1003) };
    for (guint round = 0; round < 60; round++) {
        for (gint64 enough = *writes + 20; *writes < enough;)
            g_usleep(200);
        pid_t *victim = &writers[round % G_N_ELEMENTS(writers)];
        fixture_kill(*victim);
        for (guint number = 0; number < KEYS; number++)
            ck_assert_msg(is_absent_or_intact(shm, number), "round %u, key %u", round, number);
        *victim = start_writer(shm, round);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(writers); i++)
        fixture_kill(writers[i]);
    put(shm, KEYS, "still works", LONG);
    ck_assert(holds(shm, KEYS, "still works"));
}
END_TEST

UNIT_CASE(cache)
{
    tcase_add_test(tests, keys_tell_boundaries_and_null_apart);
    tcase_add_test(tests, a_value_is_replaced_dropped_and_expired);
    tcase_add_test(tests, a_value_that_is_not_kept_leaves_no_older_one);
    tcase_add_test(tests, what_is_in_use_outlives_what_is_not);
    tcase_add_test(tests, killed_writers_leave_no_torn_value_and_no_lock);
}
