#include "render/particles/emitter_setup.h"

#include "base/hash.h"
#include "render/meshes/mesh_geometry.h"
#include "render/particles/life_change.h"

// Every driver accepts a uniform block at a multiple of this many slots.
enum { SLOT_ALIGNMENT = 16 };

// Noise repeats after this many seconds, unless the scene loops sooner.
static const double NOISE_PERIOD = 256;

// Of the picture's height: the radius up to which a cube is a record. Records are sorted by their
// centres, and in larger cubes one would see that they do not cut each other.
static const float LARGEST_BOX = 0.02F;

typedef struct {
    Emitters *shared;
    const Emitter *emitter;
    GString *defines;
    guint first_slot;
} Writer;

static int add_slot(Writer *writer, vec4s value) {
    g_array_append_val(writer->shared->slots, value);
    return (int)(writer->shared->slots->len - 1 - writer->first_slot);
}

static vec4s table_slot(TablePlace table) {
    return (vec4s){
        {(float)(table.address >> 16), (float)(table.address & 0xffff), (float)table.count}};
}

static void write_flag(Writer *writer, const char *name, bool value) {
    define_int(writer->defines, name, value);
}

static void write_slot(Writer *writer, const char *name, vec4s value) {
    g_string_append_printf(writer->defines, "#define %s slots[%d]\n", name,
                           add_slot(writer, value));
}

static void write_number(Writer *writer, const char *name, double value) {
    write_slot(writer, name, (vec4s){{(float)value}});
}

static int add_value_slots(Writer *writer, const Value *value) {
    if (value->form == VALUE_PICK || value->form == VALUE_KEYS)
        return add_slot(writer, table_slot(tables_add_value(&writer->shared->tables, value)));
    int slot = add_slot(writer, glms_vec4(value->keys[0].value, 0));
    if (value->form == VALUE_RANGE)
        add_slot(writer, glms_vec4(glms_vec3_sub(value->keys[1].value, value->keys[0].value), 0));
    return slot;
}

// NAME(birth), its rate of change NAME_SLOPE(birth), and HAS_NAME. `random_key` picks the field's
// random values. A new field takes any number that is far from the others; changing one changes
// users' pictures.
static void write_value(Writer *writer, const char *name, uint32_t random_key, const Value *value) {
    GString *text = writer->defines;
    bool used = value_is_used(value);
    int slot = used ? add_value_slots(writer, value) : 0;
    const char *draw = value->form == VALUE_CONSTANT ? "constant"
                       : value->form == VALUE_PICK   ? "pick"
                       : value->form == VALUE_KEYS   ? "keys"
                       : value->scalar               ? "number_range"
                                                     : "vector_range";
    g_string_append_printf(text, "#define HAS_%s %d\n#define %s(birth) ", name, used, name);
    if (used)
        g_string_append_printf(text, "draw_%s(%d, %uu, birth)\n", draw, slot, random_key);
    else
        g_string_append(text, "vec3(0)\n");
    if (used && value->form == VALUE_KEYS)
        g_string_append_printf(text, "#define %s_SLOPE(birth) slope_of_keys(%d, birth)\n", name,
                               slot);
    else
        g_string_append_printf(text, "#define %s_SLOPE(birth) vec3(0)\n", name);
}

static void write_life_curve(Writer *writer, const char *name, const Value *curve) {
    g_string_append_printf(writer->defines, "#define %s_OVER_LIFE(life) ", name);
    if (curve->form == VALUE_KEYS)
        g_string_append_printf(writer->defines, "curve_at(slots[%d], life)\n",
                               add_value_slots(writer, curve));
    else
        g_string_append(writer->defines, "vec3(1)\n");
}

static const char *shape_name(ShapeType type) {
    switch (type) {
        CASE_NAME(SHAPE_POINT);
        CASE_NAME(SHAPE_LINE);
        CASE_NAME(SHAPE_BOX);
        CASE_NAME(SHAPE_SPHERE);
        CASE_NAME(SHAPE_DISC);
        CASE_NAME(SHAPE_RING);
        CASE_NAME(SHAPE_CONE);
        CASE_NAME(SHAPE_MESH);
        CASE_NAME(SHAPE_IMAGE);
    }
    g_assert_not_reached();
}

