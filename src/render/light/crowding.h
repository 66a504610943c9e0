// Particles that cover hide each other, so a dense ball of them shines only with its outside.
#pragma once

#include "effect/blobs.h"

// Dims the light of one cloud's blobs to about what shows of it. Each particle is `pieces` of them.
void dim_by_crowding(Blob *blobs, guint count, int pieces);
