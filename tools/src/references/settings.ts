import { documentation, Environment } from '@stagedoor/server';
import { code, page, table } from './markdown';

export function settingsReference(): string {
  return page(
    'Settings',
    'Settings are environment variables. A bad value stops the start with a message that names it, and an empty one counts as not set.',
    table(
      ['Variable', 'Default', 'Meaning'],
      Object.entries(Environment.shape).map(([name, schema]) => {
        const entry = documentation.get(schema);
        if (!entry) throw new Error(`${name} has no documentation.`);
        return [code(name), entry.otherwise, entry.meaning];
      }),
    ),
  );
}
