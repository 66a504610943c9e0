// Which holdouts an element meets. They are those of the outermost scene.
#pragma once

// With no names it is all that are solid.
typedef struct {
    const char *const *names;
    int count;
} HoldoutChoice;
