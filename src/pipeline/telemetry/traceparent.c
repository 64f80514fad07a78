#include "pipeline/telemetry/traceparent.h"

#include "base/regex.h"
#include "base/text.h"

#define TRACE_AT 3
#define TRACE_DIGITS 32
#define SPAN_DIGITS 16

void
traceparent_continue(const char *received, const char *run_id, char header[TRACEPARENT_LENGTH + 1])
{
    /* Version 00 has exactly four parts; later versions may have more. */
    static Regex valid =
        REGEX("(?-i)\\A(?!ff|00-.{52}-)[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}"
              "-[0-9a-f]{2}(-|\\z)");
    header[0] = '\0';
    if (received == NULL || *received == '\0' || !g_str_is_ascii(received) ||
        !regex_matches(&valid, received))
        return;
    int sampled = g_ascii_xdigit_value(received[TRACEPARENT_LENGTH - 1]) & 1;
    g_snprintf(header, TRACEPARENT_LENGTH + 1, "00-%.*s-%s-0%d", TRACE_DIGITS, received + TRACE_AT,
               run_id + ID_LENGTH - SPAN_DIGITS, sampled);
}

char *
traceparent_trace_id(const char *header)
{
    return g_strndup(header + TRACE_AT, TRACE_DIGITS);
}
