import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { Undoing, type UndoableKind } from '@stagedoor/connections';
import { checkAccess, demandOf } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';
import { Urls } from '../url/urls';
import { needsToSee, WIDGET, WidgetChanged, WidgetCreated, widgets, type Widget } from '../widget/widget';
import { WidgetStore } from '../widget/widget-store';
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

function overlayUndo(urls: Urls): UndoableKind<Overlay> {
  return {
    decider: overlays,
    noun: 'overlay',
    ...ALIKE,
    isAs: (present, target) => isDeepStrictEqual(present, target),
    holds: widgetsOn,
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

function widgetUndo(store: WidgetStore, database: DataSource): UndoableKind<Widget> {
  return {
    decider: widgets,
    noun: 'widget',
    ...ALIKE,
    isAs: (present, target) => isDeepStrictEqual(present, target),
    async heldBy(work, widget, { channel }) {
      const holders = [];
      for (const { id } of await database.manager.findBy(DisplayRow, {
        channel,
        kind: 'overlay',
        deleted: false,
      })) {
        if ((await work.load(overlays, id))?.layers.some((layer) => layer.widget === widget))
          holders.push(id);
      }
      return holders;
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
    undoing.register(widgetUndo(store, database));
    undoing.register(overlayUndo(urls));
  }
}
