import { mount } from '@stagedoor/browser-kit/mount';
import { Popup } from '../../pages/popup';

mount(<Popup />);
