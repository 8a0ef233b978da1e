#!/bin/sh
# Whether the loops of examples/recovery are shared. `hpfc check` compares their results.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"

examples=$(cd "$(dirname "$0")/../../examples/recovery" && pwd)

# shares PROGRAM LINE:INDEX...: the nest on each line is shared along that index.
shares() {
    program=$1
    shift
    hpfc explain "$examples/$program" >report
    for nest in "$@"; do
        holds report "$program:${nest%:*}: partition: shares ${nest#*:},"
    done
}

test_vectors_in_common_have_three_dimensions() {
    shares cube.f 26:k 42:k 62:k 74:l3 85:l3
    holds report 'w is taken for an array of 3 dimensions'
}

test_while_loops_over_a_pitch_are_shared() {
    shares padded.f90 15:j 51:j 61:j
    holds report 'each iteration where new(i + 1, j + 1) lies'
}

test_offsets_in_one_vector_are_separate_arrays() {
    shares offsets.f 27:j 30:j 39:j
}

test_packed_triangles_are_shared_by_columns() {
    shares triangle.f 34:j 48:j 59:i_j
}

test_each_phase_of_a_transformation_is_shared() {
    shares pairs.f 32:kl 48:j 61:i_j
}

run_tests
