import type { Work } from '@stagedoor/journal';
import { erasable, event, Id, type Decider, type EventOf } from '@stagedoor/kernel';
import { z } from 'zod';
import { WIDGET, widgets, type Widget } from '../widget/widget';
import type { Display, DisplayKind } from './display';

export const [WIDTH, HEIGHT] = [1920, 1080];

export const Box = z
  .strictObject({ x: z.int().min(0), y: z.int().min(0), width: z.int().min(20), height: z.int().min(20) })
  .refine(
    ({ x, y, width, height }) => x + width <= WIDTH && y + height <= HEIGHT,
    `must lie within ${WIDTH}×${HEIGHT}`,
  );
export type Box = z.output<typeof Box>;

export const Layer = Box.safeExtend({ widget: Id });
export type Layer = z.output<typeof Layer>;

const title = erasable(z.string(), 'Unnamed');

export const OverlayCreated = event('OverlayCreated', 'An overlay was created, with no widgets.', { title });
export const OverlayRenamed = event('OverlayRenamed', 'An overlay got another title.', { title });
export const OverlayArranged = event(
  'OverlayArranged',
  'An overlay’s widgets were added, moved, resized or taken off.',
  { layers: z.array(Layer) },
);
export const OverlayDeleted = event('OverlayDeleted', 'An overlay was deleted. Its widgets stay.', {});

const events = [OverlayCreated, OverlayRenamed, OverlayArranged, OverlayDeleted];

export interface Overlay extends Display {
  /** From the back to the front. Some may be of widgets that have since been deleted. */
  readonly layers: readonly Layer[];
}

export const overlays: Decider<Overlay, EventOf<typeof events>> = {
  name: 'overlay',
  events,
  evolve(overlay, { type, data, channel }) {
    if (type === 'OverlayCreated') return { ...data, channel: channel ?? '', layers: [], deleted: false };
    return (
      overlay && {
        ...overlay,
        ...(type === 'OverlayDeleted' ? { title: '', layers: [], deleted: true } : data),
      }
    );
  },
};

export const OVERLAY: DisplayKind = {
  name: 'overlay',
  decider: overlays,
  reading: { permission: 'overlays:read', feature: 'feature:overlays' },
  editing: { permission: 'overlays:edit', feature: 'feature:overlays' },
};

export interface Placed {
  readonly layer: Layer;
  readonly widget: Widget;
}

/** The layers whose widgets are still there. */
export async function placedOn(work: Work, { layers }: Pick<Overlay, 'layers'>): Promise<Placed[]> {
  const placed = [];
  for (const layer of layers) {
    const widget = await work.load(widgets, layer.widget);
    if (widget && !widget.deleted) placed.push({ layer, widget });
  }
  return placed;
}

/** What a URL shows. A widget by itself fills its page. */
export async function contentOf(work: Work, kind: DisplayKind['name'], id: string): Promise<Placed[]> {
  const alone = { layers: [{ widget: id, x: 0, y: 0, width: WIDTH, height: HEIGHT }] };
  return placedOn(work, kind === 'widget' ? alone : ((await work.load(overlays, id)) ?? { layers: [] }));
}

export const DISPLAY_KINDS: Record<DisplayKind['name'], DisplayKind> = { overlay: OVERLAY, widget: WIDGET };
