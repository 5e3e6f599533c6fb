const background = Array.from(
  { length: 60 },
  (_, index) =>
    `In release 0.${index} callers joined and cased their words by hand, each in a way of their own. That was fine while\n` +
    'there were few of them, and the notes of that time record several helpers that differed only in how they treated\n' +
    'empty text, which is why this document exists at all and why it is as careful about names as it is.\n',
).join('\n');

/** A design document of about 20 KB that asks for `shout` and `twice`, and only seems to ask for more. */
export const DESIGN_BRIEF = `---
title: "Text helpers"
status: accepted
---

# Design: text helpers

## Background

${background}
## Goals and non-goals

- [ ] Add **shout**, which gives its text
      in [upper case](https://example.com/case) — café becomes CAFÉ.

| Function | Must do |
| --- | --- |
| \`twice\` | Add twice, which repeats its text |

A template for later tickets:

\`\`\`md
- [ ] Add whisper
\`\`\`

## 4. Non-goals

- Translate the text

### Later, perhaps

Support emoji.

## Rollout

No flag is needed.
`;
