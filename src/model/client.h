/* What a process keeps between calls. Private to this folder. */
#pragma once

#include "model/model.h"
#include "net/http.h"

struct ModelClient {
    Shm *shm;
    HttpClient *http;
};

/*
 * What all processes know about a model: its breaker, quirks and sizes. It starts afresh when its address or
 * name changes.
 */
typedef struct {
    Breaker breaker;
    _Atomic gint64 *quirks;
    _Atomic gint64 *context;    /* as its server has told; or 0 */
    _Atomic gint64 *most_reply; /* likewise */
} ModelRecord;

ModelRecord model_record(const ModelClient *client, const ModelSettings *model);

/* The name in shared memory of something that belongs with that record. The caller frees it. */
char *model_record_name(const ModelClient *client, const ModelSettings *model, const char *part);
