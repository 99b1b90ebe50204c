import { Badge } from '@mantine/core';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import type { ReactNode } from 'react';
import { useList } from '../api/hooks';
import type { Seat } from '../channels/channel';
import { DialogButton } from '../display/dialog-button';
import { Listed } from '../display/loaded';
import { ExtensionCard } from './extension-card';
import { ExtensionForm } from './extension-form';

export function Extensions({ channel }: { channel: Seat }): ReactNode {
  const mayInstall = channel.rights.includes('extensions:install');
  return (
    <>
      <Section title="Extensions">
        <Listed
          list={useList('extension_list', { channel: channel.id }, { live: true })}
          empty={
            <Empty title="No extensions yet">
              Install one from the catalogue below, and try it in the practice chat.
            </Empty>
          }
        >
          {(extensions) =>
            extensions.map((one) => <ExtensionCard key={one.id} channel={channel} extension={one} />)
          }
        </Listed>
      </Section>
      <Section title="Catalogue">
        <Listed
          list={useList('extension_catalogue', { channel: channel.id })}
          empty={<Empty title="The catalogue is empty">The server’s admin can publish extensions.</Empty>}
        >
          {(offers) => (
            <Rows label="Catalogue">
              {offers.map((offer) => (
                <Row
                  key={offer.id}
                  title={offer.title}
                  detail={
                    <>
                      {offer.summary} {mayInstall && <b>{offer.obstacle}</b>}
                    </>
                  }
                >
                  {offer.installed && <Badge color="teal">Installed</Badge>}
                  {!offer.installed && offer.obstacle === null && (
                    <DialogButton label="Install" title={`Install ${offer.title}`}>
                      {(close) => <ExtensionForm channel={channel.id} extension={offer} onDone={close} />}
                    </DialogButton>
                  )}
                </Row>
              ))}
            </Rows>
          )}
        </Listed>
      </Section>
    </>
  );
}
