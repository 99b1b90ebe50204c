import { useQuery } from '@tanstack/react-query';
import { useMemo, type ReactNode } from 'react';
import { call } from '../api/client';
import { Venue } from '../widgets/picture';

/** An upload never changes, so it is fetched once. */
export function useFile(channel: string, media: string): string | undefined {
  return useQuery({
    queryKey: ['media_get', media],
    queryFn: () => call('media_get', { channel, media }),
    staleTime: 'static',
  }).data?.dataUrl;
}

function venueFor(channel: string): Venue {
  function Image({ id, className }: { id: string; className?: string }): ReactNode {
    const file = useFile(channel, id);
    return file && <img src={file} className={className} alt="" draggable={false} />;
  }
  return { Image, skew: 0 };
}

/** Lets widgets be drawn in the dashboard, by the session and without the overlay's URL. */
export function PreviewVenue({ channel, children }: { channel: string; children: ReactNode }): ReactNode {
  return <Venue value={useMemo(() => venueFor(channel), [channel])}>{children}</Venue>;
}
