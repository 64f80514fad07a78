#include "base/array.h"
#include "base/text.h"
#include "sql/scan/log.h"
#include "teach/mine/miner.h"

typedef struct {
    char *sql;
    guint64 runs;
    char *view; /* or NULL */
} LoggedQuery;

/* The different queries of a log. */
typedef struct {
    const Dialect *dialect;
    GPtrArray *queries; /* LoggedQuery */
    GTree *by_text;
    GTree *by_form; /* a query without its values → how many are like it */
    guint alike;
    guint others; /* statements that hold no query */
    guint passed_over;
} QueryLog;

static void
logged_free(gpointer data)
{
    LoggedQuery *query = data;
    g_free(query->sql);
    g_free(query->view);
    g_free(query);
}

static int
compare_forms(gconstpointer a, gconstpointer b, gpointer data G_GNUC_UNUSED)
{
    return strcmp(a, b);
}

static QueryLog
log_begin(const Registry *registry)
{
    return (QueryLog){ registry->schema->dialect, g_ptr_array_new_with_free_func(logged_free),
                       g_tree_new((GCompareFunc)g_strcmp0),
                       g_tree_new_full(compare_forms, NULL, g_free, NULL) };
}

static void
log_clear(QueryLog *log)
{
    g_tree_unref(log->by_text);
    g_tree_unref(log->by_form);
    g_ptr_array_unref(log->queries);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(QueryLog, log_clear)

/* Counts the query among those like it, and gives their number. */
static guint
count_alike(QueryLog *log, const char *sql)
{
    char *form = sql_log_form(log->dialect, sql);
    guint count = GPOINTER_TO_UINT(g_tree_lookup(log->by_form, form)) + 1;
    g_tree_replace(log->by_form, form, GUINT_TO_POINTER(count));
    return count;
}

static void
log_add(QueryLog *log, const char *statement, guint64 runs, const char *view)
{
    if (strlen(statement) > SQL_MAX_BYTES) {
        log->passed_over++;
        return;
    }
    g_autofree char *sql = sql_log_query(log->dialect, statement);
    LoggedQuery *known = sql != NULL ? g_tree_lookup(log->by_text, sql) : NULL;
    if (sql == NULL) {
        log->others++;
    } else if (known != NULL) {
        known->runs += runs;
    } else if (log->queries->len == MINE_MAX_STATEMENTS) {
        log->passed_over++;
    } else if (count_alike(log, sql) > MINE_MAX_ALIKE) {
        log->alike++;
    } else {
        known = g_memdup2(&(LoggedQuery){ sql, runs, g_strdup(view) }, sizeof *known);
        g_ptr_array_add(log->queries, known);
        g_tree_insert(log->by_text, g_steal_pointer(&sql), known);
    }
}

/* FALSE unless it reads a table of the source. */
static gboolean
read_query(Miner *miner, const SqlTree *tree)
{
    gboolean is_ours = FALSE;
    FOR_EACH (const Relation, relation, tree->relations)
        is_ours |= relation->table != NULL;
    FOR_EACH (const Select, select, tree->selects) {
        joins_read(miner, select);
        filters_read(miner, select);
        aliases_read(miner, select);
    }
    return is_ours;
}

static void
read_queries(Miner *miner, const QueryLog *log)
{
    guint read = 0;
    guint broken = 0;
    guint late = 0;
    FOR_EACH (const LoggedQuery, query, log->queries) {
        if (deadline_passed(miner->deadline)) {
            late++;
            continue;
        }
        g_autoptr(SqlTree) tree = sql_tree_parse(miner->registry->schema, query->sql);
        miner->current = (Support){ 1, query->runs, query->view, miner->current.last + 1 };
        broken += tree == NULL;
        read += tree != NULL && read_query(miner, tree);
    }
    const struct {
        guint count;
        const char *what;
    } skipped[] = { { broken, "could not be parsed" },
                    { log->queries->len - read - broken - late, "read none of this source's tables" },
                    { log->alike, "differed from others only in their values" },
                    { log->others, "held no query" },
                    { log->passed_over + late, "lay beyond the limits on size, number and time" } };
    GString *note = g_string_new(NULL);
    g_string_printf(note, "Read %u different %s", read, read == 1 ? "query" : "queries");
    for (gsize i = 0; i < G_N_ELEMENTS(skipped); i++) {
        if (skipped[i].count > 0)
            g_string_append_printf(note, "; %u more %s", skipped[i].count, skipped[i].what);
    }
    g_ptr_array_add(miner->harvest->notes, g_string_free(g_string_append_c(note, '.'), FALSE));
}

static void
mine(const Registry *registry, const QueryLog *log, Deadline deadline, Harvest *harvest)
{
    g_autoptr(QueryContext) context = query_context_new(registry, clock_now(NULL, 0));
    g_autoptr(GPtrArray) drafts = records_new();
    g_autoptr(GHashTable) readings = g_hash_table_new(NULL, NULL);
    Miner miner = { registry, deadline, context, context->arena, harvest, drafts, .readings = readings };
    Tallies *all[] = { &miner.joins, &miner.terms, &miner.synonyms, &miner.filters };
    for (gsize i = 0; i < G_N_ELEMENTS(all); i++)
        *all[i] = (Tallies){ g_ptr_array_new(), g_hash_table_new(g_str_hash, g_str_equal) };
    read_queries(&miner, log);
    joins_suggest(&miner);
    aliases_suggest(&miner);
    filters_suggest(&miner);
    for (gsize i = 0; i < G_N_ELEMENTS(all); i++) {
        g_ptr_array_unref(all[i]->all);
        g_hash_table_unref(all[i]->by_name);
    }
}

char *
mine_text_of_log(const char *bytes, gsize length, GError **error)
{
    gsize mark = strlen(BYTE_ORDER_MARK);
    if (memchr(bytes, '\0', MIN(length, 16)) != NULL)
        return fail_null(error, ERROR_BAD_REQUEST,
                         "this log is not UTF-8 text: unpack it, or save it as UTF-8");
    mark = length >= mark && memcmp(bytes, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    return g_utf8_make_valid(bytes + mark, (gssize)(length - mark));
}

static void
add_statement(const char *sql, gpointer log)
{
    log_add(log, sql, 1, NULL);
}

Harvest *
mine_log(const Registry *registry, const char *text, Deadline deadline)
{
    g_auto(QueryLog) log = log_begin(registry);
    sql_log_split(log.dialect, text, add_statement, &log);
    Harvest *harvest = harvest_new();
    mine(registry, &log, deadline, harvest);
    return harvest;
}

Harvest *
mine_trusted(const Registry *registry, const char *sql, Deadline deadline)
{
    g_auto(QueryLog) log = log_begin(registry);
    log_add(&log, sql, G_MAXUINT32, NULL);
    Harvest *harvest = harvest_new();
    mine(registry, &log, deadline, harvest);
    return harvest;
}

Harvest *
mine_database(Source *source, const Registry *registry, Deadline deadline)
{
    static const char *const lists[] = {
        [KNOWN_VIEWS] = "views", [KNOWN_STATEMENTS] = "record of statements"
    };
    g_auto(QueryLog) log = log_begin(registry);
    Harvest *harvest = harvest_new();
    for (KnownSql kind = KNOWN_VIEWS; kind <= KNOWN_STATEMENTS; kind++) {
        g_autoptr(GError) failure = NULL;
        g_autoptr(Rows) rows = db_known_sql(source_pool(source), kind, deadline, &failure);
        if (failure != NULL)
            g_ptr_array_add(harvest->notes, g_strdup_printf("The database's %s could not be read: %s",
                                                            lists[kind], failure->message));
        for (gsize i = 0; rows != NULL && i < rows->row_count; i++) {
            const char *sql = rows_cell(rows, i, KNOWN_TEXT)->text;
            const char *view = rows_cell(rows, i, KNOWN_VIEW)->text;
            const char *runs = rows_cell(rows, i, KNOWN_RUNS)->text;
            /* A view that is hidden must not show through the evidence. */
            if (sql != NULL && runs != NULL &&
                (view == NULL || schema_find_table(registry->schema, NULL, view) != NULL))
                log_add(&log, sql, g_ascii_strtoull(runs, NULL, 10), view);
        }
    }
    mine(registry, &log, deadline, harvest);
    return harvest;
}
