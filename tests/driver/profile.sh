# shellcheck shell=sh
# What the tests of messages and memory share.

# compile: builds the program on standard input, which must need no fallback.
compile() {
    cat >main.f90
    hpfc -Werror=fallback main.f90
}

# profile RANKS: its output is then in the file out.
profile() {
    HPFC_PROFILE=profile.json timeout 60 "$MPIEXEC" -n "$1" ./a.out </dev/null >out
}

# values FIELD: the field's values in the profile, one a line.
values() {
    awk -v field="\"$1\":" '{ for (i = 1; i < NF; i++) if ($i == field) print $(i + 1) + 0 }' \
        profile.json
}

total() {
    values "$1" | awk '{ sum += $1 } END { print sum + 0 }'
}

# sends OUTPUT MESSAGES BYTES: what 4 ranks print, and send point to point in all.
sends() {
    profile 4
    same "$1" "$(cat out)"
    same "$2 messages, $3 bytes" "$(total messages) messages, $(total bytes) bytes"
}

# The most that any rank's arrays and buffers took.
peak_bytes() {
    values peak_array_bytes | sort -n | tail -n 1
}
