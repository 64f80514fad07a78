#include "unit.h"

#include <ftw.h>
#include <sodium.h>
#include <stdio.h>

#define MAX_CASES 64
#define TIMEOUT_SECONDS 120

static struct {
    const char *name;
    void (*fill)(TCase *tests);
} cases[MAX_CASES];
static int case_count;
static char *scratch;

void
unit_register(const char *name, void (*fill)(TCase *tests))
{
    g_assert(case_count < MAX_CASES);
    cases[case_count].name = name;
    cases[case_count++].fill = fill;
}

char *
unit_folder(void)
{
    char *folder = g_build_filename(scratch, "XXXXXX", NULL);
    ck_assert_ptr_nonnull(g_mkdtemp(folder));
    return folder;
}

char *
unit_file(const char *name, const char *contents)
{
    g_autofree char *folder = unit_folder();
    char *path = g_build_filename(folder, name, NULL);
    ck_assert(g_file_set_contents_full(path, contents, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}

static int
remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int type,
             G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

int
main(G_GNUC_UNUSED int argc, char **argv)
{
    scratch = g_dir_make_tmp("rowsay-unit-XXXXXX", NULL);
    if (scratch == NULL || sodium_init() < 0)
        return EXIT_FAILURE;

    Suite *suite = suite_create(argv[0]);
    for (int i = 0; i < case_count; i++) {
        TCase *tests = tcase_create(cases[i].name);
        tcase_set_timeout(tests, TIMEOUT_SECONDS);
        cases[i].fill(tests);
        suite_add_tcase(suite, tests);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
