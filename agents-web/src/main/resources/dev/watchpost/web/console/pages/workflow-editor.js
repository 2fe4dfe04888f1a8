import { html, useEffect, useRef, useState } from '../lib/html.js';
import { api, path, useEveryItem, useIsOperator, useLoader, withQuery } from '../lib/api.js';
import { orReread } from '../lib/conflict.js';
import { Field, Form, useFields } from '../lib/forms.js';
import { Card, Code, go, Loaded, Notice, PageHeader } from '../lib/ui.js';
import { Difference } from './agent/history.js';
import { Step } from './workflow.js';

const PAUSE_IN_TYPING = 400;

const example = (agent = 'an-agent') => `id: my-workflow
name: My workflow
description: An agent drafts a note, which a person approves before it is posted.
channel: "#review"
# With no triggers it runs only when asked.
# triggers:
#   - cron: "0 9 * * 1-5"
#     zone: UTC
steps:
  - name: draft
    agent: ${agent}
    task: Write a short note.
    output_kind: note
  - name: publish
    output_kind: note
    approval: true
    destination: "#notes"
`;

/** The server's check of a text, asked for whenever the typing pauses. */
function useCheck(text) {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), PAUSE_IN_TYPING);
    return () => clearTimeout(timer);
  }, [text]);
  return useLoader(settled, () => api('POST', 'workflow-checks', { text: settled }));
}

function selectLine(area, line) {
  const lines = area.value.split('\n');
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
}

function Mistake({ error: { path: place, message }, onLine }) {
  const line = Number(place.match(/:(\d+)$/)?.[1]);
  return html`<p>${line ? html`<button type="button" class="quiet" onClick=${() => onLine(line)}>Line ${line}</button>` : html`<code>${place}</code>`} ${message}</p>`;
}

const Verdict = ({ check: { definition, errors }, saved, onLine }) => (definition
  ? html`
    <${Notice} tone="good"><p role="status">No mistakes found.</p><//>
    <ol class="timeline">${definition.steps.map((step) => html`<${Step} step=${step} />`)}</ol>
    ${saved && html`<${Difference} before=${saved} after=${definition} />`}`
  : html`<${Notice} tone="bad"><div role="status">${errors.map((error) => html`<${Mistake} error=${error} onLine=${onLine} />`)}</div><//>`);

/** `text` is what is stored, and `restored` an older version's text to start from. */
function TextForm({ place, text, restored, saved, submit, onSave, onCancel }) {
  const [values, bind, setValues, draft] = useFields({ text }, place);
  const check = useCheck(values.text);
  const box = useRef();
  useEffect(() => {
    if (restored && !draft.touched.length) setValues({ text: restored });
  }, []);
  const onLine = (line) => selectLine(box.current.querySelector('textarea'), line);
  return html`<${Form} submit=${submit} draft=${draft} onCancel=${onCancel} onSubmit=${() => onSave(values.text)}>
    <div class="halves" ref=${box}>
      <${Field} label="Workflow file" rows="28" code required wrap="off" hint="YAML. The settings are saved, and the comments are not." ...${bind('text')} />
      <div class="stack"><${Loaded} of=${check}>${(result) => html`<${Verdict} check=${result} saved=${saved} onLine=${onLine} />`}<//></div>
    </div>
  <//>`;
}

function NewWorkflow() {
  const create = async (text) => go(path`/workflows/${(await api('POST', 'workflows', { text })).slug}`);
  const canBeStep = (agent) => agent.definition.status === 'active' && agent.definition.model !== 'none' && !agent.conversational;
  return html`
    <${PageHeader} title="New workflow" back=${['#/workflows', 'Workflows']} lead="A workflow passes work from agent to agent. It is checked as you type." />
    <${Card}><${Loaded} of=${useEveryItem('agents')}>${(agents) => html`
      <${TextForm} place="workflow/+" text=${example(agents.find(canBeStep)?.slug)} submit="Create" onSave=${create} onCancel=${() => go('/workflows')} />`}<//><//>`;
}

/** The text is asked for by version, so that the two cannot be from either side of somebody's save. */
async function readWorkflow(resource, from) {
  const workflow = await api('GET', resource);
  const textOf = async (version) => (await api('GET', withQuery(`${resource}/text`, { version }))).text;
  return { ...workflow, text: await textOf(workflow.version), restored: from && (await textOf(from)) };
}

function EditWorkflow({ slug, from }) {
  const resource = path`workflows/${slug}`;
  const loaded = useLoader(`${resource} ${from}`, () => readWorkflow(resource, from));
  const isOperator = useIsOperator();
  const leave = () => go(`/${resource}`);
  return html`<${Loaded} of=${loaded}>${({ version, definition, text, restored }) => html`
    <${PageHeader} title="Edit ${definition.name}" back=${[`#/${resource}`, definition.name]}
      lead="${from ? `This starts from version ${from}. ` : ''}Saving makes version ${version + 1}. Runs that have begun keep theirs." />
    <${Card}>${isOperator
      ? html`<${TextForm} place="workflow/${slug}/${from ?? 'current'}" text=${text} restored=${restored} saved=${definition} submit="Save" onCancel=${leave}
        onSave=${(edited) => orReread(api('PUT', `${resource}/text?version=${version}`, { text: edited }), loaded.reload).then(leave)} />`
      : html`<${Code} value=${restored || text} />`}<//>`}<//>`;
}

export default ({ slug, query }) => (slug ? html`<${EditWorkflow} slug=${slug} from=${query.from} />` : html`<${NewWorkflow} />`);
