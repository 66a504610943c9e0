#include "job/guides/outlines.h"

enum { CIRCLE_STEPS = 48 };

static const float TRACK_OPACITY = 0.45F;

vec3s typical_value(const Value *value, double time) {
    if (value->form == VALUE_RANGE)
        return glms_vec3_center(value->keys[0].value, value->keys[1].value);
    return value->form == VALUE_PICK ? value->keys[0].value : value_at(value, time);
}

static vec3s greatest_value(const Value *value, double time) {
    if (value->form != VALUE_RANGE && value->form != VALUE_PICK)
        return value_at(value, time);
    vec3s least;
    vec3s greatest;
    value_bounds(value, &least, &greatest);
    return greatest;
}

static void draw_box(Overlay *overlay, vec3s least, vec3s greatest) {
    for (int edge = 0; edge < 12; edge++) {
        int axis = edge / 4;
        vec3s from = least;
        for (int other = 1; other < 3; other++)
            if (edge & other)
                from.raw[(axis + other) % 3] = greatest.raw[(axis + other) % 3];
        vec3s to = from;
        to.raw[axis] = greatest.raw[axis];
        overlay_line(overlay, from, to);
    }
}

static vec3s on_circle(int axis, float radius, float height, int step) {
    float angle = 2 * GLM_PIf * (float)step / CIRCLE_STEPS;
    vec3s point;
    point.raw[axis] = height;
    point.raw[(axis + 1) % 3] = radius * cosf(angle);
    point.raw[(axis + 2) % 3] = radius * sinf(angle);
    return point;
}

static void draw_circle(Overlay *overlay, int axis, float radius, float height) {
    for (int step = 0; step < CIRCLE_STEPS; step++)
        overlay_line(overlay, on_circle(axis, radius, height, step),
                     on_circle(axis, radius, height, step + 1));
}

void outline_shape(Overlay *overlay, Wireframes *wireframes, const Shape *shape, double time) {
    vec3s size = greatest_value(&shape->size, time);
    vec3s half = glms_vec3_scale(size, 0.5F);
    float radius = greatest_value(&shape->radius, time).x;
    float tube = greatest_value(&shape->thickness, time).x / 2;
    float height = greatest_value(&shape->height, time).x;
    mat4s to_world = overlay->to_world;
    switch (shape->type) {
    case SHAPE_LINE:
        overlay_line(overlay, glms_vec3_negate(half), half);
        break;
    case SHAPE_IMAGE:
        half = (vec3s){{half.x, half.x * (float)shape->image->height / (float)shape->image->width}};
        G_GNUC_FALLTHROUGH;
    case SHAPE_BOX:
        draw_box(overlay, glms_vec3_negate(half), half);
        break;
    case SHAPE_SPHERE:
        for (int axis = 0; axis < 3; axis++)
            draw_circle(overlay, axis, radius, 0);
        break;
    case SHAPE_DISC:
        draw_circle(overlay, 1, radius, 0);
        break;
    case SHAPE_RING:
        for (int step = 0; step < CIRCLE_STEPS; step += CIRCLE_STEPS / 4) {
            vec3s on_tube = on_circle(2, tube, 0, step);
            draw_circle(overlay, 1, radius + on_tube.x, on_tube.y);
        }
        break;
    case SHAPE_CONE:
        draw_circle(overlay, 1, radius, height);
        for (int step = 0; step < CIRCLE_STEPS; step += CIRCLE_STEPS / 4)
            overlay_line(overlay, glms_vec3_zero(), on_circle(1, radius, height, step));
        break;
    case SHAPE_MESH:
        overlay->to_world = glms_scale(to_world, size);
        wireframe_draw(wireframes, shape->mesh.mesh, overlay);
        overlay->to_world = to_world;
        break;
    default:
        break;
    }
}

