import { html } from '../../lib/html.js';
import { api, path, useEveryItem, useIsOperator } from '../../lib/api.js';
import { ConfirmButton } from '../../lib/forms.js';
import { Card, Code, go } from '../../lib/ui.js';
import { saveWithStatus } from './actions.js';
import { statusOf } from './badges.js';
import Editor from './editor.js';

function Dependants({ slug }) {
  const workflows = useEveryItem('workflows');
  const names = workflows.data?.filter(({ definition }) => definition.steps.some((step) => step.agent === slug)).map(({ definition }) => definition.name);
  if (workflows.error) return html`<strong>Whether a workflow needs it could not be checked. </strong>`;
  return names?.length > 0 && html`<strong>${names.length > 1 ? 'These workflows need it' : 'This workflow needs it'}, and will fail without it: ${names.join(', ')}. </strong>`;
}

export default function Definition({ agent, reload }) {
  const { instructions, ...settings } = agent.definition;
  if (!useIsOperator()) {
    return html`<${Card} title="Instructions"><p class="prose">${instructions}</p><//><${Card} title="Settings"><${Code} value=${settings} /><//>`;
  }
  const save = (definition) => saveWithStatus(agent, definition, reload).then(() => go(path`/agents/${agent.slug}/history`));
  const remove = () => api('DELETE', path`agents/${agent.slug}`).then(() => go('/agents'));
  return html`
    <${Card}><${Editor} definition=${{ ...agent.definition, status: statusOf(agent) }} submit="Save" onSave=${save} /><//>
    <div class="row">
      <small class="grow">A saved version holds until it is saved again or the agent's file changes. Runs that have begun keep theirs.</small>
      <${ConfirmButton} label="Delete agent" title="Delete this agent?" danger onConfirm=${remove}>
        <${Dependants} slug=${agent.slug} />Its runs are cancelled. Its history, tags and memory stay, and a change to its file brings it back.
      <//>
    </div>`;
}
