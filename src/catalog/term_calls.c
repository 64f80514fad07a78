#include "catalog/term_calls.h"

#include "base/array.h"
#include "base/regex.h"
#include "base/text.h"
#include "sql/tree/edits.h"
#include "sql/tree/fragment.h"
#include "sql/tree/match.h"

static gboolean
is_call(const Expr *expr, const char *function)
{
    return expr->kind == EXPR_CALL && expr->qualifier == NULL && expr_is(expr, function);
}

gboolean
term_call_encloses(const Expr *expr)
{
    return is_call(expr, "dated") || is_call(expr, "earlier") || is_call(expr, "cumulative") ||
           is_call(expr, "all_rows");
}

static gboolean
is_percentile(const Expr *expr)
{
    return expr->window == NULL && (is_call(expr, "median") || is_call(expr, "percentile"));
}

int
term_call_percentile(const Expr *expr)
{
    guint64 place = 50;
    if (!is_percentile(expr) || expr->distinct || expr->args->len != (is_call(expr, "median") ? 1 : 2))
        return -1;
    const Expr *given = expr_arg(expr, 1);
    if (given != NULL &&
        (given->kind != EXPR_NUMBER || !g_ascii_string_to_unsigned(given->text, 10, 0, 100, &place, NULL)))
        return -1;
    return (int)place;
}

/* "" for an argument that is no string. */
static const char *
text_argument(const Expr *call, guint index, const char *otherwise)
{
    const Expr *argument = expr_arg(call, index);
    return argument == NULL ? otherwise : argument->kind == EXPR_STRING ? argument->text : "";
}

static gboolean
read_length(const char *text, TimeUnit *unit, int *count)
{
    static Regex length = REGEX("^([1-9]\\d{0,3}) +(day|week|month|quarter|year)s?$");
    g_auto(GStrv) parts = regex_groups(&length, text);
    if (parts == NULL)
        return FALSE;
    *count = (int)g_ascii_strtoll(parts[1], NULL, 10);
    *unit = text_choice(parts[2], time_unit_names);
    return TRUE;
}

static const char *
read_cumulative(const Expr *call, struct TermSpan *span)
{
    static Regex to_date = REGEX("^(day|week|month|quarter|year) to date$");
    static const char *const ends[] = { "last day", "first day", NULL };
    if (span->reach != REACH_OWN_PERIOD)
        return "one CUMULATIVE cannot be inside another";
    const char *reach = text_argument(call, 1, "all time");
    g_autofree char *unit = regex_capture(&to_date, reach);
    int end = text_choice(text_argument(call, 2, ends[0]), ends);
    span->reach = unit != NULL                                    ? REACH_TO_DATE
                  : read_length(reach, &span->unit, &span->count) ? REACH_WINDOW
                                                                  : REACH_ALL_TIME;
    span->unit = unit != NULL ? (TimeUnit)text_choice(unit, time_unit_names) : span->unit;
    span->ends_on_first_day = end == 1;
    if (end < 0 || call->args->len > 3 ||
        (span->reach == REACH_ALL_TIME && g_ascii_strcasecmp(reach, "all time") != 0))
        return "CUMULATIVE takes a measure; then perhaps 'all time', '7 days', 'month to date' or the like; "
               "and then perhaps 'first day' or 'last day'";
    return NULL;
}

const char *
term_call_read(const Expr *call, struct TermSpan *span)
{
    if (is_call(call, "cumulative"))
        return read_cumulative(call, span);
    if (is_call(call, "dated"))
        return call->args->len == 2 && expr_arg(call, 1)->kind == EXPR_COLUMN
                   ? NULL
                   : "DATED takes a measure and a column of dates";
    if (is_call(call, "all_rows")) {
        span->all_rows = TRUE;
        return call->args->len == 1 ? NULL : "ALL_ROWS takes one measure";
    }
    if (span->shift != 0 || span->reach != REACH_OWN_PERIOD)
        return "EARLIER cannot be inside CUMULATIVE or another EARLIER";
    return call->args->len == 2 && read_length(text_argument(call, 1, ""), &span->shift_unit, &span->shift)
               ? NULL
               : "EARLIER takes a measure and a length of time such as '1 month'";
}

static const char *
find_fault(const Expr *expr, struct TermSpan span)
{
    if (is_percentile(expr) && term_call_percentile(expr) < 0)
        return "MEDIAN takes a value, and PERCENTILE a value and a whole number from 0 to 100";
    const char *fault = NULL;
    if (term_call_encloses(expr))
        fault =
            expr->args->len > 0 && expr_holds(expr_arg(expr, 0), expr_is_aggregate) && expr->window == NULL
                ? term_call_read(expr, &span)
                : "CUMULATIVE, EARLIER, DATED and ALL_ROWS enclose a measure, such as a SUM";
    FOR_EACH (const Expr, arg, expr->args)
        fault = fault != NULL ? fault : find_fault(arg, span);
    return fault;
}

const char *
term_calls_fault(const SqlTree *tree)
{
    return fragment_is_expression(tree) ? find_fault(tree->root->items->pdata[0], (struct TermSpan){ 0 })
                                        : NULL;
}

/* Only those of the outermost expression: in a subquery they are as unknown as they are to the engine. */
static void
strip(TokenEdits *edits, const Expr *expr)
{
    if (expr->args->len > 0 && (term_call_encloses(expr) || is_percentile(expr))) {
        const Expr *last = expr_arg(expr, expr->args->len - 1);
        token_edits_replace(edits, expr->name, expr->name, is_percentile(expr) ? "AVG" : "");
        if (expr->args->len > 1)
            token_edits_replace(edits, expr_arg(expr, 0)->last + 1, last->last, "");
        strip(edits, expr_arg(expr, 0));
        return;
    }
    FOR_EACH (const Expr, arg, expr->args)
        strip(edits, arg);
}

char *
term_calls_strip(const Schema *schema, const char *sql)
{
    g_autoptr(SqlTree) tree = fragment_parse(schema, sql);
    if (tree == NULL || !fragment_is_expression(tree) || term_calls_fault(tree) != NULL)
        return g_strdup(sql);
    g_autoptr(TokenEdits) edits = token_edits_new(tree->tokens);
    strip(edits, tree->root->items->pdata[0]);
    return token_edits_touch(edits, tree->root->first, tree->root->last) ? token_edits_apply(edits)
                                                                         : g_strdup(sql);
}

gboolean
term_calls_occur(const Schema *schema, const char *sql)
{
    g_autofree char *stripped = term_calls_strip(schema, sql);
    return !g_str_equal(stripped, sql);
}
