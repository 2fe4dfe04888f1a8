import { html, useRef } from '../../lib/html.js';
import { api, path, useLoader } from '../../lib/api.js';
import { parseJson, pretty, sentence, words } from '../../lib/format.js';
import { ActionButton, DialogButton, Field, Form, useFields } from '../../lib/forms.js';
import { AgentLink, Card, Chip, Code, Facts, Fold, RunLink, SubjectLink, Time } from '../../lib/ui.js';

function Edit({ approval, decide, onCancel }) {
  const isText = typeof approval.proposal === 'string';
  const [{ text }, bind, , draft] = useFields({ text: pretty(approval.proposal) }, `approval/${approval.id}/edit`);
  return html`<${Form} submit="Approve with edits" draft=${draft} onCancel=${onCancel} onSubmit=${() => decide('approve', { edits: isText ? text : parseJson('The proposal', text) }).then(onCancel)}>
    <${Field} label="Proposal" rows="14" code=${!isText} required ...${bind('text')} />
  <//>`;
}

function Reject({ approval, decide, onCancel }) {
  const [values, bind, , draft] = useFields({}, `approval/${approval.id}/reject`);
  return html`<${Form} submit="Reject" danger draft=${draft} onCancel=${onCancel} onSubmit=${() => decide('reject', values).then(onCancel)}>
    <${Field} label="Reason" hint="The agent is told this." rows="3" required ...${bind('reason')} />
  <//>`;
}

/**
 * A request, with what approving it will do, and the buttons that decide it. Once it is decided, by anybody, the card
 * keeps its shape and its open dialog, and only says so.
 */
export default function Approval({ approval: given, onDecided }) {
  const approval = useRef(given).current;
  const outcome = useLoader(given.gone, async () => given.gone && api('GET', path`approvals/${given.id}`));
  const latest = outcome.data || given;
  const pending = approval.state === 'pending';
  const open = given.state === 'pending' && !given.gone;
  const decide = (verdict, body) => api('POST', path`approvals/${approval.id}/${verdict}`, body).finally(onDecided);
  const decision = latest.decidedBy && `${words(latest.state)} by ${latest.decidedBy}`;
  const tone = { pending: 'warn', rejected: 'plain' }[latest.state];
  return html`<${Card} title=${sentence(approval.title)} aside=${html`<${Chip} value=${latest.state} tone=${tone} />`}>
    <${Facts} of=${{
      Workflow: approval.workflow && html`<${AgentLink} slug=${approval.workflow} />`,
      Agent: html`<${AgentLink} slug=${approval.agent} />`,
      About: approval.subject && html`<${SubjectLink} subject=${approval.subject} />`,
      Asked: html`<${RunLink} id=${approval.workflowRunId ?? approval.runId}><${Time} at=${approval.createdAt} /><//>`,
      Expires: pending && html`<${Time} at=${approval.expiresAt} />`,
      'Decided by': approval.decidedBy,
      Reason: approval.reason,
    }} />
    <${Code} value=${latest.edits ?? approval.proposal} />
    ${latest.edits && html`<${Fold} label="Before the edits" value=${approval.proposal} />`}
    ${pending && html`<div class="row ${open ? '' : 'gone'}">
      <p class="grow muted">${sentence(approval.effect)}</p>
      <div class="row decide">
        <strong role="status">${decision}</strong>
        <${DialogButton} label="Reject…" title="Reject">${(close) => html`<${Reject} approval=${approval} decide=${decide} onCancel=${close} />`}<//>
        ${approval.editable && html`<${DialogButton} label="Edit…" title="Edit, then approve" wide>
          ${(close) => html`<${Edit} approval=${approval} decide=${decide} onCancel=${close} />`}
        <//>`}
        <${ActionButton} kind="primary" onClick=${() => decide('approve', {})}>Approve<//>
      </div>
    </div>`}
  <//>`;
}