static void write_shape(Writer *writer, const Shape *shape) {
    LookupTables *tables = &writer->shared->tables;
    write_flag(writer, shape_name(shape->type), true);
    write_flag(writer, "ON_SURFACE", shape->surface);
    write_value(writer, "SHAPE_SIZE", 0xdee799f2, &shape->size);
    write_value(writer, "SHAPE_RADIUS", 0x139d0ef9, &shape->radius);
    write_value(writer, "SHAPE_THICKNESS", 0x4e2c6ef9, &shape->thickness);
    write_value(writer, "SHAPE_HEIGHT", 0xdf7ca666, &shape->height);
    if (shape->type == SHAPE_MESH)
        write_slot(writer, "SHAPE_TABLE", table_slot(tables_add_mesh(tables, shape->mesh.mesh)));
    if (shape->type == SHAPE_IMAGE)
        write_slot(writer, "SHAPE_TABLE", table_slot(tables_add_image(tables, shape->image)));
}

static void write_birth(Writer *writer, const Emitter *emitter) {
    const Scene *scene = writer->shared->stage->scene;
    write_flag(writer, "SCENE_LOOPS", scene->loop);
    write_number(writer, "PERIOD", scene->loop ? scene_period(scene) : NOISE_PERIOD);
    write_flag(writer, "HAS_PARENT", emitter->trigger != TRIGGER_NONE);
    write_flag(writer, "INHERIT_COLOR", emitter->inherit_color);
    write_flag(writer, "OUTWARD", emitter->outward);
    write_flag(writer, "LOCAL_SPACE", emitter->space == SPACE_LOCAL);
    write_value(writer, "LIFETIME", 0x247916c7, &emitter->lifetime);
    write_value(writer, "POSITION", 0x284cff2b, &emitter->position);
    write_value(writer, "FOLLOW", 0xddcb56f9, &emitter->follow);
    write_value(writer, "ROTATION", 0xbec5310f, &emitter->rotation);
    write_value(writer, "DIRECTION", 0x83664cb6, &emitter->direction);
    write_value(writer, "SPREAD", 0x0be6bd20, &emitter->spread);
    write_value(writer, "SPEED", 0x8cfd636e, &emitter->speed);
    write_value(writer, "INHERIT_VELOCITY", 0x58f82091, &emitter->inherit_velocity);
    write_shape(writer, &emitter->shape);
}

// Of its function in particles/forces.glsl.
static const char *force_name(ForceType type) {
    switch (type) {
    case FORCE_ATTRACTOR:
        return "force_attractor";
    case FORCE_VORTEX:
        return "force_vortex";
    case FORCE_CURL:
        return "force_curl";
    case FORCE_LORENZ:
        return "force_lorenz";
    }
    g_assert_not_reached();
}

static void write_forces(Writer *writer, const Emitter *emitter) {
    write_flag(writer, "STEPPED", emitter->force_count > 0);
    write_number(writer, "STEP", emitter->step);
    bool attracts = false;
    g_autoptr(GString) calls = g_string_new("#define EACH_FORCE(field, at, now)");
    for (int i = 0; i < emitter->force_count; i++) {
        const Force *force = &emitter->forces[i];
        attracts |= force->type == FORCE_ATTRACTOR;
        g_autofree char *position = g_strdup_printf("FORCE_%d", i);
        write_value(writer, position, 0, &force->position);
        int axis = add_slot(writer, glms_vec4(force->axis, 0));
        int numbers =
            add_slot(writer, (vec4s){{force->strength, force->radius, force->size, force->speed}});
        g_string_append_printf(calls,
                               " %s(field, at, now, force_of(%s(now), slots[%d], slots[%d]));",
                               force_name(force->type), position, axis, numbers);
    }
    g_string_append_printf(writer->defines, "%s\n", calls->str);
    write_flag(writer, "ATTRACTS", attracts);
}

