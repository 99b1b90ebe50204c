import { All, Controller, Get, Param, Req, Res } from '@nestjs/common';
import { notFound, Refusal } from '@stagedoor/kernel';
import type { Request, Response } from 'express';
import { BrowserCallers } from '../calls/caller';
import { Gate } from '../calls/gate';
import { LARGE_BODY, readJson, SMALL_BODY } from '../http/body';
import { Crowd } from '../limits/crowd';
import { Catalogue, type AnyOperation } from '../operations/catalogue';
import { networkOf } from '../outbound/addresses';
import { Settings } from '../settings';
import { openApiOf } from './openapi';
import { browserOf } from './session-cookie';

/** The defence against cross-site requests: a browser always sends Origin with a POST, and no page can forge it. */
export function requireOwnOrigin({ headers }: Request, { publicUrl }: Settings): void {
  if (headers.origin !== publicUrl)
    throw new Refusal('origin_not_allowed', `The request must carry the header Origin: ${publicUrl}.`);
}

@Controller('api')
export class ApiController {
  private readonly operations: Map<string, AnyOperation>;
  private readonly document: object;

  constructor(
    private readonly gate: Gate,
    private readonly callers: BrowserCallers,
    private readonly crowd: Crowd,
    private readonly settings: Settings,
    catalogue: Catalogue,
  ) {
    this.operations = new Map(catalogue.openTo('person', 'visitor').map((one) => [one.name, one]));
    this.document = openApiOf([...this.operations.values()], settings);
  }

  @Get('openapi.json')
  describe(): object {
    return this.document;
  }

  @All(':name')
  async call(@Param('name') name: string, @Req() request: Request, @Res() response: Response): Promise<void> {
    const { publicUrl } = this.settings;
    response.set('Cache-Control', 'no-store');

    const operation = this.operations.get(name);
    if (!operation) throw notFound('operation; /api/openapi.json lists them');
    if (request.method !== 'POST') {
      response.set('Allow', 'POST');
      throw new Refusal('method_not_allowed', 'Operations are called with POST.');
    }
    requireOwnOrigin(request, this.settings);
    const browser = browserOf(request, response, publicUrl);
    const caller = await this.callers.find(browser);
    if (!operation.callers.includes(caller.kind)) throw new Refusal('sign_in_required', 'Sign in first.');

    // A visitor takes a place only once their body is in, or they could hold places by sending slowly.
    const session = caller.kind === 'person' ? browser.session : undefined;
    if (session !== undefined) this.crowd.admitBody(session, request, response);
    const input = await readJson(request, response, session === undefined ? SMALL_BODY : LARGE_BODY);
    this.crowd.enter(session ?? networkOf(browser.address), response);
    response.status(200).json(await this.gate.call(operation, input === undefined ? {} : input, caller));
  }
}
