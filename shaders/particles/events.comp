#include "particles/events.glsl"

void main() {
    find_events(invocation_number());
}
