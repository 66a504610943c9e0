#include "effect/lightning/bolt_field.h"

enum { LANES = 4, PACKS_PER_BLOCK = 16, TAKES_PER_SWEEP = 64 };

typedef float Floats __attribute__((vector_size(4 * LANES), aligned(4)));
typedef int32_t Ints __attribute__((vector_size(4 * LANES)));

// The channel's radius: a charge q holds its own place at a potential of q / RADIUS.
static const float RADIUS = 0.3F;
// Potentials only fall, so a site below this is screened for good.
static const float SCREENED = 0.02F;

// Points with a number each: a charge or a potential. Unused lanes hold 0.
typedef struct {
    Floats x, y, z, amount;
} Pack;

struct ChargeField {
    Pack *charges, *sites;
    int *parents;
    float *block_odds;
    int charge_count, site_count;
};

static int packs_for(int count) {
    return (count + LANES - 1) / LANES;
}

ChargeField *charge_field_new(int charges, int sites) {
    ChargeField *field = g_new0(ChargeField, 1);
    field->charges = g_new0(Pack, packs_for(charges));
    field->sites = g_new0(Pack, packs_for(sites));
    field->parents = g_new(int, sites);
    field->block_odds = g_new(float, packs_for(sites) / PACKS_PER_BLOCK + 1);
    return field;
}

void charge_field_free(ChargeField *field) {
    g_free(field->charges);
    g_free(field->sites);
    g_free(field->parents);
    g_free(field->block_odds);
    g_free(field);
}

static void put(Pack *packs, int index, vec3s position, float amount) {
    Pack *pack = &packs[index / LANES];
    pack->x[index % LANES] = position.x;
    pack->y[index % LANES] = position.y;
    pack->z[index % LANES] = position.z;
    pack->amount[index % LANES] = amount;
}

static Site site_at(const ChargeField *field, int index) {
    const Pack *pack = &field->sites[index / LANES];
    int lane = index % LANES;
    return (Site){
        {{pack->x[lane], pack->y[lane], pack->z[lane]}}, pack->amount[lane], field->parents[index]};
}

static void append_site(ChargeField *field, Site site) {
    field->parents[field->site_count] = site.parent;
    put(field->sites, field->site_count++, site.position, site.potential);
}

// Within 0.2%: a guess from the exponent's bits and one Newton step. The CPU's own estimate
// differs between makers, and the growth would magnify that.
static inline Floats inverse_distances(const Pack *pack, vec3s to) {
    Floats x = pack->x - to.x;
    Floats y = pack->y - to.y;
    Floats z = pack->z - to.z;
    Floats squared = (x * x + y * y) + (z * z + RADIUS * RADIUS);
    Floats guess = (Floats)(0x5f375a86 - ((Ints)squared >> 1));
    return guess * (1.5F - 0.5F * squared * guess * guess);
}

static float sum_of(Floats lanes) {
    return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

void charge_field_offer(ChargeField *field, Site site) {
    Floats screening = {0};
    for (int i = 0; i < packs_for(field->charge_count); i++)
        screening +=
            field->charges[i].amount * inverse_distances(&field->charges[i], site.position);
    site.potential -= sum_of(screening);
    if (site.potential > SCREENED)
        append_site(field, site);
}

static inline Floats odds_of(const Pack *pack, int eta) {
    Floats potential = (Floats)((Ints)pack->amount & (pack->amount > SCREENED));
    Floats odds = potential;
    for (int power = 1; power < eta; power++)
        odds *= potential;
    return odds;
}

// Returns the total.
static double sum_blocks(ChargeField *field, int eta) {
    int packs = packs_for(field->site_count);
    double total = 0;
    for (int first = 0; first < packs; first += PACKS_PER_BLOCK) {
        Floats odds = {0};
        for (int i = first; i < MIN(first + PACKS_PER_BLOCK, packs); i++)
            odds += odds_of(&field->sites[i], eta);
        total += field->block_odds[first / PACKS_PER_BLOCK] = sum_of(odds);
    }
    return total;
}

// The site at which the running sum of odds passes `mark`, which is less than their total.
static int site_at_mark(const ChargeField *field, int eta, double mark) {
    int block = 0;
    double passed = 0;
    while (passed + field->block_odds[block] <= mark)
        passed += field->block_odds[block++];
    int first = block * PACKS_PER_BLOCK * LANES;
    int chosen = first;
    for (int i = first; i < MIN(first + PACKS_PER_BLOCK * LANES, field->site_count); i++) {
        float odds = odds_of(&field->sites[i / LANES], eta)[i % LANES];
        if (odds > 0 && passed <= mark)
            chosen = i;
        passed += odds;
    }
    return chosen;
}

static void sweep_screened_sites(ChargeField *field) {
    int count = field->site_count;
    field->site_count = 0;
    for (int i = 0; i < count; i++) {
        Site site = site_at(field, i);
        put(field->sites, i, site.position, 0);
        if (site.potential > SCREENED)
            append_site(field, site);
    }
}

bool charge_field_take(ChargeField *field, int eta, float chance, Site *taken) {
    if (field->charge_count % TAKES_PER_SWEEP == 0)
        sweep_screened_sites(field);
    double total = sum_blocks(field, eta);
    if (!(total > 0 && isfinite(total)))
        return false;
    int index = site_at_mark(field, eta, chance * total);
    *taken = site_at(field, index);
    put(field->sites, index, taken->position, 0);

    vec3s position = taken->position;
    float charge = taken->potential * RADIUS;
    put(field->charges, field->charge_count++, position, charge);
    Pack *end = field->sites + packs_for(field->site_count);
    for (Pack *pack = field->sites; pack < end; pack++)
        pack->amount -= charge * inverse_distances(pack, position);
    return true;
}
