#pragma once

#include "model/model.h"

/* The settings of a model "m" at `url`. */
ModelSettings fixture_model(Provider provider, const char *url);

/* Has the model read `key` from the environment. */
void fixture_give_key(ModelSettings *model, const char *key);

/* JSON is easier to read here with ` for ". The caller frees the result. */
char *fixture_json(const char *text);
