#pragma once

#include "english/utterance.h"

/* Whether the wording may turn on today's date. Any that is not ASCII may. */
gboolean dates_may_matter(const Utterance *question);
