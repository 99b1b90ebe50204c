import { constants, createContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';
import { ModuleMocker } from 'jest-mock';

/** Node's own APIs hand these out, so the tests must have the same classes. */
const SHARED = ['ArrayBuffer', 'Uint8Array'];

/**
 * Jest's environment, on an ordinary global object. In its own, each use of a global such as `Object` goes through an
 * interceptor and a proxy, which is some fifty times slower, and a whole server runs in there.
 */
export default class PlainEnvironment extends TestEnvironment {
  /** @param {ConstructorParameters<typeof TestEnvironment>} parameters */
  constructor(...parameters) {
    super(...parameters);
    const global = /** @type {typeof this.global} */ (createContext(constants.DONT_CONTEXTIFY));
    for (const key of Reflect.ownKeys(this.global)) {
      if (!(key in global) || SHARED.includes(String(key)))
        Reflect.set(global, key, Reflect.get(this.global, key));
    }
    global.global = global;
    this.context = this.global = global;
    this.moduleMocker = new ModuleMocker(global);
  }
}
