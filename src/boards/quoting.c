#include "boards/quoting.h"

#include "base/array.h"

static gboolean
allow_formula(const QuoteCheck *check, const Formula *formula)
{
    if (formula->op == OP_TEXT)
        return rights_allow_value(check->rights, check->source, check->footprint, formula->text);
    FOR_EACH (const Formula, arg, &formula->args) {
        if (!allow_formula(check, arg))
            return FALSE;
    }
    return formula->query == NULL || quotes_allow_query(check, formula->query);
}

gboolean
quotes_allow_query(const QuoteCheck *check, const Query *query)
{
    List formulas = query_formulas(check->arena, query);
    FOR_EACH (const Formula, formula, &formulas) {
        if (!allow_formula(check, formula))
            return FALSE;
    }
    return query->from == NULL || quotes_allow_query(check, query->from);
}

/* A comment or an alias may say what none of its strings does, so it is read as words too. */
gboolean
quotes_allow_sql(const QuoteCheck *check, const char *sql)
{
    return rights_allow_sql(check->rights, check->source, check->footprint, NULL, sql) &&
           rights_allow_words(check->rights, check->source, sql);
}
