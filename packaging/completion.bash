# Completion for bash. It asks the program for its commands and options, so it knows them all.
# shellcheck shell=bash

_acdream() {
    local program=${1/#\~/$HOME} word=$2 before=$3 commands command='' given help choices
    commands=$("$program" --help 2>/dev/null |
        sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p')
    for given in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ -z $command && $'\n'$commands$'\n' == *$'\n'"$given"$'\n'* ]]; then
            command=$given
        fi
    done
    help=$("$program" ${command:+"$command"} --help 2>/dev/null | sed -n '/^Options/,/^$/p')

    # With no choices, bash offers files.
    choices=
    if [[ $before == --rules ]]; then
        choices='retail ace arcade'
    elif [[ $before == --dat ]]; then
        choices=demo
        compopt -o plusdirs +o default 2>/dev/null
    elif [[ $help == *"  $before DIR "* || $help == *"  $before FOLDER "* ]]; then
        compopt -o dirnames +o default 2>/dev/null
    elif [[ $help == *"  $before "[[:upper:]]* ]]; then
        : # An option's value.
    elif [[ $word == -* ]]; then
        choices=$(sed -n 's/^  \(--[a-z-]*\).*/\1/p' <<<"$help")
    elif [[ -z $command ]]; then
        choices=$commands
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _acdream acdream
