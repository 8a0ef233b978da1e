#!/bin/sh
# What `hpfc explain` prints, and what it refuses.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"

tests_folder=$(cd "$(dirname "$0")/.." && pwd)

test_each_loop_gets_its_verdict_and_the_dependence_that_blocks_it() {
    cp "$tests_folder/explain/loops.f90" .
    hpfc explain --no-auto loops.f90 >report
    grep ': loop: \|^    because: \|^    interchange: ' report >verdicts
    diff "$tests_folder/explain/loops.expected" verdicts
    same "$(grep -c '^    because: ' report)" "$(grep -c '^    remedy: ' report)"
}

test_a_verdict_does_not_depend_on_what_hpfc_does() {
    cp "$tests_folder/../bench/sor/sor.f90" mapped.f90
    grep -v 'HPF\$' mapped.f90 >plain.f90
    hpfc explain mapped.f90 >mapped
    hpfc explain --no-auto plain.f90 >plain
    holds mapped ": step serial (j pipelined* (i serial))"
    holds plain ": step serial (j pipelined (i serial))"
    holds plain "hpfc: Every rank runs all of it"
}

# triangle DIRECTIVE: writes a program with a triangular nest of n columns.
triangle() {
    cat >p.f90 <<END
program p
  real :: a(2000,2000)
$1
  read *, n
  do j = 1, n
    do i = 1, j
      a(i,j) = sin(real(i + j))
    end do
  end do
  print *, a(1,n)
end
END
}

test_work_is_counted_for_the_sizes_that_are_given() {
    triangle '!HPF$ DISTRIBUTE a(*, CYCLIC)'
    hpfc explain p.f90 -np 3 --values n=7 >report
    holds report "statements by rank: 12 7 9, for n = 7"
    hpfc explain p.f90 >report
    holds report "They assume n = 2000"
    hpfc explain p.f90 --values m=7 2>messages >report
    holds messages "warning: --values names 'm', which is no variable"
}

test_an_inferred_directive_can_be_pasted() {
    triangle ''
    hpfc explain p.f90 >inferred
    directive=$(sed -n 's/^    inferred: //p' inferred)
    holds inferred "inferred: !HPF\$ DISTRIBUTE a(*, "
    triangle "$directive"
    hpfc explain --no-auto p.f90 >given
    holds given "given: $directive"
    same "$(grep dimension inferred)" "$(grep dimension given)"
}

test_an_exchange_has_a_place_and_on_request_its_sets() {
    cp "$tests_folder/../bench/lu/lu.f" .
    hpfc explain lu.f --values n=100,k=20 >report
    holds report "pattern: broadcast, 1.92 kB in all, between 3 pairs"
    holds report "It stays there because that loop changes a."
    same "" "$(grep -e '->' report)"
    hpfc explain lu.f --sets >report
    holds report "{ [j, i] -> a[i, k] : "
}

test_a_profile_is_shown_by_line_and_by_pair() {
    sum_program p.f
    cat >run.json <<'END'
{"ranks": [
  {"rank": 0, "lines": [{"place": "old/p.f:4", "seconds": 3, "waiting_seconds": 1, "messages": 2,
    "bytes": 1500}], "sent": [[1, 2, 1500]]},
  {"rank": 1, "lines": [{"place": "old/p.f:4", "seconds": 1}], "sent": [[7, 1, 8]]}]}
END
    hpfc explain p.f --profile run.json | tr -s ' ' >report
    holds report "Figures are for 2 ranks"
    holds report "2.000000 0.500000 2.000000 2 1.5 kB old/p.f:4"
    holds report " 0 - 1.5 kB"
    mv p.f q.f
    hpfc explain q.f --profile run.json 2>messages >report
    holds messages "names 'old/p.f:4', which is not in this program"
}

test_a_heavy_loop_that_keeps_its_arrays_whole_is_named() {
    cp "$(dirname "$0")/../../examples/tutorial/plume.f90" .
    hpfc plume.f90 -Werror=fallback --emit-source -o spmd.f90 2>messages
    holds messages "plume.f90:22:5: warning: every rank runs this whole loop"
    same 1 "$(grep -c warning messages)"
    same "" "$(hpfc plume.f90 -Wno-serial --emit-source -o spmd.f90 2>&1)"
    sed -i '/negative gas/d' plume.f90
    same "" "$(hpfc plume.f90 --emit-source -o spmd.f90 2>&1)"
}

test_bad_requests_are_refused() {
    sum_program p.f
    sum_program q.f
    : >empty.json
    echo '{"ranks": [{"rank": 1}]}' >odd.json
    refuses "is empty, as a run that fails leaves it" explain p.f --profile empty.json --html r.html
    refuses "'odd.json' is not a profile" explain p.f --profile odd.json
    refuses "'q.f' is not a profile: line 1" explain p.f --profile q.f
    refuses "missing.json" explain p.f --profile missing.json
    refuses "--html needs the name of the report" explain --html q.f p.f
    refuses "--values needs a list" explain p.f --values n
    refuses "'--json' is an option of 'hpfc explain'" p.f --json r.json
    hpfc p.f -o program
    refuses "takes what a program is built from" explain program
}

run_tests
