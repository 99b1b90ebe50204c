import { Button, FileButton, Image } from '@mantine/core';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { call, type Item } from '../api/client';
import { useList } from '../api/hooks';
import { Confirmed } from '../display/actions';
import { DialogButton } from '../display/dialog-button';
import { Failure } from '../display/failure';
import { Listed } from '../display/loaded';
import { useFile } from './preview-venue';

const LARGEST_MEGABYTES = 7;

function base64Of(file: File): Promise<string> {
  if (file.size > LARGEST_MEGABYTES * 2 ** 20)
    throw new Error(`The file is over the limit of ${LARGEST_MEGABYTES} MB.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      resolve((reader.result as string).split(',')[1] ?? '');
    };
    reader.onerror = () => {
      reject(new Error('The file could not be read.'));
    };
    reader.readAsDataURL(file);
  });
}

export function Uploads({ channel, editable }: { channel: string; editable: boolean }): ReactNode {
  const queries = useQueryClient();
  const upload = useMutation({
    mutationFn: async (file: File) =>
      call('media_upload', {
        channel,
        name: Array.from(file.name).slice(-50).join(''),
        base64: await base64Of(file),
      }),
    onSuccess: () => queries.invalidateQueries(),
  });
  const add = editable && (
    <FileButton
      key={upload.submittedAt}
      accept="image/*,audio/*"
      inputProps={{ 'aria-label': 'File' }}
      onChange={(file) => {
        if (file) upload.mutate(file);
      }}
    >
      {(props) => (
        <Button {...props} variant="default" size="xs" loading={upload.isPending}>
          Upload
        </Button>
      )}
    </FileButton>
  );
  const empty = (
    <Empty title="No uploads yet">
      Upload images and sounds of up to {LARGEST_MEGABYTES} MB, for alerts and image widgets.
    </Empty>
  );
  return (
    <Section title="Images and sounds" action={add}>
      <Failure error={upload.error} />
      <Listed list={useList('media_list', { channel })} empty={empty}>
        {(files) => (
          <Rows label="Uploads">
            {files.map((file) => (
              <Row
                key={file.id}
                title={file.name}
                detail={`${file.kind === 'image' ? 'Image' : 'Sound'} · ${Math.ceil(file.size / 1024).toLocaleString('en')} KB`}
              >
                <DialogButton label={file.kind === 'image' ? 'View' : 'Listen'} title={file.name}>
                  {() => <Sample channel={channel} file={file} />}
                </DialogButton>
                {editable && (
                  <Confirmed
                    operation="media_delete"
                    input={{ channel, media: file.id }}
                    label="Delete"
                    done={`“${file.name}” was deleted.`}
                  >
                    An alert node that uses “{file.name}” will fail. This cannot be undone.
                  </Confirmed>
                )}
              </Row>
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}

function Sample({
  channel,
  file: { id, kind, name },
}: {
  channel: string;
  file: Item<'media_list'>;
}): ReactNode {
  const source = useFile(channel, id);
  return (
    source &&
    (kind === 'image' ? (
      <Image src={source} alt={name} fit="contain" mah="60vh" />
    ) : (
      <audio src={source} controls />
    ))
  );
}