static void write_motion(Writer *writer, const Emitter *emitter) {
    write_value(writer, "GRAVITY", 0x85d10858, &emitter->gravity);
    write_value(writer, "DRAG", 0x2dec2004, &emitter->drag);
    write_value(writer, "WIND", 0xee937bc6, &emitter->wind);
    write_value(writer, "POLYNOMIAL", 0xe2fd27d8, &emitter->polynomial);
    write_value(writer, "ORBIT_SPEED", 0xa15f46a9, &emitter->orbit.speed);
    write_slot(writer, "ORBIT_AXIS", glms_vec4(emitter->orbit.axis, 0));

    const Turbulence *turbulence = &emitter->turbulence;
    write_value(writer, "TURBULENCE_STRENGTH", 0x9314fd7a, &turbulence->strength);
    write_slot(writer, "TURBULENCE", (vec4s){{turbulence->size, turbulence->speed}});
    define_int(writer->defines, "OCTAVES", turbulence->octaves);
    // All emitters feel the same air, so that a fire's smoke and sparks sway together.
    uint32_t air = hash_element(writer->shared->stage->scene->seed, "");
    write_slot(writer, "NOISE_OFFSET",
               (vec4s){{40 * hash_unit(air, 0), 40 * hash_unit(air, 1), 40 * hash_unit(air, 2)}});

    write_flag(writer, "HAS_FLOOR", emitter->floor.present);
    write_slot(writer, "FLOOR_POSITION", glms_vec4(emitter->floor.position, 0));
    write_slot(writer, "FLOOR_NORMAL", glms_vec4(emitter->floor.normal, 0));
    write_value(writer, "FLOOR_BOUNCE", 0x228ceadd, &emitter->floor.bounce);
    write_value(writer, "FLOOR_FRICTION", 0xc8fde355, &emitter->floor.friction);

    write_flag(writer, "REVERSED", emitter->reverse);
    write_flag(writer, "HAS_EASE", emitter->ease != EASE_LINEAR);
    write_slot(writer, "EASE_TABLE",
               table_slot(tables_add_ease(&writer->shared->tables, emitter->ease)));
    write_forces(writer, emitter);
}

static void write_appearance(Writer *writer, const Emitter *emitter) {
    write_value(writer, "SIZE", 0xc5b05a74, &emitter->size);
    write_value(writer, "COLOR", 0x395910b9, &emitter->color);
    write_value(writer, "COLOR_END", 0x4fc13012, &emitter->color_end);
    write_flag(writer, "SHIFTS_COLOR", emitter->color_end.form != VALUE_ABSENT);
    write_flag(writer, "HAS_COLOR_SCATTER", emitter->color_scatter > 0);
    write_number(writer, "COLOR_SCATTER", emitter->color_scatter);
    write_value(writer, "TEMPERATURE", 0x2ffae096, &emitter->temperature);
    if (value_is_used(&emitter->temperature))
        write_slot(writer, "BLACK_BODY_TABLE",
                   table_slot(tables_add_black_body(&writer->shared->tables)));
    write_value(writer, "INTENSITY", 0x2cce67cd, &emitter->intensity);
    write_value(writer, "OPACITY", 0xc80cece9, &emitter->opacity);
    write_life_curve(writer, "SIZE", &emitter->size_over_life);
    write_life_curve(writer, "COLOR", &emitter->color_over_life);
    write_life_curve(writer, "TEMPERATURE", &emitter->temperature_over_life);
    write_life_curve(writer, "INTENSITY", &emitter->intensity_over_life);
    write_life_curve(writer, "OPACITY", &emitter->opacity_over_life);
    bool changes = writer->shared->stage->blurs && life_changes(emitter);
    write_flag(writer, "CHANGES_OVER_LIFE", changes);
    write_slot(writer, "LIFE_CHANGE_TABLE",
               table_slot(changes ? tables_add_life_change(&writer->shared->tables, emitter)
                                  : (TablePlace){0}));
    write_flag(writer, "HAS_TWINKLE", emitter->twinkle.amount > 0);
    write_number(writer, "TWINKLE_AMOUNT", emitter->twinkle.amount);
    write_value(writer, "TWINKLE_RATE", 0x6e861e0f, &emitter->twinkle.rate);
    write_value(writer, "ANGLE", 0x83e021d8, &emitter->angle);
    write_value(writer, "SPIN", 0x8c7092e9, &emitter->spin);
    write_flag(writer, "COVERS", emitter->blend != BLEND_ADD);
    write_flag(writer, "OPAQUE", emitter->blend == BLEND_OPAQUE);
    write_flag(writer, "LIT", emitter->lit);
}

