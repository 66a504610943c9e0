#include "job/footage.h"

#include <isa-l/crc64.h>
#include <stdio.h>
#include <sys/stat.h>

#include "image/read.h"
#include "job/range.h"
#include "load/scene_file.h"
#include "load/yaml/spelling.h"

enum { CHUNK_BYTES = 1 << 16, MOST_PROBES = 9 };

static guint64 digest_file(const char *path) {
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!file)
        return 0;
    guint64 digest = 0;
    unsigned char chunk[CHUNK_BYTES];
    for (size_t size = 0; (size = fread(chunk, 1, sizeof chunk, file));)
        digest = crc64_ecma_refl(digest, chunk, size);
    (void)fclose(file);
    return digest;
}

// The scene at the rate that its footage is numbered at.
static Scene scene_as_shot(const Scene *scene) {
    Scene as_shot = *scene;
    as_shot.fps = scene_declared_fps(scene);
    return as_shot;
}

static char *path_at(const Footage *footage, double index) {
    double number = footage->scene->first_frame + index;
    return pattern_path(&footage->pattern, (int)CLAMP(number, INT_MIN, INT_MAX));
}

// A black, opaque frame is empty in a grey matte, but full in one that is alpha alone. So other
// files decide: the same ones, spread over the scene, whichever frames are asked for.
static MaskChannel find_sequence_channel(const Footage *footage) {
    Scene as_shot = scene_as_shot(footage->scene);
    double last = scene_frame_count(&as_shot) - 1;
    int steps = (int)CLAMP(last, 1, MOST_PROBES - 1);
    MaskChannel found = MASK_AUTO;
    for (int i = 0; i <= steps && found == MASK_AUTO; i++) {
        g_autofree char *path = path_at(footage, floor(last * i / steps));
        found = image_find_mask_channel(path);
    }
    return found == MASK_ALPHA ? MASK_AUTO_OR_ALPHA : MASK_AUTO;
}

Footage footage_new(FootageRole role, const Scene *scene, FootageObserver observer) {
    Footage footage = {role, scene, .name = role == FOOTAGE_PLATE ? scene->plate : scene->matte,
                       .observer = observer};
    if (footage.name)
        footage.pattern = pattern_parse_input(footage.name);
    if (footage_is_still(&footage))
        footage.still_digest = digest_file(footage.pattern.before);
    if (role == FOOTAGE_MATTE)
        footage.channel = scene->matte_channel == MASK_AUTO && footage_is_sequence(&footage)
                              ? find_sequence_channel(&footage)
                              : scene->matte_channel;
    return footage;
}

const char *footage_noun(const Footage *footage) {
    return footage->role == FOOTAGE_PLATE ? "plate" : "matte";
}

char *footage_path(const Footage *footage, int frame) {
    const Scene *scene = footage->scene;
    Scene as_shot = scene_as_shot(scene);
    double index = (double)frame - scene->first_frame;
    double exact = index * (scene_frame_seconds(scene) / scene_frame_seconds(&as_shot));
    // Half way between two files the earlier is taken, whichever way the division rounded.
    double nearest = ceil(exact - 0.500001);
    // The scene's last frames may be nearest to a file that lies just past its end.
    if (index < scene_frame_count(scene))
        nearest = fmin(nearest, scene_frame_count(&as_shot) - 1);
    return path_at(footage, nearest);
}

static bool report_missing(const Footage *footage, int frame, const char *path, GError **error) {
    const Scene *scene = footage->scene;
    Scene as_shot = scene_as_shot(scene);
    g_autoptr(GString) why = g_string_new(NULL);
    if (footage_is_sequence(footage) && scene_frame_seconds(&as_shot) != scene_frame_seconds(scene))
        g_string_printf(
            why,
            "; the files are numbered at %.5g fps, and with --fps %.5g each frame shows "
            "the one that is nearest in time. At that rate the scene's frames are %d-%d",
            1 / scene_frame_seconds(&as_shot), 1 / scene_frame_seconds(scene), scene->first_frame,
            scene->first_frame + (scene_frame_count(scene) - 1));
    return error_set(error, STATUS_BAD_INPUT, "the %s for frame %d is missing: no file %s%s",
                     footage_noun(footage), frame, path, why->str);
}

static bool check_file(const Footage *footage, int frame, GError **error) {
    g_autofree char *path = footage_path(footage, frame);
    struct stat status;
    if (stat(path, &status) != 0)
        return report_missing(footage, frame, path, error);
    if (S_ISDIR(status.st_mode))
        return error_set(error, STATUS_BAD_INPUT,
                         "the %s %s is a folder; name its files, with #### for the frame number",
                         footage_noun(footage), path);
    if (!S_ISREG(status.st_mode))
        return report_missing(footage, frame, path, error);
    return status.st_size > 0 ||
           error_set(error, STATUS_BAD_INPUT, "cannot read %s: the file is empty", path);
}

bool footage_check(const Footage *footage, const GArray *frames, GError **error) {
    guint count = footage_is_sequence(footage) ? frames->len : MIN(frames->len, 1);
    for (guint i = 0; footage->name && i < count; i++)
        if (!check_file(footage, range_at(frames, i), error))
            return false;
    return true;
}

guint64 footage_digest(const Footage *footage, int frame) {
    if (!footage_is_sequence(footage))
        return footage->still_digest;
    g_autofree char *path = footage_path(footage, frame);
    return digest_file(path) ^ footage->channel;
}

static bool is_named_as_video(const char *path) {
    static const char *const endings[] = {".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mxf"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (spelling_has_extension(path, endings[i]))
            return true;
    return false;
}

// A small frame cannot have the exact shape, so each side may be off by a pixel.
static void check_aspect(const Footage *footage, double aspect) {
    const int *size = footage->scene->size;
    double own = (double)size[0] / size[1];
    if (fabs(log(aspect / own)) <= 0.005 + 1.0 / MIN(size[0], size[1]))
        return;
    g_autofree char *message = g_strdup_printf(
        "the %s %s has an aspect ratio of %.3g:1, but the frame has %.3g:1. It is stretched to "
        "fit and the camera is not, so the two will not line up; a size of %dx%.0f would",
        footage_noun(footage), footage->name, aspect, own, size[0], fmax(size[0] / aspect, 1));
    footage->observer.warn(message, footage->observer.context);
}

bool footage_read(const Footage *footage, int frame, Image *image, GError **error) {
    g_autofree char *path = footage_path(footage, frame);
    const int *size = footage->scene->size;
    double aspect = 1;
    if (footage->role == FOOTAGE_PLATE
            ? image_read_plate(path, size, image, &aspect, error)
            : image_read_matte(path, size, footage->channel, image, &aspect, error)) {
        check_aspect(footage, aspect);
        return true;
    }
    if (!is_named_as_video(path))
        return false;
    g_clear_error(error);
    return error_set(error, STATUS_BAD_INPUT,
                     "cannot read %s: a %s cannot be a video; turn it into frames with the ffmpeg "
                     "recipe under \"Matching footage\" in docs/compositing.md",
                     path, footage_noun(footage));
}
