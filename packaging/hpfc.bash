# shellcheck shell=bash
# Completes hpfc's command line in bash. The options come from `hpfc --help`; whatever else is
# asked for is left to the shell, which completes the names of files.

# _hpfc_options PROGRAM COMMAND: the options of every command, and those of this one.
_hpfc_options() {
    "${1/#\~/$HOME}" --help 2>/dev/null | awk -v command="$2" '
        /:$/ { applies = $0 == "Options:" || $0 == "Options of hpfc " command ":" }
        applies && /^  -/ { sub(/=[A-Z]+$/, "=", $1); print $1 }
    ' | sed -E 's/^(.*=)(.*)\|/\1\2\n\1/'
}

_hpfc() {
    local line=${COMP_LINE:0:COMP_POINT}
    local word=${line##*[[:space:]]}
    COMPREPLY=()
    if [[ $word == -* && $line != *" -- "* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$(_hpfc_options "$1" "${COMP_WORDS[1]}")" -- "$word")
        # The shell replaces only what follows an "=".
        COMPREPLY=("${COMPREPLY[@]#"${word%"$2"}"}")
        if [[ ${COMPREPLY[*]} == *= ]]; then compopt -o nospace; fi
    elif ((COMP_CWORD == 1)); then
        mapfile -t COMPREPLY < <(compgen -W "check explain" -f -- "$word")
        compopt -o filenames
    fi
}

complete -o default -F _hpfc hpfc
