import { Alert, Group, Text } from '@mantine/core';
import { Claim } from '@stagedoor/kit/claim';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import { duration } from '@stagedoor/kit/time';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { useList } from '../api/hooks';
import type { Seat } from '../channels/channel';
import { LEVEL_TITLES } from '../chat/message-line';
import { Confirmed, Toggle } from '../display/actions';
import { DialogButton } from '../display/dialog-button';
import { Listed } from '../display/loaded';
import { Keep, SponsoredCard } from '../display/sponsored-card';
import { EVENT_TITLES } from '../events/events';
import { RuleForm } from './rule-form';
import type { Settings } from './rule-types';

export function Bot({ channel }: { channel: Seat }): ReactNode {
  const add = channel.rights.includes('bot:edit') && (
    <DialogButton label="Add a rule">
      {(close) => <RuleForm channel={channel.id} onDone={close} />}
    </DialogButton>
  );
  const empty = (
    <Empty title="The bot has no rules yet">
      Add a command, a timed message, a reply to events or a filter, and try it in the practice chat.
    </Empty>
  );
  return (
    <Section title="Bot" action={add}>
      <Listed list={useList('bot_rule_list', { channel: channel.id }, { live: true })} empty={empty}>
        {(rules) => rules.map((rule) => <RuleCard key={rule.id} channel={channel} rule={rule} />)}
      </Listed>
    </Section>
  );
}

function RuleCard({ channel, rule }: { channel: Seat; rule: Item<'bot_rule_list'> }): ReactNode {
  const { id, name, enabled, settings, problem } = rule;
  const which = { channel: channel.id, rule: id };
  const mayChange = channel.rights.includes('bot:edit');
  const toggle = (
    <Toggle
      operation="bot_rule_set_enabled"
      on={enabled}
      input={(on) => ({ ...which, enabled: on })}
      size="md"
      aria-label={`${name} is on`}
      disabled={!mayChange}
    />
  );
  return (
    <SponsoredCard thing={rule} toggle={toggle}>
      <InWords settings={settings} />
      {problem && <Alert color="orange">The last time, it failed: {problem}</Alert>}
      {mayChange && (
        <Group gap="xs">
          <DialogButton label="Edit" title={name}>
            {(close) => <RuleForm channel={channel.id} saved={rule} onDone={close} />}
          </DialogButton>
          <Keep thing={rule} operation="bot_rule_keep" input={which}>
            <InWords settings={settings} />
          </Keep>
          <Confirmed operation="bot_rule_delete" input={which} label="Delete" done={`“${name}” was deleted.`}>
            “{name}” will stop. This cannot be undone.
          </Confirmed>
        </Group>
      )}
    </SponsoredCard>
  );
}

/** A filter's words are left out, as the screen may be on stream. */
function InWords({ settings }: { settings: Settings }): ReactNode {
  const said = 'text' in settings ? settings.text : settings.warning;
  return (
    <Text size="sm">
      {leadOf(settings)}
      {said !== undefined && (
        <>
          {'text' in settings ? ', says ' : ', and says '}
          <Claim>{said}</Claim>
        </>
      )}
    </Text>
  );
}

function leadOf(settings: Settings): string {
  switch (settings.type) {
    case 'command': {
      const words = new Intl.ListFormat('en', { type: 'disjunction' }).format(
        [settings.command, ...settings.aliases].map((word) => `!${word}`),
      );
      return `When ${settings.level === 'viewer' ? 'anyone' : `a ${LEVEL_TITLES[settings.level]} or higher`} types ${words}`;
    }
    case 'timed_message':
      return `Every ${duration(settings.everyMinutes * 60).replace(/^1 /, '')}${settings.onlyWhenLive ? ' while live' : ''}`;
    case 'event_reply':
      return `On “${EVENT_TITLES[settings.event]}”${settings.reactToTests ? ', tests included' : ''}`;
    default: {
      const offence = { link_filter: 'a link', word_filter: 'a listed word', spam_filter: 'spam' }[
        settings.type
      ];
      const penalties = {
        delete: 'deletes the message',
        timeout: `times the viewer out for ${duration(settings.timeoutSeconds)}`,
        ban: 'bans the viewer',
      };
      return `For ${offence}, ${penalties[settings.action]}`;
    }
  }
}
