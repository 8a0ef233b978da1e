#!/bin/sh
# Files as editors and file transfers leave them: each is translated as the clean file is, or is
# refused with the cause.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"

# means_the_same COMMAND...: a filter changes nothing, in either form, through cpp or INCLUDE.
means_the_same() {
    sum_program clean
    echo "      include 'total.f'" >includes.f
    for words in total.f "-ffree-form total.f" "-cpp total.f" includes.f; do
        cp clean total.f
        # shellcheck disable=SC2086 # several words
        expected=$(hpfc --emit-source $words)
        "$@" <clean >total.f
        ! cmp -s clean total.f || fail "the filter changes nothing"
        # shellcheck disable=SC2086
        same "$expected" "$(hpfc --emit-source $words)"
    done
}

# is_refused TEXT COMMAND...: what the filter makes of the program is refused with that text.
is_refused() {
    cause=$1
    shift
    sum_program clean
    "$@" <clean >total.f
    echo "      include 'total.f'" >includes.f
    refuses "total.f: error: $cause" total.f
    refuses "total.f: error: $cause" -cpp -c total.f
    refuses "total.f: error: $cause" includes.f
}

test_dos_line_ends() {
    means_the_same sed 's/$/\r/'
}

test_old_mac_line_ends() {
    means_the_same tr '\n' '\r'
}

test_tabs() {
    means_the_same sed 's/^      /\t/; s/ = /\t=\t/'
}

test_byte_order_mark() {
    means_the_same sed '1s/^/\xEF\xBB\xBF/'
}

test_latin_1_comments() {
    means_the_same sed '1s/$/ ! caf\xE9/'
}

test_no_last_line_end() {
    means_the_same head -c -1
}

test_control_z() {
    means_the_same sh -c "cat; printf '\\032'"
}

test_padding_with_zeros() {
    means_the_same sh -c "sed 's/\$/\\x00/'; head -c 512 /dev/zero"
}

test_utf_16() {
    for encoding in UTF-16 UTF-16LE UTF-16BE; do
        is_refused "the file is in UTF-16" iconv -f ASCII -t $encoding
    done
}

test_binary_files() {
    is_refused "this is a binary file" head -c 5000 "$HPFC"
    is_refused "this is a binary file" gzip -n
}

test_characters_from_a_word_processor() {
    printf 'i =\302\2401\nend\n' >space.f90
    refuses "space.f90:1:4: error: invalid character (byte 0xC2)" space.f90
}

test_a_directory() {
    mkdir folder.f90
    refuses "cannot read 'folder.f90': it is not a regular file" folder.f90
}

run_tests
