// Where the set keeps the sun from `lit` particles. A particle reads the two maps whose texels suit
// its size and its distance from the camera, of a series in which each has texels twice as wide as
// the last. The texels stand still in the set, and the particles decide only which are drawn. So
// one particle's shade never depends on where the others are.
#pragma once

#include "effect/blobs.h"
#include "gpu/buffer.h"
#include "render/scan/lanes.h"
#include "scene/view.h"
#include "shaders/shared.h"

#include "shaders/common/stage_layout.h"

typedef struct SetShade SetShade;
typedef struct SetRays SetRays;
typedef struct SunView SunView;

SetShade *set_shade_new(const Scene *scene);
void set_shade_free(SetShade *shade);

// Places the set for a slice. `half_canvas` is in pixels.
void set_shade_begin(SetShade *shade, double time, const View *view, vec2s half_canvas);

// These last until the next slice.
const SunView *set_shade_view(const SetShade *shade);
const SetRays *set_shade_rays(const SetShade *shade);

// Asks for maps round these particles.
void set_shade_expect(SetShade *shade, const Blob *blobs, int count);

// Draws those maps, binds them, and fills in what the block says of them.
void set_shade_draw(Gpu *gpu, SetShade *shade, StageBlock *block);

// What it bound, as 16-byte texels for the native kernels.
const GArray *set_shade_texels(const SetShade *shade);

// The share of the sun that reaches points of a surface, as shaders/light/set_shade.glsl has it.
Floats set_shade_on_faces(const SetShade *shade, const StageBlock *block, Triple eyes);
