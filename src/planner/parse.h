/* The fourth phase: one path's spans become a frame. */
#pragma once

#include "planner/frame.h"

/*
 * FALSE unless every span has its place in the frame. Adds to `*cost` for each thing that fits badly, such as
 * a column of one table said to be "of" another. `topic` is the subject of the question before, or NULL.
 */
gboolean parse_spans(const Registry *registry, const Span *const *spans, guint count, const Table *topic,
                     Frame *frame, int *cost);
