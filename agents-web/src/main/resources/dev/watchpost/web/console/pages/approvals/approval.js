import { html } from '../../lib/html.js';
import { api, path } from '../../lib/api.js';
import { parseJson, pretty, sentence } from '../../lib/format.js';
import { ActionButton, DialogButton, Field, Form, useFields } from '../../lib/forms.js';
import { AgentLink, Card, Chip, Code, Facts, Fold, RunLink, SubjectLink, Time } from '../../lib/ui.js';

function Edit({ approval, decide, onCancel }) {
  const isText = typeof approval.proposal === 'string';
  const [{ text }, bind] = useFields({ text: pretty(approval.proposal) });
  return html`<${Form} submit="Approve with edits" onCancel=${onCancel} onSubmit=${() => decide('approve', { edits: isText ? text : parseJson('The proposal', text) })}>
    <${Field} label="Proposal" rows="14" code=${!isText} required ...${bind('text')} />
  <//>`;
}

function Reject({ decide, onCancel }) {
  const [values, bind] = useFields({});
  return html`<${Form} submit="Reject" danger onCancel=${onCancel} onSubmit=${() => decide('reject', values)}>
    <${Field} label="Reason" hint="The agent is told this." rows="3" required ...${bind('reason')} />
  <//>`;
}

/** A request, with what approving it will do, and the buttons that decide it. */
export default function Approval({ approval, onDecided }) {
  const pending = approval.state === 'pending';
  const decide = (verdict, body) => api('POST', path`approvals/${approval.id}/${verdict}`, body).then(onDecided);
  return html`<${Card} title=${sentence(approval.title)} aside=${html`<${Chip} value=${approval.state} tone=${pending ? 'warn' : undefined} />`}>
    <${Facts} of=${{
      Workflow: approval.workflow && html`<${AgentLink} slug=${approval.workflow} />`,
      Agent: html`<${AgentLink} slug=${approval.agent} />`,
      About: approval.subject && html`<${SubjectLink} subject=${approval.subject} />`,
      Asked: html`<${RunLink} id=${approval.workflowRunId ?? approval.runId}><${Time} at=${approval.createdAt} /><//>`,
      Expires: pending && html`<${Time} at=${approval.expiresAt} />`,
      'Decided by': approval.decidedBy,
      Reason: approval.reason,
    }} />
    <${Code} value=${approval.edits ?? approval.proposal} />
    ${approval.edits && html`<${Fold} label="Before the edits" value=${approval.proposal} />`}
    ${pending && html`<div class="row">
      <p class="grow muted">${sentence(approval.effect)}</p>
      <div class="row">
        <${DialogButton} label="Reject…" title="Reject">${(close) => html`<${Reject} decide=${decide} onCancel=${close} />`}<//>
        ${approval.editable && html`<${DialogButton} label="Edit…" title="Edit, then approve" wide>
          ${(close) => html`<${Edit} approval=${approval} decide=${decide} onCancel=${close} />`}
        <//>`}
        <${ActionButton} kind="primary" onClick=${() => decide('approve', {})}>Approve<//>
      </div>
    </div>`}
  <//>`;
}
