import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { requireInput, type WidgetSupply } from '@stagedoor/gate';
import { newId, type Work } from '@stagedoor/journal';
import { Refusal, type Need } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { requireMedia } from '../media/media';
import { requireRoom } from '../overlay/display.view';
import { Urls } from '../url/urls';
import { typeOf, WidgetSettings } from './types/widget-types';
import {
  MOST_WIDGETS,
  needsToSee,
  settingsOf,
  WidgetChanged,
  WidgetCreated,
  WidgetDeleted,
  widgets,
  type Widget,
} from './widget';
import { ValueRow } from './widget.tables';

function parse(settings: unknown): WidgetSettings {
  return requireInput(z.object({ settings: WidgetSettings }), { settings }).settings;
}

@Injectable()
export class WidgetStore implements WidgetSupply {
  constructor(
    private readonly database: DataSource,
    private readonly urls: Urls,
  ) {}

  async add(work: Work, channel: string, title: string, settings: WidgetSettings): Promise<string> {
    await requireRoom(this.database.manager, 'widget', channel, MOST_WIDGETS);
    await requireMedia(this.database.manager, channel, settings);
    const id = newId();
    await work.change(widgets, id, () => [
      WidgetCreated({ type: settings.type, title, settings: JSON.stringify(settings) }),
    ]);
    return id;
  }

  /** Settings that are left out stay, and one that is null goes back to its default. */
  async change(
    work: Work,
    id: string,
    widget: Widget,
    { title, settings: changes }: { title?: string; settings?: object },
  ): Promise<void> {
    const before = settingsOf(widget);
    const merged: Record<string, unknown> = { ...before, ...changes };
    if (merged.type !== before.type)
      throw new Refusal('invalid_input', 'settings.type: cannot change. Create another widget.');
    const after = parse(Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null)));
    await requireMedia(this.database.manager, widget.channel, after);

    const settings = JSON.stringify(after);
    const changed = {
      ...(title !== undefined && title !== widget.title && { title }),
      ...(settings !== widget.settings && { settings }),
    };
    if (Object.keys(changed).length > 0) await work.change(widgets, id, () => [WidgetChanged(changed)]);
    const { value } = typeOf(widget);
    if (value && changes && value.setting in changes) work.write((db) => db.delete(ValueRow, { widget: id }));
  }

  async remove(work: Work, id: string): Promise<void> {
    await work.change(widgets, id, (widget) => (widget?.deleted === false ? [WidgetDeleted({})] : []));
    await this.urls.revoke(work, id);
    // What an app deletes, its person can have back whole.
    if (work.origin.actor.kind !== 'app') work.write((db) => db.delete(ValueRow, { widget: id }));
  }

  needsOf(settings: unknown): Need[] {
    return needsToSee(parse(settings));
  }

  async put(
    work: Work,
    channel: string,
    id: string | undefined,
    title: string,
    settings: unknown,
  ): Promise<string> {
    const widget = id === undefined ? undefined : await work.load(widgets, id);
    const wanted = parse(settings);
    if (id === undefined || widget?.type !== wanted.type || widget.deleted) {
      if (id !== undefined) await this.remove(work, id);
      return this.add(work, channel, title, wanted);
    }
    const present: Record<string, unknown> = settingsOf(widget);
    const changes = Object.entries(settings as object).filter(
      ([name, value]) => !isDeepStrictEqual(value, present[name]),
    );
    await this.change(work, id, widget, { settings: Object.fromEntries(changes) });
    return id;
  }

  async isIn(work: Work, channel: string, id: string): Promise<boolean> {
    const widget = await work.load(widgets, id);
    return widget?.channel === channel && !widget.deleted;
  }
}
