import { PasswordInput, TextInput, type PasswordInputProps, type TextInputProps } from '@mantine/core';
import type { ReactNode } from 'react';

export function Field(props: TextInputProps): ReactNode {
  return <TextInput required withAsterisk={false} {...props} />;
}

/** Not `type="email"`, which refuses or rewrites addresses that are not ASCII. */
export function EmailField(props: TextInputProps): ReactNode {
  return (
    <Field
      name="email"
      label="Email"
      inputMode="email"
      autoComplete="username"
      autoCapitalize="none"
      {...props}
    />
  );
}

export function PasswordField(props: PasswordInputProps): ReactNode {
  return (
    <PasswordInput
      name="password"
      label="Password"
      autoComplete="current-password"
      required
      withAsterisk={false}
      {...props}
    />
  );
}

export function NewPasswordField(props: PasswordInputProps): ReactNode {
  return (
    <PasswordField
      description="At least 10 characters."
      autoComplete="new-password"
      minLength={10}
      {...props}
    />
  );
}

export function CodeField(props: TextInputProps): ReactNode {
  return (
    <Field
      name="code"
      label="Code"
      description="From your authenticator app, or a recovery code."
      autoComplete="one-time-code"
      autoCapitalize="none"
      {...props}
    />
  );
}
