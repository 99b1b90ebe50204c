import { generate } from 'selfsigned';

/** Self-signed, for 127.0.0.1 and the given name. */
export async function certificateFor(name: string): Promise<{ key: string; cert: string }> {
  const pem = await generate([{ name: 'commonName', value: name }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [
      {
        name: 'subjectAltName',
        altNames: [
          { type: 2, value: name },
          { type: 7, ip: '127.0.0.1' },
        ],
      },
    ],
  });
  return { key: pem.private, cert: pem.cert };
}
