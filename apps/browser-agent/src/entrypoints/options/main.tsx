import { mount } from '@stagedoor/browser-kit/mount';
import { OptionsPage } from '@stagedoor/browser-kit/options-page';
import { McpTab } from '../../settings/mcp-tab';
import { ModelTab } from '../../settings/model-tab';
import { Registry } from '../../sources/registry';

mount(
  <OptionsPage
    title="Stagedoor Agent settings"
    tabs={[
      { value: 'model', label: 'Model', content: <ModelTab /> },
      { value: 'mcp', label: 'MCP', content: <McpTab registry={new Registry()} /> },
    ]}
  />,
);
