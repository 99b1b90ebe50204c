import type { ReactNode } from 'react';
import { Alerts } from './alerts';
import { Countdown } from './countdown';
import { ChatBox, EventList } from './feeds';
import { GoalBar, Image, NowPlaying, Text } from './panels';
import type { Layer, WidgetProps, WidgetType } from './picture';
import './widgets.css';

const VIEWS: { [Type in WidgetType]: (props: WidgetProps<Type>) => ReactNode } = {
  alerts: Alerts,
  chat: ChatBox,
  events: EventList,
  goal: GoalBar,
  countdown: Countdown,
  text: Text,
  image: Image,
  now_playing: NowPlaying,
};

/** Fills the box that it is put in. */
export function Widget({ layer: { settings, data } }: { layer: Layer }): ReactNode {
  const View = VIEWS[settings.type] as (props: Pick<Layer, 'settings' | 'data'>) => ReactNode;
  const look = 'color' in settings && {
    fontSize: settings.fontSize,
    color: settings.color,
    textAlign: settings.align,
    '--accent': settings.accent,
    '--panel': settings.background,
  };
  return (
    <div className={`widget widget-${settings.type}`} style={{ ...look }}>
      <View settings={settings} data={data} />
    </div>
  );
}
