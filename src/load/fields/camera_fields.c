#include "load/fields/camera_fields.h"

#include "load/assets/camera_import.h"
#include "load/binding/relevance.h"
#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "scene/limits.h"

static const Camera *camera_of(const Block *block) {
    return block->object;
}

static bool is_aimed(const Block *block) {
    return !block_get(block, "file");
}

static bool is_perspective(const Block *block) {
    return camera_of(block)->projection == PROJECTION_PERSPECTIVE;
}

static bool has_focal_length(const Block *block) {
    return block_get(block, "focal_length");
}

static bool lacks_focal_length(const Block *block) {
    return !has_focal_length(block);
}

static bool uses_sensor_height(const Block *block) {
    return has_focal_length(block) || camera_has_chan_sensor(block);
}

static bool uses_sensor_width(const Block *block) {
    return (has_focal_length(block) && !block_get(block, "sensor_height")) ||
           camera_has_chan_sensor(block);
}

static bool has_aperture(const Block *block) {
    return is_perspective(block) && block_get(block, "aperture");
}

static const Condition aimed = {"without `file`", is_aimed, NAMES("file")};
static const Condition with_chan = {"with a .chan `file`", camera_has_chan, NAMES("file")};
static const Condition with_gltf = {"with a glTF `file`", camera_has_gltf, NAMES("file")};
static const Condition with_lens = {"with `focal_length`, or with a .chan `file` and no `fov`",
                                    uses_sensor_height,
                                    NAMES("focal_length", "file", "fov", "projection")};
static const Condition without_lens = {"without `focal_length`", lacks_focal_length,
                                       NAMES("focal_length")};
static const Condition by_width = {
    "with `focal_length` and no `sensor_height`, or with a .chan `file` and no `fov`",
    uses_sensor_width, NAMES("focal_length", "sensor_height", "file", "fov", "projection")};
static const Condition with_aperture = {"with `aperture`", has_aperture,
                                        NAMES("aperture", "projection")};

#define PERSPECTIVE .variants = VARIANT(PROJECTION_PERSPECTIVE)

#define OWNER Camera
static const Field camera_fields[] = {
    {FIELD(projection, type_choice), "perspective",
     "With `perspective`, distant things look smaller. With `orthographic`, they do not.",
     CHOICES("perspective", "orthographic")},
    {FIELD(position, type_position), "[0, 0, 10]", "Where the camera is.", .forms = KEYED,
     .only = &aimed},
    {FIELD(look_at, type_position), "[0, 0, 0]", "The point that is in the middle of the picture.",
     .forms = KEYED, .only = &aimed},
    {FIELD(up, type_axis), "[0, 1, 0]", "The direction that points up in the picture.",
     .forms = KEYED, .only = &aimed},
    {FIELD(roll, type_number), "0",
     "Turns the camera counter-clockwise about its line of sight, as seen from behind it.",
     "degrees", .forms = KEYED, .only = &aimed},
    {FIELD(fov, type_number), "40",
     "The vertical field of view. A number replaces the lens of a camera `file`. The word `file` "
     "takes the angle in that file as the picture's vertical field of view.",
     "degrees", RANGE(0.01, 179), .forms = KEYED, .keyword = "file", .only = &without_lens,
     PERSPECTIVE},
    {FIELD(focal_length, type_number), NULL,
     "The focal length of the lens. With the sensor's size it sets the field of view, in place of "
     "`fov`.",
     "mm", RANGE(0.1, 100000), .forms = KEYED, PERSPECTIVE},
    {FIELD(sensor_width, type_number), "36",
     "The width of the sensor, which the picture's width spans. A `program` brings its own "
     "default.",
     "mm", RANGE(0.1, 1000), .only = &by_width},
    {FIELD(sensor_height, type_number), NULL,
     "The height of the sensor. With `focal_length`, the picture's height spans it, and "
     "`sensor_width` is not used. With a .chan `file`, it is the height that the file's angle "
     "spans.",
     "mm", RANGE(0.1, 1000), .only = &with_lens},
    {FIELD(height, type_number), NULL, "How much of the world the picture's height shows.", "units",
     RANGE(1e-6, 1e9), .forms = KEYED, .variants = VARIANT(PROJECTION_ORTHOGRAPHIC),
     .otherwise = "the pixel height in the scene file, so that a unit is a pixel"},
    {FIELD(aperture, type_number), "0",
     "The diameter of the lens's opening. Above 0, things are blurred unless they are at "
     "`focus_distance`.",
     "units", RANGE(0, 1e6), .forms = KEYED, PERSPECTIVE},
    {FIELD(focus_distance, type_number), NULL,
     "The distance from the camera at which things are sharp.", "units", RANGE(1e-3, 1e9),
     .forms = KEYED, .only = &with_aperture,
     .otherwise = "the distance to `look_at`, or with `file` to the origin"},
    {UNSTORED("file", type_file_path), NULL,
     .help = "A .chan, .gltf or .glb file that moves the camera and sets its field of view."},
    {FIELD(program, type_choice), NULL,
     "The program that wrote the file, whose defaults then stand for `rotation_order`, "
     "`sensor_width` and `sensor_height`: xyz and 36 x 24 mm for Blender, zxy and 24.576 x 18.672 "
     "mm for Nuke.",
     .choices = camera_program_names, .only = &with_chan},
    {FIELD(rotation_order, type_choice), NULL,
     "The order in which the file's three rotations apply.", .choices = rotation_order_names,
     .only = &with_chan, .otherwise = "that of `program`"},
    {UNSTORED("node", type_name_or_number), NULL,
     "Which of several cameras to take: the name of its node or of the camera, or the node's "
     "number, counted from 0.",
     .only = &with_gltf},
    {FIELD(time_offset, type_number), "0",
     "The file's time when the scene's is 0. Unless this is written, a file from Blender is timed "
     "so that its frame numbers are the scene's.",
     "seconds", RANGE(-MOST_SECONDS, MOST_SECONDS), .only = &with_gltf},
    {0},
};
static const FieldType type_joints = {.is_pointer = true};
static const Field camera_derived[] = {{FIELD(joints, type_joints)}, {0}};
#undef OWNER

static void finish_camera(Block *block) {
    Camera *camera = block->object;
    if (block_get(block, "file"))
        import_camera(block);
    else if (block_has_keyword(block, "fov"))
        refuse_field(block, "fov", "as a number, unless the camera has a `file`", NAMES("file"));
    if (camera->projection != PROJECTION_ORTHOGRAPHIC)
        return;
    camera->aperture = (Value){0};
    if (camera->height.form == VALUE_ABSENT)
        camera->height =
            block_constant(block, glms_vec3_broadcast((float)block->loader->as_saved.size[1]));
}

const Table camera_table = {
    sizeof(Camera), camera_fields, .derived = camera_derived, .finish = finish_camera,
    .lookalike = {NAMES("shake", "wiggle"),
                  "to shake the camera, write `position: {wiggle: 0.1}` or `roll: {wiggle: 1}`"}};
