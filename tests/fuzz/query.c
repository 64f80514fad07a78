/* A query's JSON to SQL. An input may use ' for ", so that the seeds are easy to read. */
#include "club.h"
#include "semantic/compile.h"
#include "semantic/json.h"
#include "target.h"

#define FEE " { 'table': 'trips', 'column': 'fee' } "
#define CITY " { 'table': 'members', 'column': 'city' } "
#define JOINED " { 'table': 'members', 'column': 'joined_on' } "
#define INCOME " { 'term': 'income' } "
#define MONTH " { 'op': 'grain', 'unit': 'month', 'args': [ { 'op': 'time' } ] } "
#define OP(name, args) " { 'op': '" name "', 'args': [" args "] } "

static const char *const seeds[] = {
    "{ 'measures': [" INCOME "," OP("share", INCOME "," CITY) "], 'dimensions': [" CITY "," MONTH "] }",
    "{ 'measures': [" OP("growth", INCOME) ", { 'op': 'moving_average', 'n': 3, 'args': [" INCOME "] } ], "
                                           "'dimensions': [" MONTH
                                           "], 'period': 'last year', 'baseline': { 'unit': 'year' } }",
    "{ 'measures': [ { 'op': 'percentile', 'n': 50, 'args': [" FEE "] } ], 'dimensions': [" CITY ", "
    "{ 'op': 'row', 'table': 'boats' } ], 'order': [ { 'by':" INCOME ", 'descending': true } ], 'limit': 2, "
    "'per': [" CITY "] }",
    "{ 'table': 'members', 'distinct': true, 'dimensions': [ { 'op': 'row', 'table': 'members', 'via': [ "
    "'members.sponsor_id' ] } ], 'filter':" OP(
        "not", "{ 'op': 'exists', 'table': 'members', 'related': 'trips' }") "}",
    "{ 'from': { 'measures': [" INCOME "], 'unshown': [" CITY
    "] }, 'measures': [" OP("max", "{ 'op': 'result', 'n': 0 }") "] }",
    "{ 'dimensions': [" OP("bucket", "{ 'op': 'rollup', 'table': 'members', 'args': [" INCOME
                                     "] }, 1," OP("above", "5")) "] }",
    "{ 'measures': [" OP("where", INCOME "," OP("contains", CITY ", 'a\\\\%\\u0027'")) "], 'filter':" OP(
        "in", FEE ", { 'op': 'query', 'query': { 'dimensions': [" FEE "] } }") "}",
    "{ 'measures': [" OP("average", "{ 'op': 'duration', 'unit': 'day', 'args': [" JOINED
                                    ", { 'op': 'today' } ] }") "], "
                                                               "'period': { 'kind': 'fixed', 'unit': 'week', "
                                                               "'start': '2025-01-06', 'side': 'since' } }",
    "{ 'measures': [" INCOME "], 'dimensions': [" MONTH "], 'time':" MONTH "}",
    "{ 'measures': [" INCOME "], 'filter':" OP(">", "{ 'op': 'time' }, 5") "}",
    "{ 'measures': [" INCOME "], 'order': [ { 'by':" JOINED "} ] }",
    NULL,
};

static void
check_runs(const char *sql)
{
    g_autoptr(Registry) registry = registry_ref(club()->registry);
    g_autoptr(GError) error = NULL;
    source_run(catalog_find_unrestricted(club()->catalog, NULL, NULL), &registry, sql, DEADLINE_NONE, NULL,
               &error);
    require(error == NULL, "%s: %s", sql, error->message);
}

static void
check_sql(QueryContext *context, const Query *query)
{
    g_autoptr(GError) error = NULL;
    CompiledQuery compiled = { 0 };
    gboolean is_compiled = query_compile(context, query, &compiled, &error);
    require_explained(is_compiled, error);
    if (!is_compiled || strlen(compiled.sql) > SQL_MAX_BYTES)
        return;
    g_autoptr(CheckedSql) checked = guard_check(&context->registry->scope, compiled.sql, &error);
    require(checked != NULL, "%s: %s", compiled.sql, error->message);
    if (context->registry->schema->dialect == &dialect_sqlite)
        check_runs(compiled.sql);
}

static void
check_reads_back(QueryContext *context, const Query *query)
{
    g_autoptr(json_object) written = query_to_json(query);
    g_autoptr(GError) error = NULL;
    const Query *again = query_from_json(context, written, &error);
    require(again != NULL, "%s: %s", json_text(written), error->message);
    g_autoptr(json_object) rewritten = query_to_json(again);
    require(json_object_equal(written, rewritten), "%s", json_text(rewritten));
}

static void
check(const char *input, gsize length)
{
    g_autofree char *text = g_strdelimit(g_strdup(input), "'", '"');
    g_autoptr(json_object) json = json_parse(text, length, QUERY_MAX_NESTING, NULL);
    Registry *registry = club()->registry;
    g_autoptr(QueryContext) context = query_context_new(registry, (Clock){ day_of(2025, 5, 31) });
    g_autoptr(GError) error = NULL;
    const Query *query = query_from_json(context, json, &error);
    require_explained(query != NULL, error);
    if (query == NULL)
        return;
    check_reads_back(context, query);
    /* The same tables stand in for those of the other engines. */
    check_sql(context, query);
    for (const Dialect *const *dialect = dialects; *dialect != NULL; dialect++) {
        if (*dialect == &dialect_sqlite)
            continue;
        registry->schema->dialect = *dialect;
        check_sql(context, query);
    }
    registry->schema->dialect = &dialect_sqlite;
}

const Target target_query = { "query", seeds, .check = check, .open = club_open, .close = club_close };
