import { accounts } from '@stagedoor/accounts';
import { channelAutomations } from '@stagedoor/automations';
import { connectedApps } from '@stagedoor/connections';
import { callEvents, Catalogue, type Area } from '@stagedoor/gate';
import { EventCatalogue } from '@stagedoor/journal';
import { oversight } from '@stagedoor/oversight';
import { channelSources } from '@stagedoor/sources';
import { studio } from '@stagedoor/studio';

const areas: readonly Area[] = [
  accounts,
  connectedApps,
  channelAutomations,
  channelSources,
  studio,
  oversight,
];

export const modules = areas.map(({ module }) => module);

export const catalogue = new Catalogue(areas.flatMap(({ operations }) => operations));

export const events = new EventCatalogue([...areas.flatMap((area) => area.events), ...callEvents]);

export const projections = areas.flatMap((area) => area.projections);

export const entities = [...new Set([...areas, ...projections].flatMap(({ tables }) => tables))];
