import { Card, Center, Container, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Brand } from './brand';

/** The frame of the pages that stand alone, such as sign-in and consent. */
export function Lobby({ children, wide = false }: { children: ReactNode; wide?: boolean }): ReactNode {
  return (
    <Container component="main" size={wide ? 640 : 440} py={{ base: 'lg', sm: 56 }}>
      <Center mb="lg">
        <Brand />
      </Center>
      <Card p={{ base: 'md', sm: 'xl' }}>
        <Stack>{children}</Stack>
      </Card>
    </Container>
  );
}
