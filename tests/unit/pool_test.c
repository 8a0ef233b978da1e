/* The pool's blocks, and the fences that let AddressSanitizer see past their ends. */
#include "front_support.h"

#ifdef HPFC_SANITIZE
#include <sanitizer/asan_interface.h>
#endif

static void assert_ends_at(const char *block, size_t bytes)
{
    assert_int_equal(block[bytes - 1], 0);
#ifdef HPFC_SANITIZE
    assert_true(__asan_address_is_poisoned(block + bytes));
#endif
}

static void a_block_grows_with_its_contents(void **state)
{
    (void)state;
    char *block = pool_string("ab", 2);
    assert_ends_at(block, 3);
    for (size_t bytes = 4; bytes < 100000; bytes += 1 + bytes / 8) {
        block = pool_resize(block, bytes);
        assert_string_equal(block, "ab");
        assert_ends_at(block, bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_block_grows_with_its_contents)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
