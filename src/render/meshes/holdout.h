// A holdout as a mesh instance in the frame being drawn.
#pragma once

#include "render/meshes/instances.h"

// Its half width or height is not above 0 if it is off the canvas.
Instance holdout_instance(const Stage *stage, const Holdout *holdout, const MeshMeasures *measures);
