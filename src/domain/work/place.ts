export const FLEET_JOBS = ['attempt', 'gate', 'review'] as const;

/** The machine of a fleet that has a unit just now. */
export interface Place {
  machine: string;
  name: string;
  doing: (typeof FLEET_JOBS)[number];
}

export const describePlace = ({ doing, name }: Place) => `${doing} on ${name}`;
