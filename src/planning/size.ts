import type { Brief } from '../domain/briefs/model.ts';
import { readable } from '../domain/briefs/views.ts';

const MOST_CHARACTERS = 500;

/** So short that the planner's own assumptions and one review do what separate steps would. */
export const isSmall = ({ text }: Brief) => readable(text).trim().length <= MOST_CHARACTERS;
