import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { pages } from '@stagedoor/kernel';
import express, { Router, type RequestHandler } from 'express';
import { contentPolicy } from './security';

const NOT_FOUND = '404.html';

/** Serves the dashboard's static export. */
export function dashboard(folder: string): Router {
  const routes = Router().get('/', (_request, response) => {
    response.redirect(pages.home);
  });
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  for (const file of files.filter((name) => name.endsWith('.html') && name !== NOT_FOUND)) {
    routes.get(`/${file.replaceAll(sep, '/').replace(/\.html$/, '')}`, page(join(folder, file), 200));
  }
  const notFound = page(join(folder, NOT_FOUND), 404);
  return routes
    .use('/_next/static', express.static(join(folder, '_next/static'), { immutable: true, maxAge: '1y' }))
    .use(express.static(folder, { index: false, redirect: false }))
    .use((request, response, next) => {
      const forPeople = request.method === 'GET' && request.headers.accept?.includes('text/html');
      if (forPeople && !request.path.startsWith('/api/')) void notFound(request, response, next);
      else next();
    });
}

function page(file: string, status: number): RequestHandler {
  const html = readFileSync(file, 'utf8');
  const scripts = [...html.matchAll(/<script\b[^>]*>([^]*?)<\/script>/g)].flatMap(([, code]) =>
    code ? [code] : [],
  );
  const policy = contentPolicy(scripts.map((code) => createHash('sha256').update(code).digest('base64')));
  return (_request, response) => {
    response
      .status(status)
      .set({ 'Content-Security-Policy': policy, 'Cache-Control': 'no-cache' })
      .send(html);
  };
}
