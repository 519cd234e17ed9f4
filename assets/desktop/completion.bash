# shellcheck shell=bash
# Completion for mandelscope. It reads the program's own help, and leaves file names to bash.
_mandelscope() {
  local program=$1 word=$2 before=$3 command=() help words
  if [[ $word == = ]]; then word=; elif [[ $before == = ]]; then before=${COMP_WORDS[COMP_CWORD - 2]}; fi

  local commands
  commands=$("$program" --help 2>/dev/null | sed -nE '/^Commands/,/^$/ s/^  ([a-z]+) .*/\1/p')
  if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then command=("${COMP_WORDS[1]}"); fi
  help=$("$program" "${command[@]}" --help 2>/dev/null)

  if [[ $word == -* ]]; then
    words=$(grep -oE '^  (-[a-z], )?--[a-z-]+(, --[a-z-]+)?' <<<"$help" | grep -oE -- '--[a-z-]+')
  elif [[ $before =~ ^--[a-z-]+$ ]]; then
    words=$(sed -nE "s/^  $before ([^ ]*\|[^ ]*).*/\1/p" <<<"$help" | tr '|' '\n' | grep -v '[[:upper:]]')
  elif ((COMP_CWORD == 1)); then
    words=$commands
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _mandelscope mandelscope
