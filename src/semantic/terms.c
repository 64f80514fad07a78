#include "semantic/terms.h"

#include "base/array.h"
#include "base/text.h"
#include "catalog/term_calls.h"
#include "semantic/paths.h"
#include "sql/faults/fractions.h"
#include "sql/tree/fragment.h"
#include "sql/tree/print.h"

typedef struct {
    const Formula *reference;
    const Formula *meaning;
} Definition;

typedef struct {
    QueryContext *context;
    GHashTable *by_term; /* a Term to its Definition */
} Definitions;

typedef struct {
    QueryContext *context;
    const Select *select; /* whose FROM clause has the term's tables */
    const Table *finest;  /* of those tables; NULL if they are facts side by side */
    const Term *term;
    const SqlTree *written; /* the term as it was taught, before any mend */
    const char *text;       /* where the term's SQL starts, in the text of that tree */
    const TermSpan *span;   /* what the calls around the part in hand say; or NULL */
    const Column *time;     /* likewise */
    gboolean failed;
} TermParser;

static const Formula *convert(TermParser *parser, const Expr *expr);

static gboolean
is_own_column(const TermParser *parser, const Expr *expr)
{
    return expr->kind == EXPR_COLUMN && expr->column != NULL &&
           array_has(parser->select->relations, expr->relation);
}

static gboolean
is_own_aggregate(const TermParser *parser, const Expr *expr)
{
    return expr->select == parser->select && expr_is_aggregate(expr);
}

static gboolean
holds_aggregate(const TermParser *parser, const Expr *expr)
{
    gboolean holds = is_own_aggregate(parser, expr);
    FOR_EACH (const Expr, arg, expr->args)
        holds = holds || holds_aggregate(parser, arg);
    return holds;
}

/* The parts of `expr` that the compiler must write itself: measures, and the columns of the term's tables. */
static void
find_holes(const TermParser *parser, const Expr *expr, GPtrArray *holes)
{
    FOR_EACH (Expr, arg, expr->args) {
        if (holds_aggregate(parser, arg))
            g_ptr_array_add(holes, arg);
    }
    FOR_EACH (Expr, inner, parser->select->tree->exprs) {
        gboolean is_free =
            is_own_column(parser, inner) && inner->first >= expr->first && inner->last <= expr->last;
        FOR_EACH (const Expr, hole, holes)
            is_free = is_free && (inner->first < hole->first || inner->first > hole->last);
        if (is_free)
            g_ptr_array_add(holes, inner);
    }
}

static const Formula *
convert_to_template(TermParser *parser, const Expr *expr)
{
    Arena *arena = parser->context->arena;
    g_autoptr(GPtrArray) holes = g_ptr_array_new();
    find_holes(parser, expr, holes);
    Formula sql = { OP_SQL, .text = arena_take(arena, expr_to_template(expr, holes)) };
    FOR_EACH (const Expr, hole, holes)
        sql.args = list_append(arena, sql.args, convert(parser, hole));
    return formula_new(arena, sql);
}

static List
add_tables(Arena *arena, List tables, const Formula *formula)
{
    if (formula->entity.table != NULL && !list_has(tables, formula->entity.table))
        tables = list_append(arena, tables, formula->entity.table);
    FOR_EACH (const Formula, arg, &formula->args)
        tables = add_tables(arena, tables, arg);
    return tables;
}

/*
 * Whether it is the CASE WHEN … THEN amount ELSE 0 END of the term's only aggregate. That means the rows
 * which pass, so a void invoice is no invoice of 0 in a median or a ranking.
 */
static gboolean
picks_rows(const TermParser *parser, const Expr *expr)
{
    guint aggregates = 0;
    FOR_EACH (const Expr, other, parser->select->tree->exprs)
        aggregates += is_own_aggregate(parser, other);
    if (aggregates > 1 || !expr_is(expr, "case") || expr->has_operand || expr->args->len > 3 ||
        expr_arg(expr, 1)->kind == EXPR_NUMBER)
        return FALSE;
    return expr->args->len == 2 ||
           (expr_arg(expr, 2)->kind == EXPR_NUMBER && g_str_equal(expr_arg(expr, 2)->text, "0"));
}

/* Where an aggregate stands in the term's SQL. A mend may move it, but adds no other. */
static gsize
written_offset(const TermParser *parser, const Expr *call)
{
    guint earlier = 0;
    FOR_EACH (const Expr, expr, parser->select->tree->exprs) {
        if (expr == call)
            break;
        earlier += expr_is_aggregate(expr);
    }
    FOR_EACH (const Expr, expr, parser->written->exprs) {
        if (expr_is_aggregate(expr) && earlier-- == 0)
            return expr->name->start - parser->text;
    }
    g_return_val_if_reached(0);
}

