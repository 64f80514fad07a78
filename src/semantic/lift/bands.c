/* Lifts a CASE that puts a number in bands, by finding which branch takes each stretch of numbers. */
#include <math.h>

#include "base/array.h"
#include "semantic/lift/lifter.h"

typedef struct {
    const Formula *value;
    List tests;       /* Formula: one for each WHEN */
    GPtrArray *edges; /* Formula: the numbers that they name */
    gboolean has_else;
} BandCase;

/* FALSE unless the test only compares the one value with numbers. */
static gboolean
add_edges(BandCase *bands, const Formula *test)
{
    gboolean compares = test->op >= OP_EQUAL && test->op <= OP_BETWEEN;
    bands->value = bands->value == NULL && compares ? formula_arg(test, 0) : bands->value;
    gboolean fits = test->op == OP_AND || (compares && formula_equal(formula_arg(test, 0), bands->value));
    for (guint i = compares; fits && i < test->args.len; i++) {
        fits = compares ? formula_arg(test, i)->op == OP_NUMBER : add_edges(bands, formula_arg(test, i));
        if (compares)
            g_ptr_array_add(bands->edges, (gpointer)formula_arg(test, i));
    }
    return fits;
}

static gboolean
holds_for(const Formula *test, double number)
{
    if (test->op == OP_AND) {
        gboolean holds = TRUE;
        FOR_EACH (const Formula, part, &test->args)
            holds = holds && holds_for(part, number);
        return holds;
    }
    double bound = formula_to_double(formula_arg(test, 1));
    switch (test->op) {
    case OP_EQUAL:
        return number == bound;
    case OP_LESS:
        return number < bound;
    case OP_AT_MOST:
        return number <= bound;
    case OP_GREATER:
        return number > bound;
    case OP_AT_LEAST:
        return number >= bound;
    default:
        return number >= bound && number <= formula_to_double(formula_arg(test, 2));
    }
}

/* -1 if none takes the number. */
static int
branch_of(const BandCase *bands, double number)
{
    for (guint i = 0; i < bands->tests.len; i++) {
        if (holds_for(bands->tests.pdata[i], number))
            return (int)i;
    }
    return bands->has_else ? (int)bands->tests.len : -1;
}

static int
compare_edges(gconstpointer a, gconstpointer b)
{
    double difference =
        formula_to_double(*(const Formula *const *)a) - formula_to_double(*(const Formula *const *)b);
    return (difference > 0) - (difference < 0);
}

/* The edges at which the branch changes. None unless each branch takes one stretch, and all are taken. */
static List
find_edges(Arena *arena, BandCase *bands, gboolean is_whole)
{
    g_ptr_array_sort(bands->edges, compare_edges);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    List edges = { 0 };
    int branch = branch_of(bands, formula_to_double(bands->edges->pdata[0]) - 1);
    g_hash_table_add(seen, GINT_TO_POINTER(branch));
    for (guint i = 0; i < 2 * bands->edges->len && branch >= 0; i++) {
        const Formula *edge = bands->edges->pdata[i / 2];
        double at = formula_to_double(edge);
        double next =
            i / 2 + 1 < bands->edges->len ? formula_to_double(bands->edges->pdata[i / 2 + 1]) : at + 2;
        gboolean is_above = i % 2 == 1;
        /* Between 10 and 11 there is no whole number. */
        if (is_above && (is_whole ? floor(at) + 1 : at) >= next)
            continue;
        int own = branch_of(bands, is_above ? (at + next) / 2 : at);
        if (own != branch && !g_hash_table_add(seen, GINT_TO_POINTER(own)))
            return (List){ 0 };
        edges = own == branch
                    ? edges
                    : list_append(arena, edges, is_above ? formula_op(arena, OP_ABOVE, edge, NULL) : edge);
        branch = own;
    }
    return branch >= 0 ? edges : (List){ 0 };
}

static gboolean
is_whole_number(const LiftBlock *block, const Formula *value)
{
    if (value->op == OP_RESULT)
        value = list_at(query_outputs(block->arena, &block->root->lifted->query), value->count);
    return value->op == OP_COUNT || value->op == OP_COUNT_DISTINCT ||
           (value->op == OP_COLUMN && value->column->type == TYPE_INTEGER &&
            profile_of(block->lifter->context->registry, value->column)->scale == 1);
}

/* A query names bands by their edges, so names that say something else, such as "small", would be lost. */
static gboolean
has_plain_names(Placed choice)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    guint count = choice.expr->args->len;
    gboolean has = !choice.expr->has_operand;
    for (guint i = 0; has && i < count; i += 2) {
        const Expr *name = placed_arg(choice, MIN(i + 1, count - 1)).expr;
        has = name != NULL && (name->kind == EXPR_STRING || name->kind == EXPR_NUMBER) &&
              strpbrk(name->text, G_CSET_DIGITS) != NULL && g_hash_table_add(names, name->text);
    }
    return has;
}

const Formula *
lift_bands(LiftBlock *block, Placed choice)
{
    if (!has_plain_names(choice))
        return block_refuse(block, "a CASE that names its own groups");
    g_autoptr(GPtrArray) numbers = g_ptr_array_new();
    BandCase bands = { .edges = numbers, .has_else = choice.expr->args->len % 2 == 1 };
    gboolean fits = TRUE;
    for (guint i = 0; fits && i + 1 < choice.expr->args->len; i += 2) {
        bands.tests =
            list_append(block->arena, bands.tests, lift_condition(block, placed_arg(choice, i), FALSE));
        fits = add_edges(&bands, bands.tests.pdata[i / 2]);
    }
    List edges = fits && bands.value != NULL
                     ? find_edges(block->arena, &bands, is_whole_number(block, bands.value))
                     : (List){ 0 };
    if (edges.len == 0)
        return block_refuse(block, "a CASE that is no row of bands");
    if (bands.has_else && value_may_be_missing(block, bands.value))
        return block_refuse(block, "a band that takes the missing values too");
    return formula_new(
        block->arena,
        (Formula){ OP_BUCKET,
                   list_concat(block->arena, list_append(block->arena, (List){ 0 }, bands.value), edges) });
}
