// The steps from text to a bound scene, which the outermost scene and those inside it share.
#pragma once

#include "load/binding/block.h"

// Returns NULL after reporting text that is no scene.
const Node *scene_document_parse(Loader *loader, const Origin *origin, const char *text,
                                 size_t length);

// Binds one top-level field ahead of the others. Its mistakes are left for them to report.
void scene_document_peek(const Node *root, const char *name, Scene *scene);

// Fills the scene, loads its effects and joins children to parents. Returns whether its fields are
// right; the loader's problems may still hold others.
bool scene_document_bind(Loader *loader, const Node *root, Scene *scene);
