import { EventEmitter } from 'node:events';
import type { Socket } from 'node:net';
import { readLines } from '../sockets';

/** Gives irc-framework a socket that is open already. Its own transport would pass no guard, and bounds no line. */
export class OpenTransport extends EventEmitter {
  private readonly socket: Socket;

  constructor(options: { socket: Socket }) {
    super();
    this.socket = options.socket;
  }

  connect(): void {
    this.socket.on('close', () => this.emit('close', false));
    readLines(this.socket, (line) => this.emit('line', line));
    this.emit('open');
  }

  isConnected(): boolean {
    return !this.socket.destroyed;
  }

  writeLine(line: string, done?: () => void): void {
    this.socket.write(`${line.replace(/[\0\r\n]/g, ' ')}\r\n`);
    done?.();
  }

  close(): void {
    this.socket.destroy();
  }

  setEncoding(): boolean {
    return true;
  }
}