static bool is_even_in_xy(const Value *size) {
    for (int i = 0; i < size->count; i++)
        if (size->keys[i].value.x != size->keys[i].value.y)
            return false;
    return size->form != VALUE_RANGE || size->scalar;
}

static bool tilts(const Value *angles) {
    for (int i = 0; i < angles->count; i++)
        if (angles->keys[i].value.x != 0 || angles->keys[i].value.y != 0)
            return true;
    return false;
}

static bool stays_round(const Emitter *emitter) {
    return emitter->sprite <= SPRITE_DISC && emitter->facing == FACING_CAMERA &&
           is_even_in_xy(&emitter->size) && is_even_in_xy(&emitter->size_over_life) &&
           !tilts(&emitter->angle) && !tilts(&emitter->spin);
}

// Returns whether a pixel takes two lookups.
static bool write_atlas_entry(Writer *writer, const Emitter *emitter, const AtlasEntry *entry) {
    // A formula is as smooth as a soft sprite, or has edges that are filtered exactly.
    const AtlasEntry formula = {.flipbook.frames = 1,
                                .radius = emitter->sprite == SPRITE_SQUARE ? GLM_SQRT2f : 1,
                                .corner = emitter->sprite == SPRITE_SQUARE ? 1 : GLM_SQRT2f - 1,
                                .detail = emitter->sprite == SPRITE_SOFT ? 0.5F : 0.125F,
                                .edge = emitter->sprite == SPRITE_SOFT ? 0.5F : 0};
    bool from_files = emitter->image || emitter->alpha_map;
    const AtlasEntry *shown = entry ? entry : &formula;
    const Flipbook *book = from_files ? &emitter->flipbook : &shown->flipbook;
    bool blends_frames = book->blend && book->frames > 1;
    // A sprite that drifts out of focus would be seen to jump from level to level.
    bool blends_levels = entry && !blends_frames && writer->shared->stage->defocus;
    write_slot(writer, "SPRITE_TEXELS",
               (vec4s){{(float)shown->width, (float)shown->height, (float)shown->levels}});
    write_slot(writer, "SPRITE_OUTLINE",
               (vec4s){{shown->corner, shown->detail, shown->edge, shown->radius}});
    // One number is the longer side of an oblong picture.
    bool oblong = from_files && emitter->size.scalar;
    float longer = (float)MAX(shown->width, shown->height);
    write_slot(writer, "SPRITE_ASPECT",
               oblong ? (vec4s){{(float)shown->width / longer, (float)shown->height / longer}}
                      : glms_vec4_one());
    write_slot(writer, "FLIPBOOK",
               (vec4s){{(float)shown->address, (float)book->frames, book->rate}});
    write_flag(writer, "ANIMATED", shown->animated);
    write_flag(writer, "MIRRORS", shown->mirrors);
    write_flag(writer, "RANDOM_START", book->random_start);
    write_flag(writer, "BLENDS_FRAMES", blends_frames);
    write_flag(writer, "BLENDS_LEVELS", blends_levels);
    return blends_frames || blends_levels;
}

