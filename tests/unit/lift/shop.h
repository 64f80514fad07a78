/* A small source for the lifter's tests, on 31 May 2025. */
#pragma once

#include "fixture.h"
#include "semantic/lift/lift.h"

extern Fixture *shop;
extern QueryContext *shop_context;

void shop_open(void);
void shop_close(void);

/* Fails the test if it is refused. `words` may be NULL. */
Lifted shop_lift(const char *sql, const char *words);

/* Fails the test unless it is refused with a reason that has this in it. */
void assert_not_lifted(const char *sql, const char *words, const char *reason);
