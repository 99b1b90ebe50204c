export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** The one reading of the clock. It goes through `Date.now`, as our libraries do, so that all move together. */
export function now(): Date {
  return new Date(Date.now());
}

export function later(from: Date, milliseconds: number): Date {
  return new Date(from.getTime() + milliseconds);
}

export function earliest(first: Date, ...others: Date[]): Date {
  return others.reduce((soonest, date) => (date < soonest ? date : soonest), first);
}
