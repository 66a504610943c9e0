#include "load/assets/camera_import.h"

#include "load/assets/asset_files.h"
#include "load/assets/camera_chan.h"
#include "load/assets/camera_gltf.h"
#include "load/assets/camera_timing.h"
#include "load/binding/relevance.h"
#include "load/yaml/spelling.h"

const char *const camera_program_names[] = {
    [PROGRAM_BLENDER] = "blender", [PROGRAM_NUKE] = "nuke", NULL};

// What a .chan file leaves out, as each program has it by default.
typedef struct {
    RotationOrder order;
    float sensor_width, sensor_height;
    bool fits_longer_side; // the sensor's width spans the height of an upright picture
} ProgramDefaults;

static const ProgramDefaults program_defaults[] = {
    [PROGRAM_BLENDER] = {ROTATE_XYZ, 36, 24, true},
    [PROGRAM_NUKE] = {ROTATE_ZXY, 24.576F, 18.672F, false},
};

bool camera_has_chan(const Block *block) {
    const Node *file = block_get(block, "file");
    return file && spelling_has_extension(file->text, ".chan");
}

bool camera_has_gltf(const Block *block) {
    const Node *file = block_get(block, "file");
    return file && gltf_is_named(file->text);
}

bool camera_has_chan_sensor(const Block *block) {
    const Camera *camera = block->object;
    return camera_has_chan(block) && camera->projection == PROJECTION_PERSPECTIVE &&
           !block_get(block, "fov") && !block_get(block, "focal_length");
}

static const ProgramDefaults *defaults_of(const Block *block) {
    const Camera *camera = block->object;
    return block_get(block, "program") ? &program_defaults[camera->program] : NULL;
}

// A focal length for each key of the angle that the sensor's height spans, so a zoom stays one.
static Value focal_lengths(Arena *arena, const Value *angles, float sensor_height) {
    Value lengths = *angles;
    Key *keys = arena_allocate(arena, (size_t)angles->count, sizeof *keys);
    for (int i = 0; i < angles->count; i++) {
        float angle = glm_rad(fmaxf(angles->keys[i].value.x, 0.01F));
        keys[i] =
            (Key){angles->keys[i].time, glms_vec3_broadcast(sensor_height / 2 / tanf(angle / 2))};
    }
    lengths.keys = keys;
    return lengths;
}

static void fit_sensor(Block *block, const char *path, const Value *angles) {
    Camera *camera = block->object;
    const ProgramDefaults *defaults = defaults_of(block);
    if (defaults && !block_get(block, "sensor_width"))
        camera->sensor_width = defaults->sensor_width;
    if (camera_has_chan_sensor(block) && angles->form == VALUE_ABSENT) {
        static const char words[] =
            "with `focal_length`, or with a .chan `file` that holds an angle of view";
        refuse_field(block, "sensor_width", words, NAMES("file", "focal_length"));
        refuse_field(block, "sensor_height", words, NAMES("file", "focal_length"));
    } else if (camera_has_chan_sensor(block)) {
        bool has_height = block_get(block, "sensor_height");
        if (defaults || (has_height && block_get(block, "sensor_width")))
            camera->focal_length =
                focal_lengths(block->loader->kept, angles,
                              has_height ? camera->sensor_height : defaults->sensor_height);
        else if (block_trusts(block, NAMES("program", "sensor_width", "sensor_height", "fov",
                                           "focal_length")))
            block_error(block, "file",
                        "%s holds the angle of a sensor whose size it does not say; write "
                        "`program: blender` or `program: nuke` for that program's default sensor, "
                        "or both `sensor_width` and `sensor_height`, or `fov: file` if the angle "
                        "is that of the picture's height",
                        path);
        camera->sensor_height = 0;
    }
    const int *size = block->loader->scene->size;
    if (defaults && defaults->fits_longer_side && size[1] > size[0] && camera->sensor_height == 0)
        camera->sensor_height = camera->sensor_width;
}

