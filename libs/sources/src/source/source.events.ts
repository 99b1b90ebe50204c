import { erasable, event, type EventOf } from '@stagedoor/kernel';
import { z } from 'zod';

export const ToolClass = z.enum(['read', 'write', 'high_risk', 'hidden']);
export type ToolClass = z.output<typeof ToolClass>;

const names = z.array(z.string());

export const SourceAdded = event('SourceAdded', 'An MCP server was added to a channel, switched off.', {
  namespace: z.string(),
  /** The host, or the name of the operator's program. The rest of an address can be a credential. */
  place: erasable(z.string(), ''),
  stdio: z.boolean(),
});
export const SourceSwitched = event('SourceSwitched', 'A source was switched on or off.', {
  enabled: z.boolean(),
});
export const CredentialsChanged = event(
  'CredentialsChanged',
  'A source’s headers or OAuth client were replaced.',
  {},
);
export const SignInRequired = event(
  'SignInRequired',
  'A source is now used with each person’s own sign-in, and its tools are listed with this person’s.',
  {},
);
export const ToolsPinned = event('ToolsPinned', 'Someone accepted tools as they were defined.', {
  tools: erasable(
    z.array(
      z.object({ name: z.string(), exposedAs: z.string(), digest: z.string(), definition: z.string() }),
    ),
    [],
  ),
  dropped: names,
});
export const ToolsClassed = event('ToolsClassed', 'Tools were classed, or hidden.', {
  tools: z.array(z.object({ name: z.string(), digest: z.string() })),
  class: ToolClass,
});
export const ToolsDrifted = event(
  'ToolsDrifted',
  'The tools that differ from their pins, and so are withheld, are now these.',
  {
    changed: names,
    added: names,
    gone: names,
  },
);
export const SourceRemoved = event('SourceRemoved', 'A source was removed, and its text erased.', {});

export const sourceEvents = [
  SourceAdded,
  SourceSwitched,
  CredentialsChanged,
  SignInRequired,
  ToolsPinned,
  ToolsClassed,
  ToolsDrifted,
  SourceRemoved,
];
export type SourceEvent = EventOf<typeof sourceEvents>;
