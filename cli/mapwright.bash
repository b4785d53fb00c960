# shellcheck shell=bash
# Completion for mapwright. Where the program offers nothing, bash completes a file's name.
_mapwright() {
    local word
    COMPREPLY=()
    while IFS= read -r word; do
        [[ $word == "$2"* ]] && COMPREPLY+=("$word")
    done < <("${1/#\~/$HOME}" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _mapwright mapwright
