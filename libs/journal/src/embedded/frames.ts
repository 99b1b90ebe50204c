/** One message of the PostgreSQL wire protocol: a type byte, a length that counts itself, and a body. */
export interface Frame {
  readonly type: string;
  readonly body: Buffer;
  readonly bytes: Buffer;
}

const HEADER = 5;

function encodeFrame(type: string, body: string): Buffer {
  const bytes = Buffer.from(`${type}....${body}`);
  bytes.writeUInt32BE(bytes.length - 1, 1);
  return bytes;
}

/** Splits off the whole frames at the start of the bytes. */
export function decodeFrames(bytes: Buffer): { frames: Frame[]; rest: Buffer } {
  const frames: Frame[] = [];
  let rest = bytes;
  while (rest.length >= HEADER && rest.length > rest.readUInt32BE(1)) {
    const end = rest.readUInt32BE(1) + 1;
    frames.push({
      type: rest.toString('latin1', 0, 1),
      body: rest.subarray(HEADER, end),
      bytes: rest.subarray(0, end),
    });
    rest = rest.subarray(end);
  }
  return { frames, rest };
}

export const READY = encodeFrame('Z', 'I');

export const AUTHENTICATED = encodeFrame('R', '\0\0\0\0');

export function queryFrame(sql: string): Buffer {
  return encodeFrame('Q', `${sql}\0`);
}

/** The message of an error after which PostgreSQL would have ended its process. */
export function panicIn({ type, body }: Frame): string | undefined {
  const fields = type === 'E' ? body.toString().split('\0') : [];
  if (!fields.includes('VPANIC') && !fields.includes('VFATAL')) return undefined;
  return fields.find((field) => field.startsWith('M'))?.slice(1);
}

export function errorFrame(sqlState: string, message: string): Buffer {
  return encodeFrame('E', `SERROR\0C${sqlState}\0M${message}\0\0`);
}
