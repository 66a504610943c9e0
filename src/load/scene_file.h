// From a scene file to a typed scene.
#pragma once

#include "load/path_observer.h"
#include "scene/scene.h"

typedef struct {
    const char *path; // names the scene in messages; assets are relative to its folder
    GBytes *text;     // the content, or NULL to read `path`
    // "PATH=VALUE" each, applied in order; ends with NULL; may be NULL.
    const char *const *overrides;
    PathObserver paths_tried; // optional
    // The rate to render at, or NULL. Unlike an override, it leaves footage and cameras their time.
    const char *fps;
} SceneSource;

// A scene file's text, up to the limit on its size; "-" is standard input.
GBytes *scene_read(const char *path, GError **error);

// On failure the message has a line for every mistake: "FILE:LINE:COLUMN: error: WHAT". One in an
// effect's file is followed by a line "FILE:LINE:COLUMN: note: ..." for each file that leads there.
Scene *scene_load(const SceneSource *source, GError **error);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

// A hash, in hex, of the resolved fields and the assets' content; plates and mattes by name only.
// Comments, layout, spelling and the folder that the scene lies in do not change it.
const char *scene_fingerprint(const Scene *scene);

// The paths of the assets and the effects' files that were read, with side files such as a glTF's
// .bin; ends with NULL.
const char *const *scene_asset_paths(const Scene *scene);

// The field `fps`, without SceneSource's. Sequences and camera files are numbered at this rate.
FrameRate scene_declared_fps(const Scene *scene);

// What looks wrong, each as "FILE:LINE:COLUMN: warning: WHAT"; ends with NULL.
const char *const *scene_warnings(const Scene *scene);
