/* The fourth phase: one path's spans become a frame. */
#pragma once

#include "planner/frame.h"

/* What a frame costs beyond its spans. */
typedef struct {
    int diagnostic; /* for what fits badly, such as a column of one table that is said to be "of" another */
    int unsaid;     /* for what people often leave out, such as a value's column: it only ranks readings */
} Fit;

/* FALSE unless every span has its place in the frame. `topic` is the subject of the question before, or NULL.
 */
gboolean parse_spans(const Registry *registry, const Span *const *spans, guint count, const Table *topic,
                     Frame *frame, Fit *fit);
