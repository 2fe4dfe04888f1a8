import { html, useContext } from '../lib/html.js';
import { Directory, path, useIsOperator } from '../lib/api.js';
import { words } from '../lib/format.js';
import { Card, Chip, Empty, Paged, PageHeader } from '../lib/ui.js';

export const Status = ({ workflow }) => html`<${Chip} value=${workflow.pausedByOperator ? 'paused' : workflow.definition.enabled ? 'active' : 'disabled'} />`;

function WorkflowCard({ workflow }) {
  const { name, description, steps } = workflow.definition;
  const directory = useContext(Directory);
  const agents = new Set(steps.filter((step) => step.agent).map((step) => directory.get(step.agent)?.name ?? step.agent));
  return html`<a class="card tile" href=${path`#/workflows/${workflow.slug}`}>
    <header><h2>${name}</h2><${Status} workflow=${workflow} /></header>
    <p class="muted">${description}</p>
    <div>${steps.map((step) => words(step.name)).join(' → ')}</div>
    <small>With ${[...agents].join(', ')}</small>
  </a>`;
}

export default function Workflows() {
  const empty = html`<${Card}><${Empty} title="No workflows yet">A workflow passes work from agent to agent.<//><//>`;
  return html`
    <${PageHeader} title="Workflows">${useIsOperator() && html`<a class="button primary" href="#/workflows/+">New workflow</a>`}<//>
    <${Paged} resource="workflows" size=${60} empty=${empty}>
      ${(workflows) => html`<div class="tiles">${workflows.map((workflow) => html`<${WorkflowCard} workflow=${workflow} />`)}</div>`}
    <//>`;
}
