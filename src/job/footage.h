// The plate and the matte: a still, or a file for each frame.
#pragma once

#include "base/pattern.h"
#include "scene/scene.h"

typedef enum { FOOTAGE_PLATE, FOOTAGE_MATTE, FOOTAGE_COUNT } FootageRole;

typedef struct {
    FootageRole role;
    const Scene *scene;
    const char *name; // as the scene has it; NULL when it has none
    Pattern pattern;
    guint64 still_digest;
} Footage;

// `scene` must outlive the result. The caller clears the result's pattern.
Footage footage_new(FootageRole role, const Scene *scene);

// "plate" or "matte".
const char *footage_noun(const Footage *footage);

static inline bool footage_is_sequence(const Footage *footage) {
    return footage->pattern.digits;
}

static inline bool footage_is_still(const Footage *footage) {
    return footage->name && !footage->pattern.digits;
}

// The file that is nearest in time to a frame of the scene. The caller frees the result.
char *footage_path(const Footage *footage, int frame);

// Fails unless there is a file for each of the frames.
bool footage_check(const Footage *footage, const GArray *frames, GError **error);

// A checksum of the frame's file; 0 if there is none.
guint64 footage_digest(const Footage *footage, int frame);

// The picture is no larger than the frame.
bool footage_read(const Footage *footage, int frame, Image *image, GError **error);
