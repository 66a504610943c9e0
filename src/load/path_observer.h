// Hears of each file that a load depends on, so that a watch can notice when it changes.
#pragma once

// `notice` is called before the path is opened, so also if nothing is there or the load then fails.
typedef struct {
    void (*notice)(const char *path, void *context);
    void *context;
} PathObserver;
