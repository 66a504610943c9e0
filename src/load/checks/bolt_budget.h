// Refuses lightning that would ask too much of one frame.
#pragma once

#include "load/binding/loader.h"

void check_bolt_budget(Loader *loader, const Scene *scene);