static bool read_chan(Block *block, const AssetFile *file, ImportedCamera *imported,
                      GError **error) {
    Camera *camera = block->object;
    Loader *loader = block->loader;
    const ProgramDefaults *defaults = defaults_of(block);
    if (defaults && !block_get(block, "rotation_order"))
        camera->rotation_order = defaults->order;
    ChanSettings settings = {camera_chan_frame_seconds(block), loader->scene->first_frame,
                             camera->rotation_order};
    Chan chan = {0};
    if (!chan_parse(loader->kept, file, &settings, &chan, error))
        return false;
    if (chan.line_needing_order && !defaults && !block_get(block, "rotation_order") &&
        block_trusts(block, NAMES("program", "rotation_order")))
        block_error(block, "file",
                    "%s:%d: the file does not say in which order its angles apply; write "
                    "`program: blender` or `program: nuke`, or set `rotation_order`",
                    file->path, chan.line_needing_order);
    camera_check_chan_timing(block, file->path, settings.frame_seconds,
                             &chan.camera.joints->translation);
    fit_sensor(block, file->path, &chan.camera.fov);
    *imported = chan.camera;
    return true;
}

TrackSpan camera_gltf_motion(Gltf *gltf, const char *wanted) {
    const GltfClock clock = gltf_default_clock(gltf);
    ImportedCamera camera = {0};
    return gltf_read_camera(gltf, &clock, wanted, &camera, NULL) ? camera_motion(&camera, &clock)
                                                                 : NO_MOTION;
}

static bool read_gltf_in_time(Block *block, Gltf *gltf, const char *path, ImportedCamera *imported,
                              GError **error) {
    Camera *camera = block->object;
    const Node *node = block_get(block, "node");
    const char *wanted = node ? node->text : NULL;
    GltfClock clock = gltf_default_clock(gltf);
    if (block_get(block, "time_offset")) {
        clock = (GltfClock){camera->time_offset, .counts_frames = clock.counts_frames};
    } else if (clock.counts_frames) {
        TrackSpan keys = camera_gltf_motion(gltf, wanted);
        if (clock_renumber(block->loader, keys, &clock))
            warn_of_renumbering(block, "file", path, keys, &clock);
    }
    if (!gltf_read_camera(gltf, &clock, wanted, imported, error))
        return false;
    camera->time_offset = clock.offset;
    camera_check_gltf_timing(block, path, imported, &clock);
    return true;
}

static bool read_gltf(Block *block, const AssetFile *file, ImportedCamera *imported,
                      GError **error) {
    g_auto(Gltf) gltf;
    bool valid = gltf_open(&gltf, block->loader, file, error) &&
                 (!block_trusts(block, NAMES("node")) ||
                  read_gltf_in_time(block, &gltf, file->path, imported, error));
    if (!valid)
        g_prefix_error(error, "%s: ", file->path);
    return valid;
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
static void take_over(Block *block, const ImportedCamera *imported) {
    Camera *camera = block->object;
    camera->joints = imported->joints;
    camera->joint_count = imported->joint_count;
    identify_joints(block->loader, camera);
    camera->look_at = camera->roll = (Value){0};
    bool wants_fov = block_has_keyword(block, "fov");
    if (imported->fov.form != VALUE_ABSENT && (wants_fov || !block_get(block, "fov")))
        camera->fov = imported->fov;
    else if (wants_fov && block_trusts(block, NAMES("node")))
        block_error(block, "fov", "the camera's `file` holds no field of view");
    if (imported->height.form != VALUE_ABSENT && !block_get(block, "height"))
        camera->height = imported->height;
    if (imported->height.form != VALUE_ABSENT && !block_get(block, "projection"))
        camera->projection = PROJECTION_ORTHOGRAPHIC;
}

void import_camera(Block *block) {
    if (!camera_has_chan(block) && !camera_has_gltf(block)) {
        block_error(block, "file",
                    "a camera's file must end in .chan, .gltf or .glb; from Blender, export glTF "
                    "with Cameras ticked under Include");
        return;
    }
    g_autoptr(GError) error = NULL;
    const char *path = asset_path(block->loader, block_get(block, "file"));
    const AssetFile *file = asset_read(block->loader, path, &error);
    ImportedCamera imported = {0};
    if (file && (camera_has_chan(block) ? read_chan : read_gltf)(block, file, &imported, &error))
        take_over(block, &imported);
    else
        block_error(block, "file", "%s", error->message);
}
