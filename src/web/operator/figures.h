/* Formats the numbers on the operator's pages. */
#pragma once

#include "base/json.h"

/*
 * Adds `shown` to `entry`: its numbers as a page prints them. A name that ends in "ms" is a duration, "cost"
 * is money, and the rest are counts.
 */
void figures_show(json_object *entry);
void figures_show_each(json_object *entries);
