/* What each stage of a run cost. A stage that runs again adds to its one entry. */
#pragma once

#include "base/json.h"
#include "model/model.h"

typedef enum {
    STAGE_CACHE,
    STAGE_INTENT,
    STAGE_SCHEMA,
    STAGE_GENERATE,
    STAGE_EVALUATE,
    STAGE_RETRIEVE,
    STAGE_ANSWER,
    STAGE_COUNT,
} Stage;

extern const char *const stage_names[];

typedef struct {
    gboolean ran;
    double ms;
    guint model_calls; /* to chat models only; the tokens include those of embeddings */
    guint tokens_in;
    guint tokens_out;
    /* The items of JSON arrays, as text; each is NULL while it has none. */
    GString *notes;
    GString *calls;
    GString *exchanges; /* `calls` again, with their prompts and replies */
} StageTrace;

typedef struct {
    StageTrace stages[STAGE_COUNT];
    Stage current;
    double cost;
    gboolean with_prompts; /* whether its JSON has the prompts and replies */
} Trace;

/* These add to the current stage. */
void trace_note(Trace *trace, const char *format, ...) G_GNUC_PRINTF(2, 3);
void trace_call(Trace *trace, const ModelCall *call);

/* The sums over all stages. */
StageTrace trace_total(const Trace *trace);

void trace_append_json(const Trace *trace, GString *out);
void trace_clear(Trace *trace);
