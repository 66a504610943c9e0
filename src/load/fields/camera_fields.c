#include "load/fields/camera_fields.h"

#include <string.h>

#include "load/assets/asset_files.h"
#include "load/assets/camera_file.h"
#include "load/binding/block.h"
#include "load/types/number_types.h"
#include "load/types/text_types.h"
#include "load/yaml/spelling.h"
#include "scene/limits.h"

static const Camera *camera_of(const Block *block) {
    return block->object;
}

static bool is_aimed(const Block *block) {
    return !block_get(block, "file");
}

static bool file_ends_in(const Block *block, const char *extension) {
    const Node *file = block_get(block, "file");
    const char *dot = file ? strrchr(file->text, '.') : NULL;
    return dot && spelling_same(dot, extension);
}

static bool is_chan(const Block *block) {
    return file_ends_in(block, ".chan");
}

static bool is_gltf(const Block *block) {
    return file_ends_in(block, ".gltf") || file_ends_in(block, ".glb");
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

static bool fits_width(const Block *block) {
    return has_focal_length(block) && !block_get(block, "sensor_height");
}

static bool has_aperture(const Block *block) {
    return is_perspective(block) && block_get(block, "aperture");
}

static const Condition aimed = {"without `file`", is_aimed, NAMES("file")};
static const Condition with_chan = {"with a .chan `file`", is_chan, NAMES("file")};
static const Condition with_gltf = {"with a glTF `file`", is_gltf, NAMES("file")};
static const Condition with_lens = {"with `focal_length`", has_focal_length, NAMES("focal_length")};
static const Condition without_lens = {"without `focal_length`", lacks_focal_length,
                                       NAMES("focal_length")};
static const Condition by_width = {"with `focal_length` and no `sensor_height`", fits_width,
                                   NAMES("focal_length", "sensor_height")};
static const Condition with_aperture = {"with `aperture`", has_aperture,
                                        NAMES("aperture", "projection")};

#define PERSPECTIVE .variants = VARIANT(PROJECTION_PERSPECTIVE)

#define OWNER Camera
static const Field camera_fields[] = {
    {FIELD(projection, type_choice), "perspective", "Whether distant things look smaller.",
     CHOICES("perspective", "orthographic")},
    {FIELD(position, type_position), "[0, 0, 10]", "Where the camera is.", .forms = KEYED,
     .only = &aimed},
    {FIELD(look_at, type_position), "[0, 0, 0]", "What is in the middle of the picture.",
     .forms = KEYED, .only = &aimed},
    {FIELD(up, type_axis), "[0, 1, 0]", "The direction that points up in the picture.",
     .forms = KEYED, .only = &aimed},
    {FIELD(roll, type_number), "0",
     "Turns the camera counter-clockwise about its line of sight, as seen from behind it.",
     "degrees", .forms = KEYED, .only = &aimed},
    {FIELD(fov, type_number), "40", "The vertical field of view. It replaces that of a `file`.",
     "degrees", RANGE(0.01, 179), .forms = KEYED, .only = &without_lens, PERSPECTIVE},
    {FIELD(focal_length, type_number), NULL, "Sets the field of view from a lens and a sensor.",
     "mm", RANGE(0.1, 100000), .forms = KEYED, PERSPECTIVE},
    {FIELD(sensor_width, type_number), "36",
     "The part of the sensor that the picture's width spans.", "mm", RANGE(0.1, 1000),
     .only = &by_width},
    {FIELD(sensor_height, type_number), NULL,
     "Fits the picture's height to the sensor, in place of its width.", "mm", RANGE(0.1, 1000),
     .only = &with_lens},
    {FIELD(height, type_number), NULL, "How much of the world the picture's height shows.", "units",
     RANGE(1e-6, 1e9), .forms = KEYED, .variants = VARIANT(PROJECTION_ORTHOGRAPHIC),
     .otherwise = "the pixel height in the scene file, so that a unit is a pixel"},
    {FIELD(aperture, type_number), "0", "The lens's diameter. Above 0 it gives depth of field.",
     "units", RANGE(0, 1e6), .forms = KEYED, PERSPECTIVE},
    {FIELD(focus_distance, type_number), NULL, "The depth that is sharp.", "units",
     RANGE(1e-3, 1e9), .forms = KEYED, .only = &with_aperture,
     .otherwise = "the distance to `look_at`, or with `file` to the origin"},
    {UNSTORED("file", type_file_path), NULL,
     .help = "A .chan, .gltf or .glb file that moves the camera and sets its field of view."},
    {FIELD(rotation_order, type_choice), NULL,
     "The order of a .chan file's rotations: zxy from Nuke, xyz from Blender.",
     .choices = rotation_order_names, .only = &with_chan,
     .otherwise = "must be given if it matters"},
    {UNSTORED("node", type_unstored_name), NULL, "Which of several cameras to take.",
     .only = &with_gltf},
    {FIELD(time_offset, type_number), "0", "The file's time when the scene's is 0.", "seconds",
     RANGE(-MOST_SECONDS, MOST_SECONDS), .only = &with_gltf},
    {0},
};
static const FieldType type_joints = {.is_pointer = true};
static const Field camera_derived[] = {{FIELD(joints, type_joints)}, {0}};
#undef OWNER

static bool read_chan(const Block *block, const char *path, ImportedCamera *imported,
                      GError **error) {
    Loader *loader = block->loader;
    ChanSettings settings = {scene_frame_seconds(&loader->as_saved), loader->scene->first_frame,
                             block_get(block, "rotation_order") ||
                                 !block_trusts(block, NAMES("rotation_order")),
                             camera_of(block)->rotation_order};
    g_autoptr(GBytes) bytes = read_asset(loader, path, error);
    if (!bytes || !chan_parse(loader->kept, path, bytes, &settings, imported, error))
        return false;
    // Held at one end all through the scene, the camera would look right but for never moving.
    const CameraTrack *track = &imported->joints->translation;
    double first = track->samples[0].time;
    if (track->count == 1 ||
        (first <= loader->scene->duration && track->samples[track->count - 1].time >= 0))
        return true;
    return error_set(
        error, STATUS_BAD_INPUT,
        "%s holds none of the scene's frames; set `first_frame` to %.0f, where it begins", path,
        settings.frame_at_zero + first / settings.frame_seconds);
}

static void identify_joints(Loader *loader, const Camera *camera) {
    for (int i = 0; i < camera->joint_count; i++) {
        const CameraJoint *joint = &camera->joints[i];
        const CameraTrack *tracks[] = {&joint->translation, &joint->rotation, &joint->scale};
        for (size_t j = 0; j < G_N_ELEMENTS(tracks); j++) {
            loader_identify_content(loader, camera->joints, &tracks[j]->interpolation,
                                    sizeof(Interpolation));
            loader_identify_content(loader, camera->joints, tracks[j]->samples,
                                    (size_t)tracks[j]->count * sizeof(CameraSample));
        }
    }
}

// What the scene itself says of the lens comes before what the file says.
static void take_over(const Block *block, Camera *camera, const ImportedCamera *imported) {
    camera->joints = imported->joints;
    camera->joint_count = imported->joint_count;
    identify_joints(block->loader, camera);
    camera->look_at = camera->roll = (Value){0};
    if (imported->fov.form != VALUE_ABSENT && !block_get(block, "fov"))
        camera->fov = imported->fov;
    if (imported->height.form != VALUE_ABSENT && !block_get(block, "height"))
        camera->height = imported->height;
    if (imported->height.form != VALUE_ABSENT && !block_get(block, "projection"))
        camera->projection = PROJECTION_ORTHOGRAPHIC;
}

static void import_camera(Block *block, const char *path) {
    const Node *node = block_get(block, "node");
    ImportedCamera imported = {0};
    g_autoptr(GError) error = NULL;
    if (is_chan(block))
        read_chan(block, path, &imported, &error);
    else if (is_gltf(block))
        gltf_read_camera(block->loader, path, node ? node->text : NULL, &imported, &error);
    else
        error_set(&error, STATUS_BAD_INPUT, "a camera's file must end in .chan, .gltf or .glb");
    if (error)
        block_error(block, "file", "%s", error->message);
    else
        take_over(block, block->object, &imported);
}

static void finish_camera(Block *block) {
    Camera *camera = block->object;
    const Node *file = block_get(block, "file");
    if (file)
        import_camera(block, file->text);
    if (camera->projection != PROJECTION_ORTHOGRAPHIC)
        return;
    camera->aperture = (Value){0};
    if (camera->height.form == VALUE_ABSENT)
        camera->height =
            block_constant(block, glms_vec3_broadcast((float)block->loader->as_saved.size[1]));
}

const Table camera_table = {sizeof(Camera), camera_fields, .derived = camera_derived,
                            .finish = finish_camera};
