// Joins sub-emitters to their parents.
#pragma once

#include "load/binding/loader.h"

void link_emitters(Loader *loader, const Scene *scene);
