#!/bin/sh
# What is said of matrices and graphs, and of the options that ask for them.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"

# sweep_program FILE [DIRECTIVE [STATEMENT]]: its nest starts on line 6.
sweep_program() {
    cat >"$1" <<END
integer u(0:9, 0:9), p(9)
!HPF\$ DISTRIBUTE u(*, BLOCK)
u = 1
p = 2
${2:-}
do j = 1, 8
  do i = 1, 8
    u(i, j) = mod(u(i - 1, j) + u(i, j - 1), 1000)
    ${3:-}
  end do
end do
print '(i0)', u(8, 8) + k - k
end
END
}

test_a_section_counts_once_however_large() {
    cat >p.f90 <<'END'
real u(100000, 100000)
do k = 1, 5
  u(3:, 7:) = u(3:, 7:) + k
end do
end
END
    timeout 300 "$HPFC" explain p.f90 --graph 2 -o report --json - | tr -d ' \n' >graph
    holds report "flow on u: 4 of (1)"
    holds graph "[3,7]]"
}

test_a_matrix_is_suggested_and_then_applied() {
    sweep_program p.f90
    hpfc explain p.f90 >report
    holds report '!HPF$ UNIMODULAR (1, 1), (1, 0) the loops would run over j + i, j (parallel)'
    hpfc -c p.f90 --unimodular p.f90:6:1,1/1,0
    hpfc explain p.o >report
    holds report 'by the matrix (1, 1), (1, 0), the loops run over j + i, j (parallel)'
    hpfc p.o
    same 870 "$(on_three_ranks ./a.out)"
}

test_an_illegal_matrix_names_the_dependence() {
    sweep_program p.f90 '!HPF$ UNIMODULAR (1, -1), (0, 1)'
    refuses 'p.f90:6:1: error: the matrix (1, -1), (0, 1) cannot be applied' p.f90
    holds ../messages 'flow dependence on u from u(i, j) on line 8 to u(i - 1, j) on line 8'
    holds ../messages 'whose distance (0, 1) becomes (-1, 1)'
    sweep_program p.f90 '' 'k = u(i, j)'
    refuses 'output dependence on k' p.f90 --unimodular 6:0,1/1,0
    sweep_program p.f90 '' 'x = x + u(i, j)'
    hpfc -w --emit-source p.f90 --unimodular 6:0,1/1,0 >/dev/null
    refuses 'flow dependence on x' p.f90 --strict-fp --unimodular 6:0,1/1,0
}

test_matrices_and_nests_that_do_not_fit_are_refused() {
    sweep_program p.f90
    refuses 'its determinant is 2' p.f90 --unimodular 6:1,1/-1,1
    refuses 'it is not square' p.f90 --unimodular 6:1,1/1
    refuses 'it needs 2 counted DO loops' p.f90 --unimodular 7:0,1/1,0
    refuses 'no DO loop starts at line 5' p.f90 --unimodular 5:1
    refuses 'needs [FILE:]LINE:MATRIX' p.f90 --unimodular '6:1;1'
    sweep_program p.f90 '' 'if (u(i, j) > 99) exit'
    refuses 'the loop on line 7 is left early' p.f90 --unimodular 6:0,1/1,0
    sweep_program p.f90 '' 'print *, i'
    refuses 'it does I/O on line 9' p.f90 --unimodular 6:0,1/1,0
    sweep_program p.f90 '!HPF$ UNIMODULAR (1, n), (0, 1)'
    refuses 'p.f90:5:22: error: expected an integer literal' p.f90
}

test_a_graph_is_summed_up_in_the_text() {
    sweep_program p.f90
    hpfc explain p.f90 --graph 6 --region i=2:4 >report
    holds report 'static dependence graph over j = 1:8, i = 2:4'
    holds report 'flow on u: 21 of (1, 0), 16 of (0, 1)'
}

test_a_loop_of_jumps_has_a_graph() {
    cat >p.f <<'EOF'
      REAL A(0:9)
      A(0) = 1
      I = 1
   10 A(I) = 2 * A(I-1)
      I = I + 1
      IF (I - 9) 10, 10, 20
   20 PRINT *, A(9)
      END
EOF
    hpfc explain p.f --graph 4 >report
    holds report 'flow on a: 8 of (1)'
}

# Shadows for the whole array would take over 300 MB.
test_a_trace_keeps_shadows_only_for_its_region() {
    cat >p.f90 <<'END'
real u(0:1000000, 0:4)
u = 1
do j = 1, 4
  do i = 1, 1000000
    u(i, j) = u(i - 1, j) + u(i, j - 1)
  end do
end do
end
END
    /usr/bin/time -f %M -o peak "$HPFC" explain p.f90 --graph 3 --trace --region i=5:7 >report
    holds report 'flow on u: 9 of (1, 0), 8 of (0, 1)'
    [ "$(cat peak)" -lt 150000 ] || fail "it took $(cat peak) kB"
}

test_graphs_that_cannot_be_had_say_why() {
    sweep_program p.f90 '' 'u(p(i), j) = 0'
    refuses 'u(p(i), j) is not affine on line 9; --trace draws' explain p.f90 --graph 6
    refuses 'the program ran no iteration' explain p.f90 --graph 6 --trace --region j=20:30
    sweep_program p.f90
    refuses "--region names 'k'" explain p.f90 --graph 6 --region k=1:2
    refuses '--region needs a list such as' explain p.f90 --graph 6 --region i=4:1
    refuses 'no DO loop starts at q.f90:6' explain p.f90 --graph q.f90:6
    refuses 'need --graph' explain p.f90 --trace
    refuses "is an option of 'hpfc explain'" p.f90 --graph 6
}

run_tests
