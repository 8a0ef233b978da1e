#!/bin/sh
# A full disk ends a job or a compilation with one message, and earlier outputs stay as they were.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"
# shellcheck source=tests/driver/faults.sh
. "$(dirname "$0")/faults.sh"
isolate --mount

# Mounts a disk of that size on `disk`, with one file `old`.
small_disk() {
    mkdir disk
    mount -t tmpfs -o "size=$1" small disk
    trap 'umount disk' EXIT
    echo earlier >disk/old
}

# writer OPTION...: builds a program that writes as its argument says.
writer() {
    cat >p.f90 <<'END'
character(10) :: how
real :: a(50000)
!HPF$ DISTRIBUTE a(BLOCK)
call get_command_argument(1, how)
a = 1
open (9, file='log')
write (9, '(a)') trim(how)
if (how == 'records' .or. how == 'handled') then
  open (8, file='disk/new', form='unformatted')
else
  open (8, file='disk/new')
end if
if (how == 'little') write (8, *) sum(a)
do while (how == 'lines')
  write (8, *) sum(a)
end do
do while (how == 'untold')
  write (8, *, iostat=k) sum(a)
  if (k /= 0) stop 'No space, says IOSTAT'
end do
do while (how == 'records')
  write (8) a
end do
if (how == 'handled') then
  write (8, iostat=k) repeat(how, 50000)
  close (8, status='delete', iostat=l)
  print '(l1)', k /= 0
end if
if (how == 'print') print *, sum(a)
end
END
    hpfc -O0 -np 3 "$@" p.f90
}

test_output_of_a_program() {
    small_disk 4k
    writer
    for how in little lines records; do
        fails_once "No space" ./a.out $how
    done
    fails_once "No space" "$MPIEXEC" -n 1 ./a.out lines
    needs mpich "to hand standard output to the ranks; Open MPI's launcher writes it itself"
    fails_once "No space" ./a.out print >/dev/full
}

test_what_gfortran_would_not_tell() {
    needs gfortran "for its silence; flang reports these itself"
    small_disk 4k
    for language in fortran c; do
        writer --lang=$language
        for how in little untold; do
            fails_once "cannot write $PWD/disk/new: No space" ./a.out $how
            same $how "$(cat log)"
        done
        same T "$(timeout 60 ./a.out handled)"
    done
}

test_profile_and_out_of_core_arrays() {
    cat >p.f90 <<'END'
real :: a(2000, 2000)
!HPF$ OUT_OF_CORE a
a = 1
print *, sum(a(:, 7))
end
END
    for line in $(seq 12); do
        sed -i "4i a(:, $line) = a(:, 2000) + sum(a(:, 1000))" p.f90
    done
    hpfc -O0 -np 3 p.f90
    small_disk 4k
    fails_once "no room on disk" env HPFC_MEMORY=1M HPFC_SCRATCH=disk ./a.out
    fails_once "cannot write the profile: No space" env HPFC_PROFILE=disk/old ./a.out >../output
    fails_once "cannot write the profile: No space" env HPFC_PROFILE=/dev/full ./a.out >../output
    same "old earlier" "$(ls -A disk) $(cat disk/old)"
}

test_outputs_of_the_compiler() {
    small_disk 4k
    sum_program p.f
    printf 'module m\nend\n' >m.f90
    ln -s disk/old link
    before=$(ls -A)
    fails_once "cannot write 'disk/old': No space" "$HPFC" -O0 p.f -o disk/old
    fails_once "cannot write 'link': No space" "$HPFC" -c p.f -o link
    fails_once "cannot write 'disk/m.mod': No space" "$HPFC" -c m.f90 -J disk
    fails_once "cannot write 'disk/old': No space" "$HPFC" explain p.f --html disk/old
    fails_once "cannot write 'p.f90': File too large" \
        prlimit --fsize=200 "$HPFC" --emit-source p.f -o p.f90
    same "$before" "$(ls -A)"
    same "old earlier" "$(ls -A disk) $(cat disk/old)"
    fails_once "cannot write" "$HPFC" --emit-source p.f >/dev/full
    fails_once "cannot write" "$HPFC" explain p.f >/dev/full
    fails_once "cannot write" "$HPFC" --help >/dev/full
}

# With more room, a later step fails: hpfc's own, the back end's, the linker's.
test_temporary_files_of_the_compiler() {
    small_disk 4k
    sum_program p.f
    echo earlier >a.out
    for size in 4k 8k 64k; do
        mount -o "remount,size=$size" disk
        fails_once "space" env TMPDIR="$PWD/disk" "$HPFC" -O0 p.f
        same "old earlier" "$(ls -A disk) $(cat a.out)"
    done
}

run_tests
