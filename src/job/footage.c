#include "job/footage.h"

#include <isa-l/crc64.h>
#include <stdio.h>
#include <sys/stat.h>

#include "image/read.h"
#include "job/range.h"
#include "load/scene_file.h"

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

static MaskChannel find_channel_at(const Footage *footage, Playback *playback, double index) {
    const Clip *clip = footage->clip;
    if (!clip) {
        g_autofree char *path = path_at(footage, index);
        return image_find_mask_channel(path);
    }
    if (!clip->has_alpha || index >= clip->frame_count)
        return MASK_AUTO;
    g_autoptr(GBytes) samples = playback_read(playback, clip, (int)index, NULL);
    g_auto(Image) stored = {0};
    return samples && samples_to_image(&clip->samples, samples, &stored, NULL)
               ? mask_find_channel(&stored)
               : MASK_AUTO;
}

// A black, opaque frame is empty in a grey matte, but full in one that is alpha alone. So other
// files decide: the same ones, spread over the scene, whichever frames are asked for.
static MaskChannel find_sequence_channel(const Footage *footage) {
    Scene as_shot = scene_as_shot(footage->scene);
    double last = scene_frame_count(&as_shot) - 1;
    int steps = (int)CLAMP(last, 1, MOST_PROBES - 1);
    MaskChannel found = MASK_AUTO;
    g_auto(Playback) playback = {0};
    for (int i = 0; i <= steps && found == MASK_AUTO; i++)
        found = find_channel_at(footage, &playback, floor(last * i / steps));
    return found == MASK_ALPHA ? MASK_AUTO_OR_ALPHA : MASK_AUTO;
}

Footage footage_new(FootageRole role, const Scene *scene, FootageObserver observer) {
    const char *const names[FOOTAGE_COUNT] = {scene->plate, scene->matte, scene->depth_pass.file};
    Footage footage = {role, scene, .name = names[role], .observer = observer};
    if (footage.name)
        footage.pattern = pattern_parse_input(footage.name);
    const char *path = footage.pattern.before;
    if (footage.name && !footage_is_sequence(&footage)) {
        footage.file_digest = digest_file(path);
        if (role != FOOTAGE_DEPTH && clip_is_named(path) &&
            g_file_test(path, G_FILE_TEST_IS_REGULAR))
            footage.clip = clip_open(path, &footage.clip_error);
    }
    if (role == FOOTAGE_MATTE)
        footage.channel =
            scene->matte_channel == MASK_AUTO && (footage_is_sequence(&footage) || footage.clip)
                ? find_sequence_channel(&footage)
                : scene->matte_channel;
    return footage;
}

void footage_clear(Footage *footage) {
    pattern_clear(&footage->pattern);
    g_clear_pointer(&footage->clip, clip_free);
    g_clear_error(&footage->clip_error);
}

const char *footage_noun(const Footage *footage) {
    static const char *const nouns[FOOTAGE_COUNT] = {"plate", "matte", "depth pass"};
    return nouns[footage->role];
}

// Which of the footage's frames, counted from 0, is nearest in time.
static double index_at(const Footage *footage, int frame) {
    const Scene *scene = footage->scene;
    Scene as_shot = scene_as_shot(scene);
    double index = (double)frame - scene->first_frame;
    double exact = index * (scene_frame_seconds(scene) / scene_frame_seconds(&as_shot));
    // Half way between two files the earlier is taken, whichever way the division rounded.
    double nearest = ceil(exact - 0.500001);
    // The scene's last frames may be nearest to a file that lies just past its end.
    if (index < scene_frame_count(scene))
        nearest = fmin(nearest, scene_frame_count(&as_shot) - 1);
    return nearest;
}

