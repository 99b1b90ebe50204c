import { use, useEffect, useState, type ReactNode } from 'react';
import { Venue, type WidgetProps } from './picture';

function clock(seconds: number): string {
  const [days, hours] = [Math.floor(seconds / 86_400), Math.floor(seconds / 3600) % 24];
  const rest = [Math.floor(seconds / 60) % 60, seconds % 60]
    .map((part) => String(part).padStart(2, '0'))
    .join(':');
  return `${days > 0 ? `${days}d ` : ''}${days + hours > 0 ? `${hours}:` : ''}${rest}`;
}

export function Countdown({
  settings: { label, doneText },
  data: { endsAt = '' },
}: WidgetProps<'countdown'>): ReactNode {
  const { skew } = use(Venue);
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => {
      setNow(Date.now());
    }, 200);
    return () => {
      clearInterval(timer);
    };
  }, []);
  const left = Math.max(0, Math.ceil((Date.parse(endsAt) - now - skew) / 1000));
  return (
    <div className="widget-panel">
      {left === 0 && doneText ? (
        <div className="widget-headline">{doneText}</div>
      ) : (
        <>
          <div className="widget-small">{label}</div>
          <div className="widget-headline widget-clock" role="timer">
            {clock(left)}
          </div>
        </>
      )}
    </div>
  );
}
