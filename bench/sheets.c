/* Loads a million rows, beside the sqlite3 shell's .import of the same CSV file. */
#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xlsxwriter.h>

#include "sheets/sheets.h"

#define ROWS 1000000
#define RUNS 3
#define DATABASE "sales.db"

static const char *const regions[] = { "north", "south", "east", "west" };

static void
write_text(const char *path, int rows, gboolean is_plain)
{
    FILE *file = fopen(path, "w");
    fputs(is_plain ? "id,customer,quantity,total,sold,region\n" : "id;customer;quantity;total;sold;region\n",
          file);
    for (int n = 1; n <= rows; n++) {
        int cents = n % 99991, year = 2020 + n % 6, month = n % 12 + 1, day = n % 28 + 1;
        if (is_plain)
            fprintf(file, "%d,Customer %d,%d,%d.%02d,%d-%02d-%02d,%s\n", n, n % 9973, n % 17, cents / 100,
                    cents % 100, year, month, day, regions[n % 4]);
        else
            fprintf(file, "%d;Customer %d;%d;%d,%02d €;%02d/%02d/%d;%s\n", n, n % 9973, n % 17, cents / 100,
                    cents % 100, day, month, year, regions[n % 4]);
    }
    fclose(file);
}

static void
write_workbook(const char *path)
{
    static const char *const headings[] = { "id", "customer", "quantity", "total", "sold", "region" };
    lxw_workbook *book = workbook_new_opt(path, &(lxw_workbook_options){ .constant_memory = LXW_TRUE });
    lxw_worksheet *sheet = workbook_add_worksheet(book, NULL);
    lxw_format *date = workbook_add_format(book);
    format_set_num_format(date, "yyyy-mm-dd");
    for (gsize i = 0; i < G_N_ELEMENTS(headings); i++)
        worksheet_write_string(sheet, 0, i, headings[i], NULL);
    for (int n = 1; n <= ROWS; n++) {
        g_autofree char *customer = g_strdup_printf("Customer %d", n % 9973);
        worksheet_write_number(sheet, n, 0, n, NULL);
        worksheet_write_string(sheet, n, 1, customer, NULL);
        worksheet_write_number(sheet, n, 2, n % 17, NULL);
        worksheet_write_number(sheet, n, 3, n % 99991 / 100.0, NULL);
        worksheet_write_number(sheet, n, 4, 43831 + n % 2000, date);
        worksheet_write_string(sheet, n, 5, regions[n % 4], NULL);
    }
    workbook_close(book);
}

static void
import_with_shell(const char *path)
{
    g_autofree char *command = g_strdup_printf(".import --csv %s sales", path);
    execlp("sqlite3", "sqlite3", DATABASE, command, NULL);
    g_error("cannot run sqlite3");
}

static void
load(const char *path)
{
    g_autoptr(json_object) report = NULL;
    g_autoptr(GError) error = NULL;
    if (!sheets_load(&(SheetFile){ path, path }, 1, DATABASE, &(SheetOptions){ 0 }, &report, &error))
        g_error("%s", error->message);
}

/* In a process of its own, whose use of the processor and of memory is then known. */
static struct rusage
run_apart(void (*work)(const char *), const char *path)
{
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        work(path);
        _exit(0);
    }
    struct rusage usage;
    int status = 0;
    if (wait4(child, &status, 0, &usage) != child || status != 0)
        g_error("%s failed", path);
    g_unlink(DATABASE);
    return usage;
}

/* Prints the best of a few runs, and returns its seconds. */
static double
measure(const char *name, void (*work)(const char *), const char *path, double baseline)
{
    double best = G_MAXDOUBLE, peak = 0;
    for (int i = 0; i < RUNS; i++) {
        struct rusage usage = run_apart(work, path);
        best = MIN(best, usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
                             (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
        peak = MAX(peak, usage.ru_maxrss / 1024.0);
    }
    GStatBuf status;
    g_stat(path, &status);
    printf("| %s | %.2f | %.1f | %.0f | %.0f |\n", name, best, baseline > 0 ? best / baseline : 1, peak,
           status.st_size / 1048576.0);
    return best;
}

int
main(void)
{
    static const char *const files[] = { "plain.csv", "dressed.csv", "tenth.csv", "book.xlsx" };
    g_autofree char *folder = g_dir_make_tmp("rowsay-bench-XXXXXX", NULL);
    if (folder == NULL || g_chdir(folder) != 0)
        g_error("cannot make a temporary folder");
    write_text(files[0], ROWS, TRUE);
    write_text(files[1], ROWS, FALSE);
    write_text(files[2], ROWS / 10, TRUE);
    run_apart(write_workbook, files[3]);

    puts("| Loading a million rows | Processor seconds | Ratio | Peak MB | File, MB "
         "|\n|---|---:|---:|---:|---:|");
    double baseline = measure("`sqlite3 .import`, which keeps all as text", import_with_shell, files[0], 0);
    measure("Rowsay, the same CSV file", load, files[0], baseline);
    measure("With semicolons, euro signs and the day first", load, files[1], baseline);
    measure("A tenth of the rows", load, files[2], baseline);
    measure("A workbook", load, files[3], baseline);
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
        g_unlink(files[i]);
    return g_rmdir(folder);
}
