import { Button, Modal, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { call, Problem, type Input } from '../api/client';
import { AskForProof } from '../api/confirmation';
import { useRead } from '../api/hooks';
import { Failure } from '../display/failure';
import { CodeField, PasswordField } from '../display/fields';
import { Form } from '../display/form';
import { Loaded } from '../display/loaded';
import { PasskeyButton } from './passkey';
import { PlatformButtons } from './platform';

interface Question {
  readonly request: string | undefined;
  readonly resolve: () => void;
  readonly reject: (error: Error) => void;
}

export function ProofProvider({ children }: { children: ReactNode }): ReactNode {
  const [question, setQuestion] = useState<Question>();
  const ask = (request?: string): Promise<void> =>
    new Promise<void>((resolve, reject) => {
      setQuestion({ request, resolve, reject });
    }).finally(() => {
      setQuestion(undefined);
    });
  return (
    <AskForProof value={ask}>
      {children}
      <Modal
        opened={question !== undefined}
        onClose={() => question?.reject(new Problem('cancelled', ''))}
        title="Confirm that it is you"
        zIndex={300}
      >
        {question && <Proofs question={question} />}
      </Modal>
    </AskForProof>
  );
}

function Proofs({ question: { request, resolve } }: { question: Question }): ReactNode {
  const confirm = useMutation({
    mutationFn: async (proof: Input<'identity_confirm'>) => call('identity_confirm', { ...proof, request }),
    onSuccess: resolve,
  });
  const form = (name: 'code' | 'password', input: ReactNode): ReactNode => (
    <Form
      onSubmit={(field) => {
        confirm.mutate({ [name]: field(name) });
      }}
    >
      {input}
      <Button type="submit" loading={confirm.isPending}>
        Confirm
      </Button>
    </Form>
  );
  return (
    <Stack>
      <Loaded query={useRead('account_get', {})}>
        {({ factors, hasPassword, accounts }) =>
          factors.length > 0 ? (
            <>
              {form('code', <CodeField autoFocus data-autofocus />)}
              {factors.some(({ kind }) => kind === 'passkey') && (
                <PasskeyButton
                  label="Use a passkey"
                  onAnswer={(passkey) => confirm.mutateAsync({ passkey })}
                />
              )}
            </>
          ) : (
            <>
              {hasPassword && form('password', <PasswordField autoFocus data-autofocus />)}
              <PlatformButtons
                verb="Confirm with"
                errand={{ purpose: 'confirm', request }}
                among={accounts.map(({ provider }) => provider)}
              />
            </>
          )
        }
      </Loaded>
      {!confirm.variables?.passkey && <Failure error={confirm.error} />}
    </Stack>
  );
}
