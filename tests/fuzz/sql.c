/* The lexer, the guard and the syntax tree, in each dialect. */
#include "base/array.h"
#include "base/error.h"
#include "base/text.h"
#include "sql/depot.h"
#include "sql/faults/faults.h"
#include "sql/faults/limits.h"
#include "sql/tree/explain.h"
#include "sql/tree/fragment.h"
#include "target.h"

#define FOUR(text) text text text text

static const char *const seeds[] = {
    "match ",
    "SELECT id , km FROM bikes WHERE km > 1.5e3 AND NOT mood IS NULL ORDER BY 2 DESC LIMIT 3 ;",
    "SELECT DISTINCT s.name , COUNT( * ) AS n FROM staff s LEFT JOIN rides r ON r.id = s.id GROUP BY 1 "
    "HAVING n > 1",
    "WITH RECURSIVE n ( i ) AS ( SELECT 1 UNION ALL SELECT i + 1 FROM n ) , zones AS ( TABLE rides ) SELECT "
    "* FROM n",
    "SELECT main.staff.name FROM main.staff NATURAL JOIN ( rides JOIN \"Racks\" USING ( id ) ) WHERE id IN "
    "staff",
    "SELECT SUM( km ) OVER ( PARTITION BY id ORDER BY km ROWS 1 PRECEDING ) FROM bikes EXCEPT VALUES ( 1 )",
    "SELECT CASE WHEN km BETWEEN 1 AND 2 THEN CAST( km AS CHAR(2) ) ELSE upper( 'it''s' ) END FROM bikes",
    "SELECT ( SELECT MAX( rider ) FROM rides WHERE rides.id = b.id ) FROM bikes b WHERE EXISTS ( SELECT 1 )",
    "SELECT E'a\\n\\u00e9' , U&'\\0041' , $x$ ' $x$ , x'1f' , km::text , ( b ).km FROM ONLY bikes b /* /* */ "
    "*/ -- c",
    "SELECT `name` , \"a\\\"b\" , 1--1 , _utf8'a' FROM staff FORCE INDEX ( PRIMARY ) # c\n LIMIT 0 , 1",
    "SELECT [rider] , j.value ->> 'a' FROM 'rides' INDEXED BY i , json_each( '[1]' ) j WHERE rider LIKE 'a%'",
    "SELECT AVG( km ) FROM bikes WHERE km IN ( 'a' , 'b' ) OR id NOT IN ( SELECT id FROM secrets )",
    "DELETE FROM bikes ; SELECT 1 INTO OUTFILE 'x' /*! , @a := ? */ FOR UPDATE",
    "SELECT in( 'a' ) FROM bikes WHERE km OR like( 'b' ) OR EXTRACT( = FROM km )",
    "SELECT " FOUR(FOUR("( SELECT ")) "1" FOUR(FOUR(" ORDER BY 1,1,1,1,1,1,1,1 )")),
    "SELECT JSON_OBJECT( 'a' : 1 RETURNING text ) IS JSON FROM JSON_TABLE( km , '$' COLUMNS ( a int PATH '$' "
    ") )",
    "SUM( km ) FILTER ( WHERE id > 1_000 ) / ( ARRAY [ 1 ] ) [ 1 : 2 ] WHERE mood GROUP BY ROLLUP ( id )",
    "SELECT b.mood , SUM( b.km ) / COUNT( r.id ) , r.rider || 'a' FROM bikes b JOIN rides r ON r.rider = "
    "b.id GROUP BY 1",
    "SELECT id , MAX( km ) FROM ( SELECT * , ROW_NUMBER( ) OVER ( ORDER BY km , id ) n FROM bikes ) t WHERE "
    "n = 1",
    "; km",
    "SELECT 1 FROM staff s JOIN rides FROM ON 1",
    NULL,
};

static void
check_tokens(const Dialect *dialect, const char *sql, gsize length)
{
    g_autoptr(GArray) tokens = sql_lex_with_comments(dialect, sql);
    const char *at = sql;
    for (guint i = 0; i < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        require(token->start >= at && at + strspn(at, " \t\n\v\f\r\xEF\xBB\xBF") >= token->start,
                "only white space is passed over, before token %u", i);
        require((token->length == 0) == (i == tokens->len - 1), "only the end is empty, not token %u", i);
        g_autofree char *value = token_value(token, dialect);
        require_utf8(value);
        at = token->start + token->length;
    }
    require(at == sql + length, "the tokens reach the end");
}

static void
check_quoting(const Dialect *dialect, const char *text,
              void (*quote)(GString *, const Dialect *, const char *))
{
    g_autoptr(GString) sql = g_string_new(NULL);
    quote(sql, dialect, text);
    g_autoptr(GArray) tokens = sql_lex(dialect, sql->str);
    g_autofree char *value = token_value(&g_array_index(tokens, Token, 0), dialect);
    require(tokens->len == 2 && g_str_equal(value, text), "%s reads back as one token", sql->str);
}

/* What the engine is to run, read afresh, reaches no table but those that the guard named and the filter's.
 */
