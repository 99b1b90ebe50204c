'use client';

import { Button, Card, Grid, Group, Menu, Stack, Text, Title } from '@mantine/core';
import { useMap } from '@mantine/hooks';
import { Empty } from '@stagedoor/kit/empty';
import { PageHeading, Section } from '@stagedoor/kit/headings';
import { useSearchParams } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import type { Item } from '../api/client';
import { useCommand, useRead, useWholeList } from '../api/hooks';
import { BackTo, ChannelPage } from '../channels/channel-page';
import { DialogButton } from '../display/dialog-button';
import { Failure } from '../display/failure';
import { Field } from '../display/fields';
import { Loaded } from '../display/loaded';
import { OperationForm } from '../display/operation-form';
import { PreviewVenue } from '../overlays/preview-venue';
import { UrlButton } from '../overlays/url-dialog';
import { WidgetForm, type Draft } from '../overlays/widget-form';
import { WidgetValue } from '../overlays/widget-value';
import { LayerList } from './layer-list';
import { PlacementFields } from './placement-fields';
import { fitted, Stage, type Placement } from './stage';

type Seat = Item<'channel_list'>;

export function OverlayPage(): ReactNode {
  const id = useSearchParams().get('id');
  return <ChannelPage parameter="channel">{(seat) => <Page key={id} seat={seat} id={id} />}</ChannelPage>;
}

function Page({ seat, id }: { seat: Seat; id: string | null }): ReactNode {
  return (
    <Loaded query={useWholeList('overlay_list', { channel: seat.id }, { live: true })}>
      {(overlays) => {
        const overlay = overlays.find((one) => one.id === id);
        return overlay ? (
          <Editor seat={seat} overlay={overlay} />
        ) : (
          <Empty title="There is no such overlay">
            <BackTo channel={seat} tab="overlays" />
          </Empty>
        );
      }}
    </Loaded>
  );
}

function Editor({ seat, overlay }: { seat: Seat; overlay: Item<'overlay_list'> }): ReactNode {
  const { id: channel, rights } = seat;
  const which = { channel, overlay: overlay.id };
  const editable = rights.includes('overlays:edit');
  const { data: widgets = [] } = useWholeList('widget_list', { channel }, { live: true });
  const { data: types } = useRead('widget_types', { channel });
  const { data: picture } = useRead('overlay_preview', which, { live: true });
  const [selected, onSelect] = useState<string>();
  const drafts = useMap<string, Draft>();

  const arrange = useCommand('overlay_arrange');
  const placements = arrange.isPending ? arrange.variables.layers : overlay.layers;
  const onArrange = (layers: Placement[]): void => {
    arrange.mutate({ ...which, layers, before: placements });
  };
  const onPlace = (moved: Placement): void => {
    onArrange(placements.map((one) => (one.widget === moved.widget ? fitted(moved) : one)));
  };
  const titleOf = (id: string): string => widgets.find((one) => one.id === id)?.title ?? 'Widget';
  const shared = { placements, titleOf, selected, editable, onSelect };

  const [placement, widget] = [
    placements.find((one) => one.widget === selected),
    widgets.find(({ id }) => id === selected),
  ];
  const elsewhere = widgets.filter(({ id }) => !placements.some((one) => one.widget === id));
  const put = ({ id, type }: Item<'widget_list'>): void => {
    const box = types?.items.find((one) => one.type === type)?.box;
    if (box) onArrange([...placements, { ...box, widget: id }]);
    onSelect(id);
  };

  return (
    <>
      <PageHeading above={<BackTo channel={seat} tab="overlays" />} title={overlay.title}>
        {editable &&
          'Drag a widget to move it, and its edges to resize it. Its place is on stream at once, and its settings when you save them.'}
      </PageHeading>
      {editable && (
        <Group gap="xs">
          <DialogButton label="Add a widget">
            {(close) => (
              <WidgetForm
                {...which}
                onDone={(id) => {
                  onSelect(id);
                  close();
                }}
              />
            )}
          </DialogButton>
          {elsewhere.length > 0 && (
            <Menu withInitialFocusPlaceholder={false}>
              <Menu.Target>
                <Button variant="default" size="xs">
                  Add an existing one
                </Button>
              </Menu.Target>
              <Menu.Dropdown mah={320} style={{ overflowY: 'auto' }}>
                {elsewhere.map((one) => (
                  <Menu.Item
                    key={one.id}
                    onClick={() => {
                      put(one);
                    }}
                  >
                    {one.title}
                  </Menu.Item>
                ))}
              </Menu.Dropdown>
            </Menu>
          )}
          <UrlButton channel={channel} kind="overlay" display={overlay} />
          <DialogButton label="Rename">
            {(close) => (
              <OperationForm
                operation="overlay_rename"
                input={(field) => ({ ...which, title: field('title') })}
                submit="Rename"
                onDone={close}
              >
                <Field name="title" label="Title" defaultValue={overlay.title} />
              </OperationForm>
            )}
          </DialogButton>
        </Group>
      )}
      <Failure error={arrange.error} />
      <Grid>
        <Grid.Col span={{ base: 12, md: 8 }}>
          <Stack>
            <PreviewVenue channel={channel}>
              <Stage {...shared} picture={picture} onPlace={onPlace} />
            </PreviewVenue>
            <Section title="Layers">
              <Card padding="xs">
                <LayerList {...shared} onArrange={onArrange} />
              </Card>
            </Section>
          </Stack>
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 4 }}>
          <Card padding="md">
            {placement && widget && editable ? (
              <Stack key={widget.id} gap="sm" role="group" aria-label="Widget">
                <Group justify="space-between">
                  <Title order={2} size="h3">
                    {widget.title}
                  </Title>
                  <WidgetValue channel={channel} widget={widget} />
                </Group>
                <PlacementFields placement={placement} onPlace={onPlace} />
                <WidgetForm channel={channel} saved={widget} drafts={drafts} />
              </Stack>
            ) : (
              <Text size="sm" c="dimmed">
                {editable
                  ? 'Select a widget to change it.'
                  : 'Your role may look at overlays, but not change them.'}
              </Text>
            )}
          </Card>
        </Grid.Col>
      </Grid>
    </>
  );
}
