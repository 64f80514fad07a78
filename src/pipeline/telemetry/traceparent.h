/* The traceparent header of W3C Trace Context. A run is one span, whose id is the end of the run's id. */
#pragma once

#include <glib.h>

#define TRACEPARENT_LENGTH 55

/* Writes the header for the calls that a run makes; "" if `received` is NULL or not valid. */
void traceparent_continue(const char *received, const char *run_id, char header[TRACEPARENT_LENGTH + 1]);

/* The trace id in a valid header, for the caller to free. */
char *traceparent_trace_id(const char *header);
