#include "present/views.h"

const char *
view_name(int view)
{
    return view == VIEW_TABLE ? "table" : view == VIEW_PIVOT ? "pivot" : chart_kind_names[view];
}

const char *
view_label(int view)
{
    return view == VIEW_TABLE ? "Table" : view == VIEW_PIVOT ? "Pivot" : chart_kind_labels[view];
}

int
view_named(const char *name)
{
    for (int view = 0; view < VIEWS; view++) {
        if (g_strcmp0(name, view_name(view)) == 0)
            return view;
    }
    return VIEW_BEST;
}
