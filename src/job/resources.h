// How much of the machine a job may use, and how it shares that out.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int threads;
    double memory; // bytes
} Resources;

// What the process's CPU affinity and control groups allow. `root` is "/" but in tests.
Resources resources_available(const char *root);

typedef struct {
    int frames;
    double pixels, bytes;   // of one frame; the bytes are those of all its pictures
    bool several_renderers; // may draw at once
} Workload;

typedef struct {
    int renderers;
    int frames_in_flight; // being drawn, being encoded, or waiting for their turn
    int frames_that_fit;  // in memory
} Concurrency;

Concurrency resources_concurrency(Resources resources, Workload workload);
