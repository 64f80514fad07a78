/* Says whether the best interpretation is answered at once, or only once the user has confirmed its reading.
 */
#pragma once

#include "planner/interpret.h"
#include "planner/sketch/sketch.h"

/* Fills in its `doubt` and its `risk`. */
void interpretation_weigh(const Planning *planning, Interpretation *one, const Sketch *sketch);

/* Whether another reading is nearly as likely, before rivals are told from the rest. */
gboolean planning_has_near_reading(const Planning *planning);

gboolean planning_is_sure(const Planning *planning, gboolean has_near_reading);
