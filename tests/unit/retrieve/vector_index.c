#include "search/vector_index.h"

#include <unistd.h>

#include "unit.h"

static const float north[] = { 0, 1, 0 };
static const float slant[] = { 0.6F, -0.8F, 0 };

static char *
write_index(void)
{
    char *path = unit_file("vectors", "");
    g_autoptr(VectorWriter) writer = vector_writer_new(path, "model", NULL);
    ck_assert(vector_writer_add(writer, "north", north, 3) && vector_writer_add(writer, "slant", slant, 3));
    ck_assert(!vector_writer_add(writer, "flat", north, 2));
    ck_assert(vector_writer_save(writer, TRUE, NULL));
    return path;
}

START_TEST(a_scan_gives_cosines_for_the_texts_that_it_has)
{
    g_autofree char *path = write_index();
    g_autoptr(VectorIndex) index = vector_index_open(path, "model");
    const guint32 numbers[] = { vector_index_find(index, "slant"), vector_index_find(index, "flat"),
                                vector_index_find(index, "north") };
    float cosines[] = { 9, 9, 9 };
    vector_index_scan(index, slant, numbers, 3, cosines);
    ck_assert_float_eq_tol(cosines[0], 1, 0.001);
    ck_assert_float_eq(cosines[1], 9);
    ck_assert_float_eq_tol(cosines[2], -0.8, 0.001);
}
END_TEST

START_TEST(a_new_index_holds_what_was_kept_and_leaves_readers_the_old)
{
    g_autofree char *path = write_index();
    g_autoptr(VectorIndex) old = vector_index_open(path, "model");
    g_autoptr(VectorWriter) writer = vector_writer_new(path, "model", NULL);
    ck_assert(vector_writer_keep(writer, old, "slant") && !vector_writer_keep(writer, old, "new"));
    ck_assert(vector_writer_save(writer, FALSE, NULL));

    g_autoptr(VectorIndex) index = vector_index_open(path, "model");
    ck_assert(vector_index_is_complete(old) && !vector_index_is_complete(index));
    ck_assert_uint_eq(vector_index_find(index, "slant"), 0);
    ck_assert_uint_eq(vector_index_find(index, "north"), VECTOR_ABSENT);
    ck_assert_uint_eq(vector_index_find(old, "north"), 0);
}
END_TEST

START_TEST(a_cut_file_or_that_of_another_model_is_no_index)
{
    g_autofree char *path = write_index();
    ck_assert_ptr_null(vector_index_open(path, "another"));
    for (off_t size = 200; size >= 0; size -= 50) {
        ck_assert_int_eq(truncate(path, size), 0);
        ck_assert_ptr_null(vector_index_open(path, "model"));
    }
}
END_TEST

UNIT_CASE(vector_index)
{
    tcase_add_test(tests, a_scan_gives_cosines_for_the_texts_that_it_has);
    tcase_add_test(tests, a_new_index_holds_what_was_kept_and_leaves_readers_the_old);
    tcase_add_test(tests, a_cut_file_or_that_of_another_model_is_no_index);
}
