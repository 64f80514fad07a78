/* What every Check program shares. A test file adds its own case with UNIT_CASE. */
#pragma once

#include <check.h>
#include <glib.h>

/* Opens a block that adds tests to `tests`, the TCase called `name`. Run one alone with CK_RUN_CASE=name. */
#define UNIT_CASE(name)                                                                                      \
    static void fill_##name(TCase *tests);                                                                   \
    __attribute__((constructor)) static void register_##name(void)                                           \
    {                                                                                                        \
        unit_register(#name, fill_##name);                                                                   \
    }                                                                                                        \
    static void fill_##name(TCase *tests)

/* Runs `test` once for each row of the array `table`; Check supplies the index as _i. */
#define unit_add_table(tests, test, table) tcase_add_loop_test(tests, test, 0, G_N_ELEMENTS(table))

#define assert_no_error(error) ck_assert_msg((error) == NULL, "%s", (error) ? (error)->message : "")

#define assert_contains(text, part)                                                                          \
    ck_assert_msg(strstr((text), (part)) != NULL, "\"%s\" is not in: %.2000s", (part), (text))

void unit_register(const char *name, void (*fill)(TCase *tests));

/* A new empty folder, removed when the program ends. The caller frees the path. */
char *unit_folder(void);

/* Writes a file in a new folder, and returns its path for the caller to free. */
char *unit_file(const char *name, const char *contents);
