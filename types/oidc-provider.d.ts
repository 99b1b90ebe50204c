/** Where oidc-provider keeps the request that it is answering. Its version is pinned, as this is no part of its API. */
declare module 'oidc-provider/lib/helpers/als.js' {
  const requestContext: import('node:async_hooks').AsyncLocalStorage<unknown>;
  export default requestContext;
}
