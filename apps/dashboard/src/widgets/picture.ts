import { createContext, type ReactNode } from 'react';
import type { Output } from '../api/client';

export type Picture = Output<'overlay_preview'>;
export type Layer = Picture['layers'][number];
export type WidgetType = Layer['settings']['type'];

export interface WidgetProps<Type extends WidgetType> {
  readonly settings: Extract<Layer['settings'], { type: Type }>;
  readonly data: Layer['data'];
}

export const [WIDTH, HEIGHT] = [1920, 1080];

/** What differs between a page on stream and a preview in the dashboard. */
export interface Venue {
  readonly Image: (props: { id: string; className?: string }) => ReactNode;
  /** A preview is silent. */
  readonly soundUrl?: (id: string) => string;
  /** How far the server's clock is ahead of this one, in milliseconds. */
  readonly skew: number;
}

export const Venue = createContext<Venue>({ Image: () => null, skew: 0 });
