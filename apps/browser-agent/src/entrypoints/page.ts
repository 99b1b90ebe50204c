import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { perform } from '../in-page/actions';

// It is put in before each call. The first copy stays, as it knows the refs.
export default defineUnlistedScript(() => {
  if (!Object.hasOwn(globalThis, 'perform')) Reflect.set(globalThis, 'perform', perform);
});