void outline_part(Overlay *overlay, Wireframes *wireframes, const Rig *rig, const RigPart *part,
                  double file_time) {
    if (!part->mesh->bends) {
        wireframe_draw(wireframes, part->mesh, overlay);
        return;
    }
    Mesh posed = *part->mesh;
    g_autofree vec4s *places = g_new(vec4s, (size_t)posed.vertex_count);
    g_autofree MeshVertex *vertices = g_new0(MeshVertex, (size_t)posed.vertex_count);
    rig_bend(rig, part, file_time, 1, places);
    for (int i = 0; i < posed.vertex_count; i++)
        vertices[i].position = glms_vec3(places[i]);
    posed.vertices = vertices;
    wireframe_draw(wireframes, &posed, overlay);
}

void outline_moving_shape(Overlay *overlay, Wireframes *wireframes, const Shape *shape, double time,
                          double file_time) {
    mat4s to_world = overlay->to_world;
    for (const RigPart *part = shape->parts; part < shape->parts + shape->part_count; part++) {
        overlay->to_world = glms_scale(to_world, greatest_value(&shape->size, time));
        if (part->node != NO_NODE)
            overlay->to_world =
                glms_mat4_mul(overlay->to_world, rig_place(shape->rig, part->node, file_time));
        outline_part(overlay, wireframes, shape->rig, part, file_time);
    }
    overlay->to_world = to_world;
}

vec3s part_middle(const Rig *rig, const RigPart *part, double file_time) {
    const Mesh *mesh = part->mesh;
    g_autofree vec4s *places = g_new(vec4s, (size_t)mesh->vertex_count);
    if (mesh->bends)
        rig_bend(rig, part, file_time, 1, places);
    vec3s sum = glms_vec3_zero();
    for (int i = 0; i < mesh->vertex_count; i++)
        sum = glms_vec3_add(sum, mesh->bends ? glms_vec3(places[i]) : mesh->vertices[i].position);
    return glms_vec3_divs(sum, (float)MAX(mesh->vertex_count, 1));
}

vec3s shape_middle(const Shape *shape, double time, double file_time) {
    if (shape->type != SHAPE_MESH)
        return glms_vec3_zero();
    const RigPart *part = shape->rig ? shape->parts : &(RigPart){shape->mesh.mesh, .node = NO_NODE};
    vec3s middle = part_middle(shape->rig, part, file_time);
    if (part->node != NO_NODE)
        middle = glms_mat4_mulv3(rig_place(shape->rig, part->node, file_time), middle, 1);
    return glms_vec3_mul(middle, greatest_value(&shape->size, time));
}

void outline_path(Overlay *overlay, const Path *path) {
    for (const Contour *contour = path->contours; contour < path->contours + path->contour_count;
         contour++)
        for (int i = contour->first + 1; i < contour->first + contour->count; i++)
            overlay_line(overlay, path->points[i - 1], path->points[i]);
}

static void draw_track(Overlay *overlay, const Value *place, vec3s offset) {
    int count = 0;
    g_autofree Key *keys = value_flatten(place, &count);
    float opacity = overlay->opacity;
    overlay->opacity *= TRACK_OPACITY;
    for (int i = 1; i < count; i++)
        if (keys[i].time > keys[i - 1].time)
            overlay_line(overlay, glms_vec3_add(keys[i - 1].value, offset),
                         glms_vec3_add(keys[i].value, offset));
    overlay->opacity = opacity;
}

void outline_places(Overlay *overlay, const Value *place, vec3s offset) {
    if (place->form == VALUE_KEYS)
        draw_track(overlay, place, offset);
    if (place->form == VALUE_RANGE)
        draw_box(overlay, glms_vec3_add(place->keys[0].value, offset),
                 glms_vec3_add(place->keys[1].value, offset));
    for (int i = 0; place->form == VALUE_PICK && i < place->count; i++)
        overlay_mark(overlay, glms_vec3_add(place->keys[i].value, offset), MARK_DOT);
}
