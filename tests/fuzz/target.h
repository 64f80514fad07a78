/* A parser and what must hold of it, whatever it is given. scripts/fuzz explores; replay.c runs the seeds. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;
    const char *const *seeds; /* ending with NULL; each input that found a fault is among them */
    gboolean takes_any_bytes; /* otherwise only UTF-8 with no NUL, which its callers see to */
    /* `input` is followed by a NUL. */
    void (*check)(const char *input, gsize length);
    /* Both or neither: they make and free what `check` needs. */
    void (*open)(void);
    void (*close)(void);
} Target;

extern const Target target_sql, target_reply, target_events, target_mcp, target_form, target_planner,
    target_query, target_lift, target_cron, target_settings, target_notes, target_models, target_logs,
    target_csv, target_xlsx, target_multipart;

#define TARGET_COUNT 16
extern const Target *const targets[TARGET_COUNT];

/* Checks a copy of the input that has no room to spare, so that a read past its end shows. */
void target_try(const Target *target, const char *input, gsize length);

/* Unless `condition` holds, prints the message and the input as a C string, and aborts. */
#define require(condition, ...) ((condition) ? (void)0 : target_fail(#condition, __VA_ARGS__))
G_NORETURN void target_fail(const char *condition, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* `text` may be NULL. */
void require_utf8(const char *text);

/* A failure has an error that can be shown, and a success has none. */
void require_explained(gboolean succeeded, const GError *error);
