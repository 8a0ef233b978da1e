#!/bin/sh
# Which processor owns which element, and what HPF's inquiries say of it. The expected answers
# follow from the definitions of the HPF specification.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"

# on_four_ranks: compiles the program on standard input, and compares its output with `expected`.
on_four_ranks() {
    cat >main.f90
    hpfc -Wno-fallback main.f90
    timeout 60 "$MPIEXEC" -n 4 ./a.out </dev/null >actual
    diff expected actual
}

# Each processor writes its number into its part, and lists the values that it finds there.
module_of_claims() {
    cat <<'END'
module claims
  use hpf_local_library
  use mpi
contains
  extrinsic(hpf_local) subroutine claim(x)
    integer, intent(out) :: x(:, :)
    x = my_processor()
  end subroutine

  extrinsic(hpf_local) subroutine list(title, x)
    character(*), intent(in) :: title
    integer, intent(in) :: x(:)
    character(40) :: mine, all(0:3)
    integer :: p
    write (mine, '(*(i0, :, 1x))') x
    call mpi_gather(mine, 40, mpi_character, all, 40, mpi_character, 0, mpi_comm_world, ierror)
    if (my_processor() == 0) print '(a, 4(" [", a, "]"))', title, (trim(all(p)), p = 0, 3)
  end subroutine
end module
END
}

test_a_vector_is_dealt_as_each_format_says() {
    cat >expected <<'END'
block [1 2 3] [4 5 6] [7 8 9] [10 11 12]
cyclic [1 5 9] [2 6 10] [3 7 11] [4 8 12]
cyclic(2) [1 2 9 10] [3 4 11 12] [5 6] [7 8]
block(5) [1 2 3 4 5] [6 7 8 9 10] [11 12] []
gen_block [1] [2 3 4 5 6] [] [7 8 9 10 11 12]
onto p(2:3) [] [1 2 3 4 5 6] [7 8 9 10 11 12] []
onto p(4:1:-2) [] [2 4 6 8 10 12] [] [1 3 5 7 9 11]
nine [1 2 3] [4 5 6] [7 8 9] []
nine reversed [7 8 9] [4 5 6] [1 2 3] []
on t(2*i+1) [1 2] [3 4 5] [6 7 8] [9]
a section [2] [5] [8] [11]
END
    {
        module_of_claims
        cat <<'END'
program vectors
  use claims
  integer :: a(12), nine(9), other(9)
  integer, parameter :: sizes(4) = [1, 5, 0, 6]
!HPF$ PROCESSORS p(4)
!HPF$ TEMPLATE t(24)
!HPF$ DYNAMIC a, other
!HPF$ DISTRIBUTE (BLOCK) ONTO p :: a, nine, t
!HPF$ ALIGN other(i) WITH nine(10 - i)
  a = [(i, i = 1, 12)]
  nine = a(1:9)
  other = nine
  call list('block', a)
!HPF$ REDISTRIBUTE a(CYCLIC) ONTO p
  call list('cyclic', a)
!HPF$ REDISTRIBUTE a(CYCLIC(2)) ONTO p
  call list('cyclic(2)', a)
!HPF$ REDISTRIBUTE a(BLOCK(5)) ONTO p
  call list('block(5)', a)
!HPF$ REDISTRIBUTE a(GEN_BLOCK(sizes)) ONTO p
  call list('gen_block', a)
!HPF$ REDISTRIBUTE a(BLOCK) ONTO p(2:3)
  call list('onto p(2:3)', a)
!HPF$ REDISTRIBUTE a(CYCLIC) ONTO p(4:1:-2)
  call list('onto p(4:1:-2)', a)
  call list('nine', nine)
  call list('nine reversed', other)
!HPF$ REALIGN other(i) WITH t(2 * i + 1)
  call list('on t(2*i+1)', other)
!HPF$ REDISTRIBUTE a(BLOCK) ONTO p
  call list('a section', a(2::3))
end program
END
    } | on_four_ranks
}

