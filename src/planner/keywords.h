/* The table behind english_keywords(). It ends with a row that has no phrases. */
#pragma once

#include "planner/english.h"

extern const Keyword english_keyword_table[];
