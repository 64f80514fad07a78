#include "base/assets.h"

const Asset *
asset_find(const char *path)
{
    for (const Asset *asset = assets; asset->path != NULL; asset++) {
        if (g_str_equal(asset->path, path))
            return asset;
    }
    return NULL;
}
