// The plate and the matte: a still, or a file for each frame.
#pragma once

#include "base/pattern.h"
#include "scene/scene.h"

typedef enum { FOOTAGE_PLATE, FOOTAGE_MATTE, FOOTAGE_COUNT } FootageRole;

// Hears of what looks wrong but can be rendered. Called from any thread that reads footage.
typedef struct {
    void (*warn)(const char *message, void *context);
    void *context;
} FootageObserver;

typedef struct {
    FootageRole role;
    const Scene *scene;
    const char *name; // as the scene has it; NULL when it has none
    Pattern pattern;
    guint64 still_digest;
    MaskChannel channel; // of a matte
    FootageObserver observer;
} Footage;

// `scene` must outlive the result. The caller clears the result's pattern.
Footage footage_new(FootageRole role, const Scene *scene, FootageObserver observer);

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

// Fails unless there is a file with something in it for each of the frames.
bool footage_check(const Footage *footage, const GArray *frames, GError **error);

// A checksum of the frame's file and of how it is read; 0 if the scene has no such footage.
guint64 footage_digest(const Footage *footage, int frame);

// The picture is no larger than the frame.
bool footage_read(const Footage *footage, int frame, Image *image, GError **error);
