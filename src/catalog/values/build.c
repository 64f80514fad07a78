#include "base/array.h"
#include "base/log.h"
#include "catalog/hiding/copies.h"
#include "catalog/hiding/findings.h"
#include "catalog/values/sample.h"
#include "catalog/values/writer.h"

/* Some days of retries. Then a table's old values go, since they may be of rows that were erased. */
#define MAX_FAILURES_BRIDGED 12

typedef struct {
    Sampler sampler;
    const SourceSettings *source;
    Deadline deadline;
    IndexWriter *writer;
    Screen *screen;
    const ValueIndex *old; /* or NULL */
    IndexReach reach;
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

static const IndexColumn *
old_entry(const ValueIndexBuild *build, const Column *column)
{
    return build->old != NULL ? g_hash_table_lookup(build->old->entries, column) : NULL;
}

/* That of its most read column; NULL if the old index lacks any, which has then not been screened either. */
static const IndexColumn *
old_entry_of_table(const ValueIndexBuild *build, const Table *table)
{
    const IndexColumn *fullest = NULL;
    FOR_EACH (const Column, column, table->columns) {
        const IndexColumn *entry = old_entry(build, column);
        if (entry == NULL)
            return NULL;
        fullest = fullest == NULL || entry->sampled > fullest->sampled ? entry : fullest;
    }
    return fullest;
}

static void
copy_column(ValueIndexBuild *build, const Column *column, TableRead read)
{
    build->spent += index_writer_copy(build->writer, &build->old->file, old_entry(build, column), read);
}

static gboolean
had_more_rows(const IndexColumn *old, const GPtrArray *tallies)
{
    FOR_EACH (const Tally, tally, tallies) {
        if (tally->rows >= old->sampled)
            return FALSE;
    }
    return TRUE;
}

static void
write_tallies(ValueIndexBuild *build, const GPtrArray *tallies, TableRead read, gboolean keeps_old)
{
    FOR_EACH (Tally, tally, tallies) {
        gboolean is_credential =
            column_holds_credentials(build->sampler.scope->schema, tally->column, tally->evidence);
        if (is_credential)
            screen_add_found(build->screen, tally->column);
        if (keeps_old && !is_credential && !tally->is_secret) {
            build->spent -= tally->claimed;
            copy_column(build, tally->column, read);
        } else {
            index_writer_add(build->writer, tally, read);
        }
    }
}

static gboolean
sample_anew(ValueIndexBuild *build, const Table *table, const IndexColumn *old, GError **error)
{
    g_autoptr(GPtrArray) tallies = g_ptr_array_new_with_free_func((GDestroyNotify)tally_free);
    FOR_EACH (const Column, column, table->columns)
        g_ptr_array_add(tallies, tally_new(column, &build->spent));

    g_autoptr(GError) failure = NULL;
    if (build->sampler.max_rows == 0 || read_table(build, table, tallies, &failure)) {
        write_tallies(build, tallies, (TableRead){ 0 }, FALSE);
        return TRUE;
    }
    if (deadline_passed(build->deadline) || !blames_table(build, failure)) {
        g_propagate_prefixed_error(error, g_steal_pointer(&failure),
                                   "cannot index table \"%s\": ", table->display);
        return FALSE;
    }
    TableRead read = { (old != NULL ? old->read.failures : 0) + 1, g_get_real_time() / G_USEC_PER_SEC };
    gboolean keeps_old = old != NULL && read.failures <= MAX_FAILURES_BRIDGED && had_more_rows(old, tallies);
    log_warning(
        "source %s: table \"%s\" %s, and will be read again: %s", build->source->head.name, table->display,
        keeps_old ? "keeps its old values" : "is indexed only as far as it could be read", failure->message);
    write_tallies(build, tallies, read, keeps_old);
    return TRUE;
}

static gboolean
add_table(ValueIndexBuild *build, const Table *table, GError **error)
{
    const IndexColumn *old = old_entry_of_table(build, table);
    if (old == NULL || build->reach == READ_ALL_TABLES ||
        (old->read.failures > 0 && table_read_retry_at(old->read) <= g_get_real_time() / G_USEC_PER_SEC))
        return sample_anew(build, table, old, error);
    FOR_EACH (const Column, column, table->columns)
        copy_column(build, column, old->read);
    return TRUE;
}

static void
report(const Progress *progress, const char *what, gsize done, gsize total)
{
    if (progress != NULL)
        progress->report(progress->data, what, done, total);
}

gboolean
values_build(const char *path, Screen *screen, IndexReach reach, const Progress *progress, Deadline deadline,
             GError **error)
{
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    g_ptr_array_extend(tables, screen->scope->schema->tables, NULL, NULL);
    g_ptr_array_sort(tables, compare_tables);

    g_autoptr(ValueIndex) old = values_open(path, screen->scope->schema);
    g_autoptr(IndexWriter) writer = index_writer_new();
    ValueIndexBuild build = { { screen->pool, screen->scope, screen->settings->index_rows },
                              screen->settings,
                              deadline,
                              writer,
                              screen,
                              old,
                              reach };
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
