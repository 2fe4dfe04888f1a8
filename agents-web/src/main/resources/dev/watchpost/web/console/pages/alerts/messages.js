import { html } from '../../lib/html.js';
import { api, path, withQuery } from '../../lib/api.js';
import { readable, words } from '../../lib/format.js';
import { AgentField, ConfirmButton, Field } from '../../lib/forms.js';
import { AgentLink, Card, Chip, Empty, Facts, go, Paged, RunLink, SubjectLink, Time } from '../../lib/ui.js';
import { canBeRated, Rate } from '../feedback/rate.js';
import { Severity } from './severity.js';
import { NewSilence } from './silences.js';

const STATES = ['pending', 'sent', 'parked', 'needs_operator', 'unknown', 'rejected', 'duplicate', 'dismissed', 'shadowed'];

export function Message({ alert, reload }) {
  const decide = (action) => api('POST', path`alerts/${alert.id}/${action}`).then(reload);
  return html`<li class=${alert.gone && 'gone'}><div class="grow stack tight">
    <div class="row">
      <h3 class="grow">${alert.title || words(alert.kind)}</h3>
      ${alert.verdict && html`<${Chip} tone="outline">${alert.verdict}<//>`}
      ${alert.tag && html`<${Severity} value=${alert.severity} />`}
      <${Chip} value=${alert.state} />
      <${Time} at=${alert.createdAt} />
    </div>
    <details>
      <summary>
        <${AgentLink} slug=${alert.agent} /> to ${alert.channel}${alert.subject && html`, about <${SubjectLink} subject=${alert.subject} />`}
      </summary>
      <div class="stack tight">
        ${alert.body && html`<p class="prose">${alert.body}</p>`}
        <${Facts} of=${{ ...alert.details, Tag: alert.tag && html`<code>${alert.tag}</code>` }} />
        <div class="row">
          ${alert.runId && html`<${RunLink} id=${alert.runId}>Open run<//>`}
          ${/^https?:/.test(alert.link) && html`<a href=${alert.link} target="_blank" rel="noreferrer">Open ticket</a>`}
          ${alert.tag && html`<${NewSilence} label="Silence…" kind="quiet" scope=${{ agent: alert.agent, tag: alert.tag, subject: alert.subject }} onSaved=${() => go('/alerts/silences')} />`}
          ${canBeRated(alert) && html`<${Rate} alert=${alert} />`}
        </div>
      </div>
    </details>
    ${alert.reason && alert.state !== 'sent' && html`<div class="row">
      <p class="grow">${readable(alert.reason)}</p>
      ${alert.state === 'needs_operator' && html`
        <${ConfirmButton} label="Dismiss" title="Give up on this alert?" onConfirm=${() => decide('dismiss')}>
          Do this if it did arrive in ${alert.channel}. It keeps its tag, so it is not raised again.
        <//>
        <${ConfirmButton} label="Resend" title="Send this alert again?" onConfirm=${() => decide('resend')}>
          Look in ${alert.channel} first: if it did arrive, it will be there twice.
        <//>`}
      ${alert.state === 'parked' && html`
        <${ConfirmButton} label="Dismiss" title="Give up on this message?" onConfirm=${() => decide('dismiss')}>
          Otherwise it goes out by itself when ${alert.channel} can be reached again.
        <//>`}
      ${alert.state === 'rejected' && !alert.reason.includes('dismissed by ') && html`
        <${ConfirmButton} label="Dismiss" title="Give up on this message?" onConfirm=${() => decide('dismiss')}>
          It no longer counts as undelivered. A later run may raise it again.
        <//>`}
      ${['parked', 'rejected'].includes(alert.state) && html`
        <${ConfirmButton} label="Resend" title="Send this message again?" onConfirm=${() => decide('resend')}>
          It was not posted. If a later alert has taken its place, it is left out.
        <//>`}
    </div>`}
  </div></li>`;
}

export default function Messages({ query: { agent, state } }) {
  const filter = (change) => go(withQuery('/alerts', { agent, state, ...change }));
  return html`
    <div class="row">
      <${AgentField} none="All agents" value=${agent} onChange=${(value) => filter({ agent: value })} />
      <${Field} label="Delivery" options=${[['', 'Any state'], ...STATES]} value=${state} onChange=${(value) => filter({ state: value })} />
    </div>
    <${Card} flush>
      <${Paged} resource=${withQuery('alerts', { agent, state })} refresh=${5} empty=${html`<${Empty} title="No alerts">What agents post, and what became of it, shows here.<//>`}>
        ${(alerts, reload) => html`<ul class="list">${alerts.map((alert) => html`<${Message} key=${alert.id} alert=${alert} reload=${reload} />`)}</ul>`}
      <//>
    <//>`;
}
