/*
 * This does not judge syntax, as the engine will. It must only never miss a table or a call, so in doubt a
 * word opens a list of tables, and does not close one.
 */
#include "sql/guard/walk.h"

#include "base/array.h"
#include "sql/guard/cursor.h"
#include "sql/guard/precheck.h"
#include "sql/guard/routines.h"

/* Keywords that a parenthesis may follow. The rest of the words before one are calls. */
static const char *const syntax_words[] = {
    [SQL_MYSQL] =
        " against all and any as between binary bit both by case character columns datetime dec "
        " decimal distinct distinctrow div double else enum escape except exists float for from "
        " having high_priority in index int integer intersect join key leading like limit nchar not "
        " numeric nvarchar of on or over partition regexp rlike rollup row select some "
        " sql_big_result sql_buffer_result sql_cache sql_calc_found_rows sql_no_cache "
        " sql_small_result straight_join text then tinyint smallint mediumint bigint to trailing "
        " union using values varbinary varchar when where xor group ",
    [SQL_SQLITE] = " all and as between by case distinct else escape except exists filter from groups having "
                   " in intersect is join limit not offset on or over range rows select then union using "
                   " values varying when where ",
};

/* Words that go on with the query after a table, and so are no alias. */
static const char after_table[] = " cross except fetch for force full group having ignore indexed inner "
                                  " intersect into join left limit lock natural not offset on order outer "
                                  " partition procedure right straight_join union use using where ";

static const char *const table_functions[] = {
    [SQL_MYSQL] = " json_table ",
    [SQL_SQLITE] = " generate_series json_each json_tree jsonb_each jsonb_tree ",
};

/* What a SELECT can do beside reading, by the words that open it. */
static const struct {
    const char *words[4];
    const char *what;
    gboolean mysql_only;
} side_effects[] = {
    { { "into" }, "SELECT INTO", FALSE },
    { { "for", "update" }, "a locking clause", FALSE },
    { { "for", "share" }, "a locking clause", FALSE },
    { { "lock", "in" }, "a locking clause", TRUE },
    { { "procedure" }, "a PROCEDURE clause", TRUE },
    { { "next", "value", "for" }, "a sequence", TRUE },
    { { "previous", "value", "for" }, "a sequence", TRUE },
};

static gboolean walk_group(Inspection *inspection, guint *at, gboolean holds_tables);

static gboolean
sees_window_clause(const TokenCursor *cursor)
{
    return cursor_sees(cursor, 0, "window") && cursor_sees_name(cursor, 1) && cursor_sees(cursor, 2, "as") &&
           cursor_sees(cursor, 3, "(");
}

static gboolean
sees_bare_alias(const TokenCursor *cursor)
{
    return cursor_sees_name(cursor, 0) && !cursor_sees_any(cursor, 0, after_table) &&
           !sees_window_clause(cursor);
}

static gboolean
walk_parentheses(TokenCursor *cursor, gboolean holds_tables)
{
    cursor->at++;
    gboolean passed = walk_group(cursor->inspection, &cursor->at, holds_tables);
    cursor->at++;
    return passed;
}

/* Passes one definition, and notes where its query opens. */
static gboolean
declare_cte(TokenCursor *cursor, GPtrArray *declared)
{
    if (!cursor_sees_name(cursor, 0))
        return cursor_fail(cursor, "a name for the WITH query");
    guint name_at = cursor->at;
    g_autofree char *name = cursor_take_name(cursor);
    if (!cursor_skip_names(cursor))
        return FALSE;
    if (!cursor_take(cursor, "as"))
        return cursor_fail(cursor, "AS");
    cursor_take(cursor, "not");
    cursor_take(cursor, "materialized");
    if (!cursor_sees(cursor, 0, "("))
        return cursor_fail(cursor, "a query in parentheses");
    if (!precheck_query_start(cursor->inspection, cursor->at))
        return FALSE;
    g_ptr_array_add(declared,
                    inspection_add_cte(cursor->inspection, name, name_at, GUINT_TO_POINTER(cursor->at)));

    int depth = 0;
    do {
        depth += cursor_sees(cursor, 0, "(") - cursor_sees(cursor, 0, ")");
        cursor->at++;
    } while (depth > 0);

    if (!cursor_take(cursor, "cycle"))
        return TRUE;
    cursor_skip_name_list(cursor);
    return cursor_take(cursor, "restrict") || cursor_fail(cursor, "RESTRICT");
}

