import { useWholeList } from '../api/hooks';
import type { Choices } from './schema';

/** The channel's uploads, for the settings `image` and `sound`. */
export function useMediaChoices(channel: string): Record<'image' | 'sound', Choices> {
  const { data = [] } = useWholeList('media_list', { channel });
  const ofKind = (wanted: string): Choices =>
    data.filter(({ kind }) => kind === wanted).map(({ id, name }) => ({ value: id, label: name }));
  return { image: ofKind('image'), sound: ofKind('sound') };
}
