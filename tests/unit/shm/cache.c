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

#define BUSY_KEYS 40
#define KEYS 6000 /* more than the cache has slots, so that slots pass from key to key */

/* A value starts with this, and the rest of it follows from this. */
typedef struct {
    guint32 number; /* of its key */
    guint32 length;
    guint32 salt;
} Stamp;

static char *
new_value(Stamp stamp)
{
    char *value = g_malloc(stamp.length);
    memset(value, (int)(stamp.salt % 251), stamp.length);
    memcpy(value + stamp.length - sizeof stamp, &stamp, sizeof stamp);
    return memcpy(value, &stamp, sizeof stamp);
}

static gboolean
is_absent_or_intact(Shm *shm, guint number)
{
    g_autoptr(GString) value = g_string_new(NULL);
    if (!cache_get(shm, fixture_key(shm, number), value))
        return TRUE;
    (*shm_counter(shm, "hits"))++;
    Stamp stamp = { 0 };
    memcpy(&stamp, value->str, MIN(value->len, sizeof stamp));
    if (stamp.number != number || stamp.length != value->len || value->len < 2 * sizeof stamp)
        return FALSE;
    g_autofree char *expected = new_value(stamp);
    return memcmp(value->str, expected, value->len) == 0;
}

static guint
pick_key(GRand *random)
{
    return g_rand_int_range(random, 0, g_rand_boolean(random) ? BUSY_KEYS : KEYS);
}

/* Long values wrap the ring, and short ones fill the index. */
static pid_t
start_writer(Shm *shm, guint32 seed, gint32 longest)
{
    pid_t parent = getpid();
    pid_t child = fork();
    if (child != 0)
        return child;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (_Atomic gint64 *writes = shm_counter(shm, "writes"); getppid() == parent; (*writes)++) {
        Stamp stamp = { pick_key(random) };
        stamp.length = g_rand_int_range(random, 2 * sizeof stamp, g_rand_boolean(random) ? longest : 100);
        stamp.salt = g_rand_int(random);
        g_autofree char *value = new_value(stamp);
        static const double lives[] = { LONG, LONG, LONG, LONG, 0.001, 0 };
        cache_put(shm, fixture_key(shm, stamp.number), value, stamp.length,
                  lives[stamp.salt % G_N_ELEMENTS(lives)]);
        if (!is_absent_or_intact(shm, pick_key(random)))
            (*shm_counter(shm, "torn"))++;
    }
    _exit(EXIT_FAILURE);
}

static guint32
number_from(const char *variable, guint32 otherwise)
{
    return g_getenv(variable) != NULL ? g_ascii_strtoull(g_getenv(variable), NULL, 10) : otherwise;
}

static const gint32 longest_values[] = { 200, 200000 };

/* The seed settles what is written. When a kill lands is up to the machine. */
START_TEST(killed_writers_leave_no_torn_value_and_no_lock)
{
    guint32 seed = number_from("ROWSAY_SEED", 1);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(Shm) shm = fixture_shm(1);
    _Atomic gint64 *writes = shm_counter(shm, "writes");
    pid_t writers[3];
    for (gsize i = 0; i < G_N_ELEMENTS(writers); i++)
        writers[i] = start_writer(shm, g_rand_int(random), longest_values[_i]);

    for (guint round = 0; round < number_from("ROWSAY_CASES", 60); round++) {
        for (gint64 enough = *writes + g_rand_int_range(random, 1, 200); *writes < enough;)
            g_usleep(200);
        pid_t *victim = &writers[g_rand_int_range(random, 0, G_N_ELEMENTS(writers))];
        fixture_kill(*victim);
        for (guint number = 0; number < BUSY_KEYS; number++)
            *shm_counter(shm, "torn") += !is_absent_or_intact(shm, number);
        ck_assert_msg(*shm_counter(shm, "torn") == 0, "ROWSAY_SEED=%u: a torn value by kill %u", seed, round);
        *victim = start_writer(shm, g_rand_int(random), longest_values[_i]);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(writers); i++)
        fixture_kill(writers[i]);
    ck_assert_msg(*shm_counter(shm, "hits") > 0, "ROWSAY_SEED=%u: nothing was ever found", seed);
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
    unit_add_table(tests, killed_writers_leave_no_torn_value_and_no_lock, longest_values);
}
