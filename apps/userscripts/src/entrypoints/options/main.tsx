import { mount } from '@stagedoor/browser-kit/mount';
import { OptionsPage } from '@stagedoor/browser-kit/options-page';
import { ActivityTab } from '../../pages/activity-tab';
import { AgentSettings } from '../../pages/agent-settings';
import { RequestDialog } from '../../pages/requests';
import { ScriptsTab } from '../../pages/scripts-tab';
import { TrashTab } from '../../pages/trash-tab';

mount(
  <>
    <OptionsPage
      title="Stagedoor Userscripts"
      tabs={[
        { value: 'scripts', label: 'Scripts', content: <ScriptsTab /> },
        { value: 'trash', label: 'Trash', content: <TrashTab /> },
        { value: 'activity', label: 'Activity', content: <ActivityTab /> },
        { value: 'settings', label: 'Settings', content: <AgentSettings /> },
      ]}
    />
    <RequestDialog />
  </>,
);
