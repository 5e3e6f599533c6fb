import { useState } from 'preact/hooks';
import { useQuery } from '../link/query.ts';
import { Callouts, Empty, More, Refusal, Scroller, When } from '../parts/basics.tsx';
import { Fold } from '../parts/fold.tsx';
import { plural } from '../parts/format.ts';
import { Markdown } from '../parts/markdown.tsx';
import { View } from '../shell/view.tsx';
import { draft, exchange, failure, send } from './sending.ts';

const Yours = ({ text }: { text: string }) => <p class="message yours">{text}</p>;

const Reply = ({ text, did = [], at, failure }: { text: string; did?: string[]; at?: string; failure?: string }) => (
  <div class="message">
    <header>
      <b>Agent</b>
      {at ? (
        <When at={at} />
      ) : (
        <span class="muted">
          <i class="alive" />
          {did.at(-1) ?? 'Thinking'}
        </span>
      )}
    </header>
    <Markdown text={text} />
    {at && did.length > 0 && (
      <Fold class="panel" summary={`Ran ${plural(did.length, 'command')}`}>
        <pre>{did.join('\n')}</pre>
      </Fold>
    )}
    <Callouts of={[failure && `Cut short: ${failure}`]} />
  </div>
);

function Composer({ busy, after }: { busy: boolean; after: number }) {
  const text = draft.use();
  function submit(event: Event) {
    event.preventDefault();
    if (!busy && draft.get().trim()) send(draft.get(), after);
  }
  return (
    <form class="composer panel" onSubmit={submit}>
      <textarea
        aria-label="Message"
        placeholder="Ask about the project, or for work"
        rows={1}
        value={text}
        onInput={({ currentTarget }) => draft.set(currentTarget.value)}
        onKeyDown={(event) => event.key === 'Enter' && !event.shiftKey && !event.isComposing && submit(event)}
      />
      <button type="submit" class="primary" disabled={busy}>
        Send
      </button>
    </form>
  );
}

export function Talk() {
  const [limit, setLimit] = useState(50);
  const now = exchange.use();
  // The chat is no part of the ledger, so no pulse tells of it.
  const { data, error } = useQuery('talk history', { limit }, { everyMs: 400, off: !!now });
  const refused = failure.use() ?? error;
  // Until the reply is whole, what the server has stored of this exchange is shown from `now` alone.
  const earlier = data?.items.slice(now ? Math.max(0, data.total - now.after) : 0) ?? [];
  return (
    <View title="Talk" aside={<span class="muted">The agent can ask for work. It cannot approve anything.</span>}>
      <div class="chat">
        <Scroller class="messages" label="Conversation">
          <div class="page" role="log">
            {data && <More of={data} onMore={() => setLimit(limit + 100)} />}
            {data?.total === 0 && !now && (
              <Empty icon="talk" title="Talk to your project">
                Ask why a unit failed, what to do next, or for something new. What you ask for lands on the board, and
                meets the same gate.
              </Empty>
            )}
            {earlier
              .toReversed()
              .map((said) =>
                said.from === 'you' ? <Yours key={`you${said.at}`} {...said} /> : <Reply key={said.at} {...said} />,
              )}
            {now && <Yours text={now.message} />}
            {now && <Reply {...now} />}
          </div>
        </Scroller>
        <div class="page">
          <Refusal error={refused} />
          <Composer busy={!!now} after={data?.total ?? 0} />
        </div>
      </div>
    </View>
  );
}
