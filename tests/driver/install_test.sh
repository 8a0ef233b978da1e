#!/bin/sh
# An installed hpfc, and one from the Debian package, do the main job with nothing of the checkout.
# shellcheck source=tests/driver/common.sh
. "$(dirname "$0")/common.sh"

project=$(cd "$(dirname "$0")/../.." && pwd)

# lacks_the_checkout FILE...: no text file among them names the sources or the build tree.
lacks_the_checkout() {
    if grep -rIlF -e "$project/" -e "$BUILD/" "$@"; then fail "those files name the checkout"; fi
}

# does_the_main_job PREFIX: works on the examples that were installed there.
does_the_main_job() {
    PATH=$1/bin:$PATH
    unset -f hpfc
    cp -R "$1/share/doc/hpfc/examples/project" rod
    for language in fortran c; do
        hpfc -v -np 3 --lang=$language rod/*.f90 2>>commands
        same "hottest  78.059" "$(./a.out </dev/null)"
    done
    holds commands "$1/lib/hpfc/libhpfc_runtime.a"
    hpfc check -np 3 rod >checked
    holds checked "1 passed, 0 failed"
    make -s FC=hpfc -C rod
    same "hottest  78.059" "$(on_three_ranks rod/prog)"
    hpfc explain rod/*.o --html report.html
    holds report.html "subroutine conduct"

    readelf --dynamic "$1/bin/hpfc" a.out >libraries
    find "$1" -type l -printf '%l\n' >links
    lacks_the_checkout "$1" commands libraries links
    descriptions=$(find "$1" -name pkgconfig)
    runtime=$(PKG_CONFIG_PATH=$descriptions pkg-config --variable=libdir hpfc | tr -d \\\\)
    same "$1/lib/hpfc" "$(realpath -s "$runtime")"
    [ -f "$1/share/bash-completion/completions/hpfc" ] || fail "the completion is missing"
}

test_a_staged_installation_works_wherever_it_is_moved() {
    DESTDIR=$PWD/stage cmake --install "$BUILD" --prefix /opt/hpfc >installed
    same stage/opt/hpfc "$(echo stage/*/*)"
    mv stage/opt/hpfc "another place"
    does_the_main_job "$PWD/another place"
    holds "another place/share/man/man1/hpfc.1" ".TH HPFC 1"
}

test_the_package_works_and_depends_on_all_that_it_runs() {
    command -v dpkg-deb >/dev/null || exit "$SKIPPED" # only Debian's relatives can make it
    cpack --config "$BUILD/CPackConfig.cmake" -B . >packed
    dpkg-deb --extract hpfc_*.deb root
    does_the_main_job "$PWD/root/usr"
    gzip --test root/usr/share/man/man1/hpfc.1.gz
    cmp root/usr/share/doc/hpfc/copyright "$project/LICENSE"

    dpkg-deb --field hpfc_*.deb Depends | tr , '\n' | awk '{ print $1 }' >depends
    holds depends libisl
    tools=$(grep '^/' commands | tr ' ' '\n' | grep '^/usr/' | sort -u)
    for tool in "$MPIEXEC" $tools; do
        [ -f "$tool" ] || continue
        owner=$(dpkg-query --search "$(realpath "$tool")" 2>/dev/null || dpkg-query --search "$tool")
        grep -qxF "${owner%%:*}" depends || fail "the package does not depend on $owner"
    done
}

run_tests
