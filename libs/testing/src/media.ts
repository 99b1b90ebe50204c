import { crc32, deflateSync } from 'node:zlib';

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  const whole = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
  whole.writeUInt32BE(data.length);
  whole.writeUInt32BE(crc32(body), body.length + 4);
  return whole;
}

/** A PNG of a disc, 200 pixels across. */
export function discPng(): Buffer {
  const line = (y: number): number[] =>
    Array.from({ length: 200 }, (_, x) => [
      130 + (x >> 1),
      90,
      230 - (y >> 1),
      Math.hypot(x - 100, y - 100) < 98 ? 255 : 0,
    ]).flat();
  const pixels = Buffer.from(Array.from({ length: 200 }, (_, y) => [0, ...line(y)]).flat());
  const header = Buffer.from([0, 0, 0, 200, 0, 0, 0, 200, 8, 6, 0, 0, 0]);
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(pixels)),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** A WAV of silence, in 8-bit samples at 8 kHz. */
export function silentWav(seconds: number): Buffer {
  const header = Buffer.from(
    '524946460000000057415645666d74201000000001000100401f0000401f0000010008006461746100000000',
    'hex',
  );
  header.writeUInt32LE(36 + 8000 * seconds, 4);
  header.writeUInt32LE(8000 * seconds, 40);
  return Buffer.concat([header, Buffer.alloc(8000 * seconds, 128)]);
}
