import { useState } from 'preact/hooks';
import { CUT_OFF, type Refused } from '../link/call.ts';
import { askingPassphrase, unlock } from '../link/key.ts';
import { lookAgain } from '../link/pulse.ts';
import { Form } from '../parts/form.tsx';
import { Modal } from '../parts/modal.tsx';

function Passphrase({ settle }: { settle(opened: boolean): void }) {
  const [error, setError] = useState<Refused>();
  async function onSubmit({ passphrase }: { passphrase: string }) {
    const refused = await unlock(passphrase).catch(() => CUT_OFF);
    setError(refused);
    if (refused) return false;
    lookAgain();
    settle(true);
    return true;
  }
  return (
    <Modal class="prompt" label="Unlock your key" onClose={() => settle(false)}>
      <h2>Unlock your key</h2>
      <p class="muted">It stays open for this tab alone, until you lock it or the dashboard stops.</p>
      <Form
        fields={[{ name: 'passphrase', label: 'Passphrase', type: 'password' }]}
        submit="Unlock"
        action={{ busy: false, error }}
        onSubmit={onSubmit}
        onClose={() => settle(false)}
      />
    </Modal>
  );
}

export function Unlock() {
  const asking = askingPassphrase.use();
  return asking ? <Passphrase {...asking} /> : null;
}
