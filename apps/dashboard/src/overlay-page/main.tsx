import '@fontsource-variable/inter/index.css';
import './page.css';
import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { HEIGHT, Venue, WIDTH, type Picture } from '../widgets/picture';
import { Widget } from '../widgets/widget';

// The page of a browser source. It is bundled apart from the dashboard, which OBS's older browsers could not run.

const [BEAT, PATIENCE] = [500, 10_000];
const base = location.pathname.replace(/\/$/, '');
const soundUrl = (id: string): string => `${base}/media/${id}`;

function Image({ id, className }: { id: string; className?: string }): ReactNode {
  return <img src={`${base}/media/${id}`} className={className} alt="" />;
}

function Stage({ picture: { alone, layers } }: { picture: Picture }): ReactNode {
  const transform = `scale(${Math.min(innerWidth / WIDTH, innerHeight / HEIGHT)})`;
  return (
    <main style={alone ? { inset: 0 } : { width: WIDTH, height: HEIGHT, transform }}>
      {layers.map((layer) => (
        <div
          key={layer.widget}
          style={
            alone ? { inset: 0 } : { left: layer.x, top: layer.y, width: layer.width, height: layer.height }
          }
        >
          <Widget layer={layer} />
        </div>
      ))}
    </main>
  );
}

/** While the server is away the last picture stays, and the next beat tries again. */
async function follow(container: Element): Promise<void> {
  const root = createRoot(container);
  for (;;) {
    const picture = await ask().catch(() => undefined);
    if (picture === 'gone') break;
    if (picture) {
      root.render(
        <Venue value={{ Image, soundUrl, skew: Date.parse(picture.at) - Date.now() }}>
          <Stage picture={picture} />
        </Venue>,
      );
    }
    await new Promise((resolve) => setTimeout(resolve, BEAT));
  }
  root.unmount();
}

async function ask(): Promise<Picture | 'gone' | undefined> {
  const response = await fetch(`${base}/picture`, { signal: AbortSignal.timeout(PATIENCE) });
  // Not a 404, which a proxy may also say while Stagedoor restarts.
  if (response.status === 410) return 'gone';
  return response.ok ? ((await response.json()) as Picture) : undefined;
}

void follow(document.body.appendChild(document.createElement('div')));
