import { Button } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useList } from '../api/hooks';
import type { Seat } from '../channels/channel';
import { Confirmed } from '../display/actions';
import { counted } from '../display/counted';
import { DialogButton } from '../display/dialog-button';
import { Field } from '../display/fields';
import { Listed } from '../display/loaded';
import { OperationForm } from '../display/operation-form';
import { inWords } from '../settings-form/schema';
import { Uploads } from './uploads';
import { GivenTo, UrlButton } from './url-dialog';
import { WidgetForm } from './widget-form';
import { WidgetValue } from './widget-value';

export function Overlays({ channel: { id, rights, features } }: { channel: Seat }): ReactNode {
  const editsWidgets = rights.includes('widgets:edit');
  return (
    <>
      {rights.includes('overlays:read') && features.includes('feature:overlays') && (
        <OverlayList channel={id} editable={rights.includes('overlays:edit')} />
      )}
      {rights.includes('widgets:read') && features.includes('feature:widgets') && (
        <>
          <WidgetList channel={id} editable={editsWidgets} />
          <Uploads channel={id} editable={editsWidgets} />
        </>
      )}
    </>
  );
}

interface Props {
  readonly channel: string;
  readonly editable: boolean;
}

function Detail({ lead, givenTo }: { lead: string; givenTo: string[] }): ReactNode {
  return (
    <>
      {lead}
      {givenTo.length > 0 && ' · '}
      <GivenTo names={givenTo} />
    </>
  );
}

function OverlayList({ channel, editable }: Props): ReactNode {
  const router = useRouter();
  const add = editable && (
    <DialogButton label="New overlay">
      {() => (
        <OperationForm
          operation="overlay_create"
          input={(field) => ({ channel, title: field('title') })}
          submit="Create"
          onDone={({ id }) => {
            router.push(pages.overlay(channel, id));
          }}
        >
          <Field name="title" label="Title" data-autofocus />
        </OperationForm>
      )}
    </DialogButton>
  );
  const empty = (
    <Empty title="No overlays yet">
      An overlay is a transparent page of widgets that OBS lays over your stream. Create one, or ask an
      assistant to.
    </Empty>
  );
  return (
    <Section title="Overlays" action={add}>
      <Listed list={useList('overlay_list', { channel }, { live: true })} empty={empty}>
        {(overlays) => (
          <Rows label="Overlays">
            {overlays.map((overlay) => {
              const { id, title, layers, givenTo } = overlay;
              return (
                <Row
                  key={id}
                  title={title}
                  detail={<Detail lead={counted(layers.length, 'widget')} givenTo={givenTo} />}
                >
                  <Button component={Link} href={pages.overlay(channel, id)} variant="default" size="xs">
                    {editable ? 'Edit' : 'View'}
                  </Button>
                  {editable && (
                    <>
                      <UrlButton channel={channel} kind="overlay" display={overlay} />
                      <Confirmed
                        operation="overlay_delete"
                        input={{ channel, overlay: id }}
                        label="Delete"
                        done={`“${title}” was deleted.`}
                      >
                        “{title}” will leave the stream, and its URL will stop working. Its widgets stay.
                      </Confirmed>
                    </>
                  )}
                </Row>
              );
            })}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}

function WidgetList({ channel, editable }: Props): ReactNode {
  const add = editable && (
    <DialogButton label="New widget">
      {(close) => <WidgetForm channel={channel} onDone={close} />}
    </DialogButton>
  );
  const empty = (
    <Empty title="No widgets yet">
      Add alerts, a chat box or a goal bar. A widget can be on overlays, and can stand alone under its own
      URL.
    </Empty>
  );
  return (
    <Section title="Widgets" action={add}>
      <Listed list={useList('widget_list', { channel }, { live: true })} empty={empty}>
        {(widgets) => (
          <Rows label="Widgets">
            {widgets.map((widget) => (
              <Row
                key={widget.id}
                title={widget.title}
                detail={<Detail lead={inWords(widget.type)} givenTo={widget.givenTo} />}
              >
                {editable && (
                  <>
                    <WidgetValue channel={channel} widget={widget} />
                    <DialogButton label="Edit" title={widget.title}>
                      {(close) => <WidgetForm channel={channel} saved={widget} onDone={close} />}
                    </DialogButton>
                    <UrlButton channel={channel} kind="widget" display={widget} />
                    <Confirmed
                      operation="widget_delete"
                      input={{ channel, widget: widget.id }}
                      label="Delete"
                      done={`“${widget.title}” was deleted.`}
                    >
                      “{widget.title}” will leave every overlay, and its own URL will stop working.
                    </Confirmed>
                  </>
                )}
              </Row>
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}