static gboolean
walk_with(TokenCursor *cursor)
{
    Inspection *inspection = cursor->inspection;
    gboolean see_each_other = cursor_take(cursor, "recursive") || inspection->dialect == &dialect_sqlite;
    g_autoptr(GPtrArray) declared = g_ptr_array_new();
    do {
        if (!declare_cte(cursor, declared))
            return FALSE;
    } while (cursor_take(cursor, ","));
    if (!precheck_query_start(inspection, cursor->at))
        return FALSE;

    if (see_each_other)
        g_ptr_array_extend(inspection->visible_ctes, declared, NULL, NULL);
    FOR_EACH (Cte, cte, declared) {
        TokenCursor body = { inspection, GPOINTER_TO_UINT(cte->parsed) };
        if (!walk_parentheses(&body, FALSE))
            return FALSE;
        if (!see_each_other)
            g_ptr_array_add(inspection->visible_ctes, cte);
    }
    return !cursor_sees(cursor, 0, "with") || cursor_fail(cursor, "SELECT");
}

static gboolean
skip_index_hints(TokenCursor *cursor)
{
    if (cursor_sees(cursor, 0, "not") && cursor_sees(cursor, 1, "indexed"))
        cursor->at += 2;
    else if (cursor_sees(cursor, 0, "indexed") && cursor_sees(cursor, 1, "by") && cursor_sees_name(cursor, 2))
        cursor->at += 3;

    while (cursor_sees_any(cursor, 0, " force ignore use ") && cursor_sees_any(cursor, 1, " index key ")) {
        cursor->at += 2;
        if (cursor_take(cursor, "for") && !cursor_take(cursor, "join") && cursor_sees(cursor, 1, "by") &&
            cursor_sees_any(cursor, 0, " group order "))
            cursor->at += 2;
        if (!cursor_skip_names(cursor))
            return FALSE;
    }
    return TRUE;
}

/* Passes what follows a table's name: partitions, the alias and index hints. */
static gboolean
walk_table_tail(TokenCursor *cursor, Reference *reference)
{
    reference->has_options = cursor_sees(cursor, 0, "(") ||
                             (cursor_sees(cursor, 0, "for") && cursor_sees(cursor, 1, "system_time"));
    if (cursor_sees(cursor, 0, "partition") && cursor_sees(cursor, 1, "(")) {
        reference->has_options = TRUE;
        cursor->at++;
        if (!cursor_skip_names(cursor))
            return FALSE;
    }

    reference->has_alias = cursor_take(cursor, "as") || sees_bare_alias(cursor);
    cursor->at += reference->has_alias && cursor_sees_name(cursor, 0);
    reference->hints_first = cursor->at;
    gboolean passed = skip_index_hints(cursor);
    reference->hints_end = cursor->at;
    return passed;
}

/* A table, a WITH query or a table function. After SQLite's `x IN table`, the expression goes on. */
static gboolean
walk_table_name(TokenCursor *cursor, gboolean has_tail)
{
    Inspection *inspection = cursor->inspection;
    if (cursor_sees_any(cursor, 0, " delete insert update "))
        return precheck_query_start(inspection, cursor->at);
    if (!cursor_sees_name(cursor, 0) || cursor_sees_any(cursor, 0, " from having join select union where "))
        return cursor_fail(cursor, "a table");
    guint first = cursor->at;
    gboolean builtin = cursor_sees_any(cursor, 0, table_functions[inspection->dialect->engine]);
    g_autofree char *schema_name = NULL;
    g_autofree char *name = cursor_take_name(cursor);
    if (cursor_take(cursor, ".")) {
        if (!cursor_sees_name(cursor, 0))
            return cursor_fail(cursor, "a table");
        schema_name = g_steal_pointer(&name);
        name = cursor_take_name(cursor);
    }

    /* SQLite reads `orders()` as the table, so a table in scope comes before a listed function. */
    if (cursor_sees(cursor, 0, "(") && inspection_find_table(inspection, schema_name, name) == NULL &&
        ((builtin && schema_name == NULL) || routine_is_listed(inspection, schema_name, name)))
        return TRUE;

    Reference *reference = inspection_add_reference(inspection, schema_name, name);
    if (reference == NULL)
        return FALSE;
    reference->first = first;
    reference->end = cursor->at;
    return !has_tail || walk_table_tail(cursor, reference);
}

static gboolean
walk_table(TokenCursor *cursor)
{
    cursor->in_tables = TRUE;
    if (cursor->inspection->dialect == &dialect_mysql) {
        if (!cursor_sees(cursor, 1, ".") && cursor_take(cursor, "dual"))
            return TRUE;
        if (cursor_sees(cursor, 1, "("))
            cursor_take(cursor, "lateral");
    }
    if (!cursor_sees(cursor, 0, "("))
        return walk_table_name(cursor, TRUE);

    gboolean is_query =
        cursor_sees_any(cursor, 1, " select table values with ") && !cursor_sees(cursor, 2, ".");
    if (!walk_parentheses(cursor, !is_query))
        return FALSE;
    if (!sees_bare_alias(cursor) || cursor_sees(cursor, 0, "as") || !cursor_sees(cursor, 1, "("))
        return TRUE;
    cursor->at++;
    return cursor_skip_names(cursor);
}

