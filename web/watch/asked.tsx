import type { DataOf } from '../link/commands.ts';
import { linkTo } from '../link/route.ts';
import { When } from '../parts/basics.tsx';
import { Icon } from '../parts/icon.tsx';

/** The board's first column: briefs that have no units yet. */
export const Asked = ({ briefs }: { briefs: DataOf<'brief list'>['items'] }) => (
  <section class="column" aria-label="Asked for">
    <h2>
      <Icon name="know" />
      Asked for
      <span class="count">{briefs.length}</span>
    </h2>
    <div class="column-cards stack">
      {briefs.map(({ id, title, added }) => (
        <a key={id} class="card" href={linkTo(id)}>
          <span class="card-top">
            <Icon name="know" />
            <span class="id">{id.slice(0, 8)}</span>
          </span>
          <span class="card-title">{title}</span>
          <span class="card-foot">
            Not planned yet · <When at={added.at} />
          </span>
        </a>
      ))}
    </div>
  </section>
);
