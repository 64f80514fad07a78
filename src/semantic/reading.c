#include "semantic/reading.h"

#include "semantic/headings.h"

const char *
query_reading(G_GNUC_UNUSED QueryContext *context, G_GNUC_UNUSED const Query *query,
              G_GNUC_UNUSED const CompiledQuery *compiled)
{
    return "";
}

const char *
formula_in_words(QueryContext *context, const Formula *formula)
{
    return formula_heading(context, formula);
}
