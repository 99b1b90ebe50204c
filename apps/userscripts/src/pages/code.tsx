import { javascript } from '@codemirror/lang-javascript';
import { syntaxHighlighting } from '@codemirror/language';
import { unifiedMergeView } from '@codemirror/merge';
import { classHighlighter } from '@lezer/highlight';
import { Box, useComputedColorScheme } from '@mantine/core';
import CodeMirror, { EditorView } from '@uiw/react-codemirror';
import { useMemo, type ReactNode } from 'react';

/** The kit's colours, as the editor's own fall short of WCAG AA. */
const THEME = EditorView.theme({
  '&': { background: 'var(--mantine-color-body)', fontSize: '13px' },
  '.cm-gutters.cm-gutters': { background: 'var(--inset)', color: 'var(--mantine-color-dimmed)' },
  '.cm-deletedChunk span': { color: 'inherit' },
  '.tok-comment': { fontStyle: 'italic' },
  '.tok-keyword': { color: 'var(--mantine-color-anchor)' },
  '.tok-string, .tok-string2': { color: 'var(--mantine-color-teal-light-color)' },
  '.tok-number, .tok-bool': { color: 'var(--mantine-color-orange-light-color)' },
});

interface CodeProps {
  readonly label: string;
  readonly code: string;
  /** Shows how the code differs from this. */
  readonly before?: string;
  readonly onChange?: (code: string) => void;
}

/** Long lines wrap, so that nothing can hide beyond the edge. */
export function Code({ label, code, before, onChange }: CodeProps): ReactNode {
  const dark = useComputedColorScheme() === 'dark';
  const extensions = useMemo(
    () => [
      javascript(),
      THEME,
      syntaxHighlighting(classHighlighter),
      EditorView.darkTheme.of(dark),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      before === undefined ? [] : unifiedMergeView({ original: before, mergeControls: false }),
    ],
    [label, before, dark],
  );
  return (
    <Box bd="1px solid var(--mantine-color-default-border)" bdrs="md" style={{ overflow: 'hidden' }}>
      <CodeMirror
        value={code}
        onChange={onChange}
        readOnly={!onChange}
        extensions={extensions}
        indentWithTab={false}
        basicSetup={{ highlightActiveLine: false, highlightActiveLineGutter: false, foldGutter: false }}
        theme="none"
        minHeight={onChange && '360px'}
      />
    </Box>
  );
}
