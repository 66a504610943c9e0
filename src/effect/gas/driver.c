#include "effect/gas/driver.h"

#include "base/hash.h"
#include "effect/gas/obstacles.h"
#include "effect/gas/sources.h"

// Far more than a grid can show, and small enough that no product of a few overflows.
static const double GREATEST = 1e6;

// Round numbers then lie well away from where the rounding turns.
static const double NEARLY_HALF = 0.4871;

// The share of a swirl's speed that confinement adds in a second, at a `vorticity` of 1.
static const double CONFINEMENT = 2.64;

// In `length`s a second.
static const double DRAUGHT = 0.24;

// How often a second the patches in a source change.
static const float PATCH_SPEED = 5;

float rounded_amount(double amount) {
    if (!(fabs(amount) > 1 / GREATEST))
        return 0;
    int exponent = 0;
    double fraction = frexp(fmin(fabs(amount), GREATEST), &exponent);
    return (float)copysign(ldexp(floor(fraction * 512 + NEARLY_HALF), exponent - 9), amount);
}

static float rounded_cells(double cells) {
    return (float)(floor(fmin(fmax(cells, -GREATEST), GREATEST) * 16 + NEARLY_HALF) / 16);
}

vec3s rounded_place(Vec3d cells) {
    return (vec3s){{rounded_cells(cells.x), rounded_cells(cells.y), rounded_cells(cells.z)}};
}

Vec3d gas_cells_of(const Gas *gas, Vec3d point) {
    return d3_along((Vec3d){gas->grid[0] / 2.0, gas->grid[1] / 2.0, gas->grid[2] / 2.0},
                    d3_sub(point, d3_from(gas->position)), 1.0 / gas->cell);
}

Driver driver_new(const Surroundings *surroundings, const Copy *copy, const Gas *gas) {
    return (Driver){gas, surroundings, copy, lattice_of(&copy->take, gas),
                    .points = g_new0(SourcePoints *, (size_t)gas->source_count)};
}

void driver_clear(Driver *driver) {
    solids_release(driver->still);
    g_clear_pointer(&driver->walls, walls_free);
    for (int i = 0; i < driver->gas->source_count; i++)
        g_clear_pointer(&driver->points[i], source_points_free);
    g_free(driver->points);
}

static Conditions conditions_of(const Driver *driver, int number) {
    const Gas *gas = driver->gas;
    const Lattice *lattice = &driver->lattice;
    double step = lattice->step;
    double per_speed = step / gas->cell;
    double time = lattice_interval(lattice, number).closes;
    // Copies share the seed of their scene, and so the simulation.
    uint32_t key = hash_element(driver->copy->node->scene->seed, gas->name);
    ResetTurn turn = lattice_resets(lattice, number);
    return (Conditions){
        .size = gas_bricks(gas),
        .length = rounded_amount(gas->length / gas->cell),
        .draught = rounded_amount(gas->length * DRAUGHT * per_speed),
        .buoyancy = rounded_amount(gas->buoyancy * step * per_speed),
        .weight = rounded_amount(gas->weight * step * per_speed),
        .burn = rounded_amount(gas->burn * step),
        .soot = gas->soot,
        .expansion = gas->expansion,
        .cooling = rounded_amount(gas->cooling * step),
        .fade = rounded_amount(gas->fade * step),
        .vorticity = rounded_amount(gas->vorticity * CONFINEMENT * step),
        .drag = rounded_amount(gas->drag * step),
        .turbulence =
            rounded_amount(value_number_at(&gas->turbulence.strength, time) * step * per_speed),
        .eddy_size = rounded_amount(gas->turbulence.size / gas->cell),
        .wind = rounded_vector(value_at(&gas->wind, time), per_speed),
        .eddies = lattice_noise(lattice, number, hash_child(key, 0), gas->turbulence.speed),
        .patches = lattice_noise(lattice, number, hash_child(key, 1), PATCH_SPEED),
        .resets = {turn.is_reset && turn.latest == 0, turn.is_reset && turn.latest == 1},
    };
}

Drive driver_drive(Driver *driver, int number) {
    Drive drive = {conditions_of(driver, number), g_array_new(false, false, sizeof(Emission)),
                   g_array_new(false, false, sizeof(Stamp)),
                   .solids = obstacles_at(driver, number)};
    for (int i = 0; i < driver->gas->source_count; i++)
        source_add(driver, i, number, &drive);
    return drive;
}

static void add_array(GChecksum *checksum, GArray *array) {
    g_checksum_update(checksum, (const guchar *)&array->len, sizeof array->len);
    g_checksum_update(checksum, (const guchar *)array->data,
                      (gssize)array->len * g_array_get_element_size(array));
}

void drive_digest(const Drive *drive, GChecksum *checksum) {
    g_checksum_update(checksum, (const guchar *)&drive->conditions, sizeof drive->conditions);
    add_array(checksum, drive->emissions);
    add_array(checksum, drive->stamps);
    g_checksum_update(checksum, drive->solids->digest.bytes, sizeof drive->solids->digest);
}

double driver_end(const Driver *driver) {
    const Gas *gas = driver->gas;
    double end = gas->start;
    for (int i = 0; i < gas->source_count; i++)
        end = fmax(end, source_span(driver, &gas->sources[i]).closes);
    if (driver->lattice.period > 0)
        end = driver->copy->take.births.closes;
    return (end - driver->lattice.origin) / driver->lattice.step;
}
