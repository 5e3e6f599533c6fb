import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { musterPlaces } from '../../host/workspace/places.ts';
import { codeOf, messageOf, Refusal } from '../../kernel/refusal.ts';
import type { Dashboard, Session } from '../../project/session.ts';
import { createApp } from './app.ts';
import { openInBrowser } from './browser.ts';
import { createPairing } from './pairing.ts';

async function listen(server: Server, [port, ...others]: number[]): Promise<number> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (codeOf(error) === 'EADDRINUSE' && others.length > 0) return listen(server, others);
    throw new Refusal('port-unavailable', `Cannot listen on port ${port}: ${messageOf(error)}`, ['muster ui --port 0']);
  }
}

/** Serves until the `terminal` is interrupted, and then lets the commands under way clean up. */
export async function serveDashboard(terminal: Session, { session, secret, ports, open, onListening }: Dashboard) {
  const stopping = terminal.interruption();
  const server = createServer();
  const port = await listen(server, ports);
  const pairing = createPairing(secret);
  const newLink = () => `http://127.0.0.1:${port}/#pair=${pairing.newCode()}`;
  const running = new Set<Promise<unknown>>();
  let removeOpener = () => {};
  try {
    const app = createApp({
      ...{ session, pairing, port },
      onPaired: () => removeOpener(),
      onCommand(command) {
        running.add(command);
        command.then(() => running.delete(command));
      },
    });
    server.on('request', getRequestListener(app.fetch));

    const link = newLink();
    const { prompter } = terminal;
    terminal.say(`Dashboard: ${link}`);
    terminal.say(`The link works once. ${prompter ? 'Enter prints another, and ' : ''}Ctrl-C stops the dashboard.`);
    if (open) removeOpener = openInBrowser(link, terminal.env, musterPlaces(session.env).keys);
    onListening?.();
    while (!stopping.aborted && (await prompter?.ask('', { signal: stopping })) !== undefined)
      terminal.say(`Dashboard: ${newLink()}`);
    if (!stopping.aborted) await once(stopping, 'abort');
  } finally {
    removeOpener();
    server.close();
    await Promise.all(running);
    server.closeAllConnections();
  }
}
