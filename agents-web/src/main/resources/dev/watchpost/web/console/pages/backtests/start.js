import { html, useEffect } from '../../lib/html.js';
import { api, path, useEveryItem, withQuery } from '../../lib/api.js';
import { ZONE } from '../../lib/format.js';
import { DialogButton, Field, Form, useFields } from '../../lib/forms.js';
import { Card, Empty, Loaded, Problem } from '../../lib/ui.js';
import { Experiment, useExperiment } from './experiment.js';

const PERIODS = [['1', 'The last day'], ['7', 'The last week'], ['30', 'The last 30 days'], ['90', 'The last 90 days']];

const usesModel = (agent) => agent.definition.model !== 'none';

function StartForm({ kind, agents, onStarted, onCancel }) {
  const [{ slug, days, against, runs, cap }, bind, setValues] = useFields({ slug: agents[0].slug, days: '7', runs: '20' });
  const agent = agents.find((each) => each.slug === slug);
  const earlier = Array.from({ length: agent.version - 1 }, (_, i) => agent.version - 1 - i).map((version) => [`${version}`, `Version ${version}`]);
  const settings = kind === 'evals' ? { runs, cap } : { days, against, cap, zone: ZONE };
  const start = () => api('POST', withQuery(path`agents/${slug}/${kind}`, settings)).then(onStarted);
  return html`<${Form} submit="Start" onSubmit=${start} onCancel=${onCancel}>
    <${Field} label="Agent" options=${agents.map((each) => [each.slug, each.definition.name])} value=${slug}
      onChange=${(chosen) => setValues((old) => ({ ...old, slug: chosen, against: '', cap: '' }))} />
    ${kind === 'evals'
      ? html`<${Field} label="Runs" type="number" min="1" max="200" hint="Its newest runs become cases, which the current version is scored on." ...${bind('runs')} />`
      : html`<div class="fields">
        <${Field} label="Period" options=${PERIODS} ...${bind('days')} />
        ${earlier.length > 0 && html`<${Field} label="Compare with" options=${[['', 'Nothing'], ...earlier]} ...${bind('against')} />`}
      </div>`}
    ${usesModel(agent) && html`<${Field} label="Spending cap" placeholder="10" hint="Model calls are real, and outside the budgets. A model with no price has no cap." ...${bind('cap')} />`}
    <p class="muted">It runs in shadow on a scratch store, so nothing is posted or tagged.</p>
  <//>`;
}

function Start({ kind, ...props }) {
  return html`<${Loaded} of=${useEveryItem('agents')}>${(all) => {
    const agents = all.filter((agent) => !agent.conversational && (kind === 'evals' ? usesModel(agent) : agent.definition.triggers.length > 0));
    return agents.length
      ? html`<${StartForm} kind=${kind} agents=${agents} ...${props} />`
      : html`<${Form} submit="Close" onSubmit=${props.onCancel}>
        <${Empty} title="No agent to try">${kind === 'evals' ? 'An eval needs an agent that uses a model.' : 'A backtest needs an agent that has a trigger.'}<//>
      <//>`;
  }}<//>`;
}

/** The page's buttons, and its card of what was last started. `onEnd` is called when that has ended. */
export function useStarter(onEnd) {
  const experiment = useExperiment();
  const { latest, running, error, reload } = experiment;
  useEffect(() => {
    if (latest && !running) onEnd();
  }, [latest?.startedAt, running]);
  const button = (label, kind, style) => html`<${DialogButton} label=${label} kind=${style}>
    ${(close) => html`<${Start} kind=${kind} onCancel=${close} onStarted=${() => reload().then(close)} />`}
  <//>`;
  return {
    buttons: [button('Run an eval', 'evals'), button('Run a backtest', 'backtests', 'primary')],
    card: latest ? html`<${Card}><${Experiment} of=${experiment} /><//>` : html`<${Problem} error=${error} retry=${reload} />`,
  };
}
