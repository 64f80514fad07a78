/* Keeps a model from answering about one name when another was typed. */
#pragma once

#include "pipeline/run.h"

/*
 * If a model's winning SQL has a stored name that only resembles the question's words, or is one of several
 * that have them, it takes the winner back and concludes the run by asking which name is meant.
 */
void values_ask_about_substitute(Run *run);
