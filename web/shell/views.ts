export const VIEW_NAMES = ['inbox', 'watch', 'talk', 'know', 'outcome'] as const;
export type ViewName = (typeof VIEW_NAMES)[number];
