import { html, useContext, useEffect } from '../lib/html.js';
import { api, Directory, path, useLoader } from '../lib/api.js';
import { duration, money, number, words } from '../lib/format.js';
import { AgentLink, Card, Chip, Code, Facts, Fold, Loaded, PageHeader, RunLink, SubjectLink, Time } from '../lib/ui.js';
import Approval from './approvals/approval.js';
import { useLiveRun } from './run/follow.js';
import { CancelRun, Ending } from './run/live-run.js';
import Steps, { tokensOf } from './run/steps.js';
import { RunStatus } from './run/table.js';
import { heldBack, NotRaised, Queries, Refusals } from './run/watch.js';
import Timeline from './workflow/timeline.js';

const RunFacts = ({ run }) => html`<${Card}>
  <${Facts} of=${{
    'Run by': html`<span><${AgentLink} slug=${run.agent} />${run.version > 0 && html` <small>v${run.version}</small>`}</span>`,
    About: run.subject ? html`<${SubjectLink} subject=${run.subject} />` : 'Scan',
    'Started by': run.parent ? html`<${RunLink} id=${run.parent}>${words(run.source)}<//>` : words(run.source),
    Queued: html`<${Time} at=${run.createdAt} />`,
    Took: run.startedAt && run.finishedAt && duration(run.startedAt, run.finishedAt),
    'Model calls': run.modelCalls || null,
    Tokens: tokensOf(run) ? number(tokensOf(run)) : null,
    Cost: money(run.cost),
    ...Object.fromEntries(Object.entries(run.labels).map(([name, value]) => [words(name), html`<code>${value}</code>`])),
  }} />
  ${Object.keys(run.input).length > 0 && html`<${Fold} label="Input" value=${run.input} />`}
<//>`;

function AgentRun({ run, steps }) {
  const ofRun = (list) => api('GET', path`${list}?run=${run.id}&limit=200`).then((page) => page.items);
  const made = useLoader(run.id, () => Promise.all(['approvals', 'alerts', 'artifacts', 'trail'].map(ofRun)));
  useEffect(() => void made.reload(), [run.status, run.delivery]);
  const [approvals, alerts, artifacts, trail] = made.data ?? [[], [], [], []];
  return html`
    <${Refusals} entries=${heldBack(trail)} />
    ${approvals.toReversed().map((approval) => html`<${Approval} key=${approval.id} approval=${approval} onDecided=${made.reload} />`)}
    <${Card} title="Steps"><${Steps} run=${run} steps=${steps} /><//>
    <${NotRaised} entries=${heldBack(trail)} />
    <${Queries} run=${run} />
    ${artifacts.map((artifact) => html`<${Card} title=${words(artifact.kind)} aside=${html`<${Chip} value=${artifact.state} />`}><${Code} value=${artifact.payload} /><//>`)}
    ${run.output && !artifacts.length && html`<${Card} title="Answer"><p class="prose">${run.output}</p><//>`}
    ${alerts.length > 0 && html`<${Card} title="Messages" flush><ul class="list">${alerts.map((alert) => html`<li>
      <span class="grow">${alert.title || words(alert.kind)}</span><small>${alert.channel}</small><${Chip} value=${alert.state} title=${alert.reason} />
    </li>`)}</ul><//>`}`;
}

export default function Run({ id }) {
  const { run, steps, error } = useLiveRun(id);
  const owner = useContext(Directory).get(run?.agent);
  return html`<${Loaded} of=${{ data: run, error }}>${() => html`
    <${PageHeader} title="Run of ${owner?.name ?? run.agent}" back=${['#/runs', 'Runs']} badge=${html`<${RunStatus} run=${run} />`}><${CancelRun} run=${run} /><//>
    <${Ending} run=${run} />
    <${RunFacts} run=${run} />
    <${owner?.kind === 'workflow' ? Timeline : AgentRun} run=${run} steps=${steps} />`}<//>`;
}
