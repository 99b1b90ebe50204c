import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { Undoing, type UndoableKind } from '@stagedoor/connections';
import { checkAccess, demandOf } from '@stagedoor/kernel';
import { DataSource, type EntityManager } from 'typeorm';
import { displayUrls, OverlayUrlMade, OverlayUrlRotated } from '../url/display-url';
import { Urls } from '../url/urls';
import { needsToSee, WIDGET, WidgetChanged, WidgetCreated, widgets, type Widget } from '../widget/widget';
import { WidgetStore } from '../widget/widget-store';
import { ValueRow } from '../widget/widget.tables';
import { obstacleToShowing } from './arrange';
import type { Display } from './display';
import { DisplayRow } from './display.view';
import {
  OVERLAY,
  OverlayArranged,
  OverlayCreated,
  OverlayDeleted,
  OverlayRenamed,
  overlays,
  type Overlay,
} from './overlay';

const ALIKE = { exists: ({ deleted }: Display) => !deleted, nameOf: ({ title }: Display) => title };

const widgetsOn = ({ layers }: Overlay): string[] => layers.map(({ widget }) => widget);

/** A URL that a person made or rotated, other than in ending a connection, may well be in their OBS. */
async function reasonOfUrl(db: EntityManager, id: string): Promise<string | undefined> {
  const renewals = await db.query<unknown[]>(
    `SELECT FROM events WHERE stream = $1 AND type = ANY($2) AND actor ->> 'kind' = 'person' AND connection IS NULL`,
    [`${displayUrls.name}:${id}`, [OverlayUrlMade.type, OverlayUrlRotated.type]],
  );
  return renewals.length > 0 ? 'Someone has given it a new URL since.' : undefined;
}

function overlayUndo(urls: Urls, db: EntityManager): UndoableKind<Overlay> {
  return {
    decider: overlays,
    noun: 'overlay',
    ...ALIKE,
    isAs: (present, target) => isDeepStrictEqual(present, target),
    uses: {
      idsIn: async (channel) =>
        (await db.findBy(DisplayRow, { channel, kind: 'overlay', deleted: false })).map(({ id }) => id),
      of: widgetsOn,
    },
    reasonToKeep: async (_, id, target) => (target ? undefined : reasonOfUrl(db, id)),
    async obstacle(work, id, present, target, authority) {
      const returning = (target ? widgetsOn(target) : []).filter(
        (widget) => !widgetsOn(present).includes(widget),
      );
      const needs = (await Promise.all(returning.map((widget) => work.load(widgets, widget)))).flatMap(
        (widget) => (widget ? needsToSee(widget) : []),
      );
      return (
        checkAccess(
          authority,
          demandOf({ kind: 'command', guard: OVERLAY.editing }, present.channel, needs),
        ) ?? obstacleToShowing(work, present.channel, id, needs)
      );
    },
    async restore(work, id, target) {
      await work.change(overlays, id, (present) => {
        if (!target) return [OverlayDeleted({})];
        const naming =
          present?.title === target.title
            ? []
            : [(present?.deleted ? OverlayCreated : OverlayRenamed)(target)];
        return [
          ...naming,
          ...(isDeepStrictEqual(present?.layers, target.layers)
            ? []
            : [OverlayArranged({ layers: [...target.layers] })]),
        ];
      });
      if (!target) await urls.revoke(work, id);
    },
  };
}

function widgetUndo(store: WidgetStore, db: EntityManager): UndoableKind<Widget> {
  return {
    decider: widgets,
    noun: 'widget',
    ...ALIKE,
    isAs: (present, target) => isDeepStrictEqual(present, target),
    async reasonToKeep(_, widget, target) {
      if (target) return undefined;
      return (await db.existsBy(ValueRow, { widget, byPerson: true }))
        ? 'Someone has set what it shows since.'
        : reasonOfUrl(db, widget);
    },
    obstacle: (_work, _id, present, target, authority) =>
      Promise.resolve(
        checkAccess(
          authority,
          demandOf(
            { kind: 'command', guard: WIDGET.editing },
            present.channel,
            target ? needsToSee(target) : [],
          ),
        ),
      ),
    async restore(work, id, target) {
      await (target
        ? work.change(widgets, id, (present) => [(present?.deleted ? WidgetCreated : WidgetChanged)(target)])
        : store.remove(work, id));
    },
  };
}

/** One that was deleted comes back without a URL. */
@Injectable()
export class DisplayUndo {
  constructor(undoing: Undoing, urls: Urls, store: WidgetStore, database: DataSource) {
    undoing.register(widgetUndo(store, database.manager));
    undoing.register(overlayUndo(urls, database.manager));
  }
}
