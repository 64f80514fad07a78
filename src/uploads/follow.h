/* Keeps this machine's files of uploads in step with the store, which other machines change too. */
#pragma once

#include "pipeline/services.h"

/* Reads new uploads ahead of their first question, and removes what is left of old ones, until cancelled. */
void uploads_follow(Services *services, Deadline lifetime);
