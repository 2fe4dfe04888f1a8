import { html } from '../../lib/html.js';
import { api, path } from '../../lib/api.js';
import { ActionButton, ConfirmButton, DialogButton, Field, Form, useFields } from '../../lib/forms.js';
import { go } from '../../lib/ui.js';
import { RunNow } from '../run/start.js';
import { statusOf } from './badges.js';

/** Stores a definition in place of the version that was read; the server refuses if that is no longer the newest. */
export const saveAgent = (agent, definition) => api('PUT', path`agents/${agent.slug}?version=${agent.version}`, definition);

function Clone({ agent, onCancel }) {
  const [values, bind] = useFields({ id: `${agent.slug}-copy`, name: `Copy of ${agent.definition.name}` });
  const clone = async () => go(path`/agents/${(await api('POST', path`agents/${agent.slug}/clone`, values)).slug}`);
  return html`<${Form} submit="Clone" onSubmit=${clone} onCancel=${onCancel}>
    <${Field} label="Name" required ...${bind('name')} />
    <${Field} label="Slug" code required ...${bind('id')} />
    <p class="muted">The clone starts paused. It has no memory and no tags, so once resumed it may alert on everything again.</p>
  <//>`;
}

export default function Actions({ agent, reload }) {
  const resource = path`agents/${agent.slug}`;
  const setStatus = (status) => saveAgent(agent, { ...agent.definition, status });
  const resume = async () => {
    if (agent.definition.status === 'paused') await setStatus('active');
    if (agent.pausedByOperator) await api('POST', `${resource}/resume`);
  };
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
      ? html`<${ActionButton} onClick=${() => resume().finally(reload)}>Resume<//>`
      : html`<${ConfirmButton} label="Pause" title="Pause this agent?" onConfirm=${() => api('POST', `${resource}/pause`).then(reload)}>
          Schedules and events stop waking it, and its runs are cancelled. A deploy does not lift the pause.
        <//>`}
    <${RunNow} resource=${resource} />`;
}