static void
check_rewritten(const Dialect *dialect, const CheckedSql *checked)
{
    static Schema *unrestricted[DIALECT_COUNT];
    const SqlScope *scope = depot_scope(dialect);
    if (unrestricted[dialect_index(dialect)] == NULL) {
        unrestricted[dialect_index(dialect)] = schema_new(dialect);
        FOR_EACH (const Table, table, scope->schema->tables)
            schema_add_table(unrestricted[dialect_index(dialect)], table->schema, table->name,
                             table->needs_schema);
        schema_add_table(unrestricted[dialect_index(dialect)], "main", "zones", FALSE);
    }
    const char *sql = checked_sql_text(checked);
    g_autoptr(GError) error = NULL;
    g_autoptr(CheckedSql) again =
        guard_check(&(SqlScope){ unrestricted[dialect_index(dialect)], scope->functions }, sql, &error);
    require(!error_is(error, ERROR_SQL_UNKNOWN_NAME), "%s: %s: %s", dialect->name, sql, error->message);
    if (again == NULL)
        return;
    FOR_EACH (const Table, table, checked_sql_tables(again)) {
        const char *name = g_str_equal(table->name, "zones") ? "rides" : table->name;
        require(array_has(checked_sql_tables(checked), schema_find_table(scope->schema, NULL, name)),
                "%s: %s reads %s", dialect->name, sql, table->name);
    }
}

static void
check_faults(const SqlTree *tree)
{
    SqlFaultFinder *const finders[] = { sql_find_bars_for_or,    sql_find_unsigned_subtraction,
                                        sql_find_whole_division, sql_find_not_in_null,
                                        sql_find_repeated_rows,  sql_find_bare_columns,
                                        sql_find_limit };
    g_autoptr(GPtrArray) suspects = sql_suspects_new();
    for (gsize i = 0; i < G_N_ELEMENTS(finders); i++)
        finders[i](tree, suspects);
    FOR_EACH (const SqlSuspect, suspect, suspects) {
        require_utf8(suspect->fault);
        require_utf8(suspect->mended);
        require(suspect->is_certain || suspect->probe != NULL || suspect->control != NULL ||
                    suspect->mended != NULL,
                "something can bear out: %s", suspect->fault);
    }
    FOR_EACH (const Select, select, tree->selects) {
        if (select_row_limit(select) > 0)
            g_free(select_find_ties(select, 1).sql);
    }
    g_free(sql_keep_ties_in_groups(tree));
}

static void
check_tree(const Schema *schema, const char *sql)
{
    g_autoptr(SqlTree) tree = sql_tree_parse(schema, sql);
    require(tree != NULL || g_str_has_prefix(sql, BYTE_ORDER_MARK), "%s: what is admitted parses",
            schema->dialect->name);
    if (tree == NULL)
        return;
    FOR_EACH (const Expr, expr, tree->exprs) {
        require(expr->first != NULL && expr->first <= expr->last, "an expression has its tokens");
        g_autoptr(GString) source = g_string_new(NULL);
        expr_append_source(source, expr_meaning(expr));
        require(strstr(sql, source->str) != NULL, "%s", source->str);
        require(expr->args->len >= 2 || expr->kind != EXPR_OPERATOR ||
                    !(expr_is(expr, "=") || expr_is(expr, "in") || expr_is(expr, "like")),
                "%s has two sides", source->str);
        expr_enclosing_aggregate(expr);
        if (expr->kind == EXPR_STRING)
            expr_compared_column(expr);
    }
    g_autofree char *explanation = sql_explain(schema, sql);
    require_utf8(explanation);
    check_faults(tree);
}

/* Terms are parsed before any guard has seen them. */
static void
check_fragment(const Schema *schema, const char *sql)
{
    g_autofree char *tidy = fragment_tidy(schema, sql);
    g_autoptr(SqlTree) fragment = fragment_parse(schema, tidy);
    g_autofree char *query = fragment_to_query(schema->dialect, tidy, schema->tables);
    g_autoptr(SqlTree) tree = sql_tree_parse(schema, query);
    require(fragment == NULL || !fragment_is_expression(fragment) || tree != NULL, "%s: %s",
            schema->dialect->name, query);
}

static void
check(const char *sql, gsize length)
{
    FOR_DIALECTS (dialect, ANY | TRINO) {
        check_tokens(dialect, sql, length);
        check_quoting(dialect, sql, sql_append_string);
        if (length > 0)
            check_quoting(dialect, sql, sql_append_identifier);
        sql_sorts(dialect, sql);
        check_fragment(depot_scope(dialect)->schema, sql);

        g_autoptr(GError) error = NULL;
        g_autoptr(CheckedSql) checked = guard_check(depot_scope(dialect), sql, &error);
        require_explained(checked != NULL, error);
        if (checked == NULL)
            continue;
        check_rewritten(dialect, checked);
        check_tree(depot_scope(dialect)->schema, sql);
    }
}

const Target target_sql = { "sql", seeds, .check = check };
