export function toggled<Item>(items: readonly Item[], some: readonly Item[], on: boolean): Item[] {
  return [...items.filter((item) => !some.includes(item)), ...(on ? some : [])];
}
