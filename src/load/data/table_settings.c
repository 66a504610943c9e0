#include "load/data/table_settings.h"

#include "load/binding/bind.h"
#include "load/binding/mistakes.h"
#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "load/types/value_forms.h"
#include "scene/limits.h"

static bool bind_columns(Loader *loader, const Field *field, const Node *node, void *settings) {
    if (node->type != NODE_LIST || node->count < 1 || node->count > 3)
        return report_expected(loader, field, node, field->type->noun);
    bool valid = true;
    for (int i = 0; i < node->count; i++)
        valid &= type_name_or_number.bind(loader, field, node->entries[i].value, settings);
    return valid;
}

static const FieldType type_columns = {
    "a list of one to three names or numbers",
    "{'type':'array','items':{'type':['string','integer']},'minItems':1,'maxItems':3}",
    .bind = bind_columns};

static bool lacks_column(const Block *block) {
    return !block_get(block, "column");
}

static bool lacks_time(const Block *block) {
    return !block_get(block, "time");
}

static bool has_pixels(const Block *block) {
    return block_get(block, "pixels");
}

static bool lies_on_plane(const Block *block) {
    return has_pixels(block) && !block_get(block, "distance");
}

static const Condition without_column = {"without `column`", lacks_column, NAMES("column")};
static const Condition by_frames = {"without `time`", lacks_time, NAMES("time")};
static const Condition with_pixels = {"with `pixels`", has_pixels, NAMES("pixels")};
static const Condition on_plane = {"with `pixels` and no `distance`", lies_on_plane,
                                   NAMES("pixels", "distance")};

#define OWNER TrackPlane
static const Field plane_fields[] = {
    {FIELD(position, type_position), "[0, 0, 0]", .help = "Any point on the plane."},
    {FIELD(normal, type_axis), "[0, 0, 1]", .help = "The direction that the plane faces."},
    {0},
};
#undef OWNER

static const Table plane_table = {sizeof(TrackPlane), .fields = plane_fields};

#define OWNER TableSettings
static const Field table_fields[] = {
    {UNSTORED("file", type_file_path), NULL,
     "A table whose cells are parted by commas, semicolons, tabs or spaces.", .required = true},
    {UNSTORED("column", type_name_or_number), NULL,
     .help = "The column that holds the value: its name, or its number from 1."},
    {UNSTORED("columns", type_columns), NULL,
     "The columns that hold the parts of a vector or a colour.", .only = &without_column},
    {UNSTORED("time", type_name_or_number), NULL,
     "The column that holds each row's time, in seconds.", .otherwise = "the one named `time`"},
    {UNSTORED("frame", type_name_or_number), NULL,
     "The column that holds each row's frame number. With `row`, each row is one frame.",
     .keyword = "row", .only = &by_frames, .otherwise = "the one named `frame`, else `row`"},
    {FIELD(fps, type_frame_rate), NULL, "The rate of the table's frames.", "frames per second",
     RANGE(0.001, 100000), .only = &by_frames, .otherwise = "the scene's"},
    {FIELD(first_frame, type_integer), NULL,
     "The table's frame at time 0. Rows count from the scene's `first_frame`.", .only = &by_frames,
     .otherwise = "the scene's"},
    {FIELD(start, type_number), "0", "The scene's time when the table's is 0.", "seconds",
     RANGE(-1e10, 1e10)},
    {FIELD(scale, type_size), "1",
     .help = "Multiplies the numbers: one factor for all columns, or one for each."},
    {FIELD(offset, type_extent), "0", .help = "Is added after `scale`, to all columns or to each."},
    {FIELD(smooth, type_number), "0",
     "Takes out jitter by averaging the rows over about this time. It adds no lag.", "seconds",
     RANGE(0, MOST_SECONDS)},
    {FIELD(ease, type_ease), "linear", .help = "The pace from row to row, as beside `keys`."},
    {FIELD(path, type_choice), "straight", "The route from row to row, as beside `keys`.",
     .choices = key_paths},
    {FIELD(pixels, type_choice), NULL,
     "Takes two columns as a place in the picture, and names the corner that they count from: "
     "`top_left` in After Effects, `bottom_left` in Nuke and Blender.",
     CHOICES("top_left", "bottom_left")},
    {FIELD(size, type_pixels), NULL,
     "The size of the picture that was tracked. Give [1, 1] for coordinates from 0 to 1.", "pixels",
     RANGE(1, IMAGE_MAX_SIDE), .only = &with_pixels, .otherwise = "the size in the scene file"},
    {FIELD(distance, type_number), NULL,
     "How far in front of the camera the tracked place is, along its line of sight.", "units",
     ABOVE(0, MOST_MAGNITUDE), .forms = KEYED, .only = &with_pixels},
    {FIELD(plane, type_block), NULL, "The plane on which the tracked place lies.",
     .table = &plane_table, .only = &on_plane},
    {0},
};
#undef OWNER

const Table table_settings_table = {sizeof(TableSettings), .fields = table_fields};
