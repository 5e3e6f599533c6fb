import { inspectCheckout } from '../../host/git/checkout.ts';
import { atDesk, type Desk } from '../../planning/desk.ts';
import { defineWork, type PlanOptions } from '../../planning/plan-brief.ts';
import type { Context } from '../../project/context.ts';
import { type Site, withSite } from '../../site/site.ts';
import { briefView } from './brief-view.ts';
import { whichBrief } from './which-brief.ts';

type Step = (desk: Desk) => Promise<unknown>;

const viewAfter = (site: Site, id: string, step: Step, again: string) =>
  atDesk(
    site,
    id,
    async (desk) => {
      await step(desk);
      const { brief, state } = await desk.read();
      return briefView(brief, state);
    },
    again,
  );

/** Takes one step with a brief, and answers with how it stands afterwards. */
export async function takeStep(context: Context, typed: string | undefined, step: Step) {
  const { id } = whichBrief(await context.read(), typed);
  return withSite(context, (site) => viewAfter(site, id, step, context.commandLine({ id })));
}

/** Records a brief's text through `store`, once it is clear that it can be planned, and plans it. */
export const storeAndDefine = (context: Context, options: PlanOptions, store: () => Promise<string>) =>
  withSite(context, async (site) => {
    await inspectCheckout(context.location.here);
    await site.agentFor('planner');
    const id = await store();
    return viewAfter(site, id, (desk) => defineWork(desk, options), `muster capture ${id}`);
  });
