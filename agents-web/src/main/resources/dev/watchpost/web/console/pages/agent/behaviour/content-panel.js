// The side panel: what the model is told in one case, branch or lane, beside what that inherits.
import { html, useLayoutEffect, useRef } from '../../../lib/html.js';
import { ApiError, useEveryItem } from '../../../lib/api.js';
import { count } from '../../../lib/format.js';
import { Empty, Problem } from '../../../lib/ui.js';
import { Field, Form, useFields } from '../../../lib/forms.js';
import { useCanvas } from './config.js';
import { contentAt, contentDraft, withKey } from './document.js';
import { Icon } from './icons.js';

const FIELDS = {
  goal: { label: 'Goal' },
  steps: { label: 'Steps, in order', list: true },
  collect: { label: 'Find out', list: true },
  never: { label: 'Never', list: true },
  handoff: { label: 'Also hand off to a person' },
  tone: { label: 'Tone' },
  notes: { label: 'Notes' },
};

const PURPOSES = {
  company: 'Customer cases inherit each field that they leave blank.',
  case: 'What the model is told when a message lands here.',
  branch: 'Each field replaces the case’s.',
  detected: 'What the model does once it recognises this case.',
  lane: 'What the model should delete, escalate or leave.',
};

const asText = (value) => [value ?? []].flat().join('\n');

const isCleared = (value) => Array.isArray(value) && value.length === 0;

/** What was typed, as the document holds it. Blank is inherited. */
function asValue(name, typed) {
  if (isCleared(typed)) return typed;
  if (!typed.trim()) return undefined;
  return FIELDS[name]?.list ? typed.split('\n').filter((line) => line.trim()) : typed;
}

function inheritance(node, name) {
  const [from, content] = node.parents.find(([, each]) => name in each) ?? [];
  return { from, inherited: asText(content?.[name]) };
}

function inFormTerms({ path, message }) {
  const [, name, index] = path.match(/(\w*)(?:\[(\d+)])?$/);
  return Object.hasOwn(FIELDS, name) ? { message: `${FIELDS[name].label}${index ? `, line ${Number(index) + 1}` : ''}: ${message}` } : { path, message };
}

function ContentField({ node, name, value, onChange }) {
  const { label, list } = FIELDS[name];
  const { from, inherited } = inheritance(node, name);
  const text = asText(value);
  const inherits = inherited && !text && !isCleared(value);
  const dropped = inherited && text ? inherited.split('\n').filter((line) => !text.includes(line)) : [];
  const replaces = dropped.length ? `Replaces that of ${from}, so ${count(dropped.length, 'line')} of it will not apply here.` : `Includes a copy of that of ${from}.`;
  const hint = (inherits && `Inherited from ${from}.`) || (inherited && text && replaces) || undefined;
  return html`<div>
    <${Field} label=${label} rows=${2} hint=${hint} value=${text} onChange=${onChange}
      placeholder=${inherits ? inherited : (list && 'One a line') || ''} />
    ${inherits && html`<button type="button" class="quiet" aria-label="Add to the inherited ${label}" onClick=${() => onChange(`${inherited}\n`)}>Add to it</button>`}
    ${dropped.length > 0 && html`<button type="button" class="quiet" aria-label="Keep the inherited ${label} too" onClick=${() => onChange([...dropped, text].join('\n'))}>
      Keep ${dropped.length > 1 ? 'them' : 'it'} too
    </button>`}
    ${list && !text && (inherited || isCleared(value)) && html`<label class="check">
      <input type="checkbox" checked=${isCleared(value)} onChange=${(event) => onChange(event.target.checked ? [] : '')} />Inherit nothing
    </label>`}
  </div>`;
}

function AnsweredBy({ caseKey, value, onChange }) {
  const { slug, config } = useCanvas();
  const agents = useEveryItem('agents');
  const usual = withKey(config.builtIns, caseKey)?.agent ?? slug;
  const able = (agents.data ?? []).filter(({ definition }) => definition.model !== 'none').map((agent) => agent.slug);
  const others = [...new Set([...able.filter((each) => each !== usual), value].filter(Boolean))];
  return html`
    <${Field} label="Answered by" value=${value} onChange=${onChange} options=${[['', `${usual} (default)`], ...others.map((each) => [each, each])]}
      hint=${value ? 'It answers with its own instructions and tools, and without the company defaults.' : undefined} />
    <${Problem} error=${agents.error} retry=${agents.reload} />`;
}

const LABELS = { ...Object.fromEntries(Object.entries(FIELDS).map(([name, { label }]) => [name, label])), agent: 'Answered by' };

/** Only the fields that were touched are saved, which leaves the others as they then stand. */
function ContentForm({ node, onClose }) {
  const { slug, save } = useCanvas();
  const current = Object.keys(LABELS).map((name) => [name, isCleared(node.content[name]) ? [] : asText(node.content[name])]);
  const [values, bind, , draft] = useFields(Object.fromEntries(current), contentDraft(slug, node.place));
  const edit = (document) => draft.touched.forEach((name) => (contentAt(document, node.place)[name] = asValue(name, values[name])));
  const send = () => save(`Saved the content of ${node.title}`, edit).then(() => onClose(draft.discard()), (error) => {
    throw new ApiError(error.status, { detail: error.message, errors: error.errors?.map(inFormTerms) });
  });
  return html`<${Form} submit="Save content" draft=${draft} labels=${LABELS} show=${asText} onSubmit=${send} onCancel=${onClose}>
    ${Object.keys(FIELDS).map((name) => html`<${ContentField} node=${node} name=${name} ...${bind(name)} />`)}
    ${node.kind === 'case' && html`<${AnsweredBy} caseKey=${node.place.caseKey} ...${bind('agent')} />`}
  <//>`;
}

function ContentInForce({ node }) {
  const rows = Object.entries(FIELDS)
    .map(([name, { label }]) => (name in node.content ? { label, text: asText(node.content[name]) } : { label, ...inheritance(node, name) }))
    .filter(({ text, inherited }) => text || inherited);
  if (rows.length === 0) return html`<${Empty} title="No content">An operator can write some.<//>`;
  return html`<dl class="stack">${rows.map(({ label, text, inherited, from }) => html`<div>
    <dt><strong>${label}</strong> ${from && html`<small>from ${from}</small>`}</dt><dd class="prose">${text ?? inherited}</dd>
  </div>`)}</dl>`;
}

export function ContentPanel({ node }) {
  const { editable, select } = useCanvas();
  const panel = useRef();
  const opener = useRef(document.activeElement);
  useLayoutEffect(() => panel.current.focus({ preventScroll: true }), []);
  const close = () => {
    select();
    opener.current.focus();
  };
  return html`<section ref=${panel} class="card panel" tabindex="-1" aria-label="Content of ${node.title}"
    onKeyDown=${(event) => event.key === 'Escape' && close()}>
    <header>
      <div><h2>${node.title}</h2><small>${PURPOSES[node.kind]}</small></div>
      <button type="button" class="remove" aria-label="Close the panel" onClick=${close}><${Icon} name="cross" /></button>
    </header>
    ${editable ? html`<${ContentForm} node=${node} onClose=${close} />` : html`<${ContentInForce} node=${node} />`}
  </section>`;
}
