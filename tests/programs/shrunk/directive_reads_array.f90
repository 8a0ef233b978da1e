! Directives that take a size or an offset from an array which would otherwise be distributed.
! test: fallback
program directive_reads_array
  integer :: sizes(40), a(40), b(30), i
  !HPF$ DYNAMIC a, b
  !HPF$ DISTRIBUTE (BLOCK) :: sizes, a
  !HPF$ ALIGN b(i) WITH a(i)
  sizes = [(1 + mod(i, 3), i=1, 40)]
  a = sizes * 2
  b = 5
  !HPF$ REDISTRIBUTE a(CYCLIC(sizes(38)))
  !HPF$ REALIGN b(i) WITH a(i + sizes(2))
  do i = 1, 30
    b(i) = b(i) + a(i + 3)
  end do
  call scratch(sizes, 2)
  print '(10i4)', b
contains
  subroutine scratch(lengths, k)
    integer :: lengths(40), k, work(20), j
    !HPF$ DISTRIBUTE lengths(CYCLIC)
    !HPF$ TEMPLATE t(20 + lengths(k))
    !HPF$ DISTRIBUTE t(CYCLIC(lengths(k + 1)))
    !HPF$ ALIGN work(j) WITH t(j)
    work = [(j, j=1, 20)]
    print *, sum(work)
  end subroutine
end program