static const Column *
stated_time(const TermParser *parser, const Expr *call)
{
    const GArray *times = parser->term->times;
    gsize offset = written_offset(parser, call);
    for (guint i = 0; times != NULL && i < times->len; i++) {
        const TermTime *time = &g_array_index(times, TermTime, i);
        if (offset >= time->start && offset < time->end)
            return time->column;
    }
    return NULL;
}

/* Each aggregate is over the finest of its own tables, so a term over two tables inflates neither. */
static const Formula *
convert_aggregate(TermParser *parser, const Expr *call)
{
    static const struct {
        const char *function;
        Op op;
    } aggregates[] = { { "count", OP_COUNT },       { "sum", OP_SUM },
                       { "total", OP_SUM },         { "avg", OP_AVERAGE },
                       { "min", OP_MINIMUM },       { "max", OP_MAXIMUM },
                       { "median", OP_PERCENTILE }, { "percentile", OP_PERCENTILE } };
    gsize i = 0;
    while (i < G_N_ELEMENTS(aggregates) && !expr_is(call, aggregates[i].function))
        i++;
    const Expr *filter = expr_is(expr_arg(call, 1), "filter") ? expr_arg(expr_arg(call, 1), 0) : NULL;
    int percentile = term_call_percentile(call);
    if (i == G_N_ELEMENTS(aggregates) || (percentile < 0 && call->args->len != 1U + (filter != NULL)) ||
        (call->distinct && aggregates[i].op != OP_COUNT)) {
        parser->failed = TRUE;
        return formula_number(parser->context->arena, "0");
    }
    Arena *arena = parser->context->arena;
    const Expr *value = expr_arg(call, 0);
    if (filter == NULL && aggregates[i].op == OP_SUM && picks_rows(parser, value)) {
        filter = expr_arg(value, 0);
        value = expr_arg(value, 1);
    }
    const Formula *argument = value->kind != EXPR_STAR ? convert(parser, value) : NULL;
    const Formula *condition = filter != NULL ? convert_to_template(parser, filter) : NULL;
    List tables = argument != NULL ? add_tables(arena, (List){ 0 }, argument) : (List){ 0 };
    /* No join can inflate a count of distinct values, so it is over the rows of the whole term. */
    gboolean is_own = tables.len > 0 && (!call->distinct || parser->finest == NULL);
    const Table *table = is_own ? finest_table(parser->context, tables) : parser->finest;
    parser->failed |= table == NULL;
    Formula aggregate =
        *formula_aggregate(arena, call->distinct ? OP_COUNT_DISTINCT : aggregates[i].op, table, argument);
    aggregate.column = parser->time != NULL ? parser->time : stated_time(parser, call);
    aggregate.span = parser->span;
    aggregate.count = MAX(percentile, 0);
    return formula_where(arena, formula_new(arena, aggregate), condition);
}

/* What such a call encloses is a measure by itself, whose rows the rest of the term does not change. */
static const Formula *
convert_enclosed(TermParser *parser, const Expr *call)
{
    Arena *arena = parser->context->arena;
    TermSpan span = parser->span != NULL ? *parser->span : (TermSpan){ 0 };
    TermParser inner = *parser;
    inner.failed |= term_call_read(call, &span) != NULL;
    inner.span = arena_copy(arena, &span);
    inner.time = expr_is(call, "dated") && !inner.failed ? expr_arg(call, 1)->column : parser->time;
    List tables = { 0 };
    FOR_EACH (const Expr, expr, parser->select->tree->exprs) {
        if (is_own_column(parser, expr) && expr->first > call->first && expr->last < call->last)
            tables = list_append(arena, tables, expr->column->table);
    }
    inner.finest = tables.len > 0 ? finest_table(parser->context, tables) : parser->finest;
    const Formula *measure = convert(&inner, expr_arg(call, 0));
    parser->failed = inner.failed;
    return measure;
}

static const Formula *
convert(TermParser *parser, const Expr *expr)
{
    static const char *const signs[] = { "+", "-", "*", "/", NULL };
    static const char *const comparisons[] = { "=", "<", "<=", ">", ">=", NULL };
    Arena *arena = parser->context->arena;
    if (is_own_column(parser, expr))
        return formula_new(arena, (Formula){ OP_COLUMN, .entity = { expr->column->table },
                                             .column = expr->column, .as_stored = TRUE });
    if (is_own_aggregate(parser, expr))
        return convert_aggregate(parser, expr);
    if (term_call_encloses(expr) && holds_aggregate(parser, expr))
        return convert_enclosed(parser, expr);
    if (expr->kind == EXPR_NUMBER && text_is_number(expr->text))
        return formula_number(arena, arena_printf(arena, "%s", expr->text));
    int comparison =
        expr->kind == EXPR_OPERATOR && expr->args->len == 2 ? text_choice(expr->text, comparisons) : -1;
    if (comparison >= 0 && holds_aggregate(parser, expr))
        return formula_op(arena, OP_EQUAL + comparison, convert(parser, expr_arg(expr, 0)),
                          convert(parser, expr_arg(expr, 1)));
    int sign = expr->kind == EXPR_OPERATOR && expr->args->len == 2 ? text_choice(expr->text, signs) : -1;
    if (sign < 0 || !holds_aggregate(parser, expr))
        return convert_to_template(parser, expr);
    return formula_op(arena, OP_ADD + sign, convert(parser, expr_arg(expr, 0)),
                      convert(parser, expr_arg(expr, 1)));
}

