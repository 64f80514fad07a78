#include "sql/tree/parser.h"

static char *
parse_alias(SqlParser *parser)
{
    return parser_take(parser, "as") || parser_at_name(parser) ? parser_take_value(parser) : NULL;
}

static void
find_table(const SqlParser *parser, Relation *relation, const char *schema_name)
{
    relation->table = schema_find_table(parser->schema, schema_name, relation->name);
    relation->unknown = relation->table == NULL && schema_name == NULL ? relation->called : NULL;
}

static void
parse_named_relation(SqlParser *parser, Relation *relation)
{
    g_autofree char *schema_name = NULL;
    relation->name = parser_take_value(parser);
    while (parser_take(parser, ".")) {
        g_free(schema_name);
        schema_name = relation->name;
        relation->name = parser_take_value(parser);
    }
    relation->called = parser->at - 1;
    g_autofree char *lower = g_ascii_strdown(relation->name, -1);
    if (parser_take(parser, "("))
        parser_skip_to_close(parser);
    else if (schema_name != NULL ||
             !g_hash_table_lookup_extended(parser->with_queries, lower, NULL, (gpointer *)&relation->query))
        find_table(parser, relation, schema_name);
}

static Relation *
parse_relation(SqlParser *parser, JoinKind join)
{
    Relation *relation = select_add_relation(parser->select);
    relation->join = parser_take(parser, "lateral") ? JOIN_CROSS : join;
    if (parser_take(parser, "(")) {
        relation->query = parse_query(parser);
        parser_expect(parser, ")");
    } else {
        parse_named_relation(parser, relation);
    }
    char *alias = parse_alias(parser);
    if (alias != NULL) {
        g_free(relation->name);
        relation->name = alias;
        relation->has_alias = TRUE;
        relation->called = parser->at - 1;
    }
    /* Its columns are renamed, so they cannot be followed. */
    if (parser_take(parser, "(")) {
        parser_skip_to_close(parser);
        relation->table = NULL;
        relation->query = NULL;
    }
    return relation;
}

static gboolean
parse_join(SqlParser *parser)
{
    if (parser_take(parser, ",")) {
        parse_relation(parser, JOIN_COMMA);
        return TRUE;
    }
    if (!parser_at_any(parser, " natural inner left right full cross join "))
        return FALSE;

    gboolean natural = parser_take(parser, "natural");
    JoinKind join = token_is(parser->at, "cross")                ? JOIN_CROSS
                    : parser_at_any(parser, " left right full ") ? JOIN_OUTER
                                                                 : JOIN_INNER;
    while (parser_at_any(parser, " inner left right full cross outer "))
        parser_advance(parser);
    parser_expect(parser, "join");
    Relation *relation = parse_relation(parser, join);
    relation->joins_by_name = natural || token_is(parser->at, "using");
    if (parser_take(parser, "on")) {
        relation->on = parse_expr(parser);
    } else if (parser_take(parser, "using")) {
        parser_expect(parser, "(");
        parser_skip_to_close(parser);
    }
    return TRUE;
}

static gboolean
enter_clause(SqlParser *parser, const char *keyword, Clause clause)
{
    if (!parser_take(parser, keyword))
        return FALSE;
    if (clause == CLAUSE_GROUP || clause == CLAUSE_ORDER)
        parser_expect(parser, "by");
    parser->clause = clause;
    return TRUE;
}

static void
parse_list(SqlParser *parser, GPtrArray *list)
{
    do {
        Expr *expr = parse_expr(parser);
        g_ptr_array_add(list, expr);
        if (parser->clause == CLAUSE_SELECT)
            expr->alias = parse_alias(parser);
        expr->descending = token_is(parser->at, "desc");
        while (parser_at_any(parser, " asc desc nulls first last "))
            parser_advance(parser);
    } while (parser_take(parser, ","));
}

