#include "render/particles/emitter_setup.h"

#include "render/meshes/mesh_geometry.h"
#include "render/particles/life_change.h"
#include "render/particles/shape_setup.h"
#include "scene/span.h"

G_STATIC_ASSERT(FORCE_SLOTS == MOST_FORCES);

// Noise repeats after this many seconds, unless the scene loops sooner.
static const double NOISE_PERIOD = 256;

// Of the picture's height: the radius up to which a cube is a record. Records are sorted by their
// centres, and in larger cubes one would see that they do not cut each other.
static const float LARGEST_BOX = 0.02F;

// Past this many particles and trail segments, a shader soon makes up for the time to compile it.
static const double MOST_NATIVE_PARTICLES = 12000;
// So it does past this many in all of an effect's copies, if each has enough to fill a dispatch.
static const double MOST_NATIVE_IN_COPIES = 50000, FEWEST_PER_DISPATCH = 500;

static int form_of(const Value *value) {
    if (!value_is_used(value))
        return FORM_ZERO;
    return value->form == VALUE_CONSTANT ? FORM_CONSTANT
           : value->form == VALUE_PICK   ? FORM_PICK
           : value->form == VALUE_KEYS   ? FORM_KEYS
           : value->scalar               ? FORM_NUMBER_RANGE
                                         : FORM_VECTOR_RANGE;
}

static FieldNumbers numbers_of(LookupTables *tables, const Value *value) {
    if (value->form == VALUE_PICK || value->form == VALUE_KEYS)
        return (FieldNumbers){.first = table_numbers(tables_add_value(tables, value))};
    vec3s first = value_at(value, 0);
    vec3s last = value->form == VALUE_RANGE ? value->keys[1].value : first;
    return (FieldNumbers){glms_vec4(first, 0), glms_vec4(glms_vec3_sub(last, first), 0)};
}

static const StripLook *strip_of(const Emitter *emitter) {
    return emitter->beam.strip.present ? &emitter->beam.strip : &emitter->trail.strip;
}

static void set_fields(EmitterSetup *setup, LookupTables *tables) {
    const Emitter *emitter = setup->emitter;
#define SET_FIELD(name, member, key)                                                               \
    setup->forms.name = form_of(&emitter->member);                                                 \
    setup->numbers.name = numbers_of(tables, &emitter->member);
    EACH_FIELD(SET_FIELD)
#define SET_CURVE(name)                                                                            \
    setup->traits.name = emitter->name.form == VALUE_KEYS;                                         \
    setup->numbers.name = numbers_of(tables, &emitter->name).first;
    EACH_LIFE_CURVE(SET_CURVE)
    const StripLook *strip = strip_of(emitter);
#define SET_STRIP_CURVE(name)                                                                      \
    setup->traits.name = strip->name.form == VALUE_KEYS;                                           \
    setup->numbers.name = numbers_of(tables, &strip->name).first;
    EACH_STRIP_CURVE(SET_STRIP_CURVE)
}

static void set_birth(EmitterSetup *setup) {
    const Emitter *emitter = setup->emitter;
    Traits *traits = &setup->traits;
    traits->loops = setup->node->period > 0;
    setup->numbers.period = (float)(traits->loops ? setup->node->period : NOISE_PERIOD);
    traits->has_parent = emitter->trigger != TRIGGER_NONE;
    traits->inherits_color = emitter->inherit_color;
    traits->outward = emitter->outward;
    traits->local_space = emitter->space == SPACE_LOCAL;
    traits->is_attached = emitter->attach;
    traits->is_carried = setup->carrying.is_carried;
    traits->drifts = setup->carrying.drifts;
    traits->is_forever = emitter_shows_forever(emitter);
    traits->is_forever_in_loop = traits->is_forever && setup->node->is_in_loop;
}

static int *forces_of_type(Forms *forms, ForceType type) {
    switch (type) {
    case FORCE_ATTRACTOR:
        return &forms->attractors;
    case FORCE_VORTEX:
        return &forms->vortices;
    case FORCE_CURL:
        return &forms->curls;
    case FORCE_LORENZ:
        return &forms->lorenz_flows;
    }
    g_assert_not_reached();
}

