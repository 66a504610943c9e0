// Turns a scene and a frame number into pixels.
#pragma once

#include "gpu/device.h"
#include "image/image.h"
#include "scene/scene.h"

typedef enum { RASTERISER_AUTO, RASTERISER_TILES, RASTERISER_QUADS } Rasteriser;

typedef enum {
    LAYER_ALL,
    LAYER_ELEMENT, // one element's or effect's light as the others leave it, without glow
    LAYER_GLOW,    // adds up with all the elements to LAYER_ALL, less its background or plate
    LAYER_DEPTH,   // the mean distance along the view axis of what a pixel shows, in R, G and B;
                   // 0 where it shows nothing. ENCODING_SCENE_LINEAR only
    LAYER_EFFECT,  // LAYER_ALL without its background or plate
    LAYER_LIGHT,   // what holdouts catch, to add to the plate,
    LAYER_SHADOW,  // and to multiply it by
    // These hold a vector, right and up, and are ENCODING_SCENE_LINEAR only.
    LAYER_MOTION,     // pixels a frame
    LAYER_NORMAL,     // with its third part, towards the camera
    LAYER_DISTORTION, // pixels from each pixel to the one that it shows
    // Four shares each, for engines that light a gas from six sides.
    LAYER_SIX_WAY_POSITIVE, // right, top, back, alpha
    LAYER_SIX_WAY_NEGATIVE, // left, bottom, front, emission
    LAYER_COUNT,
} Layer;

typedef struct {
    Layer layer;
    const char *element; // the name, for LAYER_ELEMENT
    Image image;         // allocated by the caller at the scene's size; filled as it is described
} Picture;

typedef struct {
    int number;
    // From image_read_plate and image_read_matte, of any size (they are stretched); or NULL.
    const Image *plate;
    const Image *matte;  // its red channel hides the effects
    const Image *depth;  // from image_read_depth
    bool is_depth_still; // every frame of the scene has the same
    Picture *pictures;
    int picture_count;
    int threads; // that may finish the pictures; 0 is the same as 1
} Frame;

// Owns a GL context, so it lives and dies on one thread. Several may share a device and a scene.
typedef struct Renderer Renderer;

Renderer *renderer_new(Device *device, Rasteriser rasteriser, GError **error);
void renderer_free(Renderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Renderer, renderer_free)

// Whether several renderers may draw at the same time, and gain by it.
bool renderers_work_together(const Device *device, Rasteriser rasteriser);

// The scene must live until the next call or renderer_free. Compiled shaders carry over.
bool renderer_set_scene(Renderer *renderer, const Scene *scene, GError **error);

// Frames may come in any order; rising order is fastest where particles are stepped.
bool renderer_draw(Renderer *renderer, const Frame *frame, GError **error);
