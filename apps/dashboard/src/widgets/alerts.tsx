import { use, useEffect, useState, type ReactNode } from 'react';
import { Venue, type WidgetProps } from './picture';

type Alert = NonNullable<WidgetProps<'alerts'>['data']['alerts']>[number];

/** Shows each new alert in its turn. Those from before the page was opened are not shown. */
export function Alerts({ settings, data: { alerts = [] } }: WidgetProps<'alerts'>): ReactNode {
  const { Image, soundUrl } = use(Venue);
  const [seen, setSeen] = useState(alerts);
  const [queue, setQueue] = useState<Alert[]>([]);
  const fresh = alerts.filter(({ id }) => !seen.some((old) => old.id === id));
  if (fresh.length > 0) {
    setSeen(alerts);
    setQueue([...queue, ...fresh]);
  }

  const [alert] = queue;
  const seconds = alert?.seconds ?? settings.seconds;
  useEffect(() => {
    const timer =
      alert &&
      setTimeout(() => {
        setQueue((waiting) => waiting.slice(1));
      }, seconds * 1000);
    return () => {
      clearTimeout(timer);
    };
  }, [alert, seconds]);
  if (!alert) return null;

  const [image, sound] = [alert.image ?? settings.image, alert.sound ?? settings.sound];
  return (
    <div key={alert.id} className="widget-panel widget-alert" role="alert">
      {image && <Image id={image} />}
      <bdi className="widget-headline">{alert.title}</bdi>
      {alert.text && <bdi className="widget-small">{alert.text}</bdi>}
      {sound && soundUrl && (
        <audio
          src={soundUrl(sound)}
          autoPlay
          ref={(audio) => {
            if (audio) audio.volume = settings.volume / 100;
          }}
        />
      )}
    </div>
  );
}
