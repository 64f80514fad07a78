#pragma once

/* A wordlist of the standard's functions of shapes, which several engines have. */
extern const char spatial_functions[];
