/* Calls: their arguments, the words among those, and windows. */
#include "sql/tree/parser.h"

#define JSON_CALLS                                                                                           \
    " json json_array json_arrayagg json_exists json_object json_objectagg json_query json_serialize "       \
    " json_table json_value "

typedef enum {
    OPENS,   /* stands before the first argument; what fills its holes are arguments */
    FOLLOWS, /* likewise, after any argument */
    OPENS_AS_OPTION,
    FOLLOWS_AS_OPTION,
} PhrasePlace;

/* For those of the dialect's `special_calls`. Of two phrases that open alike, the longer comes first. */
static const struct {
    const char *functions;
    PhrasePlace place;
    const char *phrase;
} call_phrases[] = {
    { " cast column_get column_add column_create try_cast weight_string xmlserialize ", FOLLOWS, "as $t" },
    { " convert ", FOLLOWS, ", $t" },
    { " char convert ", FOLLOWS_AS_OPTION, "using $n" },
    { " extract ", OPENS, "$n from" },
    { " get_format timestampadd timestampdiff ", OPENS, "$n ," },
    { " position ", OPENS, "$o in" },
    { " mid overlay substr substring trim ", FOLLOWS, "from $e" },
    { " mid overlay substr substring ", FOLLOWS, "for $e" },
    { " overlay ", FOLLOWS, "placing $e" },
    { " substring ", FOLLOWS, "similar $e escape $e" },
    { " trim ", OPENS_AS_OPTION, "both|leading|trailing from?" },
    { " trim ", OPENS_AS_OPTION, "from" },
    { " normalize ", FOLLOWS, ", $n" },
    { " weight_string ", FOLLOWS_AS_OPTION, "level $s" },
    { " group_concat ", FOLLOWS_AS_OPTION, "separator $e" },
    { " group_concat json_arrayagg ", FOLLOWS_AS_OPTION, "limit|offset $a" },
    { " listagg ", FOLLOWS_AS_OPTION, "on overflow error" },
    { " listagg ", FOLLOWS_AS_OPTION, "on overflow truncate with|without count" },
    { " listagg ", FOLLOWS_AS_OPTION, "on overflow truncate $e with|without count" },

    { " json_object json_objectagg ", FOLLOWS, ":|value $e" },
    { " json_array json_object ", OPENS_AS_OPTION, "returning $t format? json?" },
    { JSON_CALLS, FOLLOWS_AS_OPTION, "returning $t" },
    { JSON_CALLS, FOLLOWS_AS_OPTION, "format json" },
    { JSON_CALLS, FOLLOWS_AS_OPTION, "encoding $n" },
    { JSON_CALLS, FOLLOWS_AS_OPTION, "null|absent on null" },
    { JSON_CALLS, FOLLOWS_AS_OPTION, "with|without unique keys?" },
    { JSON_CALLS, FOLLOWS_AS_OPTION, "with|without conditional|unconditional? array? wrapper" },
    { JSON_CALLS, FOLLOWS_AS_OPTION, "keep|omit quotes on scalar string" },
    { JSON_CALLS, FOLLOWS_AS_OPTION, "keep|omit quotes" },
    { JSON_CALLS, FOLLOWS_AS_OPTION, "error|null|true|false|unknown on empty|error" },
    { JSON_CALLS, FOLLOWS_AS_OPTION, "empty array|object? on empty|error" },
    { JSON_CALLS, FOLLOWS_AS_OPTION, "default $e on empty|error" },
    { JSON_CALLS, FOLLOWS_AS_OPTION, "passing $e" },
    { JSON_CALLS " xmlattributes xmlforest xmlnamespaces ", FOLLOWS_AS_OPTION, "as $n" },
    { " json_table ", FOLLOWS_AS_OPTION, "columns ( $c )" },

    { " xmlelement xmlpi ", OPENS_AS_OPTION, "name $n ,?" },
    { " xmlparse xmlserialize ", OPENS_AS_OPTION, "document|content" },
    { " xmlparse ", FOLLOWS_AS_OPTION, "preserve|strip whitespace" },
    { " xmlserialize ", FOLLOWS_AS_OPTION, "no? indent" },
    { " xmlroot ", FOLLOWS_AS_OPTION, ", version no value" },
    { " xmlroot ", FOLLOWS_AS_OPTION, ", version $e" },
    { " xmlroot ", FOLLOWS_AS_OPTION, ", standalone yes|no value?" },
    { " xmlnamespaces ", OPENS_AS_OPTION, "default" },
    { " xmlnamespaces ", FOLLOWS_AS_OPTION, ", default $e" },
    { " xmlexists xmltable ", FOLLOWS_AS_OPTION, "passing by ref|value $e" },
    { " xmlexists xmltable ", FOLLOWS_AS_OPTION, "passing $e" },
    { " xmlexists xmltable ", FOLLOWS_AS_OPTION, "by ref|value" },
    { " xmltable ", FOLLOWS_AS_OPTION, "columns $c" },
};

static const char *const call_suffixes[] = {
    "within group ( order by $s )",
    "filter ( where $e )",
    "ignore|respect nulls",
    NULL,
};

