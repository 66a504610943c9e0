#include "job/footage.h"

#include <isa-l/crc64.h>
#include <stdio.h>

#include "image/read.h"
#include "job/range.h"
#include "load/scene_file.h"

enum { CHUNK_BYTES = 1 << 16 };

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

Footage footage_new(FootageRole role, const Scene *scene) {
    Footage footage = {role, scene, .name = role == FOOTAGE_PLATE ? scene->plate : scene->matte};
    if (footage.name)
        footage.pattern = pattern_parse_input(footage.name);
    if (footage_is_still(&footage))
        footage.still_digest = digest_file(footage.pattern.before);
    return footage;
}

const char *footage_noun(const Footage *footage) {
    return footage->role == FOOTAGE_PLATE ? "plate" : "matte";
}

char *footage_path(const Footage *footage, int frame) {
    const Scene *scene = footage->scene;
    Scene as_shot = *scene;
    as_shot.fps = scene_saved_fps(scene);
    double index = (double)frame - scene->first_frame;
    double exact = index * (scene_frame_seconds(scene) / scene_frame_seconds(&as_shot));
    // Half way between two files the earlier is taken, whichever way the division rounded.
    double nearest = ceil(exact - 0.500001);
    // The scene's last frames may be nearest to a file that lies just past its end.
    if (index < scene_frame_count(scene))
        nearest = fmin(nearest, scene_frame_count(&as_shot) - 1);
    double number = scene->first_frame + nearest;
    return pattern_path(&footage->pattern, (int)CLAMP(number, INT_MIN, INT_MAX));
}

bool footage_check(const Footage *footage, const GArray *frames, GError **error) {
    for (guint i = 0; footage->name && i < frames->len; i++) {
        g_autofree char *path = footage_path(footage, range_at(frames, i));
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return error_set(error, STATUS_BAD_INPUT, "the %s for frame %d is missing: no file %s",
                             footage_noun(footage), range_at(frames, i), path);
        if (footage_is_still(footage))
            break;
    }
    return true;
}

guint64 footage_digest(const Footage *footage, int frame) {
    if (!footage_is_sequence(footage))
        return footage->still_digest;
    g_autofree char *path = footage_path(footage, frame);
    return digest_file(path);
}

bool footage_read(const Footage *footage, int frame, Image *image, GError **error) {
    g_autofree char *path = footage_path(footage, frame);
    const int *size = footage->scene->size;
    return footage->role == FOOTAGE_PLATE ? image_read_plate(path, size, image, error)
                                          : image_read_matte(path, size, image, error);
}
