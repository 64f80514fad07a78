/* For other services that a question calls, so that they too reuse connections. */
#pragma once

#include "model/model.h"
#include "net/http.h"

HttpClient *model_client_connections(const ModelClient *client);
