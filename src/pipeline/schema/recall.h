/* A registry's terms and examples, ranked for a question by their words and by their meaning. */
#pragma once

#include "pipeline/schema/link.h"

/* Sets the terms, the named terms, the examples and the note of `link`. `stems` are from bm25_stems(). */
void recall_knowledge(Link *link, const char *question, const GPtrArray *stems, const LinkOptions *options);

/* The stems, as char *, of the term's name or synonym that stands in `stems`; or NULL. Not a copy. */
const GPtrArray *recall_term_name(const Registry *registry, const Term *term, const GPtrArray *stems);

/* The stems of the example's question. Not a copy. */
const GPtrArray *recall_example_stems(const Registry *registry, const Example *example);
