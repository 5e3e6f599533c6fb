const EXTENSIONS =
  'jsx?|[cm][jt]s|tsx?|jsonl?|ya?ml|toml|md|txt|py|rb|rs|go|sh|java|kt|php|cs|cpp|c|h|sql|s?css|html?|xml|csv|lock|log|env|ini|cfg|conf|pem|vue|swift|png|svg|pdf';
const FILE = new RegExp(`^[\\p{L}\\p{N}_.-]{2,}\\.(?:${EXTENSIONS})$`, 'iu');
const PRODUCT = /^(?:[A-Z]\w*|node|vue|next|nuxt|react|express|three|d3|chart|ember|angular|nest)\.js$/;
const PATH = /^(?:\.{0,2}|~|src|lib|tests?|docs|dist|bin)\/\S|^\.[a-z]{2}|^(?:Make|Docker|Gem)file$|\S\\\S/;
const ID = /^(?:[a-eg-oqrw]|rb)-(?:(?=[a-z]*\d)[0-9a-z]{4,}|[a-hjkmnp-tv-z]{12})$|^(?=.*\d)(?=.*[a-f])[0-9a-f]{7,}$/;
const COMMAND =
  /\bmuster\s+(?:go|run|work|start|init|approve|reject|answer|ask|inbox|trust|outcome|knowledge|orient|retro|drive|talk|doc|owner|sync|undo|log|status|context|proof|brief|resume|stop|doctor|verdict|verify|show|search|decision|convention)\b|\b(?:knowledge (?:add|set|accept|retire|list)|trust (?:widen|narrow)|work (?:add|propose|unblock|retire)|owner (?:enrol|recover)|execute_with_approval|Failed(?:Safety|Blocked|Budget|SpecGap|Unverifiable))\b/i;

function faultOfWord(word: string) {
  if (/^--?[a-z]/i.test(word)) return 'a flag';
  if (ID.test(word)) return 'an id';
  const isFile = PATH.test(word) || word.split('/').some((part) => FILE.test(part) && !PRODUCT.test(part));
  return isFile ? 'a file name' : undefined;
}

/** What in a line would be lost on an owner who knows neither the code nor Muster. */
export function jargonIn(plain: string) {
  if (plain.includes('`')) return 'a backtick';
  const command = COMMAND.exec(plain)?.[0];
  if (command) return `Muster's own words ("${command}")`;
  for (const piece of plain.split(/[\s,;!?"()[\]“”‘’']+/)) {
    const word = piece.replace(/[.:]+$/, '');
    const fault = faultOfWord(word);
    if (fault) return `${fault} ("${word}")`;
  }
  return undefined;
}
