import { use, type ReactNode } from 'react';
import { Venue, type WidgetProps } from './picture';

export function GoalBar({
  settings: { label, target },
  data: { progress = 0 },
}: WidgetProps<'goal'>): ReactNode {
  const share = Math.min(1, Math.max(0, progress / target));
  return (
    <div className="widget-panel">
      <div className="widget-split">
        <bdi>{label}</bdi>
        <span className="widget-headline">
          {progress.toLocaleString('en')} / {target.toLocaleString('en')}
        </span>
      </div>
      <div className="widget-track">
        <div style={{ width: `${share * 100}%` }} />
      </div>
    </div>
  );
}

export function Text({ data: { text = '' } }: WidgetProps<'text'>): ReactNode {
  return (
    text.trim() && (
      <div className="widget-panel widget-words" dir="auto">
        {text}
      </div>
    )
  );
}

export function Image({ settings: { image, fit } }: WidgetProps<'image'>): ReactNode {
  const venue = use(Venue);
  return <venue.Image id={image} className={`widget-${fit}`} />;
}

export function NowPlaying({ data: { track } }: WidgetProps<'now_playing'>): ReactNode {
  return (
    track && (
      <div className="widget-panel">
        <bdi className="widget-headline widget-one-line">♪ {track.title}</bdi>
        {track.artist && <bdi className="widget-small widget-one-line">{track.artist}</bdi>}
      </div>
    )
  );
}