/* A column beside an aggregate has no one value. */
static gboolean
has_bare_column(const Formula *formula)
{
    if (op_is_aggregate(formula->op) || formula->op == OP_WHERE)
        return FALSE;
    gboolean found = formula->op == OP_COLUMN;
    FOR_EACH (const Formula, arg, &formula->args)
        found = found || has_bare_column(arg);
    return found;
}

static const Definition *
define(QueryContext *context, const Term *term)
{
    if (term->sql == NULL || term->tables->len == 0)
        return NULL;
    g_autoptr(SqlTree) fragment = fragment_parse(context->registry->schema, term->sql);
    if (fragment == NULL || !fragment_is_expression(fragment))
        return NULL;
    g_autofree char *probe = fragment_to_query(context->registry->schema->dialect, term->sql, term->tables);
    g_autoptr(SqlTree) written = sql_tree_parse(context->registry->schema, probe);
    g_autofree char *unrounded = written != NULL ? sql_without_rounding(written) : NULL;
    g_autoptr(SqlTree) mended =
        unrounded != NULL ? sql_tree_parse(context->registry->schema, unrounded) : NULL;
    const SqlTree *tree = mended != NULL ? mended : written;
    if (tree == NULL || tree->root->items->len != 1 || tree->root->where != NULL ||
        g_str_equal(probe, term->sql))
        return NULL;
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (expr->window != NULL && expr->select == tree->root)
            return NULL;
    }
    List tables = { (gconstpointer *)term->tables->pdata, term->tables->len };
    const Expr *whole = tree->root->items->pdata[0];
    TermParser parser = { context, tree->root, finest_table(context, tables),
                          term,    written,    strstr(probe, term->sql) };
    const Formula *meaning = convert(&parser, whole);
    if (parser.failed || (formula_is_aggregated(meaning) && has_bare_column(meaning)))
        return NULL;
    /* The only fragment that a query can use is a test of a measure, such as COUNT(orders.id) > 5. */
    if (term->kind == TERM_FRAGMENT && !formula_is_condition(meaning))
        return NULL;
    Entity entity = { parser.finest != NULL ? parser.finest : tables.pdata[0] };
    Definition definition = {
        formula_new(context->arena, (Formula){ OP_TERM, .entity = entity, .term = term }), meaning
    };
    return arena_copy(context->arena, &definition);
}

static gpointer
definitions_build(const Registry *registry)
{
    Definitions *definitions = g_new(Definitions, 1);
    *definitions = (Definitions){ query_context_new(registry, (Clock){ 0 }), g_hash_table_new(NULL, NULL) };
    FOR_EACH (Term, term, registry->terms)
        g_hash_table_insert(definitions->by_term, term, (gpointer)define(definitions->context, term));
    return definitions;
}

static void
definitions_free(gpointer data)
{
    Definitions *definitions = data;
    g_hash_table_unref(definitions->by_term);
    query_context_free(definitions->context);
    g_free(definitions);
}

static const Definition *
definition_of(const Registry *registry, const Term *term)
{
    static const Attachment attachment = { definitions_build, definitions_free };
    const Definitions *definitions = registry_attachment(registry, &attachment);
    return g_hash_table_lookup(definitions->by_term, term);
}

const Formula *
term_formula(const Registry *registry, const Term *term)
{
    const Definition *definition = definition_of(registry, term);
    return definition != NULL ? definition->reference : NULL;
}

static const Formula *
reach_via(Arena *arena, const Formula *formula, List via)
{
    Formula copy = *formula;
    copy.entity.via = formula->op == OP_COLUMN ? via : (List){ 0 };
    copy.args = (List){ 0 };
    FOR_EACH (const Formula, arg, &formula->args)
        copy.args = list_append(arena, copy.args, reach_via(arena, arg, via));
    return formula_new(arena, copy);
}

const Formula *
term_expand(QueryContext *context, const Formula *term)
{
    const Formula *meaning = definition_of(context->registry, term->term)->meaning;
    return term->entity.via.len > 0 ? reach_via(context->arena, meaning, term->entity.via) : meaning;
}

const Term *
term_find(const Registry *registry, const char *name)
{
    const Term *by_synonym = NULL;
    FOR_EACH (const Term, term, registry->terms) {
        if (g_ascii_strcasecmp(term->name, name) == 0)
            return term;
        FOR_EACH (const char, synonym, term->synonyms)
            by_synonym = g_ascii_strcasecmp(synonym, name) == 0 ? term : by_synonym;
    }
    return by_synonym;
}
