import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import { Claim } from '@stagedoor/kit/claim';
import { Copyable } from '@stagedoor/kit/copyable';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { call, type Item, type Output } from '../api/client';
import { DialogButton } from '../display/dialog-button';
import { Failure } from '../display/failure';

interface Props {
  readonly channel: string;
  readonly kind: 'overlay' | 'widget';
  readonly display: Pick<Item<'overlay_list'>, 'id' | 'title' | 'hasUrl' | 'givenTo'>;
}

export function GivenTo({ names }: { names: string[] }): ReactNode {
  return names.map((name, index) => (
    <span key={name}>
      {index === 0 ? 'Its URL was given to ' : ' and '}
      <Claim>{name}</Claim>
    </span>
  ));
}

export function UrlButton(props: Props): ReactNode {
  return (
    <DialogButton label="URL" title={`The URL of “${props.display.title}”`}>
      {() => <Url {...props} />}
    </DialogButton>
  );
}

/** The URL shows only when it is asked for, as the screen may be on stream. */
function Url({ channel, kind, display: { id, hasUrl, givenTo } }: Props): ReactNode {
  const queries = useQueryClient();
  const [replacing, setReplacing] = useState(false);
  const { data, error, isPending, variables, mutate } = useMutation({
    mutationFn: (deed: 'url' | 'url_rotate' | 'url_revoke'): Promise<Partial<Output<'overlay_url'>>> =>
      kind === 'overlay'
        ? call(`overlay_${deed}`, { channel, overlay: id })
        : call(`widget_${deed}`, { channel, widget: id }),
    onSuccess() {
      setReplacing(false);
      return queries.invalidateQueries();
    },
    gcTime: 0,
  });
  const button = (deed: NonNullable<typeof variables>, label: string, variant = 'default'): ReactNode => (
    <Button
      variant={variant}
      loading={isPending && variables === deed}
      onClick={() => {
        mutate(deed);
      }}
    >
      {label}
    </Button>
  );
  return (
    <Stack>
      <Alert color="orange">
        Treat it like a password: whoever has it sees all that it shows, without signing in. Keep it out of
        chat and off stream.
      </Alert>
      <Text size="sm">
        In OBS, add a Browser source with this URL,{' '}
        {kind === 'overlay' ? '1920 wide and 1080 high' : 'in the size that you want'}.
      </Text>
      {data?.url ? (
        <Copyable text={data.url} label="URL" />
      ) : (
        button('url', hasUrl ? 'Show the URL' : 'Make a URL', 'filled')
      )}
      {data && variables !== 'url' && (
        <Text size="sm" role="status">
          The old URL no longer works.
        </Text>
      )}
      {givenTo.length > 0 && (
        <Text size="sm">
          <GivenTo names={givenTo} />.
        </Text>
      )}
      {hasUrl && !replacing && (
        <Button
          variant="default"
          onClick={() => {
            setReplacing(true);
          }}
        >
          Rotate or revoke…
        </Button>
      )}
      {hasUrl && replacing && (
        <>
          <Text size="sm">
            Rotating makes a new one, and revoking leaves none. Either way, pages on the present one go blank
            at once, on stream too.
          </Text>
          <Group grow>
            {button('url_rotate', 'Rotate')}
            {button('url_revoke', 'Revoke')}
          </Group>
        </>
      )}
      <Failure error={error} />
    </Stack>
  );
}
