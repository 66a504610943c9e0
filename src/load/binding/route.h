// Where in its scene the field that is being bound stands, such as emitters.sparks.rate.
#pragma once

#include <stdint.h>

// A field may need another that is not bound yet. The route of that one begins with a step that has
// no name, and leads on to the field that waits for it.
typedef struct Route {
    const char *name;
    int index; // in a list
    const struct Route *outer;
} Route;

// The top-level field; empty if there is none.
const char *route_top(const Route *route);

// The same for the same place in any scene.
uint32_t route_hash(const Route *route);

// How many fields wait for this one, or -1 if a step on the way has this very `name` pointer.
int route_count_waiting(const Route *route, const char *name);
