import { html } from '../lib/html.js';
import { api, path, useGet, useIsOperator } from '../lib/api.js';
import { words } from '../lib/format.js';
import { ActionButton, ConfirmButton } from '../lib/forms.js';
import { AgentLink, Card, Chip, Loaded, PageHeader } from '../lib/ui.js';
import { Versions } from './agent/history.js';
import { RunNow } from './run/start.js';
import RunTable from './run/table.js';
import { Status } from './workflows.js';

export const Step = ({ step }) => html`<li>
  <div class="row">
    <h3>${words(step.name)}</h3>
    ${step.agent && html`<${AgentLink} slug=${step.agent} />`}
    ${step.reviewer && html`<${Chip} tone="outline">Reviewer<//>`}
    ${step.approval && html`<${Chip} tone="warn">Needs approval<//>`}
    ${step.destination && html`<${Chip} tone="outline">To ${step.destination}<//>`}
    ${step.on_success && html`<small>then ${step.on_success}</small>`}
    ${step.on_failure && html`<small>on failure, ${step.on_failure}</small>`}
  </div>
  ${step.task && html`<p class="muted">${step.task}</p>`}
</li>`;

export default function Workflow({ slug }) {
  const resource = path`workflows/${slug}`;
  const loaded = useGet(resource);
  const isOperator = useIsOperator();
  const restore = ({ version }) => isOperator && html`<a href="#/${resource}/edit?from=${version}">Restore…</a>`;
  const post = (action) => api('POST', `${resource}/${action}`).then(loaded.reload);
  return html`<${Loaded} of=${loaded}>${(workflow) => html`
    <${PageHeader} title=${workflow.definition.name} lead=${workflow.definition.description} back=${['#/workflows', 'Workflows']}
      badge=${html`<${Status} workflow=${workflow} />`}>
      ${isOperator && html`<a class="button" href="#/${resource}/edit">Edit</a>`}
      ${workflow.pausedByOperator
        ? html`<${ActionButton} onClick=${() => post('resume')}>Resume<//>`
        : html`<${ConfirmButton} label="Pause" title="Pause this workflow?" onConfirm=${() => post('pause')}>
            Its triggers stop waking it, and its runs are cancelled, except those that wait for a person.
          <//>`}
      <${RunNow} resource=${resource} paused=${workflow.pausedByOperator} />
    <//>
    <${Card} title="Steps"><ol class="timeline">${workflow.definition.steps.map((step) => html`<${Step} step=${step} />`)}</ol><//>
    <${Card} title="Runs" flush><${RunTable} filter=${{ agent: slug }} /><//>
    <${Versions} resource=${resource} current=${workflow.version} action=${restore} />`}<//>`;
}