static RecordFeatures write_mesh(Writer *writer, const Emitter *emitter) {
    MeshType type = emitter->mesh.type;
    write_flag(writer, "MESH", type != MESH_NONE);
    write_flag(writer, "IS_CUBE", type == MESH_CUBE);
    if (type == MESH_NONE)
        return 0;
    const Scene *scene = writer->shared->stage->scene;
    MeshMeasures measures = mesh_measure(&emitter->mesh);
    // An unlit ball is a disc, which is cheaper and smoother until its depth can matter.
    bool is_disc = type == MESH_SPHERE && !emitter->lit && emitter->size.scalar &&
                   (emitter->size_over_life.scalar || !emitter->size_over_life.count);
    write_slot(writer, "MESH_AREAS", glms_vec4(measures.areas, 0));
    write_slot(writer, "MESH_REACH",
               (vec4s){{measures.reach, is_disc ? 8 : 1.5F, LARGEST_BOX * (float)scene->size[1],
                        scene->antialias ? 1 : 1e-3F}});
    if (type != MESH_CUBE)
        return WITH_HARD;
    return WITH_HARD | WITH_BOXES | (emitter->lit ? WITH_LIT_BOXES : 0);
}

static RecordFeatures write_trail(Writer *writer, const Emitter *emitter) {
    const Trail *trail = &emitter->trail;
    write_flag(writer, "HAS_TRAIL", trail->length > 0);
    write_flag(writer, "TRAIL_TAPERS", trail->style == TRAIL_RIBBON);
    write_slot(writer, "TRAIL", (vec4s){{trail->length, trail->width, trail->opacity}});
    if (trail->length == 0)
        return 0;
    return emitter->blend == BLEND_ADD ? WITH_LINES : WITH_LINES | WITH_COVERING_LINES;
}

static const char *facing_name(Facing facing) {
    switch (facing) {
        CASE_NAME(FACING_CAMERA);
        CASE_NAME(FACING_VELOCITY);
        CASE_NAME(FACING_WORLD);
    }
    g_assert_not_reached();
}

static RecordFeatures write_sprite(Writer *writer, const Emitter *emitter) {
    const Stage *stage = writer->shared->stage;
    const AtlasEntry *entry = atlas_add(&writer->shared->atlas, emitter);
    bool card = emitter->mesh.type == MESH_NONE && (entry || !stays_round(emitter));
    bool square = emitter->sprite == SPRITE_SQUARE;
    bool hard = !entry && emitter->sprite == SPRITE_DISC;
    bool lit_by_pixel =
        card && emitter->lit && emitter->facing == FACING_WORLD && stage->has_flashes;
    bool two_lookups = write_atlas_entry(writer, emitter, entry);
    const char *type = square ? "SQUARE" : "OVAL";
    RecordFeatures card_features = square ? WITH_SQUARES : WITH_OVALS;
    if (entry) {
        type = entry->relief ? "RELIEF" : "IMAGE";
        card_features = two_lookups ? WITH_IMAGES | WITH_BLENDS_FRAMES : WITH_IMAGES;
    }
    card_features |= (stage->blurs ? WITH_TAPS : 0) | (lit_by_pixel ? WITH_LIT_CARDS : 0) |
                     (stage->defocus ? WITH_TAPS | WITH_DEFOCUS : 0);
    write_flag(writer, facing_name(emitter->facing), true);
    bool tilted =
        emitter->facing == FACING_WORLD || tilts(&emitter->angle) || tilts(&emitter->spin);
    card_features |= tilted ? WITH_TILT : 0;
    write_flag(writer, "TILTS", tilted);
    write_flag(writer, "FACES_WORLD", emitter->facing == FACING_WORLD);
    write_flag(writer, "STRETCHES", emitter->facing == FACING_VELOCITY);
    write_flag(writer, "LIT_CARDS", lit_by_pixel);
    write_number(writer, "STRETCH", emitter->stretch);
    write_flag(writer, "HARD", hard);
    write_flag(writer, "CARD", card);
    g_string_append_printf(writer->defines, "#define CARD_FIGURE FIGURE_%s\n", type);
    return (card ? card_features : 0) | (hard || stage->defocus ? WITH_HARD : 0) |
           (stage->blurs ? WITH_STREAKS : 0);
}