static void set_forces(EmitterSetup *setup, LookupTables *tables) {
    const Emitter *emitter = setup->emitter;
    setup->traits.is_stepped = emitter->force_count > 0 && !setup->traits.is_traced;
    setup->numbers.step = (float)emitter->step;
    for (int i = 0; i < emitter->force_count; i++) {
        const Force *force = &emitter->forces[i];
        *forces_of_type(&setup->forms, force->type) |= 1 << i;
        setup->forms.keyed_forces |= (force->position.form == VALUE_KEYS) << i;
        setup->numbers.forces[i] = (ForceNumbers){numbers_of(tables, &force->position).first,
                                                  glms_vec4(force->axis, 0),
                                                  force->strength,
                                                  force->radius,
                                                  force->size,
                                                  force->speed};
    }
}

static void set_motion(EmitterSetup *setup, LookupTables *tables, const Scene *shot) {
    const Emitter *emitter = setup->emitter;
    EmitterNumbers *numbers = &setup->numbers;
    numbers->orbit_axis = glms_vec4(emitter->orbit.axis, 0);
    numbers->eddy_size = emitter->turbulence.size;
    numbers->eddy_speed = emitter->turbulence.speed;
    setup->forms.octaves = emitter->turbulence.octaves;
    setup->traits.is_traced =
        (emitter->collide.present && scene_has_solid(shot)) || emitter->ride.gas;
    setup->traits.has_floor = emitter->floor.present && !setup->traits.is_traced;
    numbers->floor_position = glms_vec4(emitter->floor.position, 0);
    numbers->floor_normal = glms_vec4(emitter->floor.normal, 0);
    setup->traits.is_reversed = emitter->reverse;
    setup->traits.has_ease = emitter->ease != EASE_LINEAR;
    numbers->ease_table = table_numbers(tables_add_ease(tables, emitter->ease));
}

