#include "base/folder.h"

#include <ftw.h>
#include <glib.h>
#include <stdio.h>

#define OPEN_FOLDERS 4

static int
remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int kind,
             G_GNUC_UNUSED struct FTW *place)
{
    remove(path);
    return 0;
}

void
folder_remove(const char *folder)
{
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
