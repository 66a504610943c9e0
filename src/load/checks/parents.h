// Keeps the names of a scene's parts apart, and joins sub-emitters and effects to their parents.
#pragma once

#include "load/binding/loader.h"

void link_parents(Loader *loader, const Scene *scene);
