/*
 * The ticks of a panel. The server does not know how wide a chart will be, so it writes a horizontal axis for
 * each of three widths, and the style sheet shows one.
 */
#pragma once

#include "present/chart/draw.h"

/* Comes first, since it takes room from the other axis. */
void axis_values_down(json_object *panel, const Scale *scale);
void axis_values_across(json_object *panel, const Scale *scale);

/* For a plot `along` its times or steps. With `in_slots`, each has an equal share of the width, as bars do.
 */
void axis_positions(json_object *panel, const Plot *plot, gboolean in_slots);

/* Where that axis has a position, from 0 to 1. */
double axis_place(const Plot *plot, guint position, gboolean in_slots);

/*
 * The class that hides a text of `pixels` at the widths where `share` of the panel cannot hold it. NULL if it
 * fits at none.
 */
const char *axis_room_for(json_object *panel, double share, int pixels);

/* Gives all of a view's panels the widest margins among them, so that their positions line up. */
void axis_align(json_object *view);
