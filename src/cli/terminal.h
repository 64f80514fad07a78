/* Output for people at a terminal. */
#pragma once

#include <stdio.h>

#include "catalog/values/values.h"

/*
 * A copy with control characters made visible, so that stored text cannot send escape sequences to the
 * terminal.
 */
char *terminal_text(const char *text);

/* Prints one line, as terminal_text() gives it. */
G_GNUC_PRINTF(2, 3) void terminal_print(FILE *out, const char *format, ...);

/* Draws a bar on standard error if that is a terminal, and erases it when the task is done. */
extern const Progress terminal_progress;

/* For a task that may have stopped early. */
void terminal_erase_progress(void);
