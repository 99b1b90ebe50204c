/** Another extension. Its name and version are its own claim. */
export interface Caller {
  readonly id: string;
  readonly name?: string;
  readonly version?: string;
}

export interface Request extends Caller {
  /** Whether a user pressed Authorize in it. Otherwise it has only probed. */
  readonly asked: boolean;
  readonly lastSeen: number;
  readonly dismissedAt?: number;
}

export interface Access {
  readonly enabled: boolean;
  readonly allowWrites: boolean;
  readonly reviewWrites: boolean;
  readonly allowed: readonly Caller[];
  /** The most recently seen first. */
  readonly queue: readonly Request[];
}

export const CLOSED: Access = {
  enabled: false,
  allowWrites: false,
  reviewWrites: true,
  allowed: [],
  queue: [],
};

const [MOST_ALLOWED, MOST_WAITING, MOST_DISMISSED] = [16, 5, 50];
const DISMISSAL = 24 * 60 * 60 * 1000;

export function isAllowed({ allowed }: Access, caller: string): boolean {
  return allowed.some(({ id }) => id === caller);
}

export function waiting({ queue }: Access): Request[] {
  return queue.filter(({ dismissedAt }) => dismissedAt === undefined);
}

/** A probe, or a request if `asked`. */
export function knock(access: Access, caller: Caller, asked: boolean, now: number): Access {
  if (isAllowed(access, caller.id))
    return {
      ...access,
      allowed: access.allowed.map((one) => (one.id === caller.id && (asked || !one.name) ? caller : one)),
    };
  const known = access.queue.find(({ id }) => id === caller.id);
  if (!asked && known?.dismissedAt !== undefined && now - known.dismissedAt < DISMISSAL) return access;

  const others = access.queue.filter((one) => one !== known);
  const open = [
    { ...caller, asked: asked || (known?.asked === true && known.dismissedAt === undefined), lastSeen: now },
    ...others.filter(({ dismissedAt }) => dismissedAt === undefined),
  ];
  // The oldest that has only probed makes room, which may be the newcomer itself.
  if (open.length > MOST_WAITING)
    open.splice(
      open.findLastIndex((one) => !one.asked),
      1,
    );
  return {
    ...access,
    queue: [
      ...open,
      ...others.filter(({ dismissedAt }) => dismissedAt !== undefined).slice(0, MOST_DISMISSED),
    ],
  };
}

/** One action lets the caller in and turns Agent access on. */
export function approve(access: Access, { id, name, version }: Caller): Access {
  const others = access.allowed.filter((one) => one.id !== id);
  if (others.length >= MOST_ALLOWED)
    throw new Error(`At most ${MOST_ALLOWED} extensions can be allowed. Remove one first.`);
  return {
    ...access,
    enabled: true,
    allowed: [...others, { id, name, version }],
    queue: access.queue.filter((one) => one.id !== id),
  };
}

export function dismiss(access: Access, id: string, now: number): Access {
  return {
    ...access,
    queue: access.queue.map((one) => (one.id === id ? { ...one, dismissedAt: now } : one)),
  };
}

export function remove(access: Access, id: string): Access {
  return { ...access, allowed: access.allowed.filter((one) => one.id !== id) };
}

/** Why a caller may not make a call, if it may not. */
export function refusalOf(access: Access, caller: string, writes: boolean): string | undefined {
  const where = 'in Stagedoor Userscripts, under Settings → Agent.';
  if (!access.enabled) return `Agent access is off. The user can switch it on ${where}`;
  if (!isAllowed(access, caller)) return `This extension is not allowed. The user can approve it ${where}`;
  if (writes && !access.allowWrites) return `Writes are off. The user can switch on “Allow writes” ${where}`;
  return undefined;
}
