/* The FROM clause: tables, subqueries, functions and joins. */
#include <string.h>

#include "sql/tree/parser.h"
#include "sql/wordlist.h"

#define JOIN_WORDS "natural? cross|full|inner|left|right? natural? outer? join"

static const char *const periods[] = {
    "for system_time all",
    "for system_time as of timestamp|transaction? $o",
    "for system_time from|between timestamp|transaction? $o to|and timestamp|transaction? $o",
    NULL,
};

static const char *const index_hints[] = {
    "force|ignore|use index|key for join $p",
    "force|ignore|use index|key for group|order by $p",
    "force|ignore|use index|key $p",
    "indexed by $n",
    NULL,
};

static Relation *parse_joins(SqlParser *parser);

static gboolean
at_join(const SqlParser *parser)
{
    return parser_at(parser, JOIN_WORDS) || parser_at_keyword(parser, "straight_join");
}

/* Each of these words is an alias in some dialects, unless the rest of its clause follows. */
gboolean
parser_at_bare_alias(const SqlParser *parser)
{
    gboolean opens_windows =
        parser_at(parser, "window") && phrase_match("as (", parser_peek(parser, 2)) != NULL;
    gboolean opens_offset = parser_at(parser, "offset") && parser->at[1].kind == TOKEN_NUMBER;
    return parser_at_name(parser) && !opens_windows && !opens_offset && !at_join(parser) &&
           !parser_at(parser, "indexed by");
}

static void
name_relation(const SqlParser *parser, Relation *relation, const Token *name)
{
    g_free(relation->name);
    relation->name = token_value(name, parser->dialect);
    relation->called = name;
}

static gboolean
at_alias(const SqlParser *parser)
{
    return parser_at(parser, "as") || parser_at_bare_alias(parser);
}

/* A function's columns may be defined with no alias before them. */
static void
parse_alias(SqlParser *parser, Relation *relation)
{
    if (!at_alias(parser))
        return;
    parser_take(parser, "as");
    if (relation->call == NULL || !parser_at(parser, "(")) {
        name_relation(parser, relation, parser_take_name(parser));
        relation->has_alias = TRUE;
    }
    if (parser_at(parser, "("))
        parse_column_names(parser, relation->columns, relation->call != NULL);
}

static Expr *
parse_period(SqlParser *parser)
{
    gboolean has_periods = token_is_listed(parser_peek(parser, 1), parser->grammar->keywords);
    return has_periods ? parse_any_option(parser, periods) : NULL;
}

static Expr *
parse_hint(SqlParser *parser)
{
    if (token_is_listed(parser->at, parser->grammar->keywords))
        return parse_any_option(parser, index_hints);
    return parse_option(parser, "not indexed");
}

static void
parse_sample(SqlParser *parser, Relation *relation)
{
    Expr *sample = parse_option(parser, "tablesample");
    const Token *first = parser->at;
    QualifiedName method = parser_take_qualified_name(parser);
    parser_note_routine(parser, ROUTINE_FUNCTION, method);
    expr_adopt(sample, parse_call(parser, first, method));
    expr_adopt(sample, parse_option(parser, "repeatable ( $e )"));
    options_add(relation->options, parser_finish(parser, sample));
}

static void
parse_tail(SqlParser *parser, Relation *relation)
{
    if (parser_at_keyword(parser, "partition"))
        options_add(relation->options, parse_option(parser, "partition $p"));
    options_add(relation->options, parse_period(parser));
    options_add(relation->options, parse_option(parser, "with ordinality"));
    parse_alias(parser, relation);
    while (options_add(relation->hints, parse_hint(parser)))
        continue;
    if (parser_at_keyword(parser, "tablesample"))
        parse_sample(parser, relation);
}

static void
parse_source(SqlParser *parser, Relation *relation)
{
    relation->first = parser->at;
    relation->only = parser_at_keyword(parser, "only") && parser_take(parser, "only");
    gboolean enclosed = relation->only && parser_take(parser, "(");
    if (!parser_at_name(parser))
        parser_fail(parser, "a table");
    relation->source = parser_take_qualified_name(parser);
    name_relation(parser, relation, relation->source.name);
    if (enclosed)
        parser_expect(parser, ")");
    else if (wordlist_has(parser->grammar->keywords, "only", strlen("only")))
        parser_take(parser, "*"); /* the opposite of ONLY */
    relation->last = parser->at > relation->first ? parser->at - 1 : relation->first;
    if (parser_at(parser, "(") && !parser->grammar->any_function_gives_rows)
        relation->call = parse_call(parser, relation->first, relation->source);
}

