#include "pipeline/prompts/prompt_data.h"

#include "catalog/share/share.h"

#define LONGEST_ERROR 600
#define LONGEST_CELL 200

void
disclose_sql(const Run *run, const Candidate *candidate, json_object *query)
{
    /*
     * Where SQL would be redacted, show the model its own text instead: that has no stored value put in by
     * autofix.
     */
    if (candidate->origin == ORIGIN_MODEL && !share_allows(run_share(run), CONTENT_SQL))
        json_set_string(query, "own_sql", candidate->written);
    else
        json_set_string(query, "sql", candidate->sql);
}

/* Whether the query fails in the same way when it is only validated. If so, its error cannot quote a row. */
static gboolean
fails_without_rows(const Run *run, const char *sql, const GError *rejection)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CheckedSql) checked = guard_check(&run->registry->scope, sql, &error);
    if (checked != NULL)
        db_validate(source_pool(run->source), checked, run->question_asked->deadline, &error);
    return error != NULL && error->code == rejection->code;
}

/* Even "no such column" may quote a row, if a function takes a stored text as a name. */
static gboolean
may_quote_rows(const Run *run, const Candidate *candidate)
{
    const GError *rejection = candidate->rejection;
    gboolean is_the_engines = error_is(rejection, ERROR_SQL) || error_is(rejection, ERROR_SQL_UNKNOWN_NAME) ||
                              error_is(rejection, ERROR_SQL_REFUSED);
    return rejection != NULL && is_the_engines && !fails_without_rows(run, candidate->sql, rejection);
}

gboolean
disclose_problem(const Run *run, const Candidate *candidate, json_object *attempt)
{
    g_autofree char *problem = candidate->rejection != NULL
                                   ? text_shorten(candidate->rejection->message, LONGEST_ERROR)
                                   : candidate_failures(candidate, EVIDENCE_PROOF);
    if (problem == NULL)
        return FALSE;
    /* may_quote_rows() costs a query, so skip it where `share` allows such errors anyway. */
    gboolean is_data = !share_allows(run_share(run), CONTENT_DATA_ERROR) && may_quote_rows(run, candidate);
    json_set_string(attempt, is_data ? "data_error" : "problem", problem);
    return TRUE;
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

json_object *
disclose_result(const Run *run, const Rows *rows, gsize max_rows, guint max_tokens)
{
    g_autoptr(GString) columns = g_string_new(NULL);
    for (guint column = 0; column < rows->column_count; column++)
        g_string_append_printf(columns, "%s%s", column > 0 ? " | " : "", rows->columns[column].name);

    g_autoptr(GString) sample = g_string_new(NULL);
    gsize most = share_allows(run_share(run), CONTENT_ROWS) ? MIN(rows->row_count, max_rows) : 0;
    gsize shown = 0;
    for (; shown < most; shown++) {
        gsize before = sample->len;
        append_row(sample, rows, shown);
        if (model_estimate_tokens(columns->str) + model_estimate_tokens(sample->str) > max_tokens) {
            g_string_truncate(sample, before);
            break;
        }
    }
    g_autoptr(GString) heading = g_string_new(rows->truncated ? "More than " : "");
    g_string_append_printf(heading, "%zu row%s", rows->row_count, rows->row_count == 1 ? "" : "s");
    if (shown > 0 && (shown < rows->row_count || rows->truncated))
        g_string_append_printf(heading, "; this is only a sample, the first %zu", shown);
    g_string_append_printf(heading, ":\n%s", columns->str);

    json_object *result = json_object_new_object();
    json_set_string(result, "heading", heading->str);
    json_set_string(result, "rows", sample->str);
    return result;
}
