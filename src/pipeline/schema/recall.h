/* A registry's terms and examples, ranked for a question by their words and by their meaning. */
#pragma once

#include "pipeline/schema/link.h"

/* Sets the terms, the examples and the note of `link`, which has its named terms. `stems` are from
 * bm25_stems(). */
void recall_knowledge(Link *link, const char *question, const GPtrArray *stems, const LinkOptions *options);

/* The stems of the example's question. Not a copy. */
const GPtrArray *recall_example_stems(const Registry *registry, const Example *example);