# The columns are (BLOCK, BLOCK), (BLOCK, CYCLIC), (CYCLIC, BLOCK) and (CYCLIC, CYCLIC).
test_a_matrix_is_dealt_to_a_grid_in_every_mix() {
    cat >expected <<'END'
 00002222 02020202 00002222 02020202
 00002222 02020202 11113333 13131313
 00002222 02020202 00002222 02020202
 00002222 02020202 11113333 13131313
 11113333 13131313 00002222 02020202
 11113333 13131313 11113333 13131313
 11113333 13131313 00002222 02020202
 11113333 13131313 11113333 13131313
END
    {
        module_of_claims
        cat <<'END'
program matrices
  use claims
  integer, dimension(8, 8) :: bb, bc, cb, cc
!HPF$ PROCESSORS p(2, 2)
!HPF$ DISTRIBUTE bb(BLOCK, BLOCK) ONTO p
!HPF$ DISTRIBUTE bc(BLOCK, CYCLIC) ONTO p
!HPF$ DISTRIBUTE cb(CYCLIC, BLOCK) ONTO p
!HPF$ DISTRIBUTE cc(CYCLIC, CYCLIC) ONTO p
  call claim(bb)
  call claim(bc)
  call claim(cb)
  call claim(cc)
  do i = 1, 8
    print '(4(1x, 8i1))', bb(i, :), bc(i, :), cb(i, :), cc(i, :)
  end do
end program
END
    } | on_four_ranks
}

test_global_code_learns_its_mappings() {
    cat >expected <<'END'
a aligned 3 20 21 2 2 -2 2 1 1 F F
a template 2 0 1 39 24 2 1 3 F NORMAL NORMAL
v aligned 5 14 1 1 24 F T
v template 2 0 1 39 24 1 24 3 F NORMAL REPLICATED
w template 7 1 SINGLE NORMAL
a(2:8:3, 4) aligned 5 17 6 2
a(2:8:3, 4) template 13 1 SINGLE NORMAL
distribution 20 3 2 2 2 BLOCK CYCLIC
s distribution 6 5 1 4 2 1 4 1 2 1 1 0 2 0 BLOCK COLLAPSED
s aligned T
plain 2 0 0 1 3 2 COLLAPSED COLLAPSED
subgrids 0 1 1 1 7 0 6 0 12
END
    on_four_ranks <<'END'
program mappings
  use hpf_library
  real :: a(10, 10), v(10), w(5), s(12, 5), plain(0:3, 2)
!HPF$ PROCESSORS p(2, 2), row(4)
!HPF$ TEMPLATE t(0:39, 24)
!HPF$ DISTRIBUTE t(BLOCK, CYCLIC(3)) ONTO p
!HPF$ ALIGN a(i, j) WITH t(21 - 2 * j, 2 * i + 1)
!HPF$ ALIGN v(i) WITH t(i + 3, *)
!HPF$ ALIGN w(i) WITH t(7, i)
!HPF$ DYNAMIC v
!HPF$ DISTRIBUTE s(BLOCK, *) ONTO row(2:4:2)
!HPF$ SHADOW s(1:2, 0)
  integer :: lb(2), ub(2), stride(2), map(2), info(2), shape(2), low(2), high(2), first(4), last(4)
  integer(8) :: copies
  logical :: identity, dynamic
  character(10) :: types(2)
  character(*), parameter :: line = '(*(g0, :, 1x))'
  call hpf_alignment(a, lb, ub, stride, map, identity, dynamic, copies)
  print line, 'a aligned', lb, ub, stride, map, copies, identity, dynamic
  call hpf_template(a, n, lb, ub, types, info, number, dynamic)
  print line, 'a template', n, lb, ub, info, number, dynamic, trim(types(1)), trim(types(2))
  call hpf_alignment(v, lb, ub, stride, map, identity, dynamic, copies)
  print line, 'v aligned', lb(1), ub(1), stride(1), map(1), copies, identity, dynamic
  call hpf_template(v, n, lb, ub, types, info, number, dynamic)
  print line, 'v template', n, lb, ub, info, number, dynamic, trim(types(1)), trim(types(2))
  call hpf_template(w, axis_type=types, axis_info=info)
  print line, 'w template', info, trim(types(1)), trim(types(2))
  call hpf_alignment(a(2:8:3, 4), lb, ub, stride, map)
  print line, 'a(2:8:3, 4) aligned', lb(1), ub(1), stride(1), map(1)
  call hpf_template(a(2:8:3, 4), axis_type=types, axis_info=info)
  print line, 'a(2:8:3, 4) template', info, trim(types(1)), trim(types(2))
  call hpf_distribution(a, types, info, n, shape)
  print line, 'distribution', info, n, shape, trim(types(1)), trim(types(2))
  call hpf_distribution(s, types, info, n, shape, lb, ub, stride, low, high)
  print line, 's distribution', info, n, shape(1), lb, ub, stride, low, high, trim(types(1)), &
    trim(types(2))
  call hpf_alignment(s, identity_map=identity)
  print line, 's aligned', identity
  call hpf_template(plain, number, lb, ub)
  call hpf_distribution(plain, types, processors_rank=n)
  print line, 'plain', number, n, lb, ub, trim(types(1)), trim(types(2))
  call hpf_subgrid_info(s, n, 1, first, last)
  print line, 'subgrids', n, first, last
end program
END
}

