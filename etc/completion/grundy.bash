# Completion of grundy for bash. The words come from the program's own tables.

_grundy() {
    local line=${COMP_LINE:0:COMP_POINT} choices word
    COMPREPLY=()
    if ! choices=$("${1/#\~\//$HOME/}" --complete "$line" 2>/dev/null); then
        compopt -o default 2>/dev/null
        return
    fi

    # Bash replaces only what follows the last = or : of a word.
    local typed=${line##*[[:space:]]}
    local kept=$((${#typed} - ${#2}))
    while IFS=$'\t' read -r word _; do
        [[ -z $word ]] || COMPREPLY+=("${word:kept}")
    done <<<"$choices"
    if [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *[=:\(] ]]; then
        # A rule needs quotes, so its first one is typed with it.
        [[ ${COMPREPLY[0]} != *\( ]] || COMPREPLY[0]="'${COMPREPLY[0]}"
        compopt -o nospace 2>/dev/null
    fi
}

complete -F _grundy grundy
