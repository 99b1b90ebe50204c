import { Button, Stack, Textarea } from '@mantine/core';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { call, type Input, type Item } from '../api/client';
import { useList, useWholeList } from '../api/hooks';
import { Confirmed, Toggle } from '../display/actions';
import { DialogButton } from '../display/dialog-button';
import { Failure } from '../display/failure';
import { Form } from '../display/form';
import { Listed, Loaded } from '../display/loaded';

type Package = Item<'admin_extension_list'>;

export function AdminExtensions(): ReactNode {
  return (
    <Section
      title="Catalogue of extensions"
      action={
        <DialogButton label="Add an extension">{(close) => <ManifestForm onDone={close} />}</DialogButton>
      }
    >
      <Listed list={useList('admin_extension_list', {})} empty={null}>
        {(packages) => (
          <Rows label="Extensions">
            {packages.map((one) => (
              <PackageRow key={one.id} offered={one} />
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}

function PackageRow({ offered }: { offered: Package }): ReactNode {
  const { id, title, version, shipped, published, needsLicence } = offered;
  return (
    <Row title={title} detail={`Version ${version}${shipped ? ' · ships with Stagedoor' : ''}`}>
      <Toggle
        operation="admin_extension_set"
        on={published}
        input={(on) => ({ package: id, published: on })}
        label="Published"
        size="xs"
      />
      <Toggle
        operation="admin_extension_set"
        on={needsLicence}
        input={(on) => ({ package: id, needsLicence: on })}
        label="Needs a licence"
        size="xs"
      />
      {needsLicence && (
        <DialogButton label="Licences" title={`Who may install ${title}`}>
          {() => <Licences offered={offered} />}
        </DialogButton>
      )}
      {!shipped && (
        <Confirmed
          operation="admin_extension_remove"
          input={{ package: id }}
          label="Remove"
          done={`“${title}” was removed.`}
        >
          Nobody can install or restore “{title}” any more. Channels that have it keep it.
        </Confirmed>
      )}
    </Row>
  );
}

function Licences({ offered: { id, licensees } }: { offered: Package }): ReactNode {
  return (
    <Stack>
      <Loaded query={useWholeList('admin_channel_list', {})}>
        {(channels) =>
          channels.map(({ id: channel, name, owner }) => (
            <Toggle
              key={channel}
              operation="admin_licence_set"
              on={licensees.includes(channel)}
              input={(held) => ({ package: id, channel, held })}
              label={name}
              description={`Owned by ${owner}`}
            />
          ))
        }
      </Loaded>
    </Stack>
  );
}

function ManifestForm({ onDone }: { onDone: () => void }): ReactNode {
  const queries = useQueryClient();
  const save = useMutation({
    mutationFn: (text: string) =>
      call('admin_extension_save', {
        manifest: JSON.parse(text.trim()) as Input<'admin_extension_save'>['manifest'],
      }),
    onSuccess: () => queries.invalidateQueries().then(onDone),
  });
  return (
    <Form
      onSubmit={(field) => {
        save.mutate(field('manifest'));
      }}
    >
      <Textarea
        name="manifest"
        label="Manifest"
        description="As JSON. It starts unpublished. One with the id of another replaces that."
        rows={12}
        required
        withAsterisk={false}
        spellCheck={false}
      />
      <Failure error={save.error} />
      <Button type="submit" loading={save.isPending}>
        Check and add
      </Button>
    </Form>
  );
}
