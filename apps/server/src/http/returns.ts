import { pages } from '@stagedoor/kernel';
import { Router } from 'express';

/**
 * Each server at which a person signs in sends the browser back to an address of its own, so that one cannot pass
 * its answer off as another's (RFC 9700 §4.4). This hands them on to the one page for their kind.
 */
export function returns(): Router {
  const routes = Router();
  for (const page of [pages.platformReturn, pages.sourceReturn]) {
    routes.get(`${page}/:provider`, ({ params, originalUrl }, response) => {
      const { search } = new URL(originalUrl, 'http://localhost');
      response.redirect(
        303,
        `${page}?${new URLSearchParams({ provider: params.provider, query: search }).toString()}`,
      );
    });
  }
  return routes;
}
