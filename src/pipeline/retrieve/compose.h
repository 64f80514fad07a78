/* The words of an answer that rests on passages. */
#pragma once

#include "pipeline/run.h"

/* Concludes the run: with a model's prose if it may see passages and cites them, or else with quotations. */
void compose_answer(Run *run);

/*
 * Why `prose` cannot stand, or NULL: it must cite, as [1] or [1, 2], only the first `shown` entries of
 * `evidence`, and give only figures that are in those it cites or in the question. If it can stand, this
 * marks them as cited.
 */
const char *compose_check(const char *prose, const char *question, json_object *evidence, gsize shown);
