#include "load/binding/route.h"

#include "base/hash.h"

const char *route_top(const Route *route) {
    const char *top = "";
    for (; route && route->name; route = route->outer)
        top = route->name;
    return top;
}

uint32_t route_hash(const Route *route) {
    uint32_t hash = 0;
    for (; route && route->name; route = route->outer)
        hash = hash_child(hash_element(hash, route->name), (uint32_t)route->index);
    return hash;
}

int route_count_waiting(const Route *route, const char *name) {
    int waiting = 0;
    for (; route; route = route->outer) {
        if (route->name == name)
            return -1;
        waiting += !route->name;
    }
    return waiting;
}
