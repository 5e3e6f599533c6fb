import type { Card } from '../../src/commands/ui/card.ts';
import type { Status } from '../../src/domain/work/model.ts';
import { describePlace } from '../../src/domain/work/place.ts';
import { linkTo } from '../link/route.ts';
import { capital, cost, plural } from '../parts/format.ts';
import { Icon } from '../parts/icon.tsx';

export const STATUS_TITLES: Record<Status, string> = {
  proposed: 'Proposed',
  next: 'Next',
  active: 'Active',
  blocked: 'Blocked',
  stopped: 'Stopped',
  proven: 'Proven',
  done: 'Done',
  retired: 'Retired',
};

const MOST_MARKS = 8;

function remarkOn({ waitsFor, unproven, attempts, place }: Card) {
  if (place) return describePlace(place);
  if (waitsFor.length > 0) return `after ${plural(waitsFor.length, 'unit')}`;
  if (unproven) return 'unproven';
  return attempts > 1 ? `attempt ${attempts}` : undefined;
}

/** Why it stands still matters more than how far it has come. */
function standingOf({ status, blockedOn, reason, progress }: Card) {
  if (blockedOn) return `Blocked on ${blockedOn}`;
  return status === 'stopped' && reason ? capital(reason.replaceAll('-', ' ')) : progress;
}

export const UnitCard = ({ card, doing }: { card: Card; doing?: string | undefined }) => (
  <a class={`card status-${card.status}`} href={linkTo(card.id)}>
    <span class="card-top">
      <Icon name={card.status} />
      <span class="unseen">{card.status}</span>
      <span class="id">{card.id.slice(0, 8)}</span>
      <span class="remark">{remarkOn(card)}</span>
    </span>
    <span class="card-title" title={card.outcome}>
      {card.outcome}
    </span>
    <span class="card-foot">
      <span class="marks">
        {card.criteria.slice(0, MOST_MARKS).map((state, index) => (
          <i key={index} class={`tone-${state}`} title={`c${index + 1} ${state}`} />
        ))}
      </span>
      <span class="progress">{doing ?? standingOf(card)}</span>
      {card.spend.usd > 0 && <span class="cost">{cost(card.spend)}</span>}
    </span>
  </a>
);
