import { Badge } from '@mantine/core';
import { IconRosetteDiscountCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';

export function Verification({ verifiedAs }: { verifiedAs: string | null }): ReactNode {
  if (verifiedAs === null) return <Badge color="orange">Unverified</Badge>;
  return (
    <Badge color="teal" leftSection={<IconRosetteDiscountCheck size={14} aria-hidden />}>
      Verified as {verifiedAs}
    </Badge>
  );
}
