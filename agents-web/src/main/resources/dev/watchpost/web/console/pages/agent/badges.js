import { html } from '../../lib/html.js';
import { Chip } from '../../lib/ui.js';

export const statusOf = (agent) => (agent.pausedByOperator ? 'paused' : agent.definition.status);

export const Status = ({ agent }) => html`<${Chip} value=${statusOf(agent)} />`;

export const Capabilities = ({ agent }) => html`<div class="row tight">
  ${agent.definition.model === 'none' && html`<${Chip} tone="outline">No model<//>`}
  ${agent.capabilities.map((each) => html`<${Chip} value=${each} tone=${each === 'acts_irreversibly' ? 'warn' : 'outline'} />`)}
</div>`;
