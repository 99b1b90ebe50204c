import type { ReactNode } from 'react';

/** What an app says of itself. It is quoted so as not to pass for our words, and cannot reorder the text around it. */
export function Claim({ children }: { children: string }): ReactNode {
  return (
    <>
      “<bdi>{children}</bdi>”
    </>
  );
}
