/* What a process keeps between calls. Private to this folder. */
#pragma once

#include "model/model.h"
#include "net/http.h"

struct ModelClient {
    Shm *shm;
    HttpClient *http;
};

/*
 * What all processes know about a model: its breaker and its quirks. It starts afresh when its address or
 * name changes.
 */
typedef struct {
    Breaker breaker;
    _Atomic gint64 *quirks;
} ModelRecord;

ModelRecord model_record(const ModelClient *client, const ModelSettings *model);
