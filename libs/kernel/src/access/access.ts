import { pages } from '../operations/pages';
import { Refusal } from '../operations/refusal';
import { FEATURES, type Feature } from './features';
import { groupWith } from './groups';
import { RIGHTS, type Right } from './rights';
import type { Role } from './roles';

/** A person's place in one channel. */
export interface Seat {
  readonly channel: string;
  readonly name: string;
  readonly role: Role;
  /** When they joined it. */
  readonly since: Date;
  readonly features: readonly Feature[];
  readonly appsPaused?: boolean;
}

export const APPROVALS = ['none', 'high_risk', 'writes'] as const;
export type Approval = (typeof APPROVALS)[number];

/** What a connection narrows a person's seats to. */
export interface Grant {
  readonly live: boolean;
  readonly paused?: boolean;
  /** Which of the app's own calls wait for its person. */
  readonly approval?: Approval;
  readonly rights: readonly Right[];
  readonly channels: readonly {
    readonly id: string;
    readonly write: boolean;
    readonly sources?: readonly string[];
  }[];
}

/** All that an access decision rests on. Without a grant, the person acts in their own name. */
export interface Authority {
  readonly seats: readonly Seat[];
  readonly grant?: Grant;
  /** Whether they run the instance. That opens the admin's operations, and no channel. */
  readonly admin?: boolean;
}

export interface Need {
  readonly right: Right;
  /** What calls for the right, when that is not the operation itself: `The webhook node "b"`. */
  readonly neededBy?: string;
  /** A feature that must be on for it, besides the demand's own. */
  readonly feature?: Feature;
  /** The source that it is used on, which a connection must have been given. */
  readonly source?: string;
}

export interface Demand {
  readonly channel: string;
  readonly needs: readonly Need[];
  readonly feature?: Feature;
  readonly writes: boolean;
}

/** The access rule: the first condition that fails, or nothing if the demand is allowed. */
export function checkAccess(authority: Authority, demand: Demand): Refusal | undefined {
  return checkPause(authority, demand.channel) ?? checkRights(authority, demand);
}

export function checkPause({ seats, grant }: Authority, channel?: string): Refusal | undefined {
  if (!grant?.live) return undefined;
  if (grant.paused)
    return new Refusal('paused', 'The app is paused. Its user can resume it under AI & MCP.', {
      page: pages.connectedApps,
    });
  const seat = seats.find(
    (one) => one.channel === channel && one.appsPaused && grant.channels.some(({ id }) => id === channel),
  );
  return (
    seat &&
    new Refusal('paused', `All apps are paused in “${seat.name}”. The channel’s owner can resume them.`, {
      page: pages.channel(seat.channel, 'apps'),
    })
  );
}

/** The rule without the pause, for what must outlast one, such as the list of tools that a client keeps. */
export function checkRights({ seats, grant }: Authority, demand: Demand): Refusal | undefined {
  if (grant && !grant.live) return connectionEnded();

  const seat = seats.find(({ channel }) => channel === demand.channel);
  const selected = grant?.channels.find(({ id }) => id === demand.channel);
  if (!seat || (grant && !selected)) return channelNotFound(grant !== undefined);

  const ungranted = grant && demand.needs.find(({ right }) => !grant.rights.includes(right));
  if (ungranted) return rightNotGranted(ungranted);
  const unpicked =
    selected &&
    demand.needs.find(({ source }) => source !== undefined && !selected.sources?.includes(source));
  if (unpicked) return sourceNotGiven(unpicked);

  const needs: readonly Need[] = grant ? [{ right: 'apikeys:create' }, ...demand.needs] : demand.needs;
  const lacking = needs.find(({ right }) => !seat.role.rights.includes(right));
  if (lacking) return roleLacksRight(seat, lacking);

  const features = [
    grant && ('feature:mcp_server' as const),
    demand.feature,
    ...demand.needs.map(({ feature }) => feature),
  ];
  const off = features.find((feature) => feature && !seat.features.includes(feature));
  if (off) return featureOff(seat, off);

  if (demand.writes && selected?.write === false) return writeSwitchOff(seat);
  return undefined;
}

/** The seats in which the holder can do anything at all. */
export function reachableSeats(authority: Authority): Seat[] {
  return authority.seats.filter(
    ({ channel }) => !checkRights(authority, { channel, needs: [], writes: false }),
  );
}

/** Why a person may connect no app to a channel: the rule, asked on behalf of the least possible grant. */
export function obstacleToApps(seat: Seat): Refusal | undefined {
  const { channel } = seat;
  const grant = { live: true, rights: [], channels: [{ id: channel, write: false }] };
  return checkRights({ seats: [seat], grant }, { channel, needs: [], writes: false });
}

export function connectionEnded(): Refusal {
  return new Refusal(
    'connection_ended',
    'The app’s connection has ended: it was disconnected or it expired. Its user can connect it again.',
    { page: pages.connectedApps },
  );
}

/** A channel that does not exist and one that is out of reach look alike. */
export function channelNotFound(throughConnection: boolean): Refusal {
  return throughConnection
    ? new Refusal(
        'channel_not_found',
        'This connection reaches no such channel; channel_list shows those it does. To add one, the user edits the app’s channels under AI & MCP.',
        { page: pages.connectedApps },
      )
    : new Refusal('channel_not_found', 'You are not a member of such a channel.', { page: pages.home });
}

function rightNotGranted({ right, neededBy = 'This' }: Need): Refusal {
  const group = groupWith(right);
  const remedy = group
    ? `Its user can disconnect it, connect it again and tick “${group.title}”.`
    : 'No app can be: that is for a person to do.';
  return new Refusal(
    'right_not_granted',
    `${neededBy} needs the right to ${RIGHTS[right]} (${right}), which the app was not granted. ${remedy}`,
    { page: pages.connectedApps },
  );
}

function sourceNotGiven({ neededBy = 'This' }: Need): Refusal {
  return new Refusal(
    'right_not_granted',
    `${neededBy} goes to a source that the app was not given. Its user can pick it under AI & MCP.`,
    { page: pages.connectedApps },
  );
}

function roleLacksRight(seat: Seat, { right, neededBy = 'This' }: Need): Refusal {
  return new Refusal(
    'role_lacks_right',
    `${neededBy} needs the right to ${RIGHTS[right]} (${right}), which the ${seat.role.title} role in “${seat.name}” lacks. The channel’s owner decides on roles.`,
    { page: pages.channel(seat.channel, 'roles') },
  );
}

function featureOff(seat: Seat, feature: Feature): Refusal {
  return new Refusal(
    'feature_off',
    `The ${FEATURES[feature]} feature (${feature}) is off in “${seat.name}”. The channel’s owner can switch it on, unless the server’s admin withholds it.`,
    { page: pages.channel(seat.channel, 'settings') },
  );
}

function writeSwitchOff(seat: Seat): Refusal {
  return new Refusal(
    'write_switch_off',
    `Write & change is off for the app in “${seat.name}”. Its user can switch it on under AI & MCP.`,
    { page: pages.connectedApps },
  );
}

/** The first refusal among authorities that must all allow something. */
export function obstacleTo(authorities: readonly Authority[], demand: Demand): Refusal | undefined {
  return authorities.map((authority) => checkAccess(authority, demand)).find(Boolean);
}
