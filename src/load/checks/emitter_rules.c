#include "load/checks/emitter_rules.h"

#include <string.h>

#include "load/binding/relevance.h"
#include "load/checks/contact_rules.h"
#include "load/checks/single_burst.h"

static const Emitter *emitter_of(const Block *block) {
    return block->object;
}

static bool has_parent(const Block *block) {
    return block_get(block, "parent");
}

static bool has_no_parent(const Block *block) {
    return !has_parent(block);
}

static bool has_burst_alone(const Block *block) {
    return block_get(block, "burst") && !has_parent(block);
}

static bool has_every(const Block *block) {
    return block_get(block, "every") && has_burst_alone(block);
}

static bool has_duration_alone(const Block *block) {
    return block_get(block, "duration") && !has_parent(block);
}

// An effect may move the emitters inside it.
static bool may_move(const Block *block) {
    const Emitter *emitter = emitter_of(block);
    return emitter->position.form == VALUE_KEYS || emitter->follow.form == VALUE_KEYS ||
           block->loader->holder;
}

static bool has_motion(const Block *block) {
    return may_move(block) && !has_parent(block);
}

static bool has_velocity(const Block *block) {
    return may_move(block) || has_parent(block) || emitter_of(block)->shape.rig;
}

static bool has_rotation(const Block *block) {
    return block_get(block, "rotation");
}

static bool has_forces(const Block *block) {
    return emitter_of(block)->force_count > 0 || block_get(block, "collide") ||
           block_get(block, "ride");
}

static bool has_temperature(const Block *block) {
    return block_get(block, "temperature");
}

static bool draws_sprites(const Block *block) {
    return emitter_of(block)->mesh.type <= MESH_PLANE;
}

static bool draws_own_sprite(const Block *block) {
    return draws_sprites(block) && !block_get(block, "image");
}

static bool has_picture(const Block *block) {
    return draws_sprites(block) && (block_get(block, "image") || block_get(block, "alpha_map"));
}

static bool faces_velocity(const Block *block) {
    return emitter_of(block)->facing == FACING_VELOCITY;
}

static bool faces_upright(const Block *block) {
    return emitter_of(block)->facing == FACING_UPRIGHT;
}

static bool distorts(const Block *block) {
    return emitter_of(block)->blend == BLEND_DISTORT;
}

static bool has_colored_shape(const Block *block) {
    ShapeType type = emitter_of(block)->shape.type;
    return type == SHAPE_IMAGE || type == SHAPE_POINTS ||
           (type == SHAPE_PATH && emitter_of(block)->shape.fill);
}

const Condition with_parent = {"with `parent`", has_parent, NAMES("parent")};
const Condition without_parent = {"without `parent`", has_no_parent, NAMES("parent")};
const Condition attachable = {"without `parent`; to carry a parent and its sub-emitters along, "
                              "place them as an effect with `attach`",
                              has_no_parent, NAMES("parent")};
const Condition with_burst_alone = {"with `burst` and no `parent`", has_burst_alone,
                                    NAMES("burst", "parent")};
const Condition with_every = {"with `burst` and `every`, and no `parent`", has_every,
                              NAMES("burst", "every", "parent")};
const Condition with_duration_alone = {"with `duration` and no `parent`", has_duration_alone,
                                       NAMES("duration", "parent")};
const Condition with_motion = {"when `position` or `follow` has keys, and with no `parent`",
                               has_motion, NAMES("position", "follow", "parent")};
const Condition with_velocity = {
    "with `parent`, or when `position` or `follow` has keys or `shape` is animated", has_velocity,
    NAMES("position", "follow", "parent", "shape")};
const Condition with_colored_shape = {"when `shape` is an image, points or a filled path",
                                      has_colored_shape, NAMES("shape")};
const Condition with_distortion = {"with `blend: distort`", distorts, NAMES("blend")};
const Condition with_rotation = {"with `rotation`", has_rotation, NAMES("rotation")};
const Condition with_forces = {"with `forces`, `collide` or `ride`", has_forces,
                               NAMES("forces", "collide", "ride")};
const Condition with_temperature = {"with `temperature`", has_temperature, NAMES("temperature")};
const Condition with_sprites = {"without a `mesh` other than plane", draws_sprites, NAMES("mesh")};
const Condition with_own_sprite = {"without `image`, and with no `mesh` other than plane",
                                   draws_own_sprite, NAMES("image", "mesh")};
