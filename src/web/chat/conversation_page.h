#pragma once

#include "web/edit/editing.h"

/* A menu that is open in one turn. */
typedef struct {
    guint turn;
    const MenuTarget *target; /* or NULL */
    const GError *problem;    /* why what the request posted in it was refused; or NULL */
} OpenMenu;

/* Sends the conversation that the request's path names, on a page that holds that turn. */
gboolean conversation_page_send(Request *request, const OpenMenu *menu, GError **error);
