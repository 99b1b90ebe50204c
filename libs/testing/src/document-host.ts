import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:https';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { certificateFor } from './certificate';

/** An HTTPS site on loopback at which apps publish their metadata and keys. */
export class DocumentHost {
  /** What each path answers with: a JSON document, or a bare status. */
  readonly paths = new Map<string, object | number>();
  readonly fetched: string[] = [];
  private readonly folder = mkdtempSync(join(tmpdir(), 'stagedoor-ca-'));
  /** For NODE_EXTRA_CA_CERTS. */
  readonly certificate = join(this.folder, 'certificate.pem');
  private readonly server: Server;

  private constructor(key: string, cert: string) {
    writeFileSync(this.certificate, cert);
    this.server = createServer({ key, cert }, ({ url = '' }, response) => {
      this.fetched.push(url);
      const answer = this.paths.get(url) ?? 404;
      if (typeof answer === 'number') response.writeHead(answer).end();
      else response.setHeader('Content-Type', 'application/json').end(JSON.stringify(answer));
    });
  }

  static async start(): Promise<DocumentHost> {
    const { key, cert } = await certificateFor('localhost');
    const host = new DocumentHost(key, cert);
    await once(host.server.listen(0, '127.0.0.1'), 'listening');
    return host;
  }

  url(path: string): string {
    return `https://127.0.0.1:${(this.server.address() as AddressInfo).port}${path}`;
  }

  /** Publishes a client ID metadata document, and returns the client's id. */
  publish(path: string, metadata: object): string {
    this.paths.set(path, { client_id: this.url(path), ...metadata });
    return this.url(path);
  }

  close(): void {
    this.server.close().closeAllConnections();
    rmSync(this.folder, { recursive: true });
  }
}
