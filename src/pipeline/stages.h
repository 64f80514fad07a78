/* The stages, a folder each. FALSE ends the run with an error; to end it with an answer, conclude it. */
#pragma once

#include "pipeline/run.h"

gboolean stage_intent(Run *run, GError **error);
gboolean stage_schema(Run *run, GError **error);
gboolean stage_generate(Run *run, GError **error);
gboolean stage_evaluate(Run *run, GError **error);
gboolean stage_retrieve(Run *run, GError **error);
gboolean stage_answer(Run *run, GError **error);

/* Runs, times and reports the stages from `first` on, until the run is concluded or told to stop. */
gboolean stages_run(Run *run, Stage first, GError **error);
