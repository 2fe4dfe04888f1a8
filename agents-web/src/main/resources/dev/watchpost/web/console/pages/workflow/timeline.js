import { html, useEffect } from '../../lib/html.js';
import { path, useGet } from '../../lib/api.js';
import { count, duration, money, number, readable, words } from '../../lib/format.js';
import { Steady } from '../../lib/steady.js';
import { AgentLink, Card, Chip, Fold, Loaded, Meter, RunLink, toneOf } from '../../lib/ui.js';
import Approval from '../approvals/approval.js';
import { isFinal } from '../run/table.js';

const size = (context) => JSON.stringify(context).length;

function Entry({ entry }) {
  const { run, artifact, approval } = entry;
  const notes = [entry.role !== 'work' && words(entry.role), entry.round > 1 && `round ${entry.round}`, entry.attempt > 1 && `attempt ${entry.attempt}`];
  const state = entry.outcome === 'open' ? (approval ? 'blocked_for_review' : run?.status ?? 'open') : entry.outcome;
  return html`<li class="${toneOf(state)} ${state === 'running' ? 'working' : ''}">
    <div class="row">
      <h3>${words(entry.step)}</h3>
      <${Chip} value=${state} />
      <small class="grow">${notes.filter(Boolean).join(', ')}</small>
      <small>${entry.finishedAt && duration(entry.startedAt, entry.finishedAt)}</small>
    </div>
    ${run && html`<p class="muted">
      <${AgentLink} slug=${run.agent} /> · ${count(run.modelCalls, 'model call')}${run.cost > 0 && ` · cost ${money(run.cost)}`} · <${RunLink} id=${run.id}>Open run<//>
    </p>`}
    ${entry.detail && html`<p class="prose">${readable(entry.detail)}</p>`}
    ${approval?.decidedBy && html`<p class="muted">${words(approval.state)} by ${approval.decidedBy}${approval.edits && ', with edits'}</p>`}
    ${artifact && html`<${Fold} label=${words(artifact.kind)} value=${artifact.payload} />`}
  </li>`;
}

function Growth({ timeline, context }) {
  const largest = Math.max(...timeline.map((entry) => size(entry.context)));
  const written = (entry, i) => Object.keys(entry.context)
    .filter((kind) => JSON.stringify(entry.context[kind]) !== JSON.stringify(timeline[i - 1]?.context[kind]));
  const changes = timeline.map((entry, i) => [entry, written(entry, i)]).filter(([, kinds]) => kinds.length);
  return html`<${Card} title="How the context grew">
    ${changes.map(([entry, kinds]) => html`<${Meter} plain label=${html`${words(entry.step)} wrote <code>${kinds.join(', ')}</code>`} used=${size(entry.context)} cap=${largest}>
      ${number(size(entry.context))} chars
    <//>`)}
    ${changes.length ? html`<${Fold} label="The context now" value=${context} />` : html`<p class="muted">No step has added to it yet.</p>`}
  <//>`;
}

export default function Timeline({ run }) {
  const loaded = useGet(path`workflow-runs/${run.id}`, 2);
  useEffect(() => void loaded.reload(), [run.status]);
  return html`<${Loaded} of=${loaded}>${({ steps, timeline, context }) => html`
    <${Steady} firm items=${timeline.map((entry) => entry.approval).filter((approval) => approval?.state === 'pending')}>
      ${(approvals) => approvals.map((approval) => html`<${Approval} key=${approval.id} approval=${approval} onDecided=${loaded.reload} />`)}
    <//>
    <div class="with-side">
      <${Card} title="Steps"><ol class="timeline">
        ${timeline.map((entry) => html`<${Entry} key=${entry.number} entry=${entry} />`)}
        ${steps.filter((name) => !timeline.some((entry) => entry.step === name))
          .map((name) => html`<li key=${name}><p class="muted">${words(name)} · ${isFinal(run) ? 'not reached' : 'not begun'}</p></li>`)}
      </ol><//>
      <${Growth} timeline=${timeline} context=${context} />
    </div>`}<//>`;
}
