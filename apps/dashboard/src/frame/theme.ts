import { createTheme, type CSSVariablesResolver } from '@mantine/core';

const FONT = '"Inter Variable", system-ui, sans-serif';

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
    Switch: { defaultProps: { withThumbIndicator: false } },
  },
});

/** Mantine's own dimmed text and dark links fall short of WCAG AA. */
export const colours: CSSVariablesResolver = ({ colors }) => ({
  variables: {},
  light: {
    '--mantine-color-dimmed': '#5f6670',
    '--page': colors.gray[0],
    '--rule': colors.gray[2],
    '--inset': colors.gray[1],
  },
  dark: {
    '--mantine-color-dimmed': '#a6a7ab',
    '--mantine-color-anchor': colors.violet[3],
    '--page': colors.dark[8],
    '--rule': colors.dark[4],
    '--inset': colors.dark[8],
  },
});
