import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { Action } from '../display/actions';
import { DialogButton } from '../display/dialog-button';
import { Field } from '../display/fields';
import { OperationForm } from '../display/operation-form';

const NUMBERS: Partial<Record<string, [button: string, field: string]>> = {
  goal: ['Set progress', 'Progress'],
  countdown: ['Start', 'Seconds from now'],
};

/** Changes what a widget shows at present, for the types that have such a value. */
export function WidgetValue({
  channel,
  widget: {
    id: widget,
    type,
    settings,
    untrusted: { value },
  },
}: {
  channel: string;
  widget: Item<'widget_list'>;
}): ReactNode {
  if (type === 'text' && value !== null)
    return (
      <Action
        operation="widget_update"
        input={{ channel, widget, settings: { text: settings.text } }}
        label="Back to its own text"
      />
    );
  if (type === 'alerts') {
    return (
      <DialogButton label="Show an alert">
        {(close) => (
          <OperationForm
            operation="alert_show"
            input={(field) => ({ channel, title: field('title'), text: field('text') })}
            submit="Show on stream"
            onDone={close}
          >
            <Field name="title" label="Title" defaultValue="This is an alert" />
            <Field name="text" label="Text" required={false} />
          </OperationForm>
        )}
      </DialogButton>
    );
  }
  const [label, field] = NUMBERS[type] ?? [];
  return (
    label && (
      <DialogButton label={label}>
        {(close) => (
          <OperationForm
            operation="widget_set_value"
            input={(read) => ({ channel, widget, set: Number(read('set')) })}
            submit="Show on stream"
            onDone={close}
          >
            <Field name="set" label={field} type="number" step="any" defaultValue={value ?? undefined} />
          </OperationForm>
        )}
      </DialogButton>
    )
  );
}
