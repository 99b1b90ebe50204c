import { mount } from '@stagedoor/browser-kit/mount';
import { Panel } from '../../panel/panel';
import { Registry } from '../../sources/registry';

mount(<Panel registry={new Registry()} />);