static void set_appearance(EmitterSetup *setup, LookupTables *tables) {
    const Emitter *emitter = setup->emitter;
    Traits *traits = &setup->traits;
    EmitterNumbers *numbers = &setup->numbers;
    traits->shifts_color = emitter->color_end.form != VALUE_ABSENT;
    traits->scatters_color = emitter->color_scatter > 0;
    numbers->color_scatter = emitter->color_scatter;
    if (value_is_used(&emitter->temperature))
        numbers->black_body_table = table_numbers(tables_add_black_body(tables));
    traits->is_hued = setup->node->hue != 0;
    traits->changes_over_life = traits->blurs && life_changes(emitter);
    if (traits->changes_over_life)
        numbers->life_change_table = table_numbers(tables_add_life_change(tables, emitter));
    traits->twinkles = emitter->twinkle.amount > 0;
    numbers->twinkle_amount = emitter->twinkle.amount;
    traits->adds = emitter->blend == BLEND_ADD || emitter->blend == BLEND_DISTORT;
    numbers->ripples = emitter->ripples;
    traits->covers = emitter_covers(emitter);
    traits->is_opaque = emitter->blend == BLEND_OPAQUE;
    traits->is_lit = emitter->lit;
    setup->features |= (traits->covers ? WITH_COVERS : 0) | (traits->is_opaque ? WITH_OPAQUE : 0);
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

static void set_picture(EmitterSetup *setup, const AtlasEntry *entry) {
    const Emitter *emitter = setup->emitter;
    Traits *traits = &setup->traits;
    EmitterNumbers *numbers = &setup->numbers;
    // A formula is as smooth as a soft sprite, or has edges that are filtered exactly.
    const AtlasEntry formula = {.flipbook.frames = 1,
                                .radius = emitter->sprite == SPRITE_SQUARE ? GLM_SQRT2f : 1,
                                .corner = emitter->sprite == SPRITE_SQUARE ? 1 : GLM_SQRT2f - 1,
                                .detail = emitter->sprite == SPRITE_SOFT ? 0.5F : 0.125F,
                                .edge = emitter->sprite == SPRITE_SOFT ? 0.5F : 0};
    bool from_files = emitter->image || emitter->alpha_map;
    const AtlasEntry *shown = entry ? entry : &formula;
    const Flipbook *book = from_files ? &emitter->flipbook : &shown->flipbook;
    numbers->sprite_texels = (vec2s){{(float)shown->width, (float)shown->height}};
    numbers->sprite_levels = (float)shown->levels;
    numbers->sprite_corner = shown->corner;
    numbers->sprite_detail = shown->detail;
    numbers->sprite_edge = shown->edge;
    numbers->sprite_radius = shown->radius;
    // One number is the longer side of an oblong picture.
    numbers->sprite_aspect =
        from_files && emitter->size.scalar
            ? glms_vec2_divs(numbers->sprite_texels, (float)MAX(shown->width, shown->height))
            : glms_vec2_one();
    numbers->first_frame = (float)shown->address;
    numbers->frame_count = (float)book->frames;
    numbers->frame_rate = book->rate;
    traits->is_animated = shown->animated;
    traits->mirrors = shown->mirrors;
    traits->starts_at_random = book->random_start;
    traits->blends_frames = book->blend && book->frames > 1;
    // A sprite that drifts out of focus would be seen to jump from level to level.
    traits->blends_levels = entry && !traits->blends_frames && traits->defocus;
}

static RecordFeatures card_features(const Traits *traits, unsigned figure) {
    RecordFeatures features = figure == FIGURE_SQUARE ? WITH_SQUARES
                              : figure == FIGURE_OVAL ? WITH_OVALS
                                                      : WITH_IMAGES;
    return features | (traits->blends_frames || traits->blends_levels ? WITH_BLENDS_FRAMES : 0) |
           (traits->blurs ? WITH_TAPS : 0) | (traits->defocus ? WITH_TAPS | WITH_DEFOCUS : 0) |
           (traits->is_lit_by_pixel ? WITH_LIT_CARDS : 0) | (traits->tilts ? WITH_TILT : 0);
}

static void set_sprite(EmitterSetup *setup, Emitters *shared) {
    const Emitter *emitter = setup->emitter;
    Traits *traits = &setup->traits;
    const AtlasEntry *entry = atlas_add(&shared->atlas, emitter, setup->node->hue);
    set_picture(setup, entry);
    traits->is_card = emitter->mesh.type == MESH_NONE && (entry || !stays_round(emitter));
    traits->is_hard = !entry && emitter->sprite == SPRITE_DISC;
    traits->faces_world = emitter->facing == FACING_WORLD;
    traits->faces_velocity = emitter->facing == FACING_VELOCITY;
    traits->faces_upright = emitter->facing == FACING_UPRIGHT;
    setup->numbers.upright_axis = glms_vec4(emitter->axis, 0);
    traits->tilts = traits->faces_world || traits->faces_upright || tilts(&emitter->angle) ||
                    tilts(&emitter->spin);
    traits->is_lit_by_pixel =
        traits->is_card && emitter->lit && traits->faces_world && shared->stage->has_flashes;
    setup->numbers.stretch = emitter->stretch;
    unsigned figure = entry ? entry->relief ? FIGURE_RELIEF : FIGURE_IMAGE
                      : emitter->sprite == SPRITE_SQUARE ? FIGURE_SQUARE
                                                         : FIGURE_OVAL;
    setup->forms.card_figure = (int)figure;
    setup->features |= (traits->is_card ? card_features(traits, figure) : 0) |
                       (traits->is_hard || traits->defocus ? WITH_HARD : 0) |
                       (traits->blurs ? WITH_STREAKS : 0);
}

static void set_mesh(EmitterSetup *setup, const Scene *shot) {
    const Emitter *emitter = setup->emitter;
    MeshType type = emitter->mesh.type;
    if (type == MESH_NONE)
        return;
    setup->traits.is_mesh = true;
    setup->traits.is_cube = type == MESH_CUBE;
    MeshMeasures measures = mesh_measure(&emitter->mesh);
    // An unlit ball is a disc, which is cheaper and smoother until its depth can matter.
    bool is_disc = type == MESH_SPHERE && !emitter->lit && emitter->size.scalar &&
                   (emitter->size_over_life.scalar || !emitter->size_over_life.count);
    setup->numbers.mesh_areas = glms_vec4(measures.areas, 0);
    setup->numbers.mesh_reach = measures.reach;
    setup->numbers.disc_pixels = is_disc ? 8 : 1.5F;
    setup->numbers.box_pixels = LARGEST_BOX * (float)shot->size[1];
    setup->numbers.box_softness = shot->antialias ? 1 : 1e-3F;
    setup->features |= WITH_HARD;
    if (type == MESH_CUBE)
        setup->features |= WITH_BOXES | (emitter->lit ? WITH_LIT_BOXES : 0);
}

static void set_lying(EmitterSetup *setup) {
    Traits *traits = &setup->traits;
    traits->lies_down = traits->is_traced && (traits->is_mesh || traits->faces_world);
    // A card lies just clear of the surface.
    vec3s below = traits->is_mesh ? glms_vec3_zero() : (vec3s){{0.5F, 0.5F, 0.005F}};
    vec3s above = below;
    const Mesh *mesh = setup->emitter->mesh.mesh;
    for (int i = 0; traits->lies_down && traits->is_mesh && i < mesh->vertex_count; i++) {
        below = glms_vec3_maxv(below, glms_vec3_negate(mesh->vertices[i].position));
        above = glms_vec3_maxv(above, mesh->vertices[i].position);
    }
    setup->numbers.depths_below = glms_vec4(below, 0);
    setup->numbers.depths_above = glms_vec4(above, 0);
}

static void set_trail(EmitterSetup *setup) {
    const Trail *trail = &setup->emitter->trail;
    if (trail->length == 0)
        return;
    setup->traits.has_trail = true;
    setup->traits.trail_tapers = trail->style == TRAIL_RIBBON;
    setup->numbers.trail_length = trail->length;
    setup->numbers.trail_width = trail->width;
    setup->numbers.trail_opacity = trail->opacity;
    if (!trail->strip.present)
        setup->features |= WITH_LINES | (setup->traits.adds ? 0 : WITH_COVERING_LINES);
}

static void set_strip(EmitterSetup *setup, Emitters *shared) {
    const Emitter *emitter = setup->emitter;
    const StripLook *strip = strip_of(emitter);
    if (!strip->present)
        return;
    Traits *traits = &setup->traits;
    EmitterNumbers *numbers = &setup->numbers;
    traits->has_strip = true;
    traits->is_beam = emitter->beam.strip.present;
    traits->has_beam_start = emitter->beam.from.form != VALUE_ABSENT;
    traits->strip_tiles = strip->tile > 0;
    traits->strip_varies = !strip->image && (strip->tile > 0 || strip->scroll != 0);
    numbers->strip_picture = strip_pictures_add(&shared->strips, strip, setup->node->hue);
    numbers->strip_tile = strip->tile;
    numbers->strip_scroll = strip->scroll;
    numbers->strip_twist = glm_rad(strip->twist);
    numbers->strip_spin = glm_rad(strip->spin);
    setup->features |= WITH_STRIPS;
}

static void set_flare(EmitterSetup *setup, Emitters *shared) {
    const Flare *flare = &setup->emitter->flare;
    if (!flare->present)
        return;
    const int *size = shared->stage->scene->size;
    float height = (float)size[1];
    setup->traits.has_flare = true;
    setup->numbers.flare = (FlareNumbers){
        .glare = strip_pictures_add_flare(&shared->strips, FLARE_GLARE),
        .streak = strip_pictures_add_flare(&shared->strips, FLARE_STREAK),
        .ghost = strip_pictures_add_flare(&shared->strips, FLARE_GHOST),
        .streak_color = glms_vec4(flare->streak_color, 0),
        .sizes = {{flare->glare * height, flare->streak * height, flare->ghost_size * height}},
        .picture = {{(float)size[0], height}},
        .heading = {{cosf(glm_rad(flare->angle)), -sinf(glm_rad(flare->angle))}},
        .intensities = {{flare->intensity, flare->intensity * flare->ghost_intensity}}};
    setup->features |= WITH_STRIPS;
}

static void set_times(EmitterSetup *setup, LookupTables *tables) {
    vec2s lives = tables_bounds(tables, &setup->emitter->lifetime);
    bool kills = setup->traits.is_traced && setup->emitter->collide.on_hit == HIT_KILL;
    setup->shortest_life = kills ? 0 : lives.x;
    setup->longest_life = setup->numbers.longest_life = lives.y;
    setup->longest_stay = fmin(lives.y + emitter_sweep_seconds(setup->emitter), FOREVER);
}

// It depends on the scene alone, as the two ways round differently.
static bool runs_natively(const Emitter *emitter) {
    // flares.c goes over what their kernel has written.
    if (emitter->flare.present)
        return true;
    const char *choice = g_getenv("FULMEN_KERNELS");
    // A lone frame takes all the steps of each life.
    double each = emitter->force_count > 0 ? 8 : 1;
    bool is_crowd = emitter->most_alive_in_all * each > MOST_NATIVE_IN_COPIES;
    double most = is_crowd ? FEWEST_PER_DISPATCH : MOST_NATIVE_PARTICLES;
    return choice ? g_str_equal(choice, "native") : emitter->most_alive * each <= most;
}

static void set_up(EmitterSetup *setup, Emitters *shared) {
    const Stage *stage = shared->stage;
    LookupTables *tables = &shared->tables;
    setup->carrying = carrying_of(setup->node, setup->emitter);
    setup->is_native = runs_natively(setup->emitter);
    setup->traits.blurs = stage->blurs;
    setup->traits.camera_blurs = stage->camera_blurs;
    setup->traits.defocus = stage->defocus;
    setup->traits.has_shadows = stage->has_shadows && setup->emitter->lit;
    setup->traits.has_set_shade = stage->has_set_shade && setup->emitter->lit;
    setup->features = stage->has_surfaces ? WITH_DEPTH : 0;
    set_fields(setup, tables);
    set_birth(setup);
    set_up_shape(setup, tables);
    set_motion(setup, tables, stage->scene);
    set_forces(setup, tables);
    set_appearance(setup, tables);
    set_sprite(setup, shared);
    set_mesh(setup, stage->scene);
    set_lying(setup);
    set_trail(setup);
    set_strip(setup, shared);
    set_flare(setup, shared);
    set_times(setup, tables);
    set_up_sweep(setup);
    setup->forms.record_texels = record_texels(setup->features);
}

// The emitters whose bounces set something off.
static GHashTable *find_bounce_parents(const GPtrArray *tree) {
    GHashTable *parents = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < tree->len; i++) {
        const EffectNode *node = tree->pdata[i];
        if (node->effect && node->effect->trigger == TRIGGER_BOUNCE)
            g_hash_table_add(parents, (void *)node->effect->parent);
        for (int number = 0; number < node->scene->emitter_count; number++)
            if (node->scene->emitters[number].trigger == TRIGGER_BOUNCE)
                g_hash_table_add(parents, (void *)node->scene->emitters[number].parent);
    }
    return parents;
}

