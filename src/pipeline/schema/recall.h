/* A registry's terms and examples, ranked for a question by their words and by their meaning. */
#pragma once

#include "pipeline/schema/link.h"

/* Sets the terms, examples and note of a `link` that has its named terms. `stems` are bm25_stems(). */
void recall_knowledge(Link *link, const char *question, const GPtrArray *stems, const LinkOptions *options);

/* The stems of the example's question. Not a copy. */
const GPtrArray *recall_example_stems(const Registry *registry, const Example *example);
