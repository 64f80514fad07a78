/* Stores an answer together with its footprints, and later shows as much of it as its owner may still see. */
#pragma once

#include "pipeline/pipeline.h"
#include "pipeline/rights/rights.h"

#define ANSWER_WITHHELD "withheld" /* a status that only a stored answer can have */

/*
 * The answer's JSON with its footprints, for the caller to free. Only stored_answer_show() may show that. If
 * Rowsay worded its question, `plain_question` is the same without stored values; else it is NULL.
 */
char *stored_answer_text(const Answer *answer, const char *plain_question);

/* Its question, but without the stored values that `rights` no longer cover. `stored` owns it. */
const char *stored_answer_question(Rights *rights, json_object *stored);

/* The footprint of its result, which `stored` owns. */
const char *stored_answer_footprint(json_object *stored);

/*
 * Makes it fit to be shown: takes out the footprints, and whatever `rights` no longer cover, saying why.
 * Gives RIGHTS_HOLD unless its result is withheld.
 */
RightsVerdict stored_answer_show(Rights *rights, json_object *stored);

/* Takes the prompts and the models' replies out of its trace. */
void stored_answer_drop_prompts(json_object *stored);
