/* Finds in a message the wish to see an answer in a certain way: "as a pie chart", "pivot by year". */
#pragma once

#include "present/views.h"

/* Beside the views: "chart it", and a kind that Rowsay does not draw. */
enum { WISH_ANY_CHART = VIEWS, WISH_UNKNOWN };

typedef struct {
    int view;
    char *question; /* the rest of the message, if that asks something; else it is about the last answer */
    char *across;   /* for a pivot of the last answer: the words for its columns; or NULL */
    gboolean swaps; /* its rows and columns */
} ViewWish;

/* FALSE if `text` has no such wish. */
gboolean view_wish_read(ViewWish *wish, const char *text);

void view_wish_clear(ViewWish *wish);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ViewWish, view_wish_clear)
