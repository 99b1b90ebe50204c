import { Injectable } from '@nestjs/common';
import { hasFeature } from '@stagedoor/accounts';
import { Journal, type Work } from '@stagedoor/journal';
import { Router, type Request, type Response } from 'express';
import { DataSource } from 'typeorm';
import { findFile, mediaIn } from '../media/media';
import { contentOf, DISPLAY_KINDS, type Placed } from '../overlay/overlay';
import { OVERLAY_PATH, Urls, type UrlRow } from '../url/urls';
import { settingsOf, WIDGET } from '../widget/widget';
import { AlertRow } from '../widget/widget.tables';
import { Painter } from './painter';

const HEAD =
  '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="robots" content="noindex"><link rel="icon" href="data:,">';
const PAGE = `${HEAD}<title>Stagedoor overlay</title><link rel="stylesheet" href="/overlay-page/main.css"><body><script src="/overlay-page/main.js"></script>`;

/** With nothing in view, as it may be on stream. */
const GONE = `${HEAD}<title>This URL was rotated or revoked</title>`;

type Serve = (url: UrlRow, request: Request, response: Response) => Promise<unknown>;

/**
 * All that an overlay's URL opens: its page, its picture and the files in that. The page asks for the picture again and
 * again. A held connection would be no quicker across nodes, and OBS's browser sources share six to a host.
 */
@Injectable()
export class OverlayPages {
  readonly routes = Router();

  constructor(
    private readonly journal: Journal,
    private readonly database: DataSource,
    private readonly urls: Urls,
    painter: Painter,
  ) {
    this.serve('', (_url, _request, response) => Promise.resolve(response.send(PAGE)));
    this.serve('/picture', async (url, _, response) =>
      response.json(
        await journal.transact(async (work) => painter.paint(work, url.kind, await this.shownBy(work, url))),
      ),
    );
    this.serve('/media/:id', async (url, { params }, response) => {
      const id = String(params.id);
      const file =
        /^[\w-]+$/.test(id) &&
        (await this.shows(url, id)) &&
        (await findFile(database.manager, url.channel, id));
      return file
        ? response.set('Cache-Control', 'private, max-age=3600').type(file.type).send(file.bytes)
        : response.sendStatus(404);
    });
  }

  private serve(path: string, serve: Serve): void {
    this.routes.get(`${OVERLAY_PATH}/:secret${path}`, async (request, response) => {
      const url = await this.urls.find(String(request.params.secret));
      response.set({ 'Cache-Control': 'no-store', 'Referrer-Policy': 'no-referrer' });
      await (url
        ? serve(url, request, response)
        : Promise.resolve(response.status(path === '/picture' ? 410 : 404).send(GONE)));
    });
  }

  private async shownBy(work: Work, { kind, channel, id }: UrlRow): Promise<Placed[]> {
    for (const { reading } of [DISPLAY_KINDS[kind], WIDGET])
      if (!(await hasFeature(work, channel, reading.feature))) return [];
    return contentOf(work, kind, id);
  }

  private async shows(url: UrlRow, media: string): Promise<boolean> {
    const { channel } = url;
    const content = await this.journal.transact((work) => this.shownBy(work, url));
    if (content.some(({ widget }) => mediaIn(settingsOf(widget)).includes(media))) return true;
    return (
      content.some(({ widget }) => widget.type === 'alerts') &&
      this.database.manager.existsBy(AlertRow, [
        { channel, image: media },
        { channel, sound: media },
      ])
    );
  }
}
