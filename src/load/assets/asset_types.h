// The field types that name files. Each file is read once, however many fields name it.
#pragma once

#include "load/binding/field.h"

extern const FieldType type_image;    // const Image *, as light
extern const FieldType type_mask;     // const Image *, as one channel
extern const FieldType type_mesh;     // MeshChoice
extern const FieldType type_sequence; // const char *: a path that is read when frames are rendered

extern const FieldType type_point_cloud; // const PointCloud *