char *footage_path(const Footage *footage, int frame) {
    return path_at(footage, index_at(footage, frame));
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

// 24 and 23.976 differ by twice this much.
static void check_rate(const Footage *footage) {
    Scene as_shot = scene_as_shot(footage->scene);
    double seconds = scene_frame_seconds(&as_shot);
    const double *rates = footage->clip->rates;
    if (rates[0] <= 0 || fmin(fabs(rates[0] * seconds - 1), fabs(rates[1] * seconds - 1)) < 0.0005)
        return;
    g_autofree char *message = g_strdup_printf(
        "the %s %s has %.5g frames a second, but the scene's fps is %.5g. Each of the scene's "
        "frames "
        "takes the next of the video's, so its speed changes; --set fps=%.5g would keep it",
        footage_noun(footage), footage->name, rates[0], 1 / seconds, rates[0]);
    footage->observer.warn(message, footage->observer.context);
}

static bool check_clip(const Footage *footage, const GArray *frames, GError **error) {
    check_rate(footage);
    int count = footage->clip->frame_count;
    for (guint i = 0; i < frames->len; i++) {
        double index = index_at(footage, range_at(frames, i));
        if (index < 0 || index >= count)
            return error_set(error, STATUS_BAD_INPUT,
                             "the %s for frame %d is missing: %s has %d frames, the first of which "
                             "is the scene's frame %d, and this would be its frame %.0f",
                             footage_noun(footage), range_at(frames, i), footage->clip->path, count,
                             footage->scene->first_frame, index + 1);
    }
    return true;
}

bool footage_check(const Footage *footage, const GArray *frames, GError **error) {
    guint count = footage_is_sequence(footage) ? frames->len : MIN(frames->len, 1);
    for (guint i = 0; footage->name && i < count; i++)
        if (!check_file(footage, range_at(frames, i), error))
            return false;
    if (footage->clip_error) {
        g_propagate_error(error, g_error_copy(footage->clip_error));
        return false;
    }
    return !footage->clip || check_clip(footage, frames, error);
}

guint64 footage_digest(const Footage *footage, int frame) {
    if (footage->clip) {
        gint64 choice[] = {(gint64)index_at(footage, frame), footage->channel};
        return crc64_ecma_refl(footage->file_digest, (const unsigned char *)choice, sizeof choice);
    }
    if (!footage_is_sequence(footage))
        return footage->file_digest;
    g_autofree char *path = footage_path(footage, frame);
    return digest_file(path) ^ footage->channel;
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

bool footage_decode(const Footage *footage, int frame, Playback *playback, GBytes **samples,
                    GError **error) {
    if (!footage->clip)
        return true;
    // The footage was checked when the job began, but may have been replaced since.
    double index = index_at(footage, frame);
    if (index < 0 || index >= footage->clip->frame_count)
        return error_set(error, STATUS_BAD_INPUT, "%s has become shorter", footage->clip->path);
    *samples = playback_read(playback, footage->clip, (int)index, error);
    return *samples;
}

static bool read_samples(const Footage *footage, GBytes *samples, Image *image, double *aspect,
                         GError **error) {
    g_auto(Image) stored = {0};
    ImageTags tags = footage->clip->tags;
    return samples_to_image(&footage->clip->samples, samples, &stored, error) &&
           image_fit_footage(&stored, &tags, footage->scene->size,
                             footage->role == FOOTAGE_MATTE ? &footage->channel : NULL, image,
                             aspect, error);
}

static bool read_file(const Footage *footage, int frame, Image *image, double *aspect,
                      GError **error) {
    g_autofree char *path = footage_path(footage, frame);
    const int *size = footage->scene->size;
    if (footage->role == FOOTAGE_DEPTH)
        return image_read_depth(path, footage->scene->depth_pass.channel, image, aspect, error);
    return footage->role == FOOTAGE_PLATE
               ? image_read_plate(path, size, image, aspect, error)
               : image_read_matte(path, size, footage->channel, image, aspect, error);
}

bool footage_read(const Footage *footage, int frame, GBytes *samples, Image *image,
                  GError **error) {
    double aspect = 1;
    if (!(footage->clip ? read_samples(footage, samples, image, &aspect, error)
                        : read_file(footage, frame, image, &aspect, error)))
        return false;
    check_aspect(footage, aspect);
    return true;
}
