import type { Context } from '../../project/context.ts';
import { type Site, withSite } from '../../site/site.ts';
import { optionalText } from '../inputs.ts';

export const fleetFlag = optionalText(
  'Hand attempts and gate runs to the workers at this Temporal server (host:port).',
);

/** Runs `work` here or, given an address, with that fleet. Only then is any of the fleet's code loaded. */
export async function atSite<Result>(
  context: Context,
  fleet: string | undefined,
  work: (site: Site) => Promise<Result>,
) {
  if (fleet === undefined) return withSite(context, work);
  return (await import('../../fleet/coordinator/coordinate.ts')).withFleet(context, fleet, work);
}
