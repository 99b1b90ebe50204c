import type { ReactNode } from 'react';
import { Confirmed } from '../display/actions';

export function Disown({ connection }: { connection: string }): ReactNode {
  return (
    <Confirmed
      operation="connection_disown"
      input={{ connection }}
      label="This wasn’t me"
      done="The app is cut off. A notice will say what was stopped."
    >
      This ends every connection of yours to this app, rotates the overlay URLs that it was given, switches
      off its automations, even those that you kept when you disconnected it, and signs your other devices
      out.
    </Confirmed>
  );
}
