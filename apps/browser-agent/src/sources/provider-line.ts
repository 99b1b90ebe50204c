import { namespaced, namespaceOf, PORT_NAME, PortTransport, probe } from '@stagedoor/mcp-link';
import type { Line } from './mcp-source';
import { Obstacle } from './source';

/** Another extension: a probe, and then a Port. */
export function providerLine(id: string): Line {
  return {
    async dial() {
      const { state, detail, service } = await probe(id);
      if (state !== 'ready') throw new Obstacle({ state, detail, name: service?.name });
      const namespace = namespaceOf(service?.namespace ?? '', `ext_${id.slice(0, 8)}`);
      return {
        transport: new PortTransport(chrome.runtime.connect(id, { name: PORT_NAME })),
        name: service?.name ?? id,
        nameOf: (tool) => namespaced(namespace, tool),
      };
    },
  };
}
