export type ItemKind =
  | 'delivery'
  | 'exemption'
  | 'question'
  | 'criterion'
  | 'proposal'
  | 'stopped'
  | 'plan'
  | 'go-ahead'
  | 'lesson'
  | 'widening'
  | 'replacement';

export interface Wording {
  kind: ItemKind;
  /** What `approve`, `reject` and `answer` take: a record's id, or `<id>:<part>` for a part of one. */
  id: string;
  /** What is asked, in a few of Muster's own words. */
  asks: string;
  /** Someone's text, of any length. */
  about: string;
  why: string;
  recommended: string;
  /** What the owner can type to answer. */
  command: string;
}
