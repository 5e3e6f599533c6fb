import type { ComponentChildren } from 'preact';
import type { Refused } from '../link/call.ts';
import { linkTo } from '../link/route.ts';
import { createStore } from '../link/store.ts';
import { ago, moment } from './format.ts';
import { Icon, type IconName } from './icon.tsx';

export interface Parent {
  children?: ComponentChildren;
}

export const IdLink = ({ id }: { id: string }) => (
  <a class="id" href={linkTo(id)} title={id}>
    {id.slice(0, 8)}
  </a>
);

export const IdLinks = ({ ids }: { ids: string[] }) => (
  <span class="ids">
    {ids.map((id) => (
      <IdLink key={id} id={id} />
    ))}
  </span>
);

/** A command's own words, with the ids in them as links. */
export const LinkedText = ({ text }: { text: string }) => (
  <pre class="record panel padded">
    {text.split(/\b([a-z]{1,3}-[0-9a-z]{12,16})\b/).map((part, at) =>
      at % 2 ? (
        <a key={at} href={linkTo(part)}>
          {part}
        </a>
      ) : (
        part
      ),
    )}
  </pre>
);

/** Plain text, but for what stands in backticks. */
export const Words = ({ text }: { text: string }) => (
  <span>{text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</span>
);

export const Callouts = ({ of }: { of: (string | false | undefined)[] }) => (
  <>
    {[...new Set(of)].filter(Boolean).map((text) => (
      <p key={text} class="callout">
        <Words text={text || ''} />
      </p>
    ))}
  </>
);

export const Figures = ({ of }: { of: Record<string, string> }) => (
  <dl class="figures panel">
    {Object.entries(of).map(([name, value]) => (
      <div key={name}>
        <dt>{name}</dt>
        <dd>{value}</dd>
      </div>
    ))}
  </dl>
);

const minute = createStore(Date.now());
setInterval(() => minute.set(Date.now()), 60_000);

export function When({ at }: { at: string }) {
  minute.use();
  return (
    <time dateTime={at} title={moment(at)}>
      {ago(at)}
    </time>
  );
}

export const Badge = ({ tone, children }: Parent & { tone?: string | undefined }) => (
  <span class={`badge tone-${tone}`}>{children}</span>
);

export const Empty = (props: Parent & { icon: IconName; title: string; command?: string }) => (
  <div class="empty">
    <Icon name={props.icon} />
    <h2>{props.title}</h2>
    <p>{props.children}</p>
    {props.command && <code class="command">{props.command}</code>}
  </div>
);

export const Refusal = ({ error }: { error: Refused | undefined }) =>
  error ? (
    <div class="refusal" role="alert">
      <p>{error.message}</p>
      {error.hints.map((hint) => (
        <code key={hint} class="command">
          {hint}
        </code>
      ))}
    </div>
  ) : null;

export const Section = (props: Parent & { title: string; aside?: ComponentChildren }) => (
  <section class="section">
    <header>
      <h2>{props.title}</h2>
      {props.aside}
    </header>
    {props.children}
  </section>
);

const reveal = (tab: HTMLElement | null) => tab?.scrollIntoView({ block: 'nearest', inline: 'center' });

export function Tabs(props: { label: string; current: string; tabs: [key: string, title: string, link: string][] }) {
  return (
    <nav class="tabs" aria-label={props.label}>
      {props.tabs.map(([key, title, link]) => (
        <a
          key={key}
          ref={key === props.current ? reveal : undefined}
          href={link}
          aria-current={key === props.current ? 'page' : undefined}
        >
          {title}
        </a>
      ))}
    </nav>
  );
}

/** Rows whose value is missing are left out. */
export const Facts = ({ of }: { of: Record<string, ComponentChildren> }) => (
  <dl class="facts">
    {Object.entries(of).flatMap(([name, value]) =>
      value ? (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ) : (
        []
      ),
    )}
  </dl>
);

/** A region that scrolls has to be reachable from the keyboard. */
export const Scroller = ({ label, children, ...rest }: Parent & { label: string; class: string }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: see above
  <section aria-label={label} tabIndex={0} {...rest}>
    {children}
  </section>
);

export const More = (props: { of: { items: unknown[]; total: number }; onMore(): void }) =>
  props.of.total > props.of.items.length ? (
    <button type="button" class="more" onClick={props.onMore}>
      Show more ({props.of.total - props.of.items.length} left)
    </button>
  ) : null;
