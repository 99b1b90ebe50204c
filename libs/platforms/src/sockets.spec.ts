import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { expect, it } from '@jest/globals';
import { readLines } from './sockets';

it('only a line feed ends a line, so that no viewer’s text can pass for the server’s next one', async () => {
  const [socket, lines] = [new PassThrough(), []];
  readLines(socket, (line) => lines.push(line));
  const bytes = Buffer.from('é\u2028a\u2029b\u0085c\r\nnext\n');
  socket.write(bytes.subarray(0, 1));
  await once(socket.end(bytes.subarray(1)), 'close');
  expect(lines).toEqual(['é\u2028a\u2029b\u0085c', 'next']);
});

it('a line without end ends the connection', async () => {
  const socket = new PassThrough();
  readLines(socket, () => undefined);
  socket.write('x'.repeat(300_000));
  await once(socket, 'close');
  expect(socket.destroyed).toBe(true);
});