static gboolean
opens_table(const TokenCursor *cursor)
{
    if (cursor_sees(cursor, 0, "from")) {
        gboolean compares = cursor_sees(cursor, -1, "distinct") && cursor_sees_any(cursor, -2, " is not ");
        gboolean is_period = cursor->in_tables && cursor->inspection->dialect == &dialect_mysql &&
                             cursor_sees(cursor, -1, "system_time") && cursor_sees(cursor, -2, "for");
        return cursor->in_select && !compares && !is_period;
    }
    if (cursor_sees(cursor, 0, ","))
        return cursor->in_tables;
    if (cursor_sees(cursor, 0, "straight_join"))
        return cursor->in_tables && cursor->inspection->dialect == &dialect_mysql;
    return cursor_sees(cursor, 0, "join") || cursor_sees(cursor, 0, "table");
}

static gboolean
closes_tables(const TokenCursor *cursor)
{
    if (cursor_sees(cursor, 1, ".") || cursor_sees(cursor, -1, "for"))
        return FALSE;
    return cursor_sees_any(cursor, 0, " having limit select union where ") || sees_window_clause(cursor) ||
           (cursor_sees_any(cursor, 0, " group order ") && cursor_sees(cursor, 1, "by")) ||
           (cursor_sees(cursor, 0, "values") &&
            cursor_sees_any(cursor, -1, " all distinct except intersect "));
}

static gboolean
check_side_effects(const TokenCursor *cursor)
{
    for (gsize i = 0; i < G_N_ELEMENTS(side_effects); i++) {
        const char *const *words = side_effects[i].words;
        int matched = 0;
        while (words[matched] != NULL && cursor_sees(cursor, matched, words[matched]))
            matched++;
        if (words[matched] == NULL &&
            (!side_effects[i].mysql_only || cursor->inspection->dialect == &dialect_mysql))
            return inspection_refuse(cursor->inspection, side_effects[i].what);
    }
    return TRUE;
}

static gboolean
sees_call(const TokenCursor *cursor)
{
    const Dialect *dialect = cursor->inspection->dialect;
    if (!cursor_sees(cursor, 1, "("))
        return dialect == &dialect_mysql && cursor_sees_any(cursor, 0, " current_role current_user ");
    /* After AS comes a type or an alias. */
    return token_is_name(cursor_peek(cursor, 0)) && !cursor_sees(cursor, -1, "as") &&
           !cursor_sees_any(cursor, 0, syntax_words[dialect->engine]);
}

static gboolean
check_call(const TokenCursor *cursor)
{
    const Inspection *inspection = cursor->inspection;
    g_autofree char *name = token_value(cursor_peek(cursor, 0), inspection->dialect);
    g_autofree char *schema_name =
        cursor_sees(cursor, -1, ".") ? token_value(cursor_peek(cursor, -2), inspection->dialect) : NULL;

    /* In MySQL, `count`(x) is not COUNT but a stored function. */
    if (inspection->dialect == &dialect_mysql && cursor_peek(cursor, 0)->kind == TOKEN_QUOTED_NAME)
        return routine_is_listed(inspection, schema_name, name) ||
               routine_refuse(inspection, ROUTINE_FUNCTION, schema_name, name);
    return routine_check(inspection, ROUTINE_FUNCTION, schema_name, name);
}

/* Passes a token, and the table or the parentheses that it opens. */
static gboolean
walk_step(TokenCursor *cursor)
{
    if (cursor_sees(cursor, 0, "("))
        return walk_parentheses(cursor, FALSE);
    if ((sees_call(cursor) && !check_call(cursor)) || !check_side_effects(cursor))
        return FALSE;

    gboolean table_follows = opens_table(cursor);
    gboolean in_table = cursor->inspection->dialect == &dialect_sqlite && cursor_sees(cursor, 0, "in") &&
                        !cursor_sees(cursor, 1, "(");
    cursor->in_select |= cursor_sees(cursor, 0, "select");
    cursor->in_tables = cursor->in_tables && !closes_tables(cursor);
    cursor->at++;
    if (in_table)
        return walk_table_name(cursor, FALSE);
    return !table_follows || walk_table(cursor);
}

/* Moves `at` on to the parenthesis that closes the group, or to the end. */
static gboolean
walk_group(Inspection *inspection, guint *at, gboolean holds_tables)
{
    TokenCursor cursor = { inspection, *at };
    guint outer_ctes = inspection->visible_ctes->len;
    if (holds_tables ? !walk_table(&cursor) : cursor_take(&cursor, "with") && !walk_with(&cursor))
        return FALSE;
    while (cursor_peek(&cursor, 0)->kind != TOKEN_END && !cursor_sees(&cursor, 0, ")")) {
        if (!walk_step(&cursor))
            return FALSE;
    }
    g_ptr_array_set_size(inspection->visible_ctes, outer_ctes);
    *at = cursor.at;
    return TRUE;
}

gboolean
walk_tokens(Inspection *inspection)
{
    guint at = 0;
    return walk_group(inspection, &at, FALSE);
}
