#include "target.h"
#include "unit.h"

START_TEST(every_seed_passes)
{
    const Target *target = targets[_i];
    if (target->open != NULL)
        target->open();
    ck_assert_ptr_nonnull(target->seeds[0]);
    for (const char *const *seed = target->seeds; *seed != NULL; seed++)
        target_try(target, *seed, strlen(*seed));
    if (target->close != NULL)
        target->close();
}
END_TEST

UNIT_CASE(replay)
{
    unit_add_table(tests, every_seed_passes, targets);
}
