// A bolt as an element: asks for its segments and turns them into records.
#pragma once

#include "effect/lightning/lightning.h"
#include "render/element.h"

Element bolt_element(Stage *stage, Lightning *lightning, const EffectNode *node, const Bolt *bolt);
