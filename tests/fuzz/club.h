/* The source that the planner and app-schema.md are tried on. Some of its names and values need quotes. */
#pragma once

#include "../../bench/scratch.h"

void club_open(void);
void club_close(void);
const Scratch *club(void);
