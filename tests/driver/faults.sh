# shellcheck shell=sh
# What the tests of faults share. Messages go to ../messages, so that the work directory holds only
# what a command leaves there.

# await COMMAND...: waits until it succeeds.
await() {
    tries=600
    until "$@"; do
        tries=$((tries - 1))
        [ "$tries" -gt 0 ] || fail "waited in vain for: $*"
        sleep 0.1
    done
}

# Every rank, launcher and tool names a path in the test's own directory.
nothing_runs() {
    ! pgrep -f -- "${TMPDIR%/*}/" >/dev/null
}

# fails_once TEXT COMMAND...: it ends by itself with a failure, says the text once, and leaves no process.
fails_once() {
    text=$1 status=0
    shift
    timeout --kill-after=5 60 "$@" </dev/null 2>../messages || status=$?
    case $status in 0 | 124) fail "status $status from $*: $(cat ../messages)" ;; esac
    holds ../messages "$text"
    same 1 "$(grep -cF -- "$text" ../messages)"
    await nothing_runs
}

# start COMMAND...: as a shell at a terminal does, in a group of its own. Its number is then in $job.
start() {
    env --default-signal=INT setsid "$@" </dev/null >../output 2>../messages &
    job=$!
    trap 'kill -- "-$job" 2>/dev/null || true' EXIT
}

family_of() {
    echo "$1"
    for child in $(pgrep -P "$1"); do
        family_of "$child"
    done
}

have_ended() {
    ! ps -o state= -p "$*" | grep -qv Z
}

# stops SIGNAL TARGET: that signal ends the job and all that it started. It sets $status.
stops() {
    family=$(family_of "$job" | xargs)
    kill -s "$1" -- "$2"
    await have_ended "$family"
    trap - EXIT
    status=0
    wait "$job" 2>/dev/null || status=$?
    [ "$status" -ne 0 ] || fail "the job ended with status 0"
}

# Ctrl-C goes to the whole group.
interrupt() {
    stops INT "-$job"
}
