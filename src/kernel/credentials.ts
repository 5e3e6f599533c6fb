// Shapes that issuers publish. Guessing by entropy or by a word such as "password" would refuse honest text.
const SHAPES: [kind: string, pattern: RegExp][] = [
  [
    'a private key',
    /-----BEGIN [A-Z ]{0,24}PRIVATE KEY[A-Z ]{0,8}-----(?:[\s\S]{0,16000}?-----END [A-Z ]{0,44}-----|[\s\w+/=\\]*)/,
  ],
  ['an AWS access key', /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/],
  ['a GitHub token', /\b(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,})/],
  ['a GitLab token', /\bglpat-[\w-]{20,}/],
  ['an API key', /(?<![\w-])sk-(?:(?:ant|proj|svcacct|admin|or)-[\w-]{20,}|[A-Za-z0-9]{32,})/],
  ['a Google API key', /\bAIza[\w-]{35}/],
  ['a Slack token', /\bxox[abeoprs]-\d[A-Za-z0-9-]{10,}/],
  ['a Stripe key', /\b[rs]k_live_[A-Za-z0-9]{20,}/],
  ['an npm token', /\bnpm_[A-Za-z0-9]{36}/],
  ['a PyPI token', /\bpypi-AgE[\w-]{50,}/],
  ['a Hugging Face token', /\bhf_[A-Za-z]{34}\b/],
  ['a signed web token', /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{20,}/],
  [
    'a password in a URL',
    /(?<=:\/\/[^\s/:@"']{0,80}:)(?!(?:pass(?:word)?|secret|token|x+|\*+)@|[$<{[%])[^\s/@"']{6,200}(?=@(?!localhost\b|127\.|[\w.-]{0,80}\bexample\b)[\w-]+\.)/,
  ],
];

const ANY_SHAPE = SHAPES.map(([, pattern]) => pattern.source).join('|');
const ANY = new RegExp(ANY_SHAPE);
const EVERY = new RegExp(ANY_SHAPE, 'g');

/** The kind of credential that the text holds, such as "a GitHub token". */
export const credentialIn = (text: string) =>
  ANY.test(text) ? SHAPES.find(([, pattern]) => pattern.test(text))?.[0] : undefined;

export const maskCredentials = (text: string) => text.replace(EVERY, '[masked]');
