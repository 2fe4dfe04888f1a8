import { html, useState } from '../../lib/html.js';
import { api, path } from '../../lib/api.js';
import { filledIn } from '../../lib/format.js';
import { ActionButton, DialogButton, Field, Form, useFields } from '../../lib/forms.js';
import { Chip } from '../../lib/ui.js';

const TONES = { useful: 'good', not_useful: 'bad', missed: 'warn' };

/** A tie has no rating. */
export const Rating = ({ value }) => html`<${Chip} value=${value ?? 'tied'} tone=${TONES[value] ?? 'plain'} />`;

export const canBeRated = (alert) => alert.kind === 'alert' && ['sent', 'shadowed'].includes(alert.state);

function Reason({ alert, onRate, onClose }) {
  const [values, bind, , draft] = useFields({ reason: '' }, `alert/${alert.id}/rating`);
  return html`<${Form} submit="Rate" draft=${draft} onCancel=${onClose} onSubmit=${() => onRate({ rating: 'not_useful', ...filledIn(values) }).then(onClose)}>
    <${Field} label="Why not?" hint="Optional. It helps whoever mends the agent." ...${bind('reason')} />
  <//>`;
}

/** Useful and Not useful. A person's later rating replaces their earlier one. */
export function Rate({ alert, onRated }) {
  const [given, setGiven] = useState();
  async function rate(vote) {
    await api('PUT', path`alerts/${alert.id}/rating`, vote);
    setGiven(vote.rating);
    await onRated?.();
  }
  return html`<span class="row tight">
    ${given && html`<small role="status">You said</small><${Rating} value=${given} />`}
    <${ActionButton} kind="quiet" onClick=${() => rate({ rating: 'useful' })}>Useful<//>
    <${DialogButton} label="Not useful" kind="quiet" title="Not useful: ${alert.title}">${(close) => html`<${Reason} alert=${alert} onRate=${rate} onClose=${close} />`}<//>
  </span>`;
}