const Condition with_picture = {"with `image` or `alpha_map`, and no `mesh` other than plane",
                                has_picture, NAMES("image", "alpha_map", "mesh")};
const Condition with_velocity_facing = {"with `facing: velocity`", faces_velocity, NAMES("facing")};
const Condition with_upright_facing = {"with `facing: upright`", faces_upright, NAMES("facing")};

// The other fields of these blocks only shape what the first one switches on.
static void refuse_idle_blocks(const Block *block) {
    static const char *const switches[][2] = {{"orbit", "orbit.speed"},
                                              {"turbulence", "turbulence.strength"},
                                              {"twinkle", "twinkle.amount"},
                                              {"trail", "trail.length"}};
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++) {
        const Node *node = block_get(block, switches[i][0]);
        if (!node || node->count == 0 || block_get(block, switches[i][1]))
            continue;
        g_autofree char *words = g_strdup_printf("with `%s`", switches[i][1]);
        refuse_field(block, switches[i][0], words, NAMES(switches[i][1]));
    }
    if (!block_get(block, "flipbook.columns") && !block_get(block, "flipbook.rows"))
        refuse_field(block, "flipbook", "with `flipbook.columns` or `flipbook.rows`",
                     NAMES("flipbook.columns", "flipbook.rows"));
}

// A field that was let through, from a kind or beside an override, must not take effect.
static void drop_what_cannot_apply(const Block *block, Emitter *emitter) {
    if (has_parent(block)) {
        emitter->every = emitter->per_distance = 0;
        emitter->repeats = 0;
        emitter->attach = false;
        emitter->follow = (Value){0};
    } else {
        emitter->trigger = TRIGGER_NONE;
        emitter->inherit_color = false;
    }
    emitter->loop &= has_duration_alone(block);
    if (!has_temperature(block))
        emitter->temperature_over_life = (Value){0};
    if (!draws_sprites(block)) {
        emitter->image = emitter->alpha_map = NULL;
        emitter->facing = FACING_CAMERA;
    }
    if (!emitter->image && !emitter->alpha_map)
        emitter->flipbook.columns = emitter->flipbook.rows = emitter->flipbook.frames = 1;
}

static void resolve_plane(const Block *block, Emitter *emitter) {
    if (emitter->mesh.type != MESH_PLANE)
        return;
    emitter->mesh = (MeshChoice){0};
    if (!block_get(block, "facing"))
        emitter->facing = FACING_WORLD;
    if (!block_get(block, "sprite"))
        emitter->sprite = SPRITE_SQUARE;
}

static bool turns_back(Ease ease) {
    const char *name = ease_names[ease];
    return strstr(name, "back") || strstr(name, "elastic") || strstr(name, "bounce");
}

static void finish_forces(Block *block, Emitter *emitter) {
    for (int i = 0; i < emitter->force_count; i++)
        if (emitter->forces[i].type == FORCE_LORENZ && !block_get(block, "step"))
            emitter->step = 1.0 / 240;
    if (emitter->reverse)
        block_error(block, "reverse",
                    "'reverse' cannot go with `forces`, which only step forwards");
    if (turns_back(emitter->ease))
        block_error(block, "ease",
                    "the easing %s runs backwards at times, but `forces` only step forwards",
                    ease_names[emitter->ease]);
}

static void live_forever(Block *block, Emitter *emitter) {
    emitter->lifetime = block_constant(block, glms_vec3_broadcast(FOREVER));
    if (emitter->reverse)
        block_error(block, "reverse",
                    "'reverse' cannot go with `lifetime: forever`, whose path has no end");
    if (emitter->ease != EASE_LINEAR)
        block_error(block, "ease",
                    "'ease' cannot go with `lifetime: forever`, whose path has no end");
}

static bool lies_flat(const Shape *shape) {
    return shape->type == SHAPE_DISC ||
           (shape->type == SHAPE_RING && !value_is_used(&shape->thickness));
}

