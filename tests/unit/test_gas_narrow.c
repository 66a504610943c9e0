// The solver as a CPU without AVX2 runs it. Every file of it that uses WIDE is compiled again here.
#include "image/wide.h"
#undef WIDE
#define WIDE

// NOLINTBEGIN(bugprone-suspicious-include)
#include "effect/gas/advection.c"
#include "effect/gas/forces.c"
#include "effect/gas/noise.c"
#include "effect/gas/pressure.c"
#include "effect/gas/projection.c"
#include "effect/gas/snapshot.c"
#include "effect/gas/solver.c"
#include "effect/gas/stamps.c"
#include "effect/gas/unpacking.c"
// NOLINTEND(bugprone-suspicious-include)

#include "gases.h"

static void narrow_vectors_give_the_same_bits(G_GNUC_UNUSED void **state) {
    assert_int_equal(crc_alone(LOAD(FIRE), 1.3), FIRE_CRC);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(narrow_vectors_give_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
