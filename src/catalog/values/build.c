#include "base/array.h"
#include "base/log.h"
#include "catalog/hiding/copies.h"
#include "catalog/hiding/findings.h"
#include "catalog/values/sample.h"
#include "catalog/values/writer.h"

typedef struct {
    Sampler sampler;
    const SourceSettings *source;
    Deadline deadline;
    IndexWriter *writer;
    Screen *screen;
    gsize spent;
} ValueIndexBuild;

/* Small tables come first, so that they are whole even if the index fills up. Views repeat tables. */
static int
compare_tables(gconstpointer a, gconstpointer b)
{
    const Table *first = *(const Table *const *)a;
    const Table *second = *(const Table *const *)b;
    int by_kind = (first->kind == TABLE_VIEW) - (second->kind == TABLE_VIEW);
    /* By magnitude, so that a few more rows do not change the order, and with it the version. */
    return by_kind != 0 ? by_kind
                        : (int)g_bit_storage(first->row_estimate + 1) / 4 -
                              (int)g_bit_storage(second->row_estimate + 1) / 4;
}

/* A foreign or damaged table can fail as if the source had gone. */
static gboolean
blames_table(const ValueIndexBuild *build, const GError *failure)
{
    DbFacts facts;
    if (error_is(failure, ERROR_SOURCE))
        return db_probe(build->sampler.pool, deadline_within(build->deadline, build->source->timeout), &facts,
                        NULL);
    return !error_is(failure, ERROR_BUSY) && !error_is(failure, ERROR_CANCELLED);
}

/* The screen comes first, so that no value of a column of credentials is kept. */
static gboolean
read_table(ValueIndexBuild *build, const Table *table, const GPtrArray *tallies, GError **error)
{
    double seconds = build->source->index_timeout;
    build->sampler.deadline = deadline_within(build->deadline, seconds);
    gboolean had_rows = FALSE;
    g_autoptr(GError) failure = NULL;
    if (!screen_table(build->screen, table, deadline_within(build->deadline, seconds / 2), &had_rows,
                      &failure)) {
        /* The sample may still read a part of the table, unless that may be a copy of a hidden credential. */
        g_autoptr(GPtrArray) originals = copies_possible_in(build->screen, table);
        if (originals->len > 0 || !error_blames_query(failure)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return FALSE;
        }
    }
    FOR_EACH (Tally, tally, tallies)
        tally->is_secret |= screen_has_found(build->screen, tally->column);
    return sample_table(&build->sampler, table, tallies, error);
}

static gboolean
add_table(ValueIndexBuild *build, const Table *table, GError **error)
{
    g_autoptr(GPtrArray) tallies = g_ptr_array_new_with_free_func((GDestroyNotify)tally_free);
    FOR_EACH (const Column, column, table->columns)
        g_ptr_array_add(tallies, tally_new(column, &build->spent));

    g_autoptr(GError) failure = NULL;
    if (build->sampler.max_rows > 0 && !read_table(build, table, tallies, &failure)) {
        if (deadline_passed(build->deadline) || !blames_table(build, failure)) {
            g_propagate_prefixed_error(error, g_steal_pointer(&failure),
                                       "cannot index table \"%s\": ", table->display);
            return FALSE;
        }
        log_warning("source %s: table \"%s\" is indexed only as far as it could be read: %s",
                    build->source->head.name, table->display, failure->message);
    }
    FOR_EACH (Tally, tally, tallies) {
        index_writer_add(build->writer, tally);
        if (column_holds_credentials(build->sampler.scope->schema, tally->column, tally->evidence))
            screen_add_found(build->screen, tally->column);
    }
    return TRUE;
}

static void
report(const Progress *progress, const char *what, gsize done, gsize total)
{
    if (progress != NULL)
        progress->report(progress->data, what, done, total);
}

gboolean
values_build(const char *path, Screen *screen, const Progress *progress, Deadline deadline, GError **error)
{
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    g_ptr_array_extend(tables, screen->scope->schema->tables, NULL, NULL);
    g_ptr_array_sort(tables, compare_tables);

    g_autoptr(IndexWriter) writer = index_writer_new();
    ValueIndexBuild build = { { screen->pool, screen->scope, screen->settings->index_rows },
                              screen->settings,
                              deadline,
                              writer,
                              screen };
    gsize done = 0;
    FOR_EACH (const Table, table, tables) {
        report(progress, table->display, done++, tables->len);
        if (!add_table(&build, table, error))
            return FALSE;
    }
    report(progress, "writing the index", done, tables->len);
    /* A table that is in the index counts as screened, so the findings are saved first. */
    return (screen->found == NULL || findings_save(screen->findings_path, screen->found, error)) &&
           index_writer_save(writer, path, error);
}
