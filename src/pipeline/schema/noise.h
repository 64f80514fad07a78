/* Tells chance matches, such as "margin" for the surname Martin, from those that a question means. */
#pragma once

#include "link/mentions.h"
#include "pipeline/schema/evidence.h"

/* Whether the words of `term` are part of something longer, as "sales" is of "sales rep". */
gboolean term_is_noise(const Registry *registry, const Utterance *question, const Mention *term);

/* Call it before values are matched. It notes which keywords are names of tables, columns or terms. */
void noise_note_names(Evidence *evidence);

/* `all` holds the question's FoundValues, and `match` is one of those of `found`. */
gboolean value_is_noise(Evidence *evidence, const GPtrArray *all, const FoundValues *found,
                        const ValueMatch *match);