static Select *
parse_select(SqlParser *parser)
{
    if (parser_take(parser, "(")) {
        Select *inner = parse_query(parser);
        parser_expect(parser, ")");
        return inner;
    }
    Select *select = sql_tree_add_select(parser->tree, parser->select);
    parser->select = select;
    if (!enter_clause(parser, "select", CLAUSE_SELECT))
        parser_fail(parser);
    select->distinct = parser_take(parser, "distinct");
    if (select->distinct && parser_take(parser, "on"))
        parse_expr(parser);
    parse_list(parser, select->items);

    if (enter_clause(parser, "from", CLAUSE_FROM)) {
        select->from_first = parser->at - 1;
        parse_relation(parser, JOIN_COMMA);
        while (parse_join(parser))
            continue;
    }
    if (enter_clause(parser, "where", CLAUSE_WHERE))
        select->where = parse_expr(parser);
    select->from_last = select->from_first != NULL ? parser->at - 1 : NULL;
    if (enter_clause(parser, "group", CLAUSE_GROUP))
        parse_list(parser, select->group_by);
    if (enter_clause(parser, "having", CLAUSE_HAVING))
        select->having = parse_expr(parser);
    parser->select = select->outer;
    return select;
}

static void
parse_with(SqlParser *parser)
{
    parser_take(parser, "recursive");
    do {
        g_autofree char *name = parser_take_value(parser);
        gboolean renames = parser_take(parser, "(");
        if (renames)
            parser_skip_to_close(parser);
        while (parser_at_any(parser, " as not materialized "))
            parser_advance(parser);
        parser_expect(parser, "(");
        g_hash_table_insert(parser->with_queries, g_ascii_strdown(name, -1), NULL);
        Select *query = parse_query(parser);
        g_hash_table_insert(parser->with_queries, g_ascii_strdown(name, -1), renames ? NULL : query);
        parser_expect(parser, ")");
    } while (parser_take(parser, ","));
}

static void
parse_order_and_limit(SqlParser *parser, Select *select)
{
    parser->select = select;
    if (enter_clause(parser, "order", CLAUSE_ORDER))
        parse_list(parser, select->order_by);
    parser->clause = CLAUSE_ORDER;
    while (parser_at_any(parser, " limit offset fetch ")) {
        gboolean is_offset = token_is(parser->at, "offset");
        while (parser_at_any(parser, " limit offset fetch first next "))
            parser_advance(parser);
        Expr *count = parse_expr(parser);
        if (!is_offset)
            select->limit = parser_take(parser, ",") ? parse_expr(parser) : count;
        while (parser_at_any(parser, " row rows only with ties "))
            parser_advance(parser);
    }
}

Select *
parse_query(SqlParser *parser)
{
    Select *outer = parser->select;
    Clause outer_clause = parser->clause;
    gboolean is_whole = parser->at == (Token *)parser->tree->tokens->data;
    if (parser_take(parser, "with"))
        parse_with(parser);
    if (is_whole)
        parser->tree->body = parser->at;

    Select *first = parse_select(parser);
    for (Select *last = first; parser_at_any(parser, " union except intersect "); last = last->next) {
        while (last->next != NULL)
            last = last->next;
        last->set_operator = g_ascii_strdown(parser->at->start, (gssize)parser->at->length);
        parser_advance(parser);
        if (parser_at_any(parser, " all distinct "))
            parser_advance(parser);
        last->next = parse_select(parser);
    }
    parse_order_and_limit(parser, first);
    parser->select = outer;
    parser->clause = outer_clause;
    return first;
}

SqlTree *
sql_tree_parse(const Schema *schema, const char *sql)
{
    g_autoptr(SqlTree) tree = sql_tree_new(schema);
    tree->tokens = sql_lex(schema->dialect, sql);

    g_autoptr(GHashTable) with_queries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    SqlParser parser = {
        .schema = schema, .tree = tree, .at = (Token *)tree->tokens->data, .with_queries = with_queries
    };
    tree->root = parse_query(&parser);
    parser_take(&parser, ";");
    if (parser.failed || parser.at->kind != TOKEN_END)
        return NULL;
    sql_tree_resolve(tree);
    return g_steal_pointer(&tree);
}
