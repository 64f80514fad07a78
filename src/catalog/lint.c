#include "catalog/lint.h"

#include "base/array.h"
#include "base/format.h"
#include "base/regex.h"
#include "base/text.h"
#include "catalog/hiding/findings.h"
#include "catalog/merge.h"
#include "catalog/profile.h"
#include "catalog/source.h"
#include "catalog/terms.h"
#include "knowledge/markdown.h"
#include "knowledge/record_names.h"

typedef struct {
    Source *source;
    const Registry *registry;
    Deadline deadline;
    Diagnostics *diagnostics;
} Lint;

/* The column of its tables that is nearest to the unknown one that the engine's `message` cites. */
static const char *
nearest_column(const CheckedSql *sql, const char *message)
{
    static Regex cited = REGEX("column:? [\"']?(?:\\w+\\.)*(\\w+)");
    g_auto(GStrv) name = regex_groups(&cited, message);
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    FOR_EACH (const Table, table, checked_sql_tables(sql)) {
        FOR_EACH (const Column, column, table->columns)
            g_ptr_array_add(names, column->name);
    }
    const char *nearest = name != NULL ? text_nearest(name[1], (const char *const *)names->pdata) : NULL;
    return nearest != NULL && g_ascii_strcasecmp(nearest, name[1]) != 0 ? nearest : NULL;
}

/* Fails only if the engine could not be asked. */
static gboolean
validate(const Lint *lint, const char *what, const char *name, guint line, const char *text, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(CheckedSql) sql = guard_check(&lint->registry->scope, text, &failure);
    if (sql != NULL && db_validate(lint->source->pool, sql, lint->deadline, &failure))
        return TRUE;
    if (!error_blames_query(failure)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    g_autofree char *reason = text_squeeze(failure->message);
    const char *nearest =
        sql != NULL && error_is(failure, ERROR_SQL_UNKNOWN_NAME) ? nearest_column(sql, reason) : NULL;
    g_autofree char *hint =
        nearest != NULL ? g_strdup_printf("; did you mean \"%s\"?", nearest) : g_strdup("");
    diagnostic_add(lint->diagnostics, line, "the %s \"%s\" fails: %s%s", what, name, reason, hint);
    return TRUE;
}

/* A text column's "Format: YYYY-MM" is a remark, and no mistake. */
static void
check_format(const Lint *lint, const char *name, guint line, const char *description)
{
    g_autofree char *stated = format_stated_in(description);
    g_autoptr(GError) error = NULL;
    if (stated != NULL && !format_parse(stated, &(Format){ 0 }, &error))
        diagnostic_add(lint->diagnostics, line, "the format of %s is not used: %s", name, error->message);
}

static void
check_formats(const Lint *lint)
{
    FOR_EACH (const Term, term, lint->registry->terms)
        check_format(lint, term->name, term->line, term->meaning);
    FOR_EACH (const Table, table, lint->registry->schema->tables) {
        FOR_EACH (const Column, column, table->columns) {
            g_autofree char *name = column_full_name(column);
            if (column_is_quantity(lint->registry, column))
                check_format(lint, name, 0, column->description);
        }
    }
}

static gboolean
validate_all(const Lint *lint, GError **error)
{
    check_formats(lint);
    FOR_EACH (const Term, term, lint->registry->terms) {
        g_autofree char *probe = term->sql != NULL ? term_probe(term, lint->registry->schema->dialect) : NULL;
        if (probe != NULL && !validate(lint, "term", term->name, term->line, probe, error))
            return FALSE;
    }
    FOR_EACH (const Example, example, lint->registry->examples) {
        if (!validate(lint, "example", example->question, example->line, example->sql, error))
            return FALSE;
    }
    return TRUE;
}

GPtrArray *
source_lint(Source *source, Deadline deadline, GError **error)
{
    const SourceSettings *settings = source->settings;
    g_autoptr(GPtrArray) blocks = markdown_read(settings->schema_file, error);
    g_autoptr(Schema) described = blocks != NULL ? db_describe(source->pool, deadline, error) : NULL;
    if (described == NULL)
        return NULL;

    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) diagnostics = g_ptr_array_new_with_free_func(g_free);
    hiding_check_settings(settings, described, diagnostics);
    diagnostics_report(lines, source->all_settings->path, diagnostics);

    g_autoptr(json_object) findings = findings_read(source->findings_path);
    g_autoptr(Registry) registry =
        merge_registry(&(RegistryInputs){ settings, described, blocks, .findings = findings }, diagnostics);
    if (!validate_all(&(Lint){ source, registry, deadline, diagnostics }, error))
        return NULL;
    diagnostics_report(lines, settings->schema_file, diagnostics);
    if (registry->closed_by != NULL)
        g_ptr_array_add(lines, g_strdup_printf("it is closed to everyone, because %s", registry->closed_by));
    return g_steal_pointer(&lines);
}
