import { expect, it } from '@jest/globals';
import { Shelf } from './shelf';

const stock = (id, uris, templates) => ({
  id,
  namespace: id,
  listings: {
    prompts: [],
    resources: uris.map((uri) => ({ uri, name: '' })),
    resourceTemplates: templates.map((uriTemplate) => ({ uriTemplate, name: '' })),
  },
});
const shelf = new Shelf([
  stock('a', ['doc://same'], ['db://{id}/a']),
  stock('b', ['doc://same', 'doc://own'], ['db://{id}/b', 'db://x/{id}', 'other://{id}']),
]);

it('a template that could match an older source’s URIs is set apart, and each leads to its own source', () => {
  const uris = shelf.listings.resourceTemplates.map(({ uriTemplate }) => uriTemplate.replace('{id}', '1'));
  expect(uris.map((uri) => [uri, shelf.resource(uri).id])).toEqual([
    ['db://1/a', 'a'],
    ['stagedoor:b/db://1/b', 'b'],
    ['stagedoor:b/db://x/1', 'b'],
    ['other://1', 'b'],
  ]);
});

it.each(['doc://same', 'doc://own', 'db://1/b', 'unlisted://thing', 'stagedoor:a/doc://same'])(
  'a link to %s leads back to the source that gave it',
  (uri) => {
    expect(shelf.resource(shelf.uriFrom('b', uri))).toMatchObject({ id: 'b', name: uri });
  },
);

it('a link to the web stays as it is', () => {
  expect(shelf.uriFrom('b', 'https://example.com/')).toBe('https://example.com/');
});
