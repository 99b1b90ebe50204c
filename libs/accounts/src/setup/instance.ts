import { event, notFound, Refusal, type Decider, type Decision, type EventOf } from '@stagedoor/kernel';
import { z } from 'zod';

const InstanceSetUp = event('InstanceSetUp', 'The first account was made with the set-up link.', {});
const SignUpSwitched = event('SignUpSwitched', 'An admin opened sign-up to anyone, or closed it.', {
  open: z.boolean(),
});
const ProviderSaved = event('ProviderSaved', 'An admin added a sign-in provider, or changed it.', {
  id: z.string(),
  name: z.string(),
  issuer: z.string(),
  clientId: z.string(),
});
const ProviderRemoved = event('ProviderRemoved', 'An admin removed a sign-in provider.', { id: z.string() });

const events = [InstanceSetUp, SignUpSwitched, ProviderSaved, ProviderRemoved];
type InstanceEvent = EventOf<typeof events>;
type Rule = Decision<Instance, InstanceEvent>;

export type SignInProvider = ReturnType<typeof ProviderSaved>['data'];

interface Instance {
  readonly openSignUp: boolean;
  readonly providers: readonly SignInProvider[];
}

/** There is one instance, so its stream has a fixed id. */
export const INSTANCE = 'this';

export const instance: Decider<Instance, InstanceEvent> = {
  name: 'instance',
  events,
  evolve(state = { openSignUp: false, providers: [] }, { type, data }) {
    if (type === 'InstanceSetUp') return state;
    if (type === 'SignUpSwitched') return { ...state, openSignUp: data.open };
    const others = state.providers.filter(({ id }) => id !== data.id);
    return { ...state, providers: type === 'ProviderSaved' ? [...others, data] : others };
  },
};

export const setUp: Rule = (state) => {
  if (state) throw new Refusal('conflict', 'This set-up link has been used. Sign in instead.');
  return [InstanceSetUp({})];
};

export function switchSignUp(open: boolean): Rule {
  return (state) => (state?.openSignUp === open ? [] : [SignUpSwitched({ open })]);
}

export function saveProvider(provider: SignInProvider): Rule {
  return () => [ProviderSaved(provider)];
}

export function removeProvider(id: string): Rule {
  return (state) => {
    if (!state?.providers.some((provider) => provider.id === id)) throw notFound('sign-in provider');
    return [ProviderRemoved({ id })];
  };
}
