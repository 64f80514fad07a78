/* Vectors for a question, and for the terms and examples that it is compared with. */
#pragma once

#include "pipeline/schema/link.h"

/* As long as the shared cache keeps it, no process embeds the same question again. */
float *embed_question(const char *question, const LinkOptions *options, gsize *dimensions, GError **error);

/*
 * A vector of `dimensions` for each char * of `texts`, one after another. Only those that the state folder
 * lacks are sent to the model, by one process at a time. What was embedded before a failure is kept.
 */
float *embed_texts(const GPtrArray *texts, gsize dimensions, const LinkOptions *options, GError **error);
