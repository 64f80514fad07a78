/* A small lending library for the planner's tests. Today is Wednesday 14 May 2025. */
#pragma once

#include "fixture.h"
#include "planner/planner.h"
#include "semantic/reading.h"
#include "unit.h"

/* Makes the library for each of a test case's tests. */
void library_use(TCase *tests);

const Registry *library_registry(void);

/* Plans the last of `turns`, which are divided by " / ". */
const Plan *library_plan(const Registry *registry, const char *turns);

/* The same for one question, where nobody confirms a reading that the planner is not sure of. */
const Plan *library_plan_unconfirmed(const Registry *registry, const char *question);

/* The context of the latest plan, which lasts until the next is made. */
QueryContext *library_context(void);

/* Of a ready plan. */
CompiledQuery library_compile(const Plan *plan);
const char *library_reading(const Plan *plan);

/* Fails unless the plan is ready and runs. It must give `expected`, unless NULL: cells divided by "|", and
 * rows by ", ". */
void library_assert_rows(const Plan *plan, const char *question, const char *expected);

/* The same, on any database. */
void assert_plan_rows(Fixture *fixture, const Plan *plan, const char *question, const char *expected);