void emitters_init(Gpu *gpu, Emitters *emitters, const Stage *stage, const GPtrArray *tree) {
    *emitters = (Emitters){.stage = stage,
                           .tables_buffer.format = GL_RGBA32F,
                           .setups = g_ptr_array_new_with_free_func(g_free)};
    tables_init(&emitters->tables);
    atlas_init(&emitters->atlas, stage->scene);
    strip_pictures_init(&emitters->strips);
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autoptr(GHashTable) bounce_parents = find_bounce_parents(tree);
    for (guint i = 0; i < tree->len; i++) {
        const EffectNode *node = tree->pdata[i];
        EmitterSetup *setups = g_new0(EmitterSetup, (size_t)node->scene->emitter_count);
        g_ptr_array_add(emitters->setups, setups);
        for (int number = 0; number < node->scene->emitter_count; number++) {
            setups[number].node = node;
            setups[number].emitter = &node->scene->emitters[number];
            setups[number].fires_on_bounce =
                g_hash_table_contains(bounce_parents, setups[number].emitter);
            set_up(&setups[number], emitters);
            g_ptr_array_add(all, &setups[number]);
        }
    }
    atlas_upload(gpu, &emitters->atlas);
    strip_pictures_upload(gpu, &emitters->strips);
    bool uses_shaders = false;
    for (guint i = 0; i < all->len; i++) {
        EmitterSetup *setup = all->pdata[i];
        uses_shaders |= !setup->is_native;
        if (emitters->atlas.is_grey && setup->features & WITH_IMAGES)
            setup->features |= WITH_GREY_IMAGES;
    }
    const GArray *texels = emitters->tables.texels;
    if (uses_shaders)
        buffer_upload(gpu, &emitters->tables_buffer, texels->data, texels->len * sizeof(vec4s));
}

void emitters_clear(Emitters *emitters) {
    g_clear_pointer(&emitters->setups, g_ptr_array_unref);
    tables_clear(&emitters->tables);
    atlas_clear(&emitters->atlas);
    strip_pictures_clear(&emitters->strips);
    buffer_clear(&emitters->tables_buffer);
}