void
parse_lone_table(SqlParser *parser)
{
    parse_source(parser, parser_add_relation(parser));
}

static gboolean
at_function(const SqlParser *parser)
{
    if (!parser->grammar->any_function_gives_rows || parser_at(parser, "only|select|from|where|join|on"))
        return FALSE;
    const Token *token = parser->at;
    while (token_is_name(token) && token_is(token + 1, "."))
        token += 2;
    return (token_is_name(token) && token_is(token + 1, "(")) ||
           (token == parser->at && token_is_listed(token, parser->grammar->values));
}

static Expr *
parse_rows_from(SqlParser *parser)
{
    Expr *rows = parse_option(parser, "rows from (");
    do {
        expr_adopt(rows, parse_primary(parser));
        expr_adopt(rows, parse_option(parser, "as ( $c )"));
    } while (parser_take(parser, ","));
    parser_expect(parser, ")");
    return parser_finish(parser, rows);
}

static void
parse_function(SqlParser *parser, Relation *relation)
{
    relation->call = parser_at(parser, "rows from (") ? parse_rows_from(parser) : parse_primary(parser);
    if (relation->call->name != NULL)
        name_relation(parser, relation, relation->call->name);
}

static void
parse_join_alias(SqlParser *parser)
{
    Relation *whole = parser_add_relation(parser);
    whole->join = JOIN_CROSS;
    parse_alias(parser, whole);
}

/* Returns the first relation that it adds. */
static Relation *
parse_table(SqlParser *parser)
{
    gboolean lateral = parser_at_keyword(parser, "lateral") &&
                       (token_is(parser->at + 1, "(") || !parser_at_name(parser)) &&
                       parser_take(parser, "lateral");
    if (parser_at(parser, "(") && !parser_opens_query(parser, parser->at + 1)) {
        parser_next(parser);
        Relation *first = parse_joins(parser);
        parser_expect(parser, ")");
        if (at_alias(parser))
            parse_join_alias(parser);
        return first;
    }

    Relation *relation = parser_add_relation(parser);
    relation->lateral = lateral;
    if (parser_take(parser, "(")) {
        relation->query = parse_query(parser, lateral ? parser->select : parser->select->outer);
        parser_expect(parser, ")");
    } else if (parser_at_keyword(parser, "rows from (") || at_function(parser)) {
        parse_function(parser, relation);
    } else {
        parse_source(parser, relation);
    }
    parse_tail(parser, relation);
    return relation;
}

static JoinKind
join_kind(const Token *first)
{
    const Token *word = phrase_match("natural?", first);
    return token_is(word, ",")                             ? JOIN_COMMA
           : token_is(word, "cross")                       ? JOIN_CROSS
           : phrase_match("full|left|right", word) != NULL ? JOIN_OUTER
                                                           : JOIN_INNER;
}

static Relation *
parse_join(SqlParser *parser)
{
    const Token *first = parser->at;
    if (!parser_take(parser, JOIN_WORDS))
        parser_next(parser);
    char *words = parser_words_since(parser, first);
    guint before = parser->select->relations->len;
    Relation *relation = parse_table(parser);
    relation->join_words = words;
    relation->join = relation->lateral ? JOIN_CROSS : join_kind(first);
    relation->joins_by_name = token_is(first, "natural");
    relation->group_size = parser->select->relations->len - before;
    return relation;
}

static void
parse_join_condition(SqlParser *parser, Relation *relation)
{
    GPtrArray *relations = parser->select->relations;
    for (relation->group_size = 1; relations->pdata[relations->len - relation->group_size] != relation;)
        relation->group_size++;
    if (parser_take(parser, "on")) {
        relation->on = parse_expr(parser);
        return;
    }
    relation->using = parse_option(parser, "using $p");
    relation->joins_by_name = TRUE;
    if (parser_at(parser, "as"))
        parse_join_alias(parser);
}

/* In `a JOIN b JOIN c ON x ON y`, each condition goes to the last join that still has none. */
static Relation *
parse_joins(SqlParser *parser)
{
    parser_enter(parser);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    Relation *first = parse_table(parser);
    while (TRUE) {
        if (parser_at(parser, ",") || at_join(parser))
            g_ptr_array_add(waiting, parse_join(parser));
        else if (waiting->len > 0 && parser_at(parser, "on|using"))
            parse_join_condition(parser, g_ptr_array_steal_index(waiting, waiting->len - 1));
        else
            break;
    }
    parser_leave(parser);
    return first;
}

void
parse_from(SqlParser *parser)
{
    if (parser_at_keyword(parser, "dual") && !token_is(parser->at + 1, "."))
        parser_next(parser);
    else
        parse_joins(parser);
}
