#include "pipeline/disclose.h"

#include "base/regex.h"
#include "pipeline/schema/redact.h"

#define LONGEST_ERROR 600
#define LONGEST_CELL 200

char *
disclose_sql(const Run *run, const Candidate *candidate)
{
    if (run_share(run) > SHARE_SCHEMA)
        return g_strdup(candidate->sql);
    /* A model wrote only what it had seen; mending and the planner put stored values in. */
    if (candidate->origin == ORIGIN_MODEL)
        return g_strdup(candidate->written);
    return redact_sql(run->registry->schema->dialect, candidate->sql);
}

/* An error that comes before any row is read cannot quote one. */
static gboolean
fails_without_rows(const Run *run, const char *sql, const GError *rejection)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CheckedSql) checked = guard_check(&run->registry->scope, sql, &error);
    if (checked != NULL)
        db_validate(source_pool(run->source), checked, run->inquiry->deadline, &error);
    return error != NULL && error->code == rejection->code;
}

char *
disclose_problem(const Run *run, const Candidate *candidate)
{
    const GError *rejection = candidate->rejection;
    if (rejection == NULL)
        return candidate_failures(candidate);
    if (run_share(run) == SHARE_ROWS || !error_is(rejection, ERROR_SQL) ||
        fails_without_rows(run, candidate->sql, rejection))
        return text_shorten(rejection->message, LONGEST_ERROR);

    /* Engines put a value after a colon, or in quotes or brackets; a bare one is a number. */
    static Regex before_value = REGEX("\\A([^:\"'`([{<«„“0-9]*)");
    g_autofree char *safe = regex_capture(&before_value, rejection->message);
    return g_strdup_printf("It failed on a stored value: %s…", safe);
}

static void
append_row(GString *out, const Rows *rows, gsize row)
{
    for (guint column = 0; column < rows->column_count; column++) {
        const char *text = rows_cell(rows, row, column)->text;
        g_autofree char *cut = text_shorten(text != NULL ? text : "NULL", LONGEST_CELL);
        g_autofree char *flat = text_squeeze(cut);
        g_string_append_printf(out, "%s%s", column > 0 ? " | " : "\n", flat);
    }
}

char *
disclose_result(const Run *run, const Rows *rows, gsize max_rows, guint max_tokens)
{
    if (run_share(run) == SHARE_SCHEMA)
        return NULL;

    g_autoptr(GString) sample = g_string_new(NULL);
    for (guint column = 0; column < rows->column_count; column++)
        g_string_append_printf(sample, "%s%s", column > 0 ? " | " : "", rows->columns[column].name);

    gsize shown = 0;
    for (; run_share(run) == SHARE_ROWS && shown < MIN(rows->row_count, max_rows); shown++) {
        gsize before = sample->len;
        append_row(sample, rows, shown);
        if (model_estimate_tokens(sample->str) > max_tokens) {
            g_string_truncate(sample, before);
            break;
        }
    }
    g_autofree char *size = g_strdup_printf("%s%zu row%s", rows->truncated ? "More than " : "",
                                            rows->row_count, rows->row_count == 1 ? "" : "s");
    if (shown > 0 && (shown < rows->row_count || rows->truncated))
        return g_strdup_printf("%s; this is only a sample, the first %zu:\n%s", size, shown, sample->str);
    return g_strdup_printf("%s:\n%s", size, sample->str);
}
