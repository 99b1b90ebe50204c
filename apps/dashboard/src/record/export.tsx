import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { announceFailure } from '../display/failure';

const NEWLINE = 10;

async function download(request: object, onProgress: (share: number) => void): Promise<void> {
  const response = await fetch('/api/export/audit', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(request),
  });
  if (!response.ok || !response.body) throw new Error(((await response.json()) as { detail: string }).detail);

  const rows = Number(response.headers.get('Stagedoor-Rows'));
  let lines = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) lines++;
      onProgress(Math.min(1, lines / Math.max(1, rows)));
      onward.enqueue(chunk);
    },
  });
  const file = await new Response(response.body.pipeThrough(counter)).blob().catch(() => {
    throw new Error('The export broke off, so nothing was saved.');
  });
  const name = /filename="(.+)"/.exec(response.headers.get('Content-Disposition') ?? '')?.[1];
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(file),
    download: name,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}

export function Export({ label, request }: { label: string; request: object }): ReactNode {
  const [percent, setPercent] = useState(0);
  const { isPending, mutate } = useMutation({
    mutationFn: () =>
      download(request, (share) => {
        setPercent(Math.floor(share * 100));
      }),
    onError: announceFailure,
    onSettled: () => {
      setPercent(0);
    },
  });
  return (
    <Button
      variant="default"
      size="xs"
      disabled={isPending}
      aria-live="polite"
      onClick={() => {
        mutate();
      }}
    >
      {isPending ? `Exporting… ${percent}%` : label}
    </Button>
  );
}
