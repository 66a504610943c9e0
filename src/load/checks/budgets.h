// Refuses a shot that would ask too much of one frame, with all the effects inside it.
#pragma once

#include "load/binding/loader.h"

void check_budgets(Loader *loader, const Scene *scene);
