import { html } from '../../lib/html.js';
import { api, path } from '../../lib/api.js';
import { orReread } from '../../lib/conflict.js';
import { ActionButton, ConfirmButton, DialogButton, Field, Form, useFields } from '../../lib/forms.js';
import { go } from '../../lib/ui.js';
import { RunNow } from '../run/start.js';
import { statusOf } from './badges.js';
import { UsedSlug } from './used-slug.js';

/** Stores a definition in place of the version that was read. If that is no longer the newest, it reloads and throws. */
export const saveAgent = (agent, definition, reload) => orReread(api('PUT', path`agents/${agent.slug}?version=${agent.version}`, definition), reload);

/** The same, where a `status` of paused is the operator's pause: a deploy does not lift that, and it remembers shadow. */
export async function saveWithStatus(agent, { status, ...definition }, reload) {
  const paused = status === 'paused';
  await saveAgent(agent, { ...definition, status: paused ? agent.definition.status : status }, reload);
  if (paused !== agent.pausedByOperator) await api('POST', path`agents/${agent.slug}/${paused ? 'pause' : 'resume'}`);
  await reload();
}

function Clone({ agent, onCancel }) {
  const [values, bind, , draft] = useFields({ id: `${agent.slug}-copy`, name: `Copy of ${agent.definition.name}` }, `agent/${agent.slug}/clone`);
  const clone = async () => go(path`/agents/${(await api('POST', path`agents/${agent.slug}/clone`, values)).slug}`);
  return html`<${Form} submit="Clone" draft=${draft} onSubmit=${clone} onCancel=${onCancel}>
    <${Field} label="Name" required ...${bind('name')} />
    <${Field} label="Slug" code required ...${bind('id')} />
    <${UsedSlug} slug=${values.id} />
    <p class="muted">${agent.definition.status === 'shadow'
      ? 'The clone starts paused and in shadow, so it posts nothing until you take it live.'
      : 'The clone starts paused. It has no memory and no tags, so once it is live it may alert on everything again.'}</p>
  <//>`;
}

const WAYS_TO_RESUME = [['shadow', 'In shadow: it posts nothing'], ['active', 'Live: its alerts are posted']];

/** A definition that says paused does not say whether the agent was live. */
function Resume({ agent, reload, onClose }) {
  const [{ status }, bind] = useFields({ status: 'shadow' });
  return html`<${Form} submit="Resume" onCancel=${onClose} onSubmit=${() => saveWithStatus(agent, { ...agent.definition, status }, reload).then(onClose)}>
    <${Field} label="Resume" options=${WAYS_TO_RESUME} hint="Live, it alerts on every ticket that it finds and has not tagged." ...${bind('status')} />
  <//>`;
}

export default function Actions({ agent, reload }) {
  const resource = path`agents/${agent.slug}`;
  const setStatus = (status) => saveAgent(agent, { ...agent.definition, status }, reload);
  const resume = agent.definition.status === 'paused'
    ? html`<${DialogButton} label="Resume" title="Resume this agent?">${(close) => html`<${Resume} agent=${agent} reload=${reload} onClose=${close} />`}<//>`
    : html`<${ActionButton} onClick=${() => api('POST', `${resource}/resume`).finally(reload)}>Resume<//>`;
  const status = statusOf(agent);
  return html`
    ${agent.clonable && html`<${DialogButton} label="Clone" title="Clone this agent">
      ${(close) => html`<${Clone} agent=${agent} onCancel=${close} />`}
    <//>`}
    ${status === 'active' && html`<${ConfirmButton} label="Shadow" title="Put this agent in shadow?" onConfirm=${() => setStatus('shadow').then(reload)}>
      It keeps running, and what it would have posted is recorded instead.
    <//>`}
    ${status === 'shadow' && html`<${ConfirmButton} label="Go live" title="Take this agent out of shadow?" onConfirm=${() => setStatus('active').then(reload)}>
      Its alerts will be posted, including on tickets that it flagged while in shadow.
    <//>`}
    ${status === 'paused'
      ? resume
      : html`<${ConfirmButton} label="Pause" title="Pause this agent?" onConfirm=${() => api('POST', `${resource}/pause`).then(reload)}>
          Schedules and events stop waking it, and its runs are cancelled. A deploy does not lift the pause.
        <//>`}
    <${RunNow} resource=${resource} shadow=${agent.definition.status === 'shadow'} paused=${status === 'paused'} />`;
}
