import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { hasFeature } from '@stagedoor/accounts';
import type { Work } from '@stagedoor/journal';
import { featureFor, Time } from '@stagedoor/kernel';
import { DataSource, In } from 'typeorm';
import { z } from 'zod';
import type { DisplayKind } from '../overlay/display';
import { Layer, type Placed } from '../overlay/overlay';
import { WidgetData, type Sources } from '../widget/types/widget-type';
import { typeOf, WidgetSettings } from '../widget/types/widget-types';
import { settingsOf, type Widget } from '../widget/widget';
import { ValueRow } from '../widget/widget.tables';

export const Picture = z.object({
  at: Time.describe('By the server’s clock.'),
  alone: z.boolean().describe('Whether it is of one widget, which then fills the page.'),
  layers: z.array(z.object({ ...Layer.shape, settings: WidgetSettings, data: WidgetData })),
});
export type Picture = z.output<typeof Picture>;

/** Gathers all that a page draws, so that a page needs no memory of what came before. */
@Injectable()
export class Painter {
  constructor(
    private readonly database: DataSource,
    private readonly modules: ModuleRef,
  ) {}

  async paint(
    work: Work,
    kind: DisplayKind['name'],
    content: readonly Placed[],
    maySee: (widget: Widget) => boolean = () => true,
  ): Promise<Picture> {
    const { manager: db } = this.database;
    const use: Sources['use'] = (service) => this.modules.get(service, { strict: false });
    const values = await db.findBy(ValueRow, { widget: In(content.map(({ layer }) => layer.widget)) });
    const layers = [];
    for (const { layer, widget } of content) {
      const [type, settings, { channel }] = [typeOf(widget), settingsOf(widget), widget];
      const feature = type.right && featureFor(type.right);
      const shows = maySee(widget) && (!feature || (await hasFeature(work, channel, feature)));
      const value = values.find((one) => one.widget === layer.widget);
      const data = shows ? await type.show?.(settings, { db, use, channel, value, at: work.now }) : undefined;
      layers.push({ ...layer, settings, data: WidgetData.parse(data ?? {}) });
    }
    return { at: work.now.toISOString(), alone: kind === 'widget', layers };
  }
}
