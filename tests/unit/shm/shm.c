#include <sys/stat.h>
#include <unistd.h>

#include "fixture.h"
#include "shm/breaker.h"
#include "shm/counters.h"
#include "shm/segment.h"
#include "unit.h"

#define NOBODY 65534

static Shm *
attach(const char *folder)
{
    g_autoptr(GError) error = NULL;
    Shm *shm = shm_attach(folder, 64, &error);
    assert_no_error(error);
    return shm;
}

static void
remove_state(const char *folder)
{
    g_autofree char *id = g_build_filename(folder, "memory-id", NULL);
    ck_assert(unlink(id) == 0 && rmdir(folder) == 0);
}

START_TEST(memory_belongs_to_one_life_of_a_folder)
{
    g_autofree char *folder = unit_folder();
    g_autofree char *other_spelling = g_strconcat(folder, "/./", NULL);
    g_autoptr(Shm) first = attach(folder);
    g_autoptr(Shm) second = attach(other_spelling);
    *shm_counter(first, "mark") = 7;
    ck_assert_int_eq(*shm_counter(second, "mark"), 7);

    remove_state(folder);
    g_autoptr(Shm) third = attach(folder);
    ck_assert_int_eq(*shm_counter(third, "mark"), 0);
    shm_remove(first);
    shm_remove(third);
}
END_TEST

START_TEST(new_memory_is_private_and_reserved)
{
    g_autoptr(Shm) shm = fixture_shm(64);
    struct stat status;
    ck_assert_int_eq(fstat(shm->fd, &status), 0);
    ck_assert_int_eq(status.st_mode & 0777, 0600);
    ck_assert_int_ge(status.st_blocks * 512, status.st_size);
}
END_TEST

START_TEST(memory_is_swept_only_when_unused_and_its_folder_is_gone)
{
    gboolean in_use = _i & 1, folder_stays = _i & 2;
    g_autofree char *folder = unit_folder();
    g_autoptr(Shm) shm = attach(folder);
    g_autofree char *path = g_build_filename("/dev/shm", shm->name, NULL);
    if (!in_use)
        g_clear_pointer(&shm, shm_detach);
    if (!folder_stays)
        remove_state(folder);
    shm_detach(fixture_shm(1));
    ck_assert_int_eq(unlink(path) == 0, in_use || folder_stays);
}
END_TEST

START_TEST(a_folder_that_cannot_be_used_is_named)
{
    g_autofree char *file = unit_file("state", "a file");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(shm_attach(file, 1, &error));
    assert_contains(error->message, file);
}
END_TEST

START_TEST(memory_that_others_may_write_is_refused)
{
    g_autofree char *folder = unit_folder();
    g_autoptr(Shm) shm = attach(folder);
    g_autoptr(GError) error = NULL;
    ck_assert_int_eq(fchmod(shm->fd, 0660), 0);
    Shm *refused = shm_attach(folder, 1, &error);
    shm_remove(shm);
    ck_assert_ptr_null(refused);
    assert_contains(error->message, shm->name);
}
END_TEST

START_TEST(files_left_by_root_name_their_owner)
{
    g_autofree char *folder = unit_folder();
    g_autoptr(Shm) shm = attach(folder);
    g_autoptr(GError) error = NULL;
    shm_remove(shm);
    g_autofree char *scratch = g_path_get_dirname(folder);
    ck_assert(chmod(scratch, 0711) == 0 && chmod(folder, 0777) == 0 && seteuid(NOBODY) == 0);
    Shm *denied = shm_attach(folder, 1, &error);
    ck_assert(seteuid(0) == 0 && denied == NULL);
    assert_contains(error->message, "memory-id: it belongs to user 0");
}
END_TEST

static void
add_up(G_GNUC_UNUSED const char *name, gint64 value, gpointer sum)
{
    *(gint64 *)sum += value;
}

START_TEST(thousands_of_counters_stay_apart_and_can_be_listed)
{
    g_autoptr(Shm) shm = fixture_shm(1);
    for (int i = 1; i <= 5000; i++) {
        g_autofree char *name = g_strdup_printf("long %0200d", i);
        ck_assert_int_eq(atomic_fetch_add(shm_counter(shm, name), i), 0);
    }
    *shm_counter(shm, "other") = 1;
    gint64 sum = 0;
    shm_counters_list(shm, "long ", add_up, &sum);
    ck_assert_int_eq(sum, 5000 * 5001 / 2);

    ck_assert(shm_at_most_every(shm, "chore", 3600));
    ck_assert(!shm_at_most_every(shm, "chore", 3600));
}
END_TEST

START_TEST(a_breaker_opens_probes_and_closes)
{
    g_autoptr(Shm) shm = fixture_shm(1);
    Breaker breaker = breaker_find(shm, "gate", 2, 3600);
    Breaker hasty = breaker_find(shm, "gate", 2, 0);
    breaker_fail(&breaker);
    breaker_succeed(&breaker);
    breaker_fail(&breaker);
    ck_assert(breaker_admit(&breaker) && breaker_state(&breaker) == BREAKER_CLOSED);
    breaker_fail(&breaker);
    ck_assert(!breaker_admit(&breaker) && breaker_state(&breaker) == BREAKER_OPEN);

    breaker_fail(&hasty);
    ck_assert_int_eq(breaker_state(&breaker), BREAKER_HALF_OPEN);
    ck_assert(breaker_admit(&breaker));
    ck_assert(!breaker_admit(&breaker));
    breaker_succeed(&breaker);
    ck_assert(breaker_admit(&breaker) && breaker_state(&breaker) == BREAKER_CLOSED);
}
END_TEST

UNIT_CASE(shm)
{
    tcase_add_test(tests, memory_belongs_to_one_life_of_a_folder);
    tcase_add_test(tests, new_memory_is_private_and_reserved);
    tcase_add_loop_test(tests, memory_is_swept_only_when_unused_and_its_folder_is_gone, 0, 4);
    tcase_add_test(tests, a_folder_that_cannot_be_used_is_named);
    tcase_add_test(tests, memory_that_others_may_write_is_refused);
    /* Only root can become another user. */
    if (geteuid() == 0)
        tcase_add_test(tests, files_left_by_root_name_their_owner);
    tcase_add_test(tests, thousands_of_counters_stay_apart_and_can_be_listed);
    tcase_add_test(tests, a_breaker_opens_probes_and_closes);
}