static RecordFeatures write_features(Writer *writer, const Emitter *emitter) {
    static const RecordFeatures blends[] = {
        [BLEND_ADD] = 0, [BLEND_OVER] = WITH_COVERS, [BLEND_OPAQUE] = WITH_COVERS | WITH_OPAQUE};
    RecordFeatures features = blends[emitter->blend] | write_sprite(writer, emitter);
    features |= write_mesh(writer, emitter);
    features |= write_trail(writer, emitter);
    features |= writer->shared->stage->has_surfaces ? WITH_DEPTH : 0;
    define_int(writer->defines, "RECORD_TEXELS", record_texels(features));
    return features;
}

static EmitterSetup set_up(Emitters *emitters, const Emitter *emitter) {
    g_autoptr(GString) defines = g_string_new(emitters->stage->defines);
    Writer writer = {emitters, emitter, defines, emitters->slots->len};
    write_birth(&writer, emitter);
    write_motion(&writer, emitter);
    write_appearance(&writer, emitter);
    RecordFeatures features = write_features(&writer, emitter);
    g_assert(emitters->slots->len - writer.first_slot <= EMITTER_SLOTS);
    g_array_set_size(emitters->slots,
                     (emitters->slots->len + SLOT_ALIGNMENT - 1) / SLOT_ALIGNMENT * SLOT_ALIGNMENT);
    vec2s lives = tables_bounds(&emitters->tables, &emitter->lifetime);
    return (EmitterSetup){.emitter = emitter,
                          .defines = g_ref_string_new_intern(defines->str),
                          .slots_offset = writer.first_slot * sizeof(vec4s),
                          .features = features,
                          .shortest_life = lives.x,
                          .longest_life = lives.y};
}

static void upload_texels(Gpu *gpu, Buffer *buffer, const GArray *texels) {
    buffer_upload(gpu, buffer, texels->data, texels->len * sizeof(vec4s));
}

void emitters_init(Gpu *gpu, Emitters *emitters, const Stage *stage) {
    const Scene *scene = stage->scene;
    *emitters = (Emitters){.stage = stage,
                           .count = scene->emitter_count,
                           .slots = g_array_new(false, true, sizeof(vec4s)),
                           .tables_buffer.format = GL_RGBA32F,
                           .slots_buffer.format = GL_RGBA32F,
                           .setups = g_new(EmitterSetup, (size_t)scene->emitter_count)};
    tables_init(&emitters->tables);
    atlas_init(&emitters->atlas);
    for (int i = 0; i < scene->emitter_count; i++)
        emitters->setups[i] = set_up(emitters, &scene->emitters[i]);
    // The last emitter's block must be as long as the shader declares it.
    g_array_set_size(emitters->slots, emitters->slots->len + EMITTER_SLOTS);
    upload_texels(gpu, &emitters->slots_buffer, emitters->slots);
    upload_texels(gpu, &emitters->tables_buffer, emitters->tables.texels);
    buffer_bind_fetch(&emitters->tables_buffer, FETCH_TABLES);
    atlas_upload(gpu, &emitters->atlas);
    for (int i = 0; i < scene->emitter_count; i++)
        if (emitters->atlas.is_grey && emitters->setups[i].features & WITH_IMAGES)
            emitters->setups[i].features |= WITH_GREY_IMAGES;
    g_clear_pointer(&emitters->slots, g_array_unref);
    tables_clear(&emitters->tables);
}

void emitters_clear(Emitters *emitters) {
    for (int i = 0; i < emitters->count; i++)
        g_ref_string_release(emitters->setups[i].defines);
    g_clear_pointer(&emitters->setups, g_free);
    atlas_clear(&emitters->atlas);
    buffer_clear(&emitters->tables_buffer);
    buffer_clear(&emitters->slots_buffer);
}

Program *emitter_program(Gpu *gpu, const EmitterSetup *setup, const char *name,
                         const char *more_defines) {
    g_autofree char *defines = g_strconcat(setup->defines, more_defines, NULL);
    return gpu_program(gpu, name, defines);
}

void emitter_bind_slots(const Emitters *emitters, const EmitterSetup *setup) {
    glBindBufferRange(GL_UNIFORM_BUFFER, UNIFORM_EMITTER, emitters->slots_buffer.name,
                      (GLintptr)setup->slots_offset, EMITTER_SLOTS * sizeof(vec4s));
}
