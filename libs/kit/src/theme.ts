import { createTheme, type CSSVariablesResolver } from '@mantine/core';

const FONT = '"Inter Variable", system-ui, sans-serif';

const RED = { '--mantine-color-red-filled': '#c92a2a', '--mantine-color-red-filled-hover': '#b02020' };

export const theme = createTheme({
  primaryColor: 'violet',
  primaryShade: { light: 7, dark: 7 },
  fontFamily: FONT,
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  headings: {
    fontFamily: FONT,
    fontWeight: '650',
    sizes: { h1: { fontSize: '1.625rem' }, h2: { fontSize: '1.125rem' }, h3: { fontSize: '1rem' } },
  },
  components: {
    Card: { defaultProps: { withBorder: true, padding: 'lg', radius: 'lg' } },
    Badge: { defaultProps: { variant: 'light', tt: 'none', fw: 600 } },
    Modal: { defaultProps: { centered: true, radius: 'lg', closeButtonProps: { 'aria-label': 'Close' } } },
    ModalHeader: { defaultProps: { role: 'none' } },
    Notification: { defaultProps: { closeButtonProps: { 'aria-label': 'Dismiss' } } },
    Switch: { defaultProps: { withThumbIndicator: false } },
  },
});

/** Mantine's own dimmed text, dark links, pale badges and red buttons fall short of WCAG AA. */
export const colours: CSSVariablesResolver = ({ colors }) => ({
  variables: {},
  light: {
    ...RED,
    '--mantine-color-orange-light-color': '#a83805',
    '--mantine-color-yellow-light-color': '#8a5200',
    '--mantine-color-teal-light-color': '#066b4c',
    '--mantine-color-red-light-color': '#b02020',
    '--mantine-color-dimmed': '#5f6670',
    '--page': colors.gray[0],
    '--rule': colors.gray[2],
    '--inset': colors.gray[1],
  },
  dark: {
    ...RED,
    '--mantine-color-dimmed': '#a6a7ab',
    '--mantine-color-anchor': colors.violet[3],
    '--page': colors.dark[8],
    '--rule': colors.dark[4],
    '--inset': colors.dark[8],
  },
});