static void finish_sweep(Block *block, Emitter *emitter) {
    Sweep *sweep = &emitter->sweep;
    sweep->present = true;
    if (emitter->shape.type == SHAPE_POINT && sweep->scatter == 0 && !sweep->hold.present)
        refuse_field(block, "sweep", "with a `shape` to cross", NAMES("shape"));
    if (lies_flat(&emitter->shape) && !sweep->outward && fabsf(sweep->direction.y) == 1 &&
        sweep->ragged + sweep->scatter == 0)
        block_warn(block, "sweep.direction",
                   "the sweep cannot cross this shape along Y: `direction` turns with the shape, "
                   "which lies in XZ");
    if (sweep->hold.present && emitter->reverse && !block_get(block, "sweep.hold.duration") &&
        block_get(block, "sweep.hold")->type != NODE_TEXT)
        sweep->hold.duration = INFINITY;
    if (isinf(sweep->hold.duration) && !emitter->reverse && block_trusts(block, NAMES("reverse")))
        block_error(
            block, "sweep.hold",
            "a `hold` can last forever only with `reverse`, as the sweep would never begin");
}

static void finish_beam(Block *block, Emitter *emitter) {
    for (const char *const *name =
             NAMES("sprite", "image", "alpha_map", "facing", "angle", "spin", "mesh", "trail");
         *name; name++)
        refuse_field(block, *name, "without `beam`, which has a picture and a `spin` of its own",
                     NAMES("beam"));
    emitter->sprite = SPRITE_SOFT;
    emitter->image = emitter->alpha_map = NULL;
    emitter->facing = FACING_CAMERA;
    emitter->mesh = (MeshChoice){0};
    emitter->trail.length = 0;
    emitter->trail.strip.present = false;
}

static void finish_flare(Block *block, Emitter *emitter) {
    emitter->flare.present = true;
    if (emitter->mesh.type != MESH_NONE)
        block_error(block, "flare",
                    "'flare' cannot go with a `mesh`; give the flare an emitter of its own");
}

static void finish_distortion(Block *block, Emitter *emitter) {
    if (emitter->sprite == SPRITE_RING && !block_get(block, "ripples"))
        emitter->ripples = 0;
    if (emitter->mesh.type != MESH_NONE)
        block_error(block, "mesh", "a `mesh` cannot have `blend: distort`; use a sprite");
    if (emitter->sweep.hold.present)
        block_error(block, "sweep.hold", "a `hold` cannot have `blend: distort`, as it covers");
    for (const char *const *name =
             NAMES("flare", "lit", "flash", "color", "color_end", "color_over_life", "temperature");
         *name; name++)
        refuse_field(block, *name, "without `blend: distort`, which gives no light",
                     NAMES("blend"));
    emitter->flare.present = emitter->lit = false;
    emitter->flash = 0;
}

static void burst_all_points(Block *block, Emitter *emitter) {
    if (emitter->shape.cloud)
        emitter->burst = emitter->shape.cloud->count;
    else if (block_trusts(block, NAMES("shape")))
        block_error(block, "burst",
                    "`burst: all` needs a `shape` of points to count; give a number");
}

void finish_emitter(Block *block) {
    Emitter *emitter = block->object;
    if (!block_get(block, "rate") && !block_get(block, "burst") &&
        !block_get(block, "per_distance") &&
        block_trusts(block, NAMES("rate", "burst", "per_distance", "kind")))
        block_error(block, NULL, "'%s' emits nothing; give it `rate`, `burst` or `per_distance`",
                    emitter->name);
    if (block_has_keyword(block, "burst"))
        burst_all_points(block, emitter);
    refuse_idle_blocks(block);
    drop_what_cannot_apply(block, emitter);
    resolve_plane(block, emitter);
    if (block_get(block, "sweep"))
        finish_sweep(block, emitter);
    if (emitter->beam.strip.present)
        finish_beam(block, emitter);
    if (block_get(block, "flare") && emitter->flare.intensity > 0)
        finish_flare(block, emitter);
    if (distorts(block))
        finish_distortion(block, emitter);
    if (block_has_keyword(block, "lifetime"))
        live_forever(block, emitter);
    if (emitter->force_count > 0)
        finish_forces(block, emitter);
    if (!block_get(block, "duration"))
        emitter->duration = INFINITY;
    if (emitter->loop && emitter->duration + emitter->delay < 1e-6 &&
        block_trusts(block, NAMES("duration", "delay")))
        block_error(block, "loop", "a loop needs a `duration` or a `delay` above 0");
    finish_contact(block, emitter);
    emitter->floor.present = block_get(block, "floor");
    emitter->outward = block_has_keyword(block, "direction");
    if (emitter->outward && !block_get(block, "spread"))
        emitter->spread = block_constant(block, glms_vec3_zero());
    warn_if_data_is_read_once(block);
}
