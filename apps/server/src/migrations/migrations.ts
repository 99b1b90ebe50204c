import { Journal1798675200000 } from './001-journal';
import { Accounts1798675200001 } from './002-accounts';
import { Connections1798675200002 } from './003-connections';
import { Automations1798675200003 } from './004-automations';
import { Sources1798675200004 } from './005-sources';
import { Studio1798675200005 } from './006-studio';
import { Overlays1798675200006 } from './007-overlays';
import { Oversight1798675200007 } from './008-oversight';
import { Running1798675200008 } from './009-running';

/** TypeORM orders them by the time in their names. */
export const migrations = [
  Journal1798675200000,
  Accounts1798675200001,
  Connections1798675200002,
  Automations1798675200003,
  Sources1798675200004,
  Studio1798675200005,
  Overlays1798675200006,
  Oversight1798675200007,
  Running1798675200008,
];
