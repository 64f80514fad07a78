/* Whole queries: WITH, set operations, VALUES and TABLE. */
#include "base/array.h"
#include "sql/tree/parser.h"

static const char *const recursion_options[] = {
    "search depth|breadth first by $l set $n",
    "cycle $l",
    "restrict",
    "set $n",
    "to $o default $o",
    "using $n",
    NULL,
};

Relation *
parser_add_relation(SqlParser *parser)
{
    Relation *relation = select_add_relation(parser->select);
    g_ptr_array_add(parser->tree->relations, relation);
    return relation;
}

/* Makes a new Select the one that is being read. */
static Select *
begin_select(SqlParser *parser, Select *outer, SelectForm form, const Token *first)
{
    Select *select = parser->select = sql_tree_add_select(parser->tree, outer);
    select->form = form;
    select->first = select->last = first;
    parser->clause = CLAUSE_SELECT;
    if (form == SELECT_TABLE || form == SELECT_NESTED) {
        Expr *star = parser_add_expr(parser, EXPR_STAR, g_strdup("*"), first);
        star->name = first;
        g_ptr_array_add(select->items, star);
        parser->clause = CLAUSE_FROM;
    }
    return select;
}

static Select *
finish_select(const SqlParser *parser, Select *select)
{
    select->last = parser->at > select->first ? parser->at - 1 : select->first;
    return select;
}

Select *
parse_table_as_query(SqlParser *parser, Select *outer)
{
    SelectClause clause = parser->clause;
    parser_enter(parser);
    Select *select = begin_select(parser, outer, SELECT_TABLE, parser->at);
    parse_lone_table(parser);
    parser_leave(parser);
    parser->select = outer;
    parser->clause = clause;
    return finish_select(parser, select);
}

static Expr *
parse_bare_row(SqlParser *parser)
{
    Expr *row = parser_add_expr(parser, EXPR_OPERATOR, g_strdup(","), parser->at);
    expr_adopt(row, parse_expr(parser));
    return parser_finish(parser, row);
}

static void
parse_values(SqlParser *parser, Select *select)
{
    do {
        gboolean is_bare = parser->grammar->rows_may_be_bare && !parser_at(parser, "row? (");
        g_ptr_array_add(select->rows, is_bare ? parse_bare_row(parser) : parse_row(parser));
    } while (parser_take(parser, ","));
    g_ptr_array_extend(select->items, ((const Expr *)select->rows->pdata[0])->args, NULL, NULL);
}

/* `stands_alone` says that no WITH or set operation comes before it. */
static Select *
parse_enclosed_query(SqlParser *parser, Select *outer, gboolean stands_alone)
{
    const Token *open = parser_next(parser);
    Select *inner = parse_query(parser, outer);
    parser_expect(parser, ")");
    gboolean is_whole = stands_alone && (parser->at->kind == TOKEN_END || parser_at(parser, ")|;"));
    gboolean is_simple = inner->next == NULL && inner->with->len == 0 && inner->order_by->len == 0 &&
                         inner->limit == NULL && inner->offset == NULL;
    if (is_whole || is_simple)
        return inner;
    Select *select = begin_select(parser, outer, SELECT_NESTED, open);
    parser_add_relation(parser)->query = inner;
    return finish_select(parser, select);
}

/* One operand of a set operation. */
static Select *
parse_select(SqlParser *parser, Select *outer, gboolean stands_alone)
{
    gboolean lacks_keyword = parser->at == parser->fragment;
    if (parser_at(parser, "(") && !lacks_keyword)
        return parse_enclosed_query(parser, outer, stands_alone);
    SelectForm form = parser_at(parser, "values")  ? SELECT_VALUES
                      : parser_at(parser, "table") ? SELECT_TABLE
                                                   : SELECT_PLAIN;
    Select *select = begin_select(parser, outer, lacks_keyword ? SELECT_PLAIN : form, parser->at);
    if (!lacks_keyword && !parser_take(parser, "select|table|values"))
        parser_stop(parser, (ParseFailure){ .expected = "a query, such as SELECT", .wants_query = TRUE });
    if (select->form == SELECT_VALUES)
        parse_values(parser, select);
    else if (select->form == SELECT_TABLE)
        parse_lone_table(parser);
    else
        parse_select_clauses(parser);
    return finish_select(parser, select);
}

static WithQuery *
parse_with_query(SqlParser *parser, Select *outer)
{
    WithQuery *with = sql_tree_add_with_query(parser->tree);
    if (!parser_at_name(parser))
        parser_fail(parser, "a name for the WITH query");
    with->name = parser_take_name(parser);
    if (parser_at(parser, "("))
        parse_column_names(parser, with->columns, FALSE);
    parser_expect(parser, "as");
    with->materialized = parser_take(parser, "materialized");
    with->not_materialized = parser_take(parser, "not materialized");
    parser_expect(parser, "(");
    parser->select = with->query = parse_query(parser, outer);
    parser_expect(parser, ")");

    FOR_EACH (Expr, column, with->columns)
        column->select = with->query;
    for (gboolean more = parser_at(parser, "search|cycle"); more;)
        more = options_add(with->options, parse_any_option(parser, recursion_options));
    return with;
}

