// Sprite sheets: frames in a grid, described by TexturePacker's JSON.
#pragma once

#include "image/edge_fade.h"
#include "image/inspect.h"

// All that decides a sheet's grid and its description. What it points to is only lent.
typedef struct {
    const char *path;
    Image cell;       // the size, type and encoding of each frame; its pixels are not read
    Measure measure;  // but for light, frames are given as floats
    const char *name; // a cell is called NAME.NUMBER
    const int *numbers;
    int count;
    int columns; // with 0 the sheet is as square as can be
    double fps;
} SheetLayout;

typedef struct Sheet Sheet;

// Fails on a sheet that is too large.
Sheet *sheet_new(const SheetLayout *layout, GError **error);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

// Copies a frame into its cell. Different cells may be set from different threads at once.
void sheet_set(Sheet *sheet, int index, const Image *frame);

// Once all cells are set, adds what reaches their edges.
void sheet_raise_edge_levels(const Sheet *sheet, EdgeLevels *levels);

// Then fades each to nothing over this percentage of its shorter side. SHEET_FADE_AUTO takes away
// about as much as reaches an edge in any of the sheets that go together.
enum { SHEET_FADE_AUTO = -1 };
void sheet_fade(Sheet *sheet, int percent, const EdgeLevels *of_all_sheets);

// Where the description of the sheet at `path` goes: the same name, ending in .json.
char *sheet_description_path(const char *path);

// Writes the picture, in any format but a video, and its description.
bool sheet_write(Sheet *sheet, const Format *format, const FileSettings *settings, GError **error);

// Current only if the description on disk is the one that would be written.
FrameState sheet_inspect_description(const SheetLayout *layout);
