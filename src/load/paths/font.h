// Finds exactly the font that was asked for.
#pragma once

#include "load/binding/loader.h"

typedef struct {
    const AssetFile *file;
    int index; // of the face within the file, as Fontconfig counts them
} Font;

// Whether what was written is a file's path, and not the name of an installed font.
bool font_is_file(const char *written);

bool font_find(Loader *loader, const Node *written, Font *font, GError **error);
