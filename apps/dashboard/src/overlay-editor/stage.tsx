import './stage.css';
import { useElementSize } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Rnd } from 'react-rnd';
import type { Item } from '../api/client';
import { HEIGHT, WIDTH, type Picture } from '../widgets/picture';
import { Widget } from '../widgets/widget';

export type Placement = Item<'overlay_list'>['layers'][number];

const SMALLEST = 20;

const clamp = (value: number, least: number, most: number): number =>
  Math.min(Math.max(Math.round(value), least), most);

/** In whole pixels, and within the page. */
export function fitted(placement: Placement): Placement {
  const [width, height] = [
    clamp(placement.width, SMALLEST, WIDTH),
    clamp(placement.height, SMALLEST, HEIGHT),
  ];
  return {
    widget: placement.widget,
    width,
    height,
    x: clamp(placement.x, 0, WIDTH - width),
    y: clamp(placement.y, 0, HEIGHT - height),
  };
}

interface Props {
  readonly placements: readonly Placement[];
  readonly picture: Picture | undefined;
  readonly titleOf: (widget: string) => string;
  readonly selected: string | undefined;
  readonly editable: boolean;
  readonly onSelect: (widget: string) => void;
  readonly onPlace: (placement: Placement) => void;
}

/** The overlay as it is on stream, to scale. The boxes are dragged at their size on screen, and only their content is scaled. */
export function Stage({
  placements,
  picture,
  titleOf,
  selected,
  editable,
  onSelect,
  onPlace,
}: Props): ReactNode {
  const { ref, width } = useElementSize();
  const scale = width / WIDTH;
  return (
    <div ref={ref} className="stage" role="img" aria-label="Preview">
      {width > 0 &&
        placements.map((placement) => {
          const { widget, x, y } = placement;
          const layer = picture?.layers.find((one) => one.widget === widget);
          return (
            <Rnd
              key={widget}
              className={widget === selected ? 'stage-box stage-selected' : 'stage-box'}
              bounds="parent"
              position={{ x: x * scale, y: y * scale }}
              size={{ width: placement.width * scale, height: placement.height * scale }}
              disableDragging={!editable}
              enableResizing={editable && widget === selected}
              onMouseDown={() => {
                onSelect(widget);
              }}
              onDragStop={(_, to) => {
                if (Math.hypot(to.x - x * scale, to.y - y * scale) >= 1)
                  onPlace({ ...placement, x: to.x / scale, y: to.y / scale });
              }}
              onResizeStop={(_event, _side, _element, grown, to) => {
                onPlace({
                  widget,
                  x: to.x / scale,
                  y: to.y / scale,
                  width: placement.width + grown.width / scale,
                  height: placement.height + grown.height / scale,
                });
              }}
            >
              <div
                className="stage-content"
                style={{ width: `${100 / scale}%`, height: `${100 / scale}%`, scale }}
              >
                {layer && <Widget layer={layer} />}
              </div>
              <span className="stage-label">{titleOf(widget)}</span>
            </Rnd>
          );
        })}
    </div>
  );
}
