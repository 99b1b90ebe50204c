import { Badge, Box, Checkbox } from '@mantine/core';
import { Section } from '@stagedoor/kit/headings';
import { Row } from '@stagedoor/kit/rows';
import { When } from '@stagedoor/kit/time';
import type { ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { Failure } from '../display/failure';
import { toggled } from '../display/toggled';
import type { ChoicesProps } from './channel-choices';

export function Replacement({
  request,
  offer,
  choice,
  onChange,
}: ChoicesProps & { request: string }): ReactNode {
  const { groups, channels, replace, carryOver } = choice;
  const preview = useRead('consent_preview', { request, groups, channels, replace });
  const leftovers = preview.data?.leftovers ?? [];
  return (
    <Section title="You have connected this app before">
      {offer.existing.map(({ id, connectedAt }) => (
        <Checkbox
          key={id}
          label={
            <>
              Replace the connection made <When at={connectedAt} />
            </>
          }
          description="Leave it if it is in use elsewhere, such as on another computer. A pause and Ask me first are carried over."
          checked={replace.includes(id)}
          onChange={({ currentTarget }) => {
            onChange({ ...choice, replace: toggled(replace, [id], currentTarget.checked) });
          }}
        />
      ))}
      <Failure error={preview.error} />
      {leftovers.length > 0 && (
        <>
          <Checkbox
            label="Carry over the automations and bot rules that the new rights cover"
            checked={carryOver}
            onChange={({ currentTarget }) => {
              onChange({ ...choice, carryOver: currentTarget.checked });
            }}
          />
          <Box className="rows" role="list" aria-label="Its automations" pl={32}>
            {leftovers.map(({ id, name, covered }) => (
              <Row
                key={id}
                title={name}
                detail={!covered && 'It needs a right, a channel or a write switch that is not ticked.'}
              >
                {covered && carryOver ? (
                  <Badge color="teal">Goes on</Badge>
                ) : (
                  <Badge color="red">Stops</Badge>
                )}
              </Row>
            ))}
          </Box>
        </>
      )}
    </Section>
  );
}
