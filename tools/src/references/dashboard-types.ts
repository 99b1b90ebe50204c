import { jsonSchemaOf } from '@stagedoor/gate';
import { catalogue } from '@stagedoor/server';
import { compile, type JSONSchema } from 'json-schema-to-typescript';

function objectOf(entries: [string, object][]): JSONSchema {
  return {
    type: 'object',
    properties: Object.fromEntries(entries),
    required: entries.map(([name]) => name),
    additionalProperties: false,
  };
}

export async function dashboardTypes(): Promise<string> {
  const operations = objectOf(
    catalogue.openTo('person', 'visitor').map(({ name, input, output }) => [
      name,
      objectOf([
        ['input', jsonSchemaOf(input, 'input')],
        ['output', jsonSchemaOf(output, 'output')],
      ]),
    ]),
  );
  const types = await compile(operations, 'Operations', {
    bannerComment: '// Written by `npm run generate` from the operations’ declarations.',
    format: false,
    ignoreMinAndMaxItems: true,
  });
  // Prettier puts an object on one line only if it starts on one.
  return types
    .replace(/\/\*\*[^]*?\*\//g, '')
    .replace(/\n\s*\n(?!export)/g, '\n')
    .replace(/\{\s+/g, '{ ')
    .replace(/\{ \[k: string\]: ([^{};]+?)\s*\}/g, 'Record<string, $1>')
    .replaceAll('{ }', 'Record<string, never>');
}