static char *
comparable_name(const SqlParser *parser, const Token *token)
{
    g_autofree char *name = token_name(token, parser->dialect);
    return parser->dialect->folds_names ? g_strdup(name) : g_ascii_strdown(name, -1);
}

/*
 * Binds the relations from `first` on to the queries of one WITH clause. Inner clauses have had their turn.
 * Without RECURSIVE, a query sees only those before it: in its own text, its name is the table.
 */
static void
bind_relations(const SqlParser *parser, const GPtrArray *queries, gboolean recursive, guint first)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (WithQuery, with, queries)
        g_hash_table_insert(by_name, comparable_name(parser, with->name), with);

    for (guint i = first; i < parser->tree->relations->len; i++) {
        Relation *relation = parser->tree->relations->pdata[i];
        if (relation->with != NULL || relation->source.name == NULL || relation->source.schema != NULL)
            continue;
        g_autofree char *name = comparable_name(parser, relation->source.name);
        const WithQuery *with = g_hash_table_lookup(by_name, name);
        gboolean comes_after = with != NULL && relation->first > with->query->last;
        relation->with = comes_after || recursive ? with : NULL;
        /* So that following `query` never leads in a circle. */
        relation->query = comes_after ? with->query : NULL;
    }
}

static Select *
parse_set_operations(SqlParser *parser, Select *outer, gboolean stands_alone)
{
    Select *first = parse_select(parser, outer, stands_alone);
    for (Select *last = first; parser_at(parser, "union|except|intersect"); last = last->next) {
        const Token *word = parser_next(parser);
        parser_take(parser, "all");
        last->set_operator = parser_words_since(parser, word);
        parser_take(parser, "distinct");
        last->next = parse_select(parser, outer, FALSE);
    }
    return first;
}

Select *
parse_query(SqlParser *parser, Select *outer)
{
    Select *select_before = parser->select;
    SelectClause clause_before = parser->clause;
    const Token *start = parser->at;
    guint first_relation = parser->tree->relations->len;
    parser_enter(parser);

    g_autoptr(GPtrArray) with = g_ptr_array_new();
    gboolean recursive = parser_at(parser, "with recursive") || parser->grammar->with_is_always_recursive;
    for (gboolean more = parser_take(parser, "with recursive?"); more; more = parser_take(parser, ","))
        g_ptr_array_add(with, parse_with_query(parser, outer));
    if (parser->depth == 1)
        parser->tree->body = parser->at;

    Select *query = parser->select = parse_set_operations(parser, outer, with->len == 0);
    parse_order_and_limit(parser);
    g_ptr_array_extend(query->with, with, NULL, NULL);
    if (with->len > 0 && parser->failure.at == NULL)
        bind_relations(parser, with, recursive, first_relation);
    query->first = start;

    parser_leave(parser);
    parser->select = select_before;
    parser->clause = clause_before;
    return finish_select(parser, query);
}

static const Token **
find_closers(const GArray *tokens)
{
    const Token *first = (const Token *)tokens->data;
    const Token **closers = g_new(const Token *, tokens->len);
    g_autofree guint *open = g_new(guint, tokens->len);
    for (guint i = 0, depth = 0; i < tokens->len; i++) {
        closers[i] = first + tokens->len - 1;
        if (token_is(first + i, "("))
            open[depth++] = i;
        else if (token_is(first + i, ")") && depth > 0)
            closers[open[--depth]] = first + i;
    }
    return closers;
}

static ParseFailure
read_statement(SqlTree *tree, gboolean may_be_fragment)
{
    const Dialect *dialect = tree->schema->dialect;
    g_autofree const Token **closers = find_closers(tree->tokens);
    SqlParser parser = { tree, dialect, &dialect->grammar, (const Token *)tree->tokens->data, closers };
    while (!may_be_fragment && parser_take(&parser, ";"))
        continue;
    if (may_be_fragment && !parser_at(&parser, "select|with"))
        parser.fragment = parser.at;
    tree->root = parse_query(&parser, NULL);
    while (parser_take(&parser, ";"))
        continue;
    if (parser.at->kind != TOKEN_END)
        parser_fail(&parser, "the end of the query");
    return parser.failure;
}

ParseFailure
sql_tree_read(SqlTree *tree)
{
    return read_statement(tree, FALSE);
}

ParseFailure
sql_tree_read_fragment(SqlTree *tree)
{
    return read_statement(tree, TRUE);
}

SqlTree *
sql_tree_parse(const Schema *schema, const char *sql)
{
    g_autoptr(SqlTree) tree = sql_tree_new(schema);
    tree->text = sql;
    tree->tokens = sql_lex(schema->dialect, sql);
    if (sql_tree_read(tree).at != NULL)
        return NULL;
    sql_tree_resolve(tree);
    return g_steal_pointer(&tree);
}
