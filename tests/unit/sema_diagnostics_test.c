/* Each sema/NAME.f90 must give exactly the messages in sema/NAME.expected. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "driver/files.h"
#include "sema/sema.h"

static const char *messages_of(const char *path, Bytes text)
{
    Buffer messages;
    diagnostic_redirect(buffer_open(&messages));
    Source *source = NEW(Source, .path = path, .text = text.data, .length = text.length);
    const Program *program =
        sema_analyze(VECTOR(Source *, source), (DefaultKinds){4, 4, 8}, (ModuleFinder){0});
    assert_int_equal(program == NULL, diagnostic_error_count() > 0);
    diagnostic_redirect(NULL);
    return buffer_close(&messages).data;
}

static void messages_are_as_expected(void **state)
{
    const char *path = pool_format("sema/%s.f90", (const char *)*state);
    Bytes expected = file_read(pool_format("%s.expected", path_without_suffix(path)));
    assert_string_equal(messages_of(path, file_read(path)), expected.data);
}

static void endless_dependence_is_refused(void **state)
{
    (void)state;
    Buffer text;
    FILE *stream = buffer_open(&text);
    for (int i = 0; i < 5000; i++)
        fprintf(stream, "module m%d\nuse m%d\nend\n", i, i + 1);
    assert_non_null(strstr(messages_of("chain.f90", buffer_close(&text)), "more than 1000"));
}

static void only_data_and_procedures_are_passed(void **state)
{
    (void)state;
    static const char *const definitions[] = {"f(x) = x", "type f; end type", "namelist /f/ x"};
    for (int i = 0; i < LENGTH_OF(definitions); i++) {
        char *text = pool_format("%s\ncall s(f)\nend", definitions[i]);
        assert_non_null(strstr(messages_of("f.f90", (Bytes){text, strlen(text)}),
                               "f.f90:2:8: error: 'f' is neither data nor"));
    }
}

#define GOLDEN(file)                                                                               \
    {                                                                                              \
        .name = file, .test_func = messages_are_as_expected, .initial_state = file                 \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        GOLDEN("declarations"),
        GOLDEN("expressions"),
        GOLDEN("calls"),
        GOLDEN("modules"),
        GOLDEN("flow"),
        GOLDEN("directives"),
        GOLDEN("careless"),
        GOLDEN("library"),
        GOLDEN("misuse"),
        cmocka_unit_test(endless_dependence_is_refused),
        cmocka_unit_test(only_data_and_procedures_are_passed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
