import type { Item } from '../api/client';

export const OUTCOMES: Record<Item<'activity_list'>['outcome'], { label: string; color: string }> = {
  ok: { label: 'Done', color: 'teal' },
  refused: { label: 'Refused', color: 'orange' },
  failed: { label: 'Failed', color: 'red' },
  unknown: { label: 'Unknown', color: 'yellow' },
  pending: { label: 'Under way', color: 'blue' },
};

export const REASONS: Record<string, string | undefined> = {
  right_not_granted: 'The app was not given that right or source.',
  role_lacks_right: 'The person’s role lacks that right.',
  feature_off: 'The feature or the source is off.',
  write_switch_off: 'Write & change is off.',
  channel_not_found: 'The channel is not one that it may reach.',
  paused: 'The app was paused.',
  approval_required: 'It was not approved in time.',
  approval_denied: 'It was denied.',
  rate_limited: 'It made too many calls.',
  connection_ended: 'The connection had ended.',
  invalid_input: 'Its input was not valid.',
  not_found: 'What it named does not exist.',
  conflict: 'It did not fit the present state.',
  left_out_of_test: 'It was left out of a test.',
  unknown_tool: 'There is no such tool.',
};
