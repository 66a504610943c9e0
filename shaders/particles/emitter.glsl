// The emitter that a kernel works for. render/particles/kernel.c defines TRAITS and FORMS.

#include "common/bindings.glsl"
#include "particles/layouts.h"

#ifdef GL_core_profile
const Traits traits = Traits(TRAITS);
const Forms forms = Forms(FORMS);
const bool SKIPS_WORK = false; // leaving early gains nothing while other lanes go on
#else
Traits traits;
Forms forms;
const bool SKIPS_WORK = true;
#endif

UNIFORMS(UNIFORM_EMITTER, EmitterNumbers, emitter);
UNIFORMS(UNIFORM_WORK, Work, work);

// For the code that lightning shares.
#define CAMERA_BLURS traits.camera_blurs
#define DEFOCUS traits.defocus
#define HAS_SHADOWS traits.has_shadows
#define HAS_SET_SHADE traits.has_set_shade
#define SHOWS_VECTORS traits.shows_vectors
#define RECORD_TEXELS forms.record_texels

#define CARD_FIGURE uint(forms.card_figure)
