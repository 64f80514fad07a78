#include "planner/planner.h"

const Plan *
planner_plan(QueryContext *context, G_GNUC_UNUSED const Utterance *question,
             G_GNUC_UNUSED const Query *before)
{
    return arena_copy(context->arena, (&(Plan){ PLAN_DECLINED, .objection = "Not yet." }));
}

GPtrArray *
planner_suggest(G_GNUC_UNUSED const Registry *registry, G_GNUC_UNUSED const char *question,
                G_GNUC_UNUSED guint count)
{
    return g_ptr_array_new();
}
