/** From the lowest up. */
export const LEVELS = ['viewer', 'subscriber', 'vip', 'moderator', 'broadcaster'] as const;
export type Level = (typeof LEVELS)[number];

export function reaches(level: Level, lowest: Level): boolean {
  return LEVELS.indexOf(level) >= LEVELS.indexOf(lowest);
}

/** What a viewer wrote, on any platform. */
export interface ChatMessage {
  readonly id: string;
  readonly channel: string;
  readonly platform: string;
  readonly name: string;
  readonly level: Level;
  readonly text: string;
  readonly foldedText: string;
}
