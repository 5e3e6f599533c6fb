import { shellWord } from '../../kernel/text.ts';
import type { Surfaces } from '../../project/session.ts';
import { allPlaces, type Candidate, type Place } from './places.ts';

// Each script has a function from a key to candidates. The key is a path for its words, "path -" for its flags, and
// "path --flag" for that flag's choices; the function fails for any other. Where it offers nothing, files are offered.
const tableOf = (places: Place[]) =>
  places.flatMap(({ path, words, flags }): [key: string, candidates: Candidate[]][] => [
    [path, words],
    [`${path} -`, flags],
    ...flags.flatMap(({ word, choices }): [string, Candidate[]][] =>
      choices ? [[`${path} ${word}`, choices.map((choice) => ({ word: choice, description: '' }))]] : [],
    ),
  ]);

const caseFunction = (places: Place[], spell: (candidate: Candidate) => string) => `_muster_offers() {
  case $1 in
${tableOf(places)
  .map(([key, candidates]) => `    ${shellWord(key)}) offers=(${candidates.map(spell).map(shellWord).join(' ')}) ;;`)
  .join('\n')}
    *) return 1 ;;
  esac
}`;

const chooseOffers = (typed: string, current: string, previous: string) => `local at=muster word offers
  for word in ${typed}; do
    [[ $word != -* ]] && _muster_offers "$at $word" && at="$at $word" || break
  done
  offers=()
  if [[ ${previous} == --* ]] && _muster_offers "$at ${previous}"; then :
  elif [[ ${current} == -* ]]; then _muster_offers "$at -"
  elif [[ ${previous} == "\${at##* }" || $at == muster ]]; then _muster_offers "$at"
  fi`;

const bash = (places: Place[]) => `${caseFunction(places, ({ word }) => word)}
_muster() {
  ${chooseOffers(`"\${COMP_WORDS[@]:1:COMP_CWORD-1}"`, '$2', '$3')}
  COMPREPLY=()
  for word in "\${offers[@]}"; do [[ $word != "$2"* ]] || COMPREPLY+=("$word"); done
}
complete -o default -F _muster muster`;

const zsh = (places: Place[]) => `#compdef muster
${caseFunction(places, ({ word, description }) => (description ? `${word}:${description}` : word))}
_muster() {
  ${chooseOffers(`"\${(@)words[2,CURRENT-1]}"`, '$words[CURRENT]', '$words[CURRENT-1]')}
  if (( $#offers )); then _describe muster offers; else _files; fi
}
if [[ $funcstack[1] == _muster ]]; then _muster "$@"; else compdef _muster muster; fi`;

const fishWord = (text: string) => `'${text.replace(/['\\]/g, '\\$&')}'`;

const fish = (places: Place[]) => `function __muster_offers
  switch $argv[1]
${tableOf(places)
  .map(([key, candidates]) => {
    const lines = candidates.map(({ word, description }) => `${fishWord(word)}\\t${fishWord(description)}`);
    return `    case ${fishWord(key)}\n      ${lines.length > 0 ? `printf '%s\\n' ${lines.join(' ')}` : 'true'}`;
  })
  .join('\n')}
    case '*'
      return 1
  end
end
function __muster_complete
  set -l typed (commandline -opc)
  set -l current (commandline -ct)
  set -l at muster
  for word in $typed[2..-1]
    not string match -q -- '-*' $word; and __muster_offers "$at $word" >/dev/null; or break
    set at "$at $word"
  end
  set -l offers
  if string match -q -- '--*' $typed[-1]; and set offers (__muster_offers "$at $typed[-1]")
  else if string match -q -- '-*' "$current"
    set offers (__muster_offers "$at -")
  else if string match -q -- "* $typed[-1]" $at; or test $at = muster
    set offers (__muster_offers $at)
  end
  if set -q offers[1]; printf '%s\\n' $offers; else; __fish_complete_path "$current"; end
end
complete -c muster -f -a '(__muster_complete)'`;

export const completionScript: Surfaces['completions'] = async (shell) =>
  ({ bash, zsh, fish })[shell](await allPlaces());
