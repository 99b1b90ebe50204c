import { Button } from '@mantine/core';
import {
  startAuthentication,
  startRegistration,
  type PublicKeyCredentialCreationOptionsJSON,
  type PublicKeyCredentialRequestOptionsJSON,
} from '@simplewebauthn/browser';
import { IconKey } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { call, Problem, type Input } from '../api/client';
import { Failure } from '../display/failure';

type Answer = Input<'passkey_add'>['passkey'];

/** Browsers say no more than "not allowed", whether it was cancelled, timed out or there was no passkey. */
function explain(error: unknown): never {
  if (!(error instanceof Error) || error.name !== 'NotAllowedError') throw error;
  throw new Problem('no_passkey', 'The browser gave no passkey. Try again, or use another way.');
}

export async function createPasskey(options: unknown): Promise<Answer> {
  return {
    ...(await startRegistration({ optionsJSON: options as PublicKeyCredentialCreationOptionsJSON }).catch(
      explain,
    )),
  };
}

export function PasskeyButton({
  label,
  onAnswer,
}: {
  label: string;
  onAnswer: (answer: Answer) => Promise<unknown>;
}): ReactNode {
  const ask = useMutation({
    async mutationFn() {
      const options: unknown = (await call('passkey_challenge', {})).options;
      const optionsJSON = options as PublicKeyCredentialRequestOptionsJSON;
      await onAnswer({ ...(await startAuthentication({ optionsJSON }).catch(explain)) });
    },
  });
  return (
    <>
      <Button
        variant="default"
        leftSection={<IconKey size={16} aria-hidden />}
        loading={ask.isPending}
        onClick={() => {
          ask.mutate();
        }}
      >
        {label}
      </Button>
      <Failure error={ask.error} />
    </>
  );
}
