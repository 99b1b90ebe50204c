export function page(title: string, ...blocks: string[]): string {
  return ['<!-- Written by `npm run generate`. -->', `# ${title}`, ...blocks].join('\n\n');
}

export function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');
}

export function code(...names: readonly string[]): string {
  return names.map((name) => `\`${name}\``).join(', ');
}
