import { html } from '../../lib/html.js';
import { api, withQuery } from '../../lib/api.js';
import { ConfirmButton } from '../../lib/forms.js';
import { Card, Paged } from '../../lib/ui.js';
import { Message } from '../alerts/messages.js';

// For each state: its heading, what it means, and what resending does.
const STATES = {
  parked: ['Waiting for their channel', 'These go out by themselves when their channel can be reached again.', 'None of them was posted.'],
  rejected: ['Refused', 'Their channel refused these. Mend the cause, then resend them.', 'None of them was posted. One that a later alert has replaced is left out.'],
  needs_operator: ['May not have arrived', 'Nobody can tell whether these were posted. Look in their channels.', 'Each one that did arrive will be there twice.'],
};

function Group({ state, onChange }) {
  const [title, meaning, resending] = STATES[state];
  const empty = html`<${Card} title=${title}><p class="muted">None.</p><//>`;
  return html`<${Paged} resource=${withQuery('undelivered', { state })} size=${10} refresh=${5} empty=${empty}>${(alerts, reload) => {
    const changed = () => Promise.all([reload(), onChange()]);
    const decide = (action) => api('POST', `undelivered/${action}`, { state }).finally(changed);
    const actions = html`
      <${ConfirmButton} label="Resend all" kind="quiet" title="Send all of these again?" onConfirm=${() => decide('resend')}>This reaches those on other pages too. ${resending}<//>
      <${ConfirmButton} label="Dismiss all" kind="quiet" title="Give up on all of these?" danger onConfirm=${() => decide('dismiss')}>
        This reaches those on other pages too. They are not sent.
      <//>`;
    return html`<${Card} title=${title} aside=${actions} flush><ul class="list">
      <li class="muted">${meaning}</li>
      ${alerts.map((alert) => html`<${Message} key=${alert.id} alert=${alert} reload=${changed} />`)}
    </ul><//>`;
  }}<//>`;
}

export default ({ onChange }) => Object.keys(STATES).map((state) => html`<${Group} key=${state} state=${state} onChange=${onChange} />`);