# Processor 3 is p(2, 2). It has the cells 5-8, 13-16 and 21-24 of t's first dimension, and so the
# rows 2, 5, 7 and 8 of x; and the columns 4 to 6.
test_local_code_learns_its_place() {
    cat >expected <<'END'
shapes 4 3 8 6 48 6
blocks 3 1 1 2 3 1 2 4
on processor 0: 3 1 2 4
abstract 2 2 physical 2
global 7 5
local 3 2 T 1 3
local 2 1 F 1 0
replicated 2 2 1 3
mapping 3 1 24 6 4 3 CYCLIC
END
    on_four_ranks <<'END'
program places
  real :: x(8, 6), y(8)
!HPF$ PROCESSORS p(2, 2)
!HPF$ TEMPLATE t(24, 6)
!HPF$ DISTRIBUTE t(CYCLIC(4), BLOCK) ONTO p
!HPF$ ALIGN x(i, j) WITH t(3 * i, j)
!HPF$ ALIGN y(i) WITH t(3 * i, *)
  call ask(x, y)
contains
  extrinsic(hpf_local) subroutine ask(x, y)
    use hpf_local_library
    real :: x(:, :), y(:)
    integer :: index(2), procs(4), ub(2), info(2)
    logical :: local
    character(9) :: types(2)
    character(*), parameter :: line = '(*(g0, :, 1x))'
    if (my_processor() /= 3) return
    print line, 'shapes', shape(x), global_shape(x), global_size(x), global_size(x, 2)
    print line, 'blocks', local_blkcnt(x), local_lindex(x, 1), local_uindex(x, 1)
    print line, 'on processor 0:', local_blkcnt(x, 1, proc=0), local_lindex(x, 1, 0)
    call physical_to_abstract(x, 3, index)
    call abstract_to_physical(x, [1, 2], n)
    print line, 'abstract', index, 'physical', n
    call local_to_global(x, [3, 2], index)
    print line, 'global', index
    call global_to_local(x, [7, 5], index, local, n, procs)
    print line, 'local', index, local, n, procs(:n)
    call global_to_local(x, [3, 1], index, local, n, procs)
    print line, 'local', index, local, n, procs(:n)
    call global_to_local(y, [5], index, ncopies=n, procs=procs)
    print line, 'replicated', index(1), n, procs(:n)
    call global_alignment(x, stride=index)
    call global_template(x, ub=ub)
    call global_distribution(x, types, info)
    print line, 'mapping', index, ub, info, trim(types(1))
  end subroutine
end program
END
}

run_tests
