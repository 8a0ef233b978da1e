! test: fallback
! Scalars that a loop changes are used through inquiries, lengths, short dummies and other names.
program unseen_uses
  integer :: a(12), b(12)
  character(8) :: words(12), word, pair(2)
  !HPF$ DISTRIBUTE (BLOCK) :: a, b, words
  character(:), allocatable :: text
  integer, allocatable :: last
  integer :: shared(2)
  common /block/ shared
  a = [(mod(3 * i, 7), i=1, 12)]
  do i = 1, 12
    b(i) = merge(100, 0, allocated(last))
    last = a(i)
    text = repeat('x', a(i))
    b(i) = b(i) + len(text)
  end do
  do i = 1, 12
    word = repeat(achar(64 + i), 8)
    words(i) = word
  end do
  call set_start(word)
  do i = 1, 8
    m = i
    pair = [character(len=m) :: words(i), 'ijklmnop']
    words(i) = pair(1)
  end do
  shared = 0
  call through_equivalence(a)
  m = 2
  call with_optional(m, [1, 2, 3, 4])
  print *, a, b, text, word, words, shared
contains
  subroutine set_start(start)
    character(2), intent(out) :: start
    start = '..'
  end subroutine

  subroutine with_optional(m, table)
    integer, optional :: table(m, m)
    m = 1
    do i = 1, 12
      if (present(table)) a(i) = a(i) + table(2, 2)
    end do
  end subroutine
end program

subroutine through_equivalence(a)
  integer :: a(12), shared(2), t
  common /block/ shared
  equivalence(t, shared(2))
  do i = 1, 12
    t = a(i) + 1
    a(i) = t
  end do
end subroutine
