import { html } from '../../lib/html.js';
import { api, path, useIsOperator } from '../../lib/api.js';
import { ConfirmButton } from '../../lib/forms.js';
import { Card, Code, go } from '../../lib/ui.js';
import { saveAgent } from './actions.js';
import Editor from './editor.js';

export default function Definition({ agent, reload }) {
  const { instructions, ...settings } = agent.definition;
  if (!useIsOperator()) {
    return html`<${Card} title="Instructions"><p class="prose">${instructions}</p><//><${Card} title="Settings"><${Code} value=${settings} /><//>`;
  }
  const save = (definition) => saveAgent(agent, definition).then(reload).then(() => go(path`/agents/${agent.slug}/history`));
  const remove = () => api('DELETE', path`agents/${agent.slug}`).then(() => go('/agents'));
  return html`
    <${Card}><${Editor} key=${agent.version} definition=${agent.definition} submit="Save" onSave=${save} /><//>
    <div class="row">
      <small class="grow">A saved version holds until it is saved again or the agent's file changes. Runs that have begun keep theirs.</small>
      <${ConfirmButton} label="Delete agent" title="Delete this agent?" danger onConfirm=${remove}>
        Its runs are cancelled. Its history, tags and memory stay, and a change to its file brings it back.
      <//>
    </div>`;
}
