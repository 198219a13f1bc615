# Bash completion for ascsim. Options, kernels and chips come from the command itself.
_ascsim() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=${COMP_WORDS[1]} words=
  if ((COMP_CWORD == 1)); then
    words=$("$1" --help | sed -n '/^Subcommands/,/^$/s/^  \([a-z]\+\).*/\1/p')
  elif [[ $current == -* ]]; then
    words=$("$1" "$command" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]+')
  elif [[ $previous == --chip ]]; then
    words=$("$1" chips | awk 'NR > 1 && /^  [^ ]/ {print $1}')
  elif [[ $previous == --by ]]; then
    words="region function line pipe core buffer"
  elif [[ $previous == --schedule ]]; then
    words="eager lazy random:"
  elif [[ $command =~ ^(run|sweep)$ && $previous != -* ]]; then
    words=$("$1" list | awk 'NR > 1 && /^  [^ ]/ {print $1}')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _ascsim ascsim