static const char *const search_modes[] = { "in boolean mode", "in natural language mode",
                                            "with query expansion", NULL };

static const char *const frame_bounds[] = { "unbounded preceding|following", "current row",
                                            "$e preceding|following", NULL };

static const char *const frame_exclusions[] = { "exclude current row", "exclude group|ties",
                                                "exclude no others", NULL };

/* `word` is the function's name if it is a special call, or else NULL. */
static gboolean
parse_call_phrase(SqlParser *parser, Expr *call, const Token *word, gboolean opens)
{
    for (gsize i = 0; word != NULL && i < G_N_ELEMENTS(call_phrases); i++) {
        PhrasePlace place = call_phrases[i].place;
        if ((place == OPENS || place == OPENS_AS_OPTION) != opens ||
            !token_is_listed(word, call_phrases[i].functions))
            continue;
        if (place == OPENS || place == FOLLOWS
                ? parse_phrase(parser, call_phrases[i].phrase, call)
                : expr_adopt(call, parse_option(parser, call_phrases[i].phrase)))
            return TRUE;
    }
    return FALSE;
}

static Expr *
parse_argument(SqlParser *parser)
{
    if (parser_at(parser, "* )"))
        return parser_take_word(parser, EXPR_STAR);
    if (parser_at_keyword(parser, "variadic"))
        return parse_option(parser, "variadic $e");
    gboolean is_named = token_is_name(parser->at) && phrase_match("=>|:=", parser->at + 1) != NULL;
    return is_named ? parse_option(parser, "$n =>|:= $e") : parse_element(parser);
}

static void
parse_arguments(SqlParser *parser, Expr *call, const Token *word)
{
    call->distinct = parser_at(parser, "distinct");
    parser_take(parser, "all|distinct");
    parse_call_phrase(parser, call, word, TRUE);
    for (gboolean more = !parser_at(parser, ")"); more; more = parser_take(parser, ",")) {
        expr_adopt(call, parse_argument(parser));
        while (parse_call_phrase(parser, call, word, FALSE) ||
               expr_adopt(call, parse_option(parser, "order by $s")))
            continue;
    }
}

static void
add_bound(Window *window, Expr *call, Expr *bound)
{
    if (options_add(window->bounds, bound))
        bound->parent = call;
}

static void
parse_frame(SqlParser *parser, Window *window, Expr *call)
{
    const Token *first = parser_next(parser);
    if (parser_take(parser, "between")) {
        add_bound(window, call, parse_any_option(parser, frame_bounds));
        parser_expect(parser, "and");
    }
    add_bound(window, call, parse_any_option(parser, frame_bounds));
    add_bound(window, call, parse_any_option(parser, frame_exclusions));
    window->frame = tokens_text(first, parser->at - 1);
}

void
parse_window(SqlParser *parser, Window *window, Expr *call)
{
    parser_expect(parser, "(");
    if (parser_at_name(parser) && !parser_at(parser, "partition|rows|range|groups"))
        window->base = parser_take_name(parser);
    if (parser_take(parser, "partition by"))
        parse_sort_keys(parser, window->partition_by, call);
    if (parser_take(parser, "order by"))
        parse_sort_keys(parser, window->order_by, call);
    if (parser_at(parser, "rows|range|groups"))
        parse_frame(parser, window, call);
    parser_expect(parser, ")");
}

static void
parse_over(SqlParser *parser, Expr *call)
{
    const Token *over = parser->at;
    if (!parser_take(parser, "over"))
        return;
    if (!parser_at(parser, "(") && !parser_at_name(parser)) {
        parser->at = over; /* it is an alias */
        return;
    }
    call->window = window_new();
    if (parser_at(parser, "("))
        parse_window(parser, call->window, call);
    else
        call->window->base = parser_take_name(parser);
}

void
parse_call_suffixes(SqlParser *parser, Expr *call)
{
    Expr *against = expr_is(call, "match") ? parse_option(parser, "against ( $o") : NULL;
    if (expr_adopt(call, against)) {
        while (expr_adopt(against, parse_any_option(parser, search_modes)))
            continue;
        parser_expect(parser, ")");
        parser_finish(parser, against);
    }
    while (expr_adopt(call, parse_any_option(parser, call_suffixes)))
        continue;
    parse_over(parser, call);
    parser_finish(parser, call);
}

Expr *
parse_call(SqlParser *parser, const Token *first, QualifiedName name)
{
    /* Quotes stay, so that no function passes for an operator. */
    char *text = g_ascii_strdown(name.name->start, (gssize)name.name->length);
    Expr *call = parser_add_expr(parser, EXPR_CALL, text, first);
    call->name = name.name;
    call->qualifier = name.schema != NULL ? token_value(name.schema, parser->dialect) : NULL;
    gboolean is_special = name.schema == NULL && token_is_listed(name.name, parser->grammar->special_calls);

    parser_expect(parser, "(");
    parse_arguments(parser, call, is_special ? name.name : NULL);
    parser_expect(parser, ")");
    return parser_finish(parser, call);
}
