'use client';

import type { ReactNode } from 'react';
import { Shell } from '../../frame/shell';
import { SignedIn } from '../../session/signed-in';

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return (
    <SignedIn>
      <Shell>{children}</Shell>
    </SignedIn>
  );
}
