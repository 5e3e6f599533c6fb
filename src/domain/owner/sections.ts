import type { Section } from '../records/overview/section.ts';

/** The owner's parts of `muster context` and `muster status`: the outcome goes first, lessons last. */
export const ownerSections: (Section & { place: 'first' | 'last' })[] = [];
