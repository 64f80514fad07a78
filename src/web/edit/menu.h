/* What templates/pages/reading.cs and menu.cs show. The caller frees what these return. */
#pragma once

#include "web/edit/editing.h"

/* The reading as controls; NULL if it has no pieces. `link` is the URL of the turn, with a query. */
json_object *reading_view(const Editing *editing, const char *link);

/* A failure is shown in the menu. `posted` has the fields of a form that was refused, or is NULL. */
json_object *menu_view(const Editing *editing, const MenuTarget *target, const char *link,
                       json_object *posted);

/* Fills in the form of a menu for a filter, or else its list of subjects. */
void menu_add_filter(json_object *menu, const Editing *editing, const Piece *piece, const MenuTarget *target,
                     const char *link);

/* Appends an option to the menu's section of that heading. */
json_object *menu_add_option(json_object *menu, const char *heading, const char *name);
